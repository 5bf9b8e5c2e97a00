//! The rules of a classic round: 90 seconds to reach a score, and one touch of a shark ends it.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use crate::jellyfish::{self, Jellyfish};
use crate::level::Level;
use crate::round::{Ending, Prize};
use crate::sea::Sea;
use crate::shark::{self, Mood, Shark, Species};
use crate::{SAFE_TICKS, Undersea, achievements, finale, sound};

const START_DISTANCE: f32 = 45.0;
/// Until they hunt, sharks circle the starfish this far off.
const CIRCLING_DISTANCE: f32 = 40.0;
/// A shark that comes within the first distance is announced, and again once it has been past the second.
const NOTICE_DISTANCES: (f32, f32) = (26.0, 36.0);
/// Radians a second. Sharks are slower than the starfish and turn wide, but they never give up.
const TURN_RATE: f32 = 0.85;
/// Each shark aims this many seconds further along the starfish's path than the one before it, so
/// that the first chases and the others cut off.
const LEAD_SECONDS: f32 = 0.7;

/// The level's sharks, in a ring round the starfish.
pub fn pack(level: &Level, rng: &mut Rng, starfish: Vec3) -> Vec<Shark> {
    let first = rng.range(0.0..TAU);
    let shark = |index| {
        let way = Quat::from_rotation_y(first + TAU * index as f32 / level.sharks as f32) * Vec3::X;
        let position = (starfish + way * START_DISTANCE).with_y(rng.range(12.0..26.0));
        Shark::new(Species::Reef, Body::at(position).facing(-way), index as f32)
    };
    (0..level.sharks).map(shark).collect()
}

pub fn update(game: &mut Undersea, ctx: &Context, sea: &Sea) {
    if game.round.ticks.is_multiple_of(jellyfish::INTERVAL_TICKS) {
        game.jellyfish.push(Jellyfish::new(sea, &mut game.rng, game.round.ticks));
    }
    for jellyfish in &mut game.jellyfish {
        jellyfish.sink(game.level.current, sea, ctx.dt());
    }
    game.jellyfish.retain(|jellyfish| !jellyfish.is_buried(sea));
    for index in 0..game.sharks.len() {
        hunt(game, index, ctx, sea);
    }
    let threats = game.sharks.iter().map(|shark| shark.threat(game.starfish.body.position));
    game.danger = if game.round.ticks < SAFE_TICKS { 0.0 } else { threats.fold(0.0, f32::max) };
}

fn hunt(game: &mut Undersea, index: usize, ctx: &Context, sea: &Sea) {
    shark::spread(&mut game.sharks, index, ctx.dt());
    let (shark, prey, speed) =
        (&mut game.sharks[index], game.starfish.body, game.level.shark_speed);
    let apart = shark.body.position - prey.position;
    let goal = if game.round.ticks < SAFE_TICKS {
        let onward = Quat::from_rotation_y(0.4) * apart.with_y(0.0).normalize_or(Vec3::X);
        (prey.position + onward * CIRCLING_DISTANCE).with_y(shark.body.position.y)
    } else {
        match shark.mood {
            Mood::Patrol if apart.length() < NOTICE_DISTANCES.0 => shark.notice(ctx),
            Mood::Stalk if apart.length() > NOTICE_DISTANCES.1 => shark.begin(Mood::Patrol),
            _ => shark.mood_ticks += 1,
        }
        let lead = (LEAD_SECONDS * index as f32).min(apart.length() / (4.0 * speed));
        sea.within_edge(prey.position + prey.velocity * lead)
    };
    shark.swim(goal, speed, TURN_RATE, ctx.dt());
    shark.body.position = sea.submerge(shark.body.position, shark::CLEARANCE);
}

pub fn touch_shark(game: &mut Undersea, ctx: &mut Context, by: usize) {
    let shark = &game.sharks[by];
    if shark.mood == Mood::Stalk && shark.mood_ticks >= shark::WARNING_TICKS {
        finale::begin(game, ctx, Ending::Bitten { by });
    }
}

pub fn award(game: &Undersea, ctx: &mut Context, prize: Prize) {
    let was_short = ctx.score() < game.level.target;
    ctx.add_score(prize.points());
    sound::prize(ctx, prize, game.round.jellyfish);
    if was_short && ctx.score() >= game.level.target {
        ctx.play("target.ogg");
        ctx.award(achievements::FED);
    }
}

pub fn time_is_up(game: &mut Undersea, ctx: &mut Context) {
    let made_it = ctx.score() >= game.level.target;
    finale::begin(game, ctx, if made_it { Ending::TargetMet } else { Ending::TargetMissed });
}
