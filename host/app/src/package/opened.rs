//! Plays a sandboxed package where it lies, from a copy of its files in the cache.

use std::fs;
use std::path::{Path, PathBuf};

use cabinet_driver::Failure;
use cabinet_native::files::rename;
use sha2::{Digest, Sha256};

use super::unpack::Outcome;
use super::{ASSETS, Package};
use crate::cache;
use crate::home::Home;

const NATIVE: &str = "it is a package of native code, which would run with all of your rights; \
    `cabinet install` it first if you trust it, or ask for one from `cabinet export`";

#[derive(Clone, Debug)]
pub struct Opened {
    /// The package itself.
    pub file: PathBuf,
    pub id: String,
    pub title: String,
    pub module: PathBuf,
}

impl Opened {
    pub fn of(home: &Home, file: &Path) -> Result<Self, Failure> {
        let mut package = Package::open("play", file)?;
        if !package.manifest.is_sandboxed() {
            return Err(Failure::file("play", file)(NATIVE));
        }
        let folder = home.usable_cache().map_err(Into::into).and_then(|it| package.unpack_once(it));
        let module = folder.map_err(Failure::file("play", file))?.join(package.manifest.library);
        Ok(Self {
            file: file.into(),
            id: package.manifest.id,
            title: package.manifest.title,
            module,
        })
    }

    pub fn assets(&self) -> PathBuf {
        self.module.with_file_name(ASSETS)
    }
}

impl Package {
    /// Returns the folder that its files are in.
    fn unpack_once(&mut self, cache: &Path) -> Outcome<PathBuf> {
        // Checksums can be forged, so a package in another place never shares a folder.
        let identity = format!("{:?} {:?}", dunce::canonicalize(&self.path)?, self.listing()?);
        let shelf = cache.join("opened");
        let folder = shelf.join(&format!("{:x}", Sha256::digest(identity))[..32]);
        cache::note_use(&folder);
        if !self.is_unpacked_in(&folder) {
            let new = tempfile::tempdir_in(&shelf)?;
            self.unpack(new.path(), false)?;
            // Another Cabinet may have been quicker, and be playing from there.
            if fs::rename(new.path(), &folder).is_err() && !self.is_unpacked_in(&folder) {
                fs::remove_dir_all(&folder)?;
                rename(new.path(), &folder)?;
            }
        }
        Ok(folder)
    }
}
