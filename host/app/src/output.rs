//! Writing files whole, and keeping standard output for results.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, fs, process};

use cabinet_driver::Failure;
use cabinet_native::files::replace;
use cabinet_protocol::printable;
use filedescriptor::{FileDescriptor, StdioDescriptor};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageFormat, ImageResult, RgbImage};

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

/// An old file is replaced only by a whole new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written = if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) {
        fs::write(path, bytes)
    } else {
        replace(path, &path.with_added_extension(format!("{}.part", process::id())), bytes)
    };
    written.map_err(Failure::file("write", path))
}

/// Writes a file and its folders, unless it is right already. Cargo goes by a file's date.
pub fn update(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    replace(path, &path.with_added_extension(format!("{}.part", process::id())), bytes)
}

/// A PNG, unless the name says JPEG.
pub fn write_picture(path: &Path, image: &RgbImage) -> Result<(), Failure> {
    let is_jpeg = ImageFormat::from_path(path).is_ok_and(|format| format == ImageFormat::Jpeg);
    let encoding = if is_jpeg { Encoding::Jpeg } else { Encoding::QuickPng };
    write(path, &encode_picture(image, encoding).map_err(Failure::file("write", path))?)
}

pub enum Encoding {
    Jpeg,
    QuickPng,
    SmallPng,
}

pub fn encode_picture(image: &RgbImage, encoding: Encoding) -> ImageResult<Vec<u8>> {
    const JPEG_QUALITY: u8 = 88;
    let mut bytes = Vec::new();
    match encoding {
        Encoding::Jpeg => {
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
        }
        Encoding::QuickPng => image.write_with_encoder(PngEncoder::new(&mut bytes)),
        Encoding::SmallPng => {
            let (compression, filter) = (CompressionType::Best, FilterType::Adaptive);
            image.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, compression, filter))
        }
    }?;
    Ok(bytes)
}
