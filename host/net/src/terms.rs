//! What players must agree on before they start.

use std::collections::BTreeMap;

use cabinet_session::{Build, options};
use plugin_api::wire::{Description, Setup};
use serde::{Deserialize, Serialize};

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
    /// `machine` names the system and the processor, and `assets` is the hash of the game's files.
    pub fn new(build: &Build, machine: String, assets: u64) -> Self {
        Self {
            cabinet: env!("CARGO_PKG_VERSION").into(),
            machine,
            game: build.description.id.clone(),
            build: build.program.hash(),
            assets,
        }
    }

    /// The first thing in which a guest's differ from these, which are the host's.
    pub(crate) fn mismatch(&self, guest: &Self) -> Option<String> {
        let hex = |hash: u64| format!("{hash:016x}");
        differing("version of Cabinet", &self.cabinet, &guest.cabinet)
            .or(differing("game", &self.game, &guest.game))
            .or(differing("platform", &self.machine, &guest.machine))
            .or(differing("build of the game", hex(self.build), hex(guest.build)))
            .or(differing("content of the assets folder", hex(self.assets), hex(guest.assets)))
    }
}

impl Wishes {
    pub(crate) fn mismatch(&self, game: &Description, setup: &Setup) -> Option<String> {
        let seed = self.seed.and_then(|seed| differing("seed", setup.seed, seed));
        let players = self.players.and_then(|it| differing("number of players", setup.players, it));
        let option = game.options.iter().find_map(|option| {
            let hosts = options::label(option, *setup.options.get(&option.name)?);
            let guests = options::label(option, *self.options.get(&option.name)?);
            differing(&format!("option {}", option.name), hosts, guests)
        });
        seed.or(players).or(option)
    }
}

fn differing(what: &str, hosts: impl ToString, guests: impl ToString) -> Option<String> {
    let (hosts, guests) = (hosts.to_string(), guests.to_string());
    (hosts != guests).then(|| {
        plain(&format!("the {what} differs: the host has {hosts}, and the guest {guests}"))
    })
}

/// Text from the network, made fit for one line of a terminal.
pub fn plain(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(240).collect()
}
