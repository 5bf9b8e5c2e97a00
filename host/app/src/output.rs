//! Reading and writing files whole, and keeping standard output for results.

use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, fs, process};

use cabinet_driver::Failure;
use cabinet_native::patiently;
use cabinet_protocol::printable;
use filedescriptor::{FileDescriptor, StdioDescriptor};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ImageFormat, RgbImage};

use crate::platform;

static RESERVED: OnceLock<Mutex<FileDescriptor>> = OnceLock::new();

/// From now on, what a game in this process prints goes to standard error. A terminal is left to
/// the standard library, which knows how Windows's takes letters outside ASCII.
pub fn reserve_stdout() {
    if !io::stdout().is_terminal()
        && let Ok(original) = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout)
    {
        RESERVED.get_or_init(|| Mutex::new(original));
    }
}

/// Prints a line of the result. A reader that has gone away, such as `head`, is no error.
pub fn print(line: impl Display) {
    let line = printable(&format!("{line}\n")).into_owned();
    let _ = match RESERVED.get() {
        Some(stdout) => {
            stdout.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes())
        }
        None => io::stdout().write_all(line.as_bytes()),
    };
}

/// Says why a command has failed, if it has, and returns its exit status.
pub fn conclude(result: Result<(), Failure>) -> u8 {
    let Err(failure) = result else { return 0 };
    if !matches!(failure, Failure::Reported) {
        let _ = writeln!(io::stderr(), "error: {}", printable(&failure.to_string()));
        platform::show_unseen_error(&failure.to_string());
    }
    failure.exit_status()
}

/// Says what a frame shows, if a test has asked to be told.
pub fn print_frame_status(status: impl FnOnce() -> serde_json::Value) {
    static IS_WANTED: LazyLock<bool> =
        LazyLock::new(|| env::var_os("CABINET_FRAME_STATUS").is_some());
    if *IS_WANTED {
        print(serde_json::json!({"frame": status()}));
    }
}

/// A time as JSON gives it.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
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

/// An old file is replaced only by a whole new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written = if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) {
        fs::write(path, bytes)
    } else {
        replace(path, &path.with_added_extension(format!("{}.part", process::id())), bytes)
    };
    written.map_err(Failure::file("write", path))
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

/// A PNG, unless the name says JPEG.
pub fn write_picture(path: &Path, image: &RgbImage) -> Result<(), Failure> {
    const JPEG_QUALITY: u8 = 88;
    let mut bytes = Vec::new();
    let encoded = match ImageFormat::from_path(path) {
        Ok(ImageFormat::Jpeg) => {
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
        }
        _ => image.write_with_encoder(PngEncoder::new(&mut bytes)),
    };
    encoded.map_err(Failure::file("write", path))?;
    write(path, &bytes)
}
