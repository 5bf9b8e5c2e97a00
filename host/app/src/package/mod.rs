//! A game as one file: a zip of `cabinet.toml`, the library and the `assets` folder.

mod pack;
mod unpack;

use std::fs;
use std::path::Path;

use cabinet_driver::Failure;
use cabinet_protocol::{listed, same_name};
use cabinet_ui::GameEntry;
use serde::{Deserialize, Serialize};

use crate::bundled::Bundled;
use crate::games;
use crate::home::Home;
pub use pack::pack;
pub use unpack::Package;

const FORMAT: u32 = 1;
const MANIFEST: &str = "cabinet.toml";
const ASSETS: &str = "assets";
/// Of a package's files, once unpacked.
const MAX_BYTES: u64 = 1 << 30;
const MAX_FILES: usize = 20_000;

#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
pub struct Manifest {
    format: u32,
    pub id: String,
    pub title: String,
    /// Such as `Linux on x86_64`.
    platform: String,
    library: String,
}

/// The added game that has this id.
pub fn installed(home: &Home, id: &str) -> Option<GameEntry> {
    let added = games::added_libraries(home).into_iter().map(|library| games::probe(home, library));
    added.filter(|entry| same_name(&entry.id, id)).min_by_key(|entry| entry.game.is_err())
}

/// What goes when a game does: its folder if a package made that, and otherwise only its library.
fn belongings<'a>(home: &Home, entry: &'a GameEntry) -> &'a Path {
    let folder = entry.library.parent().filter(|folder| *folder != home.games());
    folder.filter(|folder| folder.join(MANIFEST).is_file()).unwrap_or(&entry.library)
}

pub fn remove(home: &Home, id: &str) -> Result<GameEntry, Failure> {
    let refusal = Failure::file("remove", id.as_ref());
    let Some(entry) = installed(home, id) else {
        if Bundled::named(id.as_ref()).is_some() {
            return Err(refusal("it is part of Cabinet".into()));
        }
        let added = games::installed(home).skip(Bundled::listed().count()).map(|entry| entry.id);
        let added = listed(added);
        return Err(refusal(format!("there is no such game; those that were added are: {added}")));
    };
    let path = belongings(home, &entry);
    let remove = || if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    cabinet_native::patiently(remove).map_err(Failure::file("remove", path))?;
    Ok(entry)
}

/// Whether a path in a package stays where it is put, on every system.
fn is_plain(name: &str) -> bool {
    let is_odd = |letter: char| letter.is_control() || "\\:".contains(letter);
    name.split('/')
        .all(|part| !part.is_empty() && !part.ends_with(['.', ' ']) && !part.contains(is_odd))
}
