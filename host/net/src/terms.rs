//! What players must agree on before they start.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use cabinet_sim::{Build, options};
use plugin_api::wire::{Description, Setup};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

/// Files that systems leave in any folder that is looked at. So do hidden ones.
const LITTER: [&str; 2] = ["thumbs.db", "desktop.ini"];

/// What a player has.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub struct Terms {
    cabinet: String,
    machine: String,
    game: String,
    build: u64,
    assets: u64,
}

/// What a guest has asked for. In all else it follows the host.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub struct Wishes {
    pub seed: Option<u64>,
    pub players: Option<u32>,
    pub options: BTreeMap<String, i32>,
}

impl Terms {
    pub fn of(build: &Build, assets: &Path) -> Self {
        Self {
            cabinet: env!("CARGO_PKG_VERSION").into(),
            machine: cabinet_sim::machine(),
            game: build.description.id.clone(),
            build: build.library.hash,
            assets: hash_folder(assets),
        }
    }

    /// The first thing in which a guest's differ from these, which are the host's.
    pub(crate) fn mismatch(&self, guest: &Self) -> Option<String> {
        let named = |terms: &Self| {
            [
                ("version of Cabinet", terms.cabinet.clone()),
                ("game", terms.game.clone()),
                ("platform", terms.machine.clone()),
                ("build of the game", format!("{:016x}", terms.build)),
                ("content of the assets folder", format!("{:016x}", terms.assets)),
            ]
        };
        let mut pairs = named(self).into_iter().zip(named(guest));
        pairs.find_map(|((what, hosts), (_, guests))| differing(what, hosts, guests))
    }
}

impl Wishes {
    pub(crate) fn mismatch(&self, game: &Description, setup: &Setup) -> Option<String> {
        let seed = self.seed.and_then(|seed| differing("seed", setup.seed, seed));
        let players = || differing("number of players", setup.players, self.players?);
        let option = || {
            game.options.iter().find_map(|option| {
                let label = |of: &BTreeMap<String, i32>| {
                    Some(options::label(option, *of.get(&option.name)?))
                };
                differing(
                    &format!("option {}", option.name),
                    label(&setup.options)?,
                    label(&self.options)?,
                )
            })
        };
        seed.or_else(players).or_else(option)
    }
}

fn differing(what: &str, hosts: impl ToString, guests: impl ToString) -> Option<String> {
    let (hosts, guests) = (hosts.to_string(), guests.to_string());
    (hosts != guests).then(|| {
        plain(&format!("the {what} differs: the host has {hosts}, and the guest {guests}"))
    })
}

/// Words from the network, made fit for one line of a terminal.
pub fn plain(words: &str) -> String {
    words.chars().filter(|letter| !letter.is_control()).take(240).collect()
}

fn hash_folder(folder: &Path) -> u64 {
    let counts = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.depth() == 0 || !name.starts_with('.') && !LITTER.contains(&&*name)
    };
    let entries = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut hasher = Xxh3::new();
    for file in
        entries.into_iter().filter_entry(counts).flatten().filter(|it| it.file_type().is_file())
    {
        let name = file.path().strip_prefix(folder).unwrap_or(file.path());
        hasher.update(name.as_os_str().as_encoded_bytes());
        hasher.update(&cabinet_sim::hash(&fs::read(file.path()).unwrap_or_default()).to_le_bytes());
    }
    hasher.digest()
}
