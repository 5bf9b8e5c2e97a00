use std::any::Any;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};

/// Where a profile's files are: in the system's folders, or in a browser's storage.
pub trait Disk: Debug + Send + Sync {
    /// A file that is over the limit is refused as `FileTooLarge`.
    fn read(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>>;

    /// An old file is replaced only by a whole new one. The caller holds the lock.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn exists(&self, path: &Path) -> bool;

    /// The files in a folder, the newest last.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// Keeps other hosts from the files beside this one, until the result is dropped.
    fn lock(&self, path: &Path) -> io::Result<Box<dyn Any>>;
}
