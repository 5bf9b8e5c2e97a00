//! Recordings in a profile: each game's saves, its latest run, and those of its best results.
//!
//! A game has one newest save and one latest replay. A Cabinet replaces only the one that is its own,
//! and sets any other aside in the game's folder. So a new game keeps the saves before it, and two
//! Cabinets may play one game at once.

use std::path::{Path, PathBuf};

use cabinet_session::{Recording, RecordingError};
use cabinet_ui::MAX_SAVES;

use crate::Profile;
use crate::file::{self, Contents, Unreadable};

impl Contents for Recording {
    const MAX_BYTES: usize = Recording::MAX_BYTES;

    fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        Self::from_bytes(bytes).map_err(|error| match error {
            RecordingError::TooNew => Unreadable::TooNew,
            other => Unreadable::damaged(other),
        })
    }

    fn to_bytes(&self) -> Vec<u8> {
        Recording::to_bytes(self)
    }
}

/// A game's save or its latest replay, as one Cabinet knows it.
pub(crate) struct Slot {
    folder: &'static str,
    kind: &'static str,
    /// The identity of the one recording that this Cabinet may replace.
    own: Option<u64>,
}

impl Slot {
    /// A save is the recording of a run that has not ended.
    pub const SAVE: Self = Self { folder: "saves", kind: "save", own: None };
    pub const LATEST: Self = Self { folder: "replays", kind: "replay", own: None };

    /// Takes the recording that is there now as its own.
    pub fn claim(&mut self, profile: &Profile, id: &str) {
        self.own = file::load(profile, &self.path(profile, id)).as_ref().map(Recording::identity);
    }

    /// Takes a recording that is being continued as its own, wherever that lies.
    pub fn claim_only(&mut self, run: &Recording) {
        self.own = Some(run.identity());
    }

    pub fn replace(&mut self, profile: &Profile, run: Recording) {
        let (id, new) = (run.game.clone(), run.identity());
        let mut is_replaced = false;
        let is_written =
            file::update(profile, &self.path(profile, &id), |old: Option<Recording>| {
                let other = old
                    .as_ref()
                    .filter(|old| ![self.own, Some(new)].contains(&Some(old.identity())));
                is_replaced = other.is_none_or(|other| self.set_aside(profile, other));
                if is_replaced { Some(run) } else { old }
            });
        if is_written && is_replaced {
            self.remove_own_aside(profile, &id);
            self.own = Some(new);
            if self.kind == Self::SAVE.kind {
                drop_surplus_saves(profile, &id);
            }
        }
    }

    /// Removes the save of a run that has ended. One of another run stays.
    pub fn close(&mut self, profile: &Profile, run: &Recording) {
        let path = self.path(profile, &run.game);
        let is_of_run =
            |save: &Recording| save.setup == run.setup && Some(save.identity()) == self.own;
        let aside = self.own.map(|own| self.aside(profile, &run.game, own));
        for path in [path].into_iter().chain(aside).filter(|path| profile.disk.exists(path)) {
            file::update(profile, &path, |save: Option<Recording>| {
                save.filter(|it| !is_of_run(it))
            });
        }
    }

    fn set_aside(&self, profile: &Profile, other: &Recording) -> bool {
        let id = &other.game;
        if self.kind == Self::LATEST.kind && !cfg!(target_family = "wasm") {
            profile.warn(format!(
                "another Cabinet has been playing {id} too, and its replay is kept in \"{}\"\n\
                 `cabinet play {id} --replay FILE` opens it.",
                profile.of_game(self.folder, id, "").display()
            ));
        }
        write(profile, &self.aside(profile, id, other.identity()), other.clone())
    }

    /// The other Cabinet may have set this one's last recording aside, which is now out of date.
    fn remove_own_aside(&self, profile: &Profile, id: &str) {
        if let Some(own) = self.own {
            let _ = profile.disk.remove(&self.aside(profile, id, own));
        }
    }

    fn path(&self, profile: &Profile, id: &str) -> PathBuf {
        profile.of_game(self.folder, id, &format!(".{}", self.kind))
    }

    fn aside(&self, profile: &Profile, id: &str, identity: u64) -> PathBuf {
        profile.of_game(self.folder, id, "").join(format!("other-{identity:016x}.{}", self.kind))
    }
}

/// The files of the saves that were set aside, the newest last.
fn aside_saves(profile: &Profile, id: &str) -> Vec<PathBuf> {
    let mut files = profile.disk.list(&profile.of_game(Slot::SAVE.folder, id, ""));
    files.retain(|path| path.extension().is_some_and(|it| it == Slot::SAVE.kind));
    files
}

/// Each of the game's saves with its file, the newest first. They are read as they are asked for.
pub fn saves(profile: &Profile, id: &str) -> impl Iterator<Item = (PathBuf, Recording)> {
    let newest = Slot::SAVE.path(profile, id);
    let files = [newest].into_iter().chain(aside_saves(profile, id).into_iter().rev());
    files.filter_map(|path| file::load(profile, &path).map(|save| (path, save)))
}

/// The save of this identity or, with none, the newest.
pub fn saved(profile: &Profile, id: &str, identity: Option<u64>) -> Option<Recording> {
    let mut saves = saves(profile, id).map(|(_, save)| save);
    saves.find(|save| identity.is_none_or(|identity| save.identity() == identity))
}

pub fn remove_save(profile: &Profile, id: &str, identity: u64) {
    let is_other = |save: &Recording| save.identity() != identity;
    for (path, _) in saves(profile, id).filter(|(_, save)| !is_other(save)) {
        file::update(profile, &path, |save: Option<Recording>| save.filter(is_other));
    }
}

fn drop_surplus_saves(profile: &Profile, id: &str) {
    if aside_saves(profile, id).len() < MAX_SAVES {
        return;
    }
    let older = Vec::from_iter(saves(profile, id).skip(1).map(|(_, it)| (it.end, it.identity())));
    if let Some((_, shortest)) = older.iter().min().filter(|_| older.len() >= MAX_SAVES) {
        remove_save(profile, id, *shortest);
        profile.warn(format!(
            "{id} keeps {MAX_SAVES} saves, so its shortest has made way for this one"
        ));
    }
}

pub(crate) fn write(profile: &Profile, path: &Path, run: Recording) -> bool {
    file::update(profile, path, |_| Some(run))
}
