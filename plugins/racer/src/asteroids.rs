//! Where the asteroids lie: in the walls, in the lane, and in a belt all round.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use crate::racing_line::{CLEARANCE, RacingLine};
use crate::track::{self, HALF_LAP, HALF_WIDTH, LAP_LENGTH, STRAIGHT_LENGTH};

/// From centre to centre. Neighbours touch or nearly do, so the ship cannot slip between them.
const WALL_SPACING: f32 = 4.2;
const OBSTACLES_PER_STRAIGHT: usize = 13;
const BOULDER_RADIUS: f32 = 2.3;
/// The lane is empty for this far after the start.
const CLEAR_START: f32 = 45.0;
/// The lane is empty for this far before and after a bend, where ships slide wide.
const CLEAR_OF_BENDS: f32 = 14.0;
const BELT_COUNT: usize = 130;
/// The belt keeps this far above and below the level of the lane.
const BELT_GAP: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Asteroid {
    pub position: Vec3,
    pub radius: f32,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Wall(Color),
    Obstacle,
    Belt,
}

/// Every asteroid of a seed. Those of the walls and the lane are all level with the start, so a
/// ship that never pitches is never knocked up or down.
pub fn all(seed: u64) -> Vec<Asteroid> {
    let line = RacingLine::new(seed);
    let rng = &mut Rng::new(!seed);
    [wall(-1.0, rng), wall(1.0, rng), obstacles(&line, rng), belt(rng)].concat()
}

/// The left wall for a `side` of -1, and the right for 1. Its surface lies on the lane's edge.
fn wall(side: f32, rng: &mut Rng) -> Vec<Asteroid> {
    /// Small, because in a bend a step along the lane's middle is longer at the outer wall.
    const STEP: f32 = 0.2;
    let mut wall = Vec::new();
    let mut along = 0.0;
    while along < LAP_LENGTH {
        let radius = rng.range(2.0..3.0);
        let across = side * (HALF_WIDTH + radius);
        let position = track::point(along, across);
        wall.push(Asteroid {
            position,
            radius,
            kind: Kind::Wall(track::wall_color(along, across)),
        });
        while track::point(along, across).distance(position) < WALL_SPACING {
            along += STEP;
        }
    }
    wall
}

/// A boulder in the middle of the lane wherever the line swings widest, so that ships must weave.
fn boulders(line: &RacingLine) -> Vec<Asteroid> {
    let thirds = [1.0, 2.0].map(|third| third * STRAIGHT_LENGTH / 3.0);
    let boulder = |along: f32| {
        let swing = line.across(along);
        let position = track::point(along, swing - swing.signum() * room_for(BOULDER_RADIUS));
        Asteroid { position, radius: BOULDER_RADIUS, kind: Kind::Obstacle }
    };
    thirds.into_iter().flat_map(|along| [along, HALF_LAP + along]).map(boulder).collect()
}

/// How far across from the line an asteroid's centre must be, allowing for the line's slant.
fn room_for(radius: f32) -> f32 {
    1.05 * (CLEARANCE + radius)
}

/// The boulders, and smaller rocks spread down each straight on either side of the racing line.
fn obstacles(line: &RacingLine, rng: &mut Rng) -> Vec<Asteroid> {
    let mut obstacles = boulders(line);
    for (straight, clear) in [(0.0, CLEAR_START), (HALF_LAP, CLEAR_OF_BENDS)] {
        let spacing = (STRAIGHT_LENGTH - clear - CLEAR_OF_BENDS) / OBSTACLES_PER_STRAIGHT as f32;
        for slot in 0..OBSTACLES_PER_STRAIGHT {
            let along = straight + clear + spacing * (slot as f32 + rng.range(0.25..0.75));
            let radius = rng.range(1.0..2.1);
            let room = room_for(radius);
            let (middle, edge) = (line.across(along), HALF_WIDTH - radius);
            let mut gaps = vec![-edge..middle - room, middle + room..edge];
            gaps.retain(|gap| !gap.is_empty());
            let gap = rng.pick(&gaps).clone();
            let position = track::point(along, rng.range(gap));
            if obstacles.iter().all(|rock| rock.position.distance(position) > rock.radius + radius)
            {
                obstacles.push(Asteroid { position, radius, kind: Kind::Obstacle });
            }
        }
    }
    obstacles
}

fn belt(rng: &mut Rng) -> Vec<Asteroid> {
    let asteroid = |_| {
        let radius = 1.5 + 9.0 * rng.range(0.0..1.0_f32).powi(3);
        let side = if rng.chance(0.7) { -1.0 } else { 1.0 };
        let height = side * (BELT_GAP + radius + rng.range(0.0..55.0));
        let (sin, cos) = rng.range(0.0..TAU).sin_cos();
        let level = vec3(cos, 0.0, 1.5 * sin) * rng.range(75.0..210.0);
        Asteroid { position: level + Vec3::Y * height, radius, kind: Kind::Belt }
    };
    (0..BELT_COUNT).map(asteroid).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ship;

    fn gap_to(asteroids: &[Asteroid], point: Vec3) -> f32 {
        let gaps = asteroids.iter().map(|rock| rock.position.distance(point) - rock.radius);
        gaps.fold(f32::INFINITY, f32::min)
    }

    #[test]
    fn the_surfaces_of_the_walls_lie_on_radius_10_and_30() {
        for (side, expected) in [(-1.0, 10.0), (1.0, 30.0)] {
            for rock in wall(side, &mut Rng::new(0)) {
                let spine = vec3(0.0, 0.0, rock.position.z.clamp(-90.0, 90.0));
                let surface = rock.position.distance(spine) - side * rock.radius;
                assert!((surface - expected).abs() < 0.001, "{rock:?}");
            }
        }
    }

    #[test]
    fn no_gap_in_a_wall_is_half_as_wide_as_the_ship() {
        for (seed, side) in (0..20).flat_map(|seed| [(seed, -1.0), (seed, 1.0)]) {
            let wall = wall(side, &mut Rng::new(seed));
            for (a, b) in wall.iter().zip(wall.iter().cycle().skip(1)) {
                let gap = a.position.distance(b.position) - a.radius - b.radius;
                assert!(gap < ship::RADIUS, "seed {seed}: {gap} after {a:?}");
            }
        }
    }

    #[test]
    fn every_seed_leaves_a_way_through_and_a_clear_start() {
        for seed in 0..30 {
            let (asteroids, line) = (all(seed), RacingLine::new(seed));
            for along in (0..LAP_LENGTH as u32).map(|along| along as f32) {
                assert!(gap_to(&asteroids, line.point(along)) >= CLEARANCE, "seed {seed}: {along}");
                if along <= CLEAR_START - 2.0 {
                    assert!(gap_to(&asteroids, track::point(along, 0.0)) > ship::RADIUS);
                }
            }
        }
    }

    #[test]
    fn no_straight_can_be_flown_down_its_middle() {
        for seed in 0..30 {
            let asteroids = all(seed);
            for along in [60.0, 120.0, HALF_LAP + 60.0, HALF_LAP + 120.0] {
                assert!(gap_to(&asteroids, track::point(along, 0.0)) < ship::RADIUS, "seed {seed}");
            }
        }
    }

    #[test]
    fn the_seed_decides_the_asteroids() {
        assert_eq!(all(4), all(4));
        assert_ne!(all(4), all(5));
    }
}
