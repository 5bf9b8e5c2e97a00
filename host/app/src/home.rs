use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, io};

use cabinet_driver::Failure;
use cabinet_native::{Launch, Library, Scratch, block_on};
use cabinet_protocol::{LoadError, Unfit};
use cabinet_session::Connection;
use cabinet_stored::Profile;
use directories::ProjectDirs;
use plugin_api::wire::Description;
use tempfile::TempDir;

use crate::cache;

/// How the names of the two kinds of scratch folder begin.
const RUNNING: &str = "host-";
const UNPACKING: &str = "unpacking-";
const NO_HOME: &str =
    "cannot find your home folder; set CABINET_HOME to a folder for Cabinet's files";

/// Where the user's files are.
#[derive(Clone, Debug, Default)]
pub struct Home {
    pub profile: Profile,
    /// Holds only what can be made again.
    pub cache: PathBuf,
    /// The title and the module of the one game that this program stands for, if it is an export.
    pub standalone: Option<(String, PathBuf)>,
    scratch: Option<Arc<Scratch>>,
    /// Made when the cache turns out to be full or read-only.
    spare: Arc<OnceLock<io::Result<Spare>>>,
}

/// The scratch folder is within the other, and so is dropped first.
type Spare = (Arc<Scratch>, TempDir);

impl Home {
    pub fn open() -> Result<Self, Failure> {
        let home = env::var_os("CABINET_HOME").filter(|home| !home.is_empty());
        let (data, config, cache) = if let Some(home) = home {
            let home = std::path::absolute(&home).map_err(Failure::file("use", home.as_ref()))?;
            (home.clone(), home.clone(), home.join("cache"))
        } else {
            let usual = ProjectDirs::from("", "", "Cabinet").ok_or(Failure::usage(NO_HOME))?;
            (usual.data_dir().into(), usual.config_dir().into(), usual.cache_dir().into())
        };
        let scratch = Scratch::new(&cache.join("running"), RUNNING).ok().map(Arc::new);
        Scratch::sweep(&data, UNPACKING);
        let profile = Profile::in_folders(data, config);
        Ok(Self { profile, cache, scratch, ..Self::default() })
    }

    /// The cache, or what stands in for it.
    pub fn usable_cache(&self) -> io::Result<&Path> {
        if self.scratch.is_some() { Ok(&self.cache) } else { Ok(self.spare()?.path()) }
    }

    pub fn games(&self) -> PathBuf {
        self.profile.data.join("games")
    }

    /// A scratch folder from which a game can be moved into the games folder.
    pub fn unpacking(&self) -> io::Result<Scratch> {
        Scratch::new(&self.profile.data, UNPACKING)
    }

    /// A folder for work in progress, which goes when it is dropped or this process is killed.
    pub fn workspace(&self) -> io::Result<TempDir> {
        let scratch = self.scratch.as_ref().map_or_else(|| self.spare(), Ok)?;
        tempfile::tempdir_in(scratch.path())
    }

    /// A temporary folder, for what the cache cannot take.
    pub fn spare(&self) -> io::Result<&Arc<Scratch>> {
        let spare = self.spare.get_or_init(|| {
            self.profile.warn(format!(
                "cannot write to \"{}\", so a temporary folder is used",
                self.cache.display()
            ));
            let folder = tempfile::Builder::new().prefix("cabinet-").tempdir()?;
            Ok((Scratch::new(folder.path(), RUNNING)?.into(), folder))
        });
        let unusable = |error| {
            io::Error::other(format!("{error}; set CABINET_HOME to a folder that you can write to"))
        };
        spare.as_ref().map(|(scratch, _)| scratch).map_err(unusable)
    }

    pub fn copy(&self, library: &Path) -> Result<Arc<Library>, LoadError> {
        self.copy_from(library, library)
    }

    /// `source` is what messages call it.
    pub fn copy_from(&self, library: &Path, source: &Path) -> Result<Arc<Library>, LoadError> {
        let copy = |scratch, cache: &Path| Library::copy(library, scratch, &cache.join("compiled"));
        let mut copy = match self.scratch.as_ref().map(|scratch| copy(scratch, &self.cache)) {
            None | Some(Err(Unfit::NoCopy(_))) => {
                let spare = self.spare().map_err(|error| Unfit::NoCopy(error.to_string()))?;
                copy(spare, spare.path())
            }
            Some(copy) => copy,
        }?;
        copy.compiled().into_iter().for_each(cache::note_use);
        copy.source = source.into();
        Ok(copy.into())
    }
}

/// A game's library.
#[derive(Clone, Debug)]
pub enum Code {
    File(PathBuf),
    /// One that has just been built is copied at once, as another build may replace the file.
    Copied(Arc<Library>),
}

impl Code {
    pub fn copy(&self, home: &Home) -> Result<Arc<Library>, Failure> {
        match self {
            Self::File(path) => home.copy(path).map_err(|error| Failure::load(path, error)),
            Self::Copied(library) => Ok(library.clone()),
        }
    }
}

/// Loads a library in a runner of its own, so that a bad file harms nothing.
pub fn describe(library: &Arc<Library>) -> Result<Description, LoadError> {
    let program = Launch::default().program(library.clone());
    Ok(block_on(Connection::open(program))?.build.description.clone())
}
