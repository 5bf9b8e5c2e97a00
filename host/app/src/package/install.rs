//! Moves a package's game into the games folder, and takes a game out.

use std::fs;
use std::path::Path;

use cabinet_driver::Failure;
use cabinet_native::files::rename;
use cabinet_protocol::{listed, same_name};
use cabinet_ui::GameEntry;

use super::unpack::Outcome;
use super::{MANIFEST, Manifest, Package};
use crate::bundled::Bundled;
use crate::games;
use crate::home::Home;

impl Package {
    pub fn open_to_install(path: &Path) -> Result<Self, Failure> {
        let package = Self::open("install", path)?;
        let id = &package.manifest.id;
        if Bundled::named(id.as_ref()).is_some() {
            let cause = format!("its id, {id}, is that of a game that is part of Cabinet");
            return Err(Failure::file("install", path)(cause));
        }
        Ok(package)
    }

    /// Whether this very package made that game.
    pub fn is_installed_as(&mut self, game: &GameEntry) -> bool {
        self.manifest.is_sandboxed() && self.is_unpacked_in(&game.library.with_file_name(""))
    }

    /// Unpacks it to one side, and moves it into the games folder only once it loads.
    pub fn install(mut self, home: &Home, replaced: Option<&GameEntry>) -> Result<(), Failure> {
        self.move_in(home, replaced).map_err(Failure::file("install", &self.path))?;
        cabinet_stored::player::set_last_game(&home.profile, &self.manifest.id);
        Ok(())
    }

    fn move_in(&mut self, home: &Home, replaced: Option<&GameEntry>) -> Outcome<()> {
        fs::create_dir_all(home.games())?;
        let bench = home.unpacking()?;
        let (new, old) = (bench.path().join("new"), bench.path().join("old"));
        self.unpack(&new, true)?;
        let Manifest { id, library, .. } = &self.manifest;
        let game = games::probe(home, new.join(library)).game?;
        if !same_name(&game.id, id) {
            return Err(format!("it says that it is {id}, but its library is {:?}", game.id).into());
        }

        let replaced = replaced.map(|entry| belongings(home, entry));
        let place = home.games().join(cabinet_stored::file_name(id));
        if fs::symlink_metadata(&place).is_ok() && replaced != Some(&place) {
            return Err(format!("\"{}\" is in the way", place.display()).into());
        }
        replaced.map(|path| rename(path, &old)).transpose()?;
        Ok(rename(&new, &place).inspect_err(|_| _ = replaced.map(|path| rename(&old, path)))?)
    }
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
    take_out(home, &entry).map(|()| entry)
}

pub fn take_out(home: &Home, entry: &GameEntry) -> Result<(), Failure> {
    let path = belongings(home, entry);
    let remove = || if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    cabinet_native::patiently(remove).map_err(Failure::file("remove", path))
}
