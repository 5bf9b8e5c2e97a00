//! Recordings in the home folder: each game's save, its latest run, and those of its best results.

use std::path::Path;

use cabinet_session::{Recording, RecordingError};

use super::file::{self, Contents, Unreadable};
use crate::home::Home;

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

/// A save is the recording of a run that has not ended.
pub fn saved(home: &Home, id: &str) -> Option<Recording> {
    file::load(home, &home.of_game("saves", id, ".save"))
}

pub fn save(home: &Home, run: Recording) {
    write(home, &home.of_game("saves", &run.game, ".save"), run);
}

/// Keeps a run that has ended as the latest, and removes its save. One of another run stays.
pub fn close(home: &Home, run: Recording) {
    let path = home.of_game("saves", &run.game, ".save");
    if path.exists() {
        file::update(home, &path, |save: Option<Recording>| {
            save.filter(|save| save.setup != run.setup)
        });
    }
    keep_latest(home, run);
}

pub fn keep_latest(home: &Home, run: Recording) {
    write(home, &home.of_game("replays", &run.game, ".replay"), run);
}

pub(super) fn write(home: &Home, path: &Path, run: Recording) -> bool {
    file::update(home, path, |_| Some(run))
}
