//! Writing files whole, and keeping standard output for results.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{fs, process};

use filedescriptor::{FileDescriptor, StdioDescriptor};

use crate::failure::Failure;

static RESERVED: OnceLock<Mutex<FileDescriptor>> = OnceLock::new();

/// From now on, what a game in this process prints goes to standard error.
pub fn reserve_stdout() {
    if let Ok(original) = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout) {
        RESERVED.get_or_init(|| Mutex::new(original));
    }
}

/// Prints a line of the result. A reader that has gone away, such as `head`, is no error.
pub fn print(line: impl Display) {
    let line = format!("{line}\n");
    let _ = match RESERVED.get() {
        Some(stdout) => {
            stdout.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes())
        }
        None => io::stdout().write_all(line.as_bytes()),
    };
}

/// Finds out before a long run that its result cannot be saved.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let probe = match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(_) => Ok(()),
        Err(_) if !folder.is_dir() => Err(io::Error::other("its folder does not exist")),
        Err(_) => tempfile::tempfile_in(folder).map(drop),
    };
    probe.map_err(Failure::file("write", path))
}

/// An old file is replaced only by a whole new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written = if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) {
        fs::write(path, bytes)
    } else {
        let partial = path.with_added_extension(format!("{}.part", process::id()));
        let whole = fs::File::create(&partial)
            .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
        whole
            .and_then(|()| fs::rename(&partial, path))
            .inspect_err(|_| _ = fs::remove_file(&partial))
    };
    written.map_err(Failure::file("write", path))
}

pub fn write_png(path: &Path, image: &image::RgbImage) -> Result<(), Failure> {
    let mut bytes = io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).map_err(Failure::file("write", path))?;
    write(path, bytes.get_ref())
}
