//! A file that two processes map, which stays off the disk where the system allows.

use std::fs::File;
use std::io;
use std::path::Path;

/// Another process can open it by its path until it is dropped. A mapping of it lasts beyond that.
pub struct ShareableFile {
    file: File,
    path: Box<dyn AsRef<Path>>,
}

impl ShareableFile {
    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn path(&self) -> &Path {
        (*self.path).as_ref()
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn shareable_file() -> io::Result<ShareableFile> {
    use std::os::fd::FromRawFd;

    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"cabinet".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    let file = unsafe { File::from_raw_fd(descriptor) };
    let path = std::fs::canonicalize("/proc/self")?.join(format!("fd/{descriptor}"));
    Ok(ShareableFile { file, path: Box::new(path) })
}

/// Windows removes it as the last process lets go of it, however that ends.
#[cfg(windows)]
pub fn shareable_file() -> io::Result<ShareableFile> {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Storage::FileSystem::{
        FILE_ATTRIBUTE_TEMPORARY, FILE_FLAG_DELETE_ON_CLOSE,
    };

    let path = std::env::temp_dir().join(format!("cabinet-{}", uuid::Uuid::new_v4().simple()));
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    options.attributes(FILE_ATTRIBUTE_TEMPORARY).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    Ok(ShareableFile { file: options.open(&path)?, path: Box::new(path) })
}

#[cfg(not(any(target_os = "linux", windows)))]
pub fn shareable_file() -> io::Result<ShareableFile> {
    let (file, path) = tempfile::NamedTempFile::with_prefix("cabinet-")?.into_parts();
    Ok(ShareableFile { file, path: Box::new(path) })
}
