//! A dive's jellyfish keep to the places that its swarms give them, and come back when eaten.

use plugin_api::prelude::*;

use super::Dive;
use crate::Undersea;
use crate::jellyfish::Jellyfish;

/// A swarm makes good its losses once in so long, where the starfish is not so near.
const REGROWTH_TICKS: u32 = 12 * TICKS_PER_SECOND;
const REGROWTH_DISTANCE: f32 = 18.0;

pub fn hatched(dive: &Dive, berth: usize, born: u32) -> Jellyfish {
    Jellyfish { body: Body::at(dive.berths[berth]), born, berth: Some(berth) }
}

pub fn update(game: &mut Undersea, dive: &Dive, dt: f32) {
    let now = game.round.ticks;
    for jellyfish in &mut game.jellyfish {
        if let Some(place) = jellyfish.berth.and_then(|berth| dive.berths.get(berth)) {
            jellyfish.hover(*place, &game.starfish, now, dt);
        }
    }
    if now.is_multiple_of(REGROWTH_TICKS) {
        for (berth, place) in dive.berths.iter().enumerate() {
            let is_empty = game.jellyfish.iter().all(|jellyfish| jellyfish.berth != Some(berth));
            if is_empty && place.distance(game.starfish.body.position) > REGROWTH_DISTANCE {
                game.jellyfish.push(hatched(dive, berth, now));
            }
        }
    }
}
