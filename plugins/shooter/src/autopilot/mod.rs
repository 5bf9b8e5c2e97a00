//! A computer player that turns by keys, so it is as slow at that as anyone with a keyboard. It
//! knows where things lie, but fires only at what it has had a moment to see.

mod classic;
mod descent;

use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::controls::{TURN_LEFT, TURN_RIGHT};
use crate::enemy::Enemy;
use crate::hero::Hero;
use crate::site::Site;
use crate::{Crypt, options};

/// How well it plays.
#[derive(Clone, Copy)]
struct Skill {
    reaction_ticks: u32,
    /// How far its aim wanders to each side, in radians.
    shake: f32,
    /// The share of the time in which it minds its feet, and what is coming at it.
    alertness: f32,
    finds_secrets: bool,
}

/// In the order of the option `pilot`.
const SKILLS: [Skill; 2] = [
    Skill { reaction_ticks: 12, shake: 0.0, alertness: 1.0, finds_secrets: true },
    Skill { reaction_ticks: 32, shake: 0.16, alertness: 0.25, finds_secrets: false },
];

/// The enemy that it has its eye on, and for how many ticks.
#[derive(Default)]
struct Focus(Option<u32>, u32);

pub fn play(game: &Crypt, pilot: &mut Pilot) {
    match game.site(pilot.assets()) {
        Site::Dungeon(dungeon) => classic::play(game, pilot, &dungeon),
        Site::Level(level) => descent::play(game, pilot, &level),
    }
}

fn skill(pilot: &Pilot) -> Skill {
    SKILLS[pilot.option(options::PILOT) as usize]
}

/// Where it thinks that something is, when that really lies this way.
fn shaken(pilot: &Pilot, direction: Vec2) -> Vec2 {
    let ticks = (pilot.tick() % 100_000) as f32;
    let wander = 0.6 * sin(0.05 * ticks) + 0.4 * sin(0.13 * ticks);
    Vec2::from_angle(skill(pilot).shake * wander).rotate(direction)
}

/// The enemy with the least `gap`, and whether it has had time to react to that one. It is slow to
/// give up one for another.
fn focus<'a>(
    pilot: &mut Pilot,
    in_view: &[&'a Enemy],
    gap: impl Fn(&Enemy) -> f32,
) -> Option<(&'a Enemy, bool)> {
    let (reaction_ticks, focus) = (skill(pilot).reaction_ticks, pilot.memory::<Focus>());
    let urgency = |enemy: &Enemy| gap(enemy) * if focus.0 == Some(enemy.id) { 0.6 } else { 1.0 };
    let target = in_view.iter().copied().min_by(|a, b| urgency(a).total_cmp(&urgency(b)));
    let id = target.map(|enemy| enemy.id);
    *focus = Focus(id, if focus.0 == id { focus.1 + 1 } else { 0 });
    target.map(|enemy| (enemy, focus.1 >= reaction_ticks))
}

fn face(pilot: &mut Pilot, hero: &Hero, direction: Vec2) {
    let error = hero.gaze.turn_needed(lifted(direction, 0.0)).x;
    if error.abs() > hero.turning.abs() + 0.4 {
        pilot.axis(TURN_LEFT, TURN_RIGHT, error);
    }
}
