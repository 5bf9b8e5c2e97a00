//! The player's name, and the game that the launcher opens on.

use std::path::PathBuf;

use cabinet_ui::Player;

use crate::Profile;
use crate::file::{self, Contents, Unreadable};

const FORMAT: u64 = 1;

impl Contents for Player {
    const MAX_BYTES: usize = 1 << 20;

    fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        file::parse_json(bytes, FORMAT)
    }

    fn to_bytes(&self) -> Vec<u8> {
        file::json_bytes(self, FORMAT)
    }
}

fn path(profile: &Profile) -> PathBuf {
    profile.data.join("player.json")
}

pub fn load(profile: &Profile) -> Player {
    file::load(profile, &path(profile)).unwrap_or_default()
}

pub fn set_name(profile: &Profile, name: &str) {
    change(profile, |player| Player { name: name.into(), ..player });
}

pub fn set_last_game(profile: &Profile, id: &str) {
    change(profile, |player| Player { last_game: id.into(), ..player });
}

fn change(profile: &Profile, change: impl FnOnce(Player) -> Player) {
    file::update(profile, &path(profile), |old: Option<Player>| {
        Some(change(old.unwrap_or_default()))
    });
}
