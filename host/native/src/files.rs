//! Reads and writes files whole.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::platform::patiently;

/// A file that is over the limit is refused unread. A pipe is read as far as the limit.
pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let (file, limit, mut bytes) =
        (patiently(|| fs::File::open(path))?, max_bytes as u64, Vec::new());
    if file.metadata()?.len() > limit || file.take(limit + 1).read_to_end(&mut bytes)? > max_bytes {
        let cause = format!("it is over the limit of {} MB", max_bytes >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// Writes `partial`, and renames it when all of it is on the disk.
pub fn replace(path: &Path, partial: &Path, bytes: &[u8]) -> io::Result<()> {
    let whole = patiently(|| fs::File::create(partial))
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    whole.and_then(|()| rename(partial, path)).inspect_err(|_| _ = fs::remove_file(partial))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}
