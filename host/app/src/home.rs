use std::path::{Path, PathBuf};
use std::sync::Arc;

use cabinet_sim::{Launch, Library, LoadError, Runner, Scratch};

use crate::failure::Failure;

/// Where the user's files are.
#[derive(Clone, Debug)]
pub struct Home {
    data: PathBuf,
    /// Holds only what can be made again.
    pub cache: PathBuf,
    scratch: Arc<Scratch>,
}

impl Home {
    pub fn open() -> Result<Self, Failure> {
        let (data, cache) = match std::env::var_os("CABINET_HOME").filter(|home| !home.is_empty()) {
            Some(home) => {
                let home =
                    std::path::absolute(&home).map_err(Failure::file("use", home.as_ref()))?;
                (home.clone(), home.join("cache"))
            }
            None => {
                let no_home = || {
                    Failure::Usage("cannot find your home folder; set CABINET_HOME to a folder for Cabinet's files".into())
                };
                let folders =
                    directories::ProjectDirs::from("", "", "Cabinet").ok_or_else(no_home)?;
                (folders.data_dir().into(), folders.cache_dir().into())
            }
        };
        let unusable =
            |error| format!("{error}\n  set CABINET_HOME to a folder that you can write to");
        let scratch = Scratch::new(&cache.join("running"))
            .map_err(unusable)
            .map_err(Failure::file("use", &cache))?;
        Ok(Self { data, cache, scratch: scratch.into() })
    }

    pub fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    /// Where each game's latest run from the launcher is kept.
    pub fn last_replay(&self, id: &str) -> PathBuf {
        self.data.join("replays").join(format!("{id}.replay"))
    }

    pub fn test_pictures(&self) -> PathBuf {
        self.data.join("test-pictures")
    }

    pub fn loops(&self, id: &str) -> PathBuf {
        self.data.join("loops").join(id)
    }

    pub fn copy(&self, library: &Path) -> Result<Arc<Library>, LoadError> {
        Ok(Library::copy(library, &self.scratch)?.into())
    }

    pub fn load(&self, library: &Path, launch: &Launch) -> Result<Runner, LoadError> {
        Runner::open(launch, self.copy(library)?)
    }
}
