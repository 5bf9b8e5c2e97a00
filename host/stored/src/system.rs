//! A profile in the system's own folders.

use std::any::Any;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cabinet_native::{files, patiently};

use crate::{Disk, Profile};

#[derive(Debug)]
struct SystemDisk;

impl Profile {
    /// `config` is the folder for the settings.
    pub fn in_folders(data: PathBuf, config: PathBuf) -> Self {
        Self::new(Arc::new(SystemDisk), data, config)
    }

    #[cfg(test)]
    pub(crate) fn at(folder: &Path) -> Self {
        Self::in_folders(folder.into(), folder.into())
    }
}

/// For a run of which nothing is kept.
impl Default for Profile {
    fn default() -> Self {
        Self::in_folders(PathBuf::new(), PathBuf::new())
    }
}

impl Disk for SystemDisk {
    fn read(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        files::read(path, max_bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = followed(path);
        files::replace(&path, &path.with_added_extension("part"), bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        patiently(|| fs::remove_file(followed(path)))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        files::rename(from, to)
    }

    fn exists(&self, path: &Path) -> bool {
        fs::symlink_metadata(path).is_ok()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut entries = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten());
        entries.sort_by_cached_key(|entry| entry.metadata().and_then(|it| it.modified()).ok());
        entries.iter().map(fs::DirEntry::path).collect()
    }

    /// The system lets go of it when its holder dies.
    fn lock(&self, path: &Path) -> io::Result<Box<dyn Any>> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let lock = patiently(|| File::create(path.with_file_name(".lock")))?;
        lock.lock()?;
        Ok(Box::new(lock))
    }
}

/// A link, as to a folder of dotfiles, stays a link.
fn followed(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}
