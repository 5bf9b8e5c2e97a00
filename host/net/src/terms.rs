//! What players must agree on before they start.

use std::collections::BTreeMap;

use cabinet_session::{Build, options};
use plugin_api::wire::{Description, Setup};
use serde::{Deserialize, Serialize};

const MATHS_DIFFER: &str = "the game calls the system's `sin` or its kin, which the two computers \
    round differently; its author can use those of `plugin_api::math`";

/// What a player has.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub struct Terms {
    cabinet: String,
    machine: String,
    game: String,
    build: u64,
    assets: u64,
    /// The hash of a bundled game's source, which plays alike on every system.
    source: Option<u64>,
    /// As in a `Provenance`.
    maths: u64,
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
    pub fn new(build: &Build, machine: String, assets: u64, source: Option<u64>) -> Self {
        Self {
            cabinet: env!("CARGO_PKG_VERSION").into(),
            machine,
            game: build.description.id.clone(),
            build: build.program.hash(),
            assets,
            source,
            maths: build.program.provenance().maths,
        }
    }

    /// The first thing in which a guest's differ from these, which are the host's.
    pub(crate) fn mismatch(&self, guest: &Self) -> Option<String> {
        let hex = |hash: u64| format!("{hash:016x}");
        let code = match self.source.zip(guest.source) {
            Some((hosts, guests)) => differing("version of the game", hex(hosts), hex(guests)),
            None => differing("platform", &self.machine, &guest.machine).or(differing(
                "build of the game",
                hex(self.build),
                hex(guest.build),
            )),
        };
        differing("version of Cabinet", &self.cabinet, &guest.cabinet)
            .or(differing("game", &self.game, &guest.game))
            .or(code)
            .or((self.maths != guest.maths).then(|| MATHS_DIFFER.into()))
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

#[test]
fn systems_may_differ_only_for_a_bundled_game_and_rounding_for_none() {
    let terms = |machine: &str, build, source, maths| Terms {
        machine: machine.into(),
        build,
        source,
        maths,
        ..Terms::default()
    };
    let (bundled, own) =
        (terms("Linux on x86_64", 1, Some(7), 0), terms("Linux on x86_64", 1, None, 5));
    assert_eq!(bundled.mismatch(&terms("macOS on aarch64", 2, Some(7), 0)), None);
    assert_eq!(own.mismatch(&own), None);
    for (host, guest, words) in [
        (&bundled, terms("Windows on x86_64", 2, Some(8), 0), "version of the game"),
        (&bundled, terms("Linux on x86_64", 2, None, 0), "build of the game"),
        (&own, terms("Windows on x86_64", 2, None, 5), "platform"),
        (&own, terms("Linux on x86_64", 1, None, 6), "round differently"),
    ] {
        assert!(host.mismatch(&guest).unwrap().contains(words), "{words}");
    }
}
