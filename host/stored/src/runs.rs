//! Recordings in a profile: each game's save, its latest run, and those of its best results.
//!
//! Two Cabinets may play one game at once. So each replaces only the recording that it found at
//! its start, or wrote itself, and sets any other aside in the game's own folder.

use std::path::{Path, PathBuf};

use cabinet_session::{Recording, RecordingError};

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
        let (id, kind) = (&other.game, self.kind);
        let flag = if kind == Self::SAVE.kind { "--continue=FILE" } else { "--replay FILE" };
        profile.warn(if cfg!(target_family = "wasm") {
            format!("another tab has been playing {id} too; its save returns once this run ends")
        } else {
            format!(
                "another Cabinet has been playing {id} too, and its {kind} is kept in \"{}\"\n\
                 `cabinet play {id} {flag}` opens it.",
                profile.of_game(self.folder, id, "").display()
            )
        });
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

/// The game's save or, if it has none, the newest that was set aside.
pub fn saved(profile: &Profile, id: &str) -> Option<Recording> {
    file::load(profile, &Slot::SAVE.path(profile, id)).or_else(|| {
        let files = profile.disk.list(&profile.of_game(Slot::SAVE.folder, id, ""));
        let is_save = |path: &&PathBuf| path.extension().is_some_and(|it| it == Slot::SAVE.kind);
        file::load(profile, files.iter().rfind(is_save)?)
    })
}

pub(crate) fn write(profile: &Profile, path: &Path, run: Recording) -> bool {
    file::update(profile, path, |_| Some(run))
}
