//! A player's files, in the browser's storage.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

use cabinet_stored::Disk;

use crate::page;

/// What is written can be read at once, and reaches the storage a moment later.
#[derive(Debug)]
pub struct PageDisk;

impl Disk for PageDisk {
    fn read(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        let bytes = page::read(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
        let fits = bytes.length() as usize <= max_bytes;
        fits.then(|| bytes.to_vec()).ok_or(io::ErrorKind::FileTooLarge.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        page::write(&path.to_string_lossy(), Some(bytes.into()));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        page::write(&path.to_string_lossy(), None);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from, usize::MAX)?)?;
        self.remove(from)
    }

    fn exists(&self, path: &Path) -> bool {
        page::read(&path.to_string_lossy()).is_some()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let paths = page::paths().into_iter().filter_map(|path| path.as_string());
        paths.map(PathBuf::from).filter(|path| path.parent() == Some(folder)).collect()
    }

    /// Tabs tell each other what they write, and none can be made to wait.
    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }
}
