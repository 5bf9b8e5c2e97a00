use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{env, io};

use cabinet_sim::{Launch, Library, LoadError, Runner, Scratch, Unfit};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tempfile::TempDir;

use crate::failure::Failure;

/// Where the user's files are.
#[derive(Clone, Debug)]
pub struct Home {
    pub data: PathBuf,
    config: PathBuf,
    /// Holds only what can be made again.
    pub cache: PathBuf,
    scratch: Option<Arc<Scratch>>,
    /// Made when the cache turns out to be full or read-only.
    spare: Arc<OnceLock<io::Result<Spare>>>,
    troubles: Arc<Mutex<Troubles>>,
}

/// The scratch folder is within the other, and so is dropped first.
type Spare = (Arc<Scratch>, TempDir);

#[derive(Debug, Default)]
struct Troubles {
    said: Vec<String>,
    shown: usize,
}

impl Home {
    pub fn open() -> Result<Self, Failure> {
        let (data, config, cache) = match env::var_os("CABINET_HOME")
            .filter(|home| !home.is_empty())
        {
            Some(home) => {
                let home =
                    std::path::absolute(&home).map_err(Failure::file("use", home.as_ref()))?;
                (home.clone(), home.clone(), home.join("cache"))
            }
            None => {
                let no_home = || {
                    Failure::Usage("cannot find your home folder; set CABINET_HOME to a folder for Cabinet's files".into())
                };
                let folders =
                    directories::ProjectDirs::from("", "", "Cabinet").ok_or_else(no_home)?;
                (folders.data_dir().into(), folders.config_dir().into(), folders.cache_dir().into())
            }
        };
        let scratch = Scratch::new(&cache.join("running")).ok().map(Arc::new);
        let (spare, troubles) = Default::default();
        Ok(Self { data, config, cache, scratch, spare, troubles })
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Self {
        let (scratch, spare, troubles) = Default::default();
        Self {
            data: folder.into(),
            config: folder.into(),
            cache: folder.into(),
            scratch,
            spare,
            troubles,
        }
    }

    pub fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// A game's own file or folder of some kind, such as `saves/racer.save`.
    pub fn of_game(&self, kind: &str, id: &str, ending: &str) -> PathBuf {
        self.data.join(kind).join(file_name(id) + ending)
    }

    pub fn test_pictures(&self) -> PathBuf {
        self.data.join("test-pictures")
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

    /// A temporary folder, for what the cache cannot take.
    pub fn spare(&self) -> io::Result<&Arc<Scratch>> {
        let spare = self.spare.get_or_init(|| {
            self.warn(format!(
                "cannot write to \"{}\", so a temporary folder is used",
                self.cache.display()
            ));
            let folder = tempfile::Builder::new().prefix("cabinet-").tempdir()?;
            Ok((Scratch::new(folder.path())?.into(), folder))
        });
        let unusable = |error| {
            io::Error::other(format!("{error}; set CABINET_HOME to a folder that you can write to"))
        };
        spare.as_ref().map(|(scratch, _)| scratch).map_err(unusable)
    }

    pub fn copy(&self, library: &Path) -> Result<Arc<Library>, LoadError> {
        let copy = match self.scratch.as_ref().map(|scratch| Library::copy(library, scratch)) {
            None | Some(Err(Unfit::NoCopy(_))) => Library::copy(
                library,
                self.spare().map_err(|error| Unfit::NoCopy(error.to_string()))?,
            ),
            Some(copy) => copy,
        };
        Ok(copy?.into())
    }

    pub fn load(&self, library: &Path, launch: &Launch) -> Result<Runner, LoadError> {
        Runner::open(launch, self.copy(library)?)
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
