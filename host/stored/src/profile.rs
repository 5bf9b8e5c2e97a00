use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::Disk;

/// Where a player's files are, and what has gone wrong with them. Copies share the warnings.
#[derive(Clone, Debug)]
pub struct Profile {
    pub data: PathBuf,
    config: PathBuf,
    pub(crate) disk: Arc<dyn Disk>,
    troubles: Arc<Mutex<Troubles>>,
}

#[derive(Debug, Default)]
struct Troubles {
    said: Vec<String>,
    shown: usize,
}

impl Profile {
    /// `config` is the folder for the settings.
    pub fn new(disk: Arc<dyn Disk>, data: PathBuf, config: PathBuf) -> Self {
        Self { data, config, disk, troubles: Arc::default() }
    }

    /// The same, but with a folder of its own for saves, results and settings.
    pub fn apart(&self, folder: &str) -> Self {
        let data = self.data.join(folder);
        Self { config: data.clone(), data, ..self.clone() }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// A game's own file or folder of some kind, such as `saves/racer.save`.
    pub fn of_game(&self, kind: &str, id: &str, ending: &str) -> PathBuf {
        self.data.join(kind).join(file_name(id) + ending)
    }

    /// Tells the user once of something that play goes on without.
    pub fn warn(&self, trouble: impl ToString) {
        let (trouble, mut troubles) = (trouble.to_string(), self.troubles());
        if !troubles.said.contains(&trouble) {
            log::warn!("{trouble}");
            troubles.said.push(trouble);
        }
    }

    /// The warnings since the last call, for the window to show.
    pub fn take_warnings(&self) -> Vec<String> {
        let Troubles { said, shown } = &mut *self.troubles();
        said[std::mem::replace(shown, said.len())..].to_vec()
    }

    fn troubles(&self) -> MutexGuard<'_, Troubles> {
        self.troubles.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A game's id as one plain name in a folder, whatever is in it.
pub fn file_name(id: &str) -> String {
    const ODD: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    let name = utf8_percent_encode(&id.to_lowercase(), ODD).to_string();
    if name.is_empty() { "%".into() } else { name }
}

#[test]
fn no_id_leads_out_of_its_folder() {
    assert_eq!(
        ["My_game-2", "../a\\b:", ""].map(file_name),
        ["my_game-2", "%2E%2E%2Fa%5Cb%3A", "%"]
    );
}
