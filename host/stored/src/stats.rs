//! A game's time played, its achievements and its medals.

use std::path::PathBuf;

use cabinet_driver::Stats;

use crate::Profile;
use crate::file::{self, Contents, Unreadable};

const FORMAT: u64 = 1;

impl Contents for Stats {
    const MAX_BYTES: usize = 4 << 20;

    fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        file::parse_json(bytes, FORMAT)
    }

    fn to_bytes(&self) -> Vec<u8> {
        file::json_bytes(self, FORMAT)
    }
}

fn path(profile: &Profile, id: &str) -> PathBuf {
    profile.of_game("stats", id, ".json")
}

pub fn load(profile: &Profile, id: &str) -> Stats {
    file::load(profile, &path(profile, id)).unwrap_or_default()
}

pub fn add(profile: &Profile, id: &str, more: Stats) {
    file::update(profile, &path(profile, id), |stats: Option<Stats>| {
        let mut stats = stats.unwrap_or_default();
        stats.add(more);
        Some(stats)
    });
}
