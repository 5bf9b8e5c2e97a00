use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// All besides its code and its input that can change how a game plays. Recordings hold it.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub struct Provenance {
    /// Cabinet's version. The host finds contacts and reads models.
    pub cabinet: String,
    /// The system, the processor and the maths library, for people to read.
    pub system: String,
    /// A hash of how that library rounds `sin` and its kin, or 0 if the game calls none of them.
    pub maths: u64,
    /// The hash of what the game has read, by the file and by what it was read as.
    pub files: BTreeMap<(String, String), u64>,
}

impl Provenance {
    /// Adds the files that a later run of the same game has read besides.
    pub fn extend(&mut self, later: Self) {
        for (file, hash) in later.files {
            self.files.entry(file).or_insert(hash);
        }
    }

    /// The files that both have read, and found different.
    pub fn changed_files(&self, other: &Self) -> Vec<String> {
        let changed = self
            .files
            .iter()
            .filter(|(key, hash)| other.files.get(key).is_some_and(|it| it != *hash));
        let mut files: Vec<String> = changed.map(|((file, _), _)| file.clone()).collect();
        files.dedup();
        files
    }
}
