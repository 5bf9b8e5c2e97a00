//! The licences that go with a game that is handed on together with Cabinet.

use std::collections::BTreeSet;
use std::path::Path;

pub const FILE: &str = "LICENCES.txt";

/// Those of the crates in the project in this folder. It only warns if they cannot be had.
pub fn gather(folder: &Path, target: &str) -> BTreeSet<String> {
    cabinet_licences::of_dependencies(folder, target).unwrap_or_else(|error| {
        log::warn!("{FILE} lacks those of the crates in \"{}\": {error}", folder.display());
        BTreeSet::new()
    })
}

/// Cabinet's own, with those of its crates.
pub fn of_host(folder: &Path, target: &str) -> String {
    cabinet_licences::OWN.to_owned() + &String::from_iter(gather(folder, target))
}

/// Adds those that the text lacks.
pub fn add(text: &mut String, notices: &BTreeSet<String>) {
    for notice in notices {
        if !text.contains(notice) {
            *text += notice;
        }
    }
}
