//! A computer player of the campaign. It asks the solver for a move, walks to the mirror, and works
//! it. The clumsy one often tries some other move, aims shakily, and notices the shade late.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::steer;
use crate::campaign::Campaign;
use crate::campaign::piece::Move;
use crate::campaign::puzzle::{PIECE_CLEARANCE, Puzzle};
use crate::controls::{BIRDS_EYE, HAND_MIRROR, TAKE};
use crate::grid::{CELLS, Cell, NORTH};
use crate::measures::CELL;
use crate::powers::Switch;
use crate::walker::Walker;
use crate::{MirrorMaze, PILOT};

struct Skill {
    /// The chance that it picks any move within its reach, and not the solver's, for each move that
    /// is left to make: a far solution is harder to see.
    guessing: f32,
    /// How far its aim wanders, in radians.
    tremor: f32,
    /// It turns its back on the shade at this many metres.
    wariness: f32,
    /// How long it looks at what a move has done.
    pause_ticks: u64,
}

const GOOD: Skill = Skill { guessing: 0.0, tremor: 0.0, wariness: 5.0, pause_ticks: 30 };
const CLUMSY: Skill = Skill { guessing: 0.2, tremor: 0.3, wariness: 1.0, pause_ticks: 70 };

/// It looks at its work from above for this long, before it leaves.
const ADMIRING_TICKS: u64 = 120;
const MOST_GUESSING: f32 = 0.9;
const TURN_SHARE: f32 = 0.12;
/// Metres: it works a mirror from within the first, and passes a piece at the second.
const WORKING_DISTANCE: f32 = 2.5;
const BERTH: f32 = PIECE_CLEARANCE + 0.2;

#[derive(Default, Clone, Copy)]
struct Intent {
    /// The move that it has chosen, and how many had been made by then.
    chosen: Option<(Move, u32)>,
    idle_until: u64,
    has_admired: bool,
}

pub fn play(game: &MirrorMaze, campaign: &Campaign, pilot: &mut Pilot) {
    let walker = &game.walker;
    let skill = if pilot.option(PILOT) == 0 { GOOD } else { CLUMSY };
    let (puzzle, tick) = (campaign.puzzle(pilot.assets()), pilot.tick());
    let (maze, here) = (&puzzle.room.maze, CELLS.at(walker.position));

    if tick < pilot.memory::<Intent>().idle_until {
        return;
    }
    if game.powers.is_on(Switch::BirdsEye) {
        return pilot.tap(BIRDS_EYE);
    }
    if let Some(shade) = &campaign.shade
        && shade.is_near(pilot.assets(), maze, walker)
        && shade.position.distance(walker.position) < skill.wariness
    {
        pilot.hold(HAND_MIRROR);
        return steer(pilot, walker, walker.position, walker.position - shade.position, TURN_SHARE);
    }

    let chosen = choose(campaign, &puzzle, here, &skill, pilot);
    if chosen.is_none() && here == maze.terrace - NORTH && !pilot.memory::<Intent>().has_admired {
        *pilot.memory() =
            Intent { chosen: None, idle_until: tick + ADMIRING_TICKS, has_admired: true };
        return pilot.tap(BIRDS_EYE);
    }
    let goal = chosen.map_or(maze.terrace - NORTH, |it| it.cell);
    let (target, view) = match chosen {
        // A mirror slides away from whoever works it, so the place to stand is behind it.
        Some(it) if here == goal => {
            let middle = CELLS.center(goal);
            let is_turn = it.step == IVec2::ZERO;
            let place = if is_turn { walker.position } else { middle - it.step.as_vec2() * BERTH };
            (place, middle - walker.position)
        }
        _ => way_to(campaign, &puzzle, walker, goal, pilot),
    };
    let target = round_the_piece(campaign, &puzzle, walker, target);
    let view = Vec2::from_angle(skill.tremor * sin(0.09 * tick as f32)).rotate(view);
    steer(pilot, walker, target, view, TURN_SHARE);

    if chosen.is_some()
        && walker.position.distance(CELLS.center(goal)) < WORKING_DISTANCE
        && puzzle.aimed_move(campaign.layout, walker) == chosen
    {
        // It keeps still in this tick, so that what it aimed at is what it works.
        pilot.sticks(Vec2::ZERO, Vec2::ZERO);
        pilot.look(Vec2::ZERO);
        pilot.tap(TAKE);
        pilot.memory::<Intent>().idle_until = tick + skill.pause_ticks;
    }
}

/// The move to make next. There is none once the way out is open.
fn choose(
    campaign: &Campaign,
    puzzle: &Puzzle,
    here: Cell,
    skill: &Skill,
    pilot: &mut Pilot,
) -> Option<Move> {
    if let Some((chosen, moves)) = pilot.memory::<Intent>().chosen
        && moves == campaign.moves
    {
        return Some(chosen);
    }
    let mut chosen = puzzle.solver.best(&puzzle.room, campaign.layout, here)?;
    let left = puzzle.solver.moves_left(campaign.layout, here)?;
    if pilot.rng().chance((skill.guessing * left as f32).min(MOST_GUESSING)) {
        chosen = *pilot.rng().pick(&puzzle.solver.choices(&puzzle.room, campaign.layout, here));
    }
    pilot.memory::<Intent>().chosen = Some((chosen, campaign.moves));
    Some(chosen)
}

/// A point just past the next edge on the way to a cell, and the direction to look in.
fn way_to(
    campaign: &Campaign,
    puzzle: &Puzzle,
    walker: &Walker,
    goal: Cell,
    pilot: &Pilot,
) -> (Vec2, Vec2) {
    let (room, here) = (&puzzle.room, CELLS.at(walker.position));
    let doors = puzzle.light(pilot.assets(), campaign.layout).doors;
    let routes = pilot.assets().memo((room.maze.plan, goal, doors), || room.routes_to(goal, doors));
    let step = routes.step(here).filter(|_| here != goal).unwrap_or(NORTH);
    let target = CELLS.center(here) + step.as_vec2() * 0.7 * CELL;
    (target, CELLS.center(here + step) - walker.position)
}

/// The target itself, or a point to one side if the piece in this cell stands in the way.
fn round_the_piece(campaign: &Campaign, puzzle: &Puzzle, walker: &Walker, target: Vec2) -> Vec2 {
    let here = CELLS.at(walker.position);
    let (way, to_piece) = (target - walker.position, CELLS.center(here) - walker.position);
    let heading = way.normalize_or_zero();
    let is_in_the_way = puzzle.room.piece_at(campaign.layout, here).is_some()
        && (0.0..way.length()).contains(&heading.dot(to_piece))
        && heading.perp_dot(to_piece).abs() < PIECE_CLEARANCE;
    if !is_in_the_way {
        return target;
    }
    let inward = to_piece.normalize_or_zero();
    let aside = if inward.perp().dot(heading) < 0.0 { -inward.perp() } else { inward.perp() };
    walker.position + aside + inward * (to_piece.length() - BERTH) * 2.0
}
