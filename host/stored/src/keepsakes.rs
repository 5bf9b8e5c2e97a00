//! What a game has asked to keep from run to run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use plugin_api::wire::Keepsakes;
use serde::Deserialize;

use crate::Profile;
use crate::file::{self, Contents, Unreadable};

const FORMAT: u64 = 1;
const MAX_NAMES: usize = 64;

impl Contents for Keepsakes {
    const MAX_BYTES: usize = 32 << 20;

    fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Stored {
            values: BTreeMap<String, String>,
        }
        let decode =
            |(name, text)| Ok((name, BASE64_STANDARD.decode(text).map_err(Unreadable::damaged)?));
        file::parse_json::<Stored>(bytes, FORMAT)?.values.into_iter().map(decode).collect()
    }

    fn to_bytes(&self) -> Vec<u8> {
        let values: BTreeMap<_, _> =
            self.iter().map(|(name, it)| (name, BASE64_STANDARD.encode(it))).collect();
        file::json_bytes(&serde_json::json!({"values": values}), FORMAT)
    }
}

fn path(profile: &Profile, id: &str) -> PathBuf {
    profile.of_game("keepsakes", id, ".json")
}

pub fn load(profile: &Profile, id: &str) -> Keepsakes {
    file::load(profile, &path(profile, id)).unwrap_or_default()
}

pub fn add(profile: &Profile, id: &str, more: Keepsakes) {
    file::update(profile, &path(profile, id), |kept: Option<Keepsakes>| {
        let mut kept = kept.unwrap_or_default();
        for (name, value) in more {
            if kept.len() < MAX_NAMES || kept.contains_key(&name) {
                kept.insert(name, value);
            } else {
                profile
                    .warn(format!("{id} keeps {MAX_NAMES} values already, so no new one is kept"));
            }
        }
        Some(kept)
    });
}
