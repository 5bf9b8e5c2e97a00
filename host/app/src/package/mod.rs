//! A game as one file: a zip of `cabinet.toml`, the library and the `assets` folder.

mod install;
mod opened;
mod pack;
mod unpack;

use serde::{Deserialize, Serialize};

pub use install::{installed, remove, take_out};
pub use opened::Opened;
pub use pack::{Contents, Exported, pack};
pub use unpack::Package;

/// A native package keeps the format that release 1.0 reads.
const NATIVE_FORMAT: u32 = 1;
const FORMAT: u32 = 2;
pub const COVER: &str = "cover.png";
const MANIFEST: &str = "cabinet.toml";
const ASSETS: &str = "assets";

#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
pub struct Manifest {
    format: u32,
    pub id: String,
    pub title: String,
    /// Such as `Linux on x86_64`, or `WebAssembly`.
    platform: String,
    library: String,
}

impl Manifest {
    pub fn is_sandboxed(&self) -> bool {
        cabinet_native::is_module(self.library.as_ref())
    }
}

/// Whether a path in a package stays where it is put.
fn is_plain(name: &str) -> bool {
    let is_odd = |letter: char| letter.is_control() || "\\:".contains(letter);
    name.split('/').all(|part| {
        let is_reserved = cfg!(windows) && is_device(part);
        !(part.is_empty() || part.ends_with(['.', ' ']) || part.contains(is_odd) || is_reserved)
    })
}

/// Whether Windows takes a name for one of its devices.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_port = |kind| {
        stem.strip_prefix(kind).is_some_and(|number| {
            number.chars().count() == 1 && number.starts_with(char::is_numeric)
        })
    };
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem)
        || is_port("com")
        || is_port("lpt")
}
