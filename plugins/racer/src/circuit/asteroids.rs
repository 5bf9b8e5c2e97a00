//! Where the asteroids lie: in the walls, in the lane, and in a belt all round.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use super::line::{CLEARANCE, RacingLine};
use super::{Gate, HALF_WIDTH, Lane};
use crate::course::{Course, PieceKind, Style};

/// From centre to centre. Neighbours touch or nearly do, so a ship cannot slip between them.
const WALL_SPACING: f32 = 4.1;
/// The lane is empty for this far after the start, before it, and on either side of a bend or gate.
const CLEAR_AFTER_START: f32 = 40.0;
const CLEAR_BEFORE_START: f32 = 30.0;
const CLEAR_OF_BENDS: f32 = 12.0;
const CLEAR_OF_GATES: f32 = 5.0;
const BELT_COUNT: usize = 110;
/// The belt keeps this far from the middle of the lane.
const BELT_GAP: f32 = 26.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Asteroid {
    pub position: Vec3,
    pub radius: f32,
    pub kind: Kind,
    /// The axis that it is drawn turning about, in radians a second.
    pub spin: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Wall(Color),
    Obstacle,
    Belt,
}

impl Asteroid {
    fn new(position: Vec3, radius: f32, kind: Kind, rng: &mut Rng) -> Self {
        Self {
            position,
            radius,
            kind,
            spin: rng.direction() * rng.range(0.25..0.7) / radius.sqrt(),
        }
    }

    fn gap_to(&self, point: Vec3) -> f32 {
        self.position.distance(point) - self.radius
    }

    /// Whether it may be in the belt. Most marks are so far off that one axis tells.
    fn keeps_clear_of(&self, marks: &[Vec3]) -> bool {
        let (Vec3 { x, z, .. }, far) = (self.position, 2.0 * BELT_GAP + self.radius);
        marks.iter().all(|mark| {
            (mark.x - x).abs() > far || (mark.z - z).abs() > far || self.gap_to(*mark) > BELT_GAP
        })
    }
}

/// Those of the walls and the lane are level with the lane, so on a flat track a ship that never
/// pitches is never knocked up or down.
pub fn all(
    lane: &Lane,
    line: &RacingLine,
    gates: &[Gate],
    rocks: usize,
    rng: &mut Rng,
) -> Vec<Asteroid> {
    [
        wall(lane, -1.0, rng),
        wall(lane, 1.0, rng),
        obstacles(lane, line, gates, rocks, rng),
        belt(lane, rng),
    ]
    .concat()
}

/// On a course the rocks of the walls are only for show, and stand behind its smooth ones.
pub fn of_course(course: &Course, lane: &Lane, rng: &mut Rng) -> Vec<Asteroid> {
    let is_open = |along: f32| {
        [PieceKind::Tumblers, PieceKind::Wreck].iter().any(|kind| {
            course.plan.pieces.iter().any(|it| it.kind == *kind && it.covers(along, 8.0))
        })
    };
    let rocky = course
        .walls
        .iter()
        .filter(|wall| course.plan.style == Style::Rock && !wall.along.is_some_and(is_open));
    let mut rocks = Vec::new();
    for wall in rocky {
        let radius = rng.range(2.4..3.2);
        let position = wall.place.point(Vec3::X * wall.side * radius).position;
        let color = lane.wall_color(wall.along.unwrap_or_default(), wall.side);
        rocks.push(Asteroid::new(position, radius, Kind::Wall(color), rng));
    }
    let marks: Vec<Vec3> = course.walls.iter().step_by(4).map(|it| it.place.position).collect();
    rocks.extend(belt(lane, rng).into_iter().filter(|rock| rock.keeps_clear_of(&marks)));
    rocks
}

/// The left wall for a `side` of -1, and the right for 1. Its surface lies on the lane's edge.
fn wall(lane: &Lane, side: f32, rng: &mut Rng) -> Vec<Asteroid> {
    let (mut wall, mut along) = (Vec::new(), 0.0);
    while along < lane.length {
        let radius = rng.range(2.0..3.0);
        let across = side * (HALF_WIDTH + radius);
        let position = lane.point(along, across);
        wall.push(Asteroid::new(position, radius, Kind::Wall(lane.wall_color(along, across)), rng));
        // In a bend, a step along the middle is longer at one wall and shorter at the other.
        along += WALL_SPACING / lane.point(along + 1.0, across).distance(position).max(0.3);
        while lane.point(along, across).distance(position) > WALL_SPACING + 0.1 {
            along -= 0.2;
        }
    }
    wall
}

fn obstacles(
    lane: &Lane,
    line: &RacingLine,
    gates: &[Gate],
    count: usize,
    rng: &mut Rng,
) -> Vec<Asteroid> {
    const TRIES_FOR_EACH: usize = 12;
    let mut rocks: Vec<Asteroid> = Vec::new();
    for _ in 0..count * TRIES_FOR_EACH {
        let (along, radius) = (rng.range(0.0..lane.length), rng.range(1.0..2.0));
        // On the side that the line swings away from, so that the straight way is not the safe one.
        let side = -line.across(along).signum();
        let across =
            line.across(along) + side * (1.05 * (CLEARANCE + radius) + rng.range(0.0..2.5));
        let position = lane.point(along, across);
        if rocks.len() < count
            && across.abs() + radius < HALF_WIDTH
            && (CLEAR_AFTER_START..lane.length - CLEAR_BEFORE_START).contains(&along)
            && [-CLEAR_OF_BENDS, 0.0, CLEAR_OF_BENDS].iter().all(|step| !lane.is_bend(along + step))
            && gates.iter().all(|gate| (gate.along - along).abs() > CLEAR_OF_GATES)
            && rocks.iter().all(|rock| rock.gap_to(position) > radius + 3.0)
        {
            rocks.push(Asteroid::new(position, radius, Kind::Obstacle, rng));
        }
    }
    rocks
}

fn belt(lane: &Lane, rng: &mut Rng) -> Vec<Asteroid> {
    let marks: Vec<Vec3> = lane.steps().step_by(16).map(|along| lane.point(along, 0.0)).collect();
    let asteroid = |_| {
        let radius = 2.0 + 14.0 * powi(rng.range(0.0..1.0), 3);
        let offset = rng.direction() * vec3(1.0, 0.55, 1.0) * rng.range(50.0..190.0);
        Asteroid::new(*rng.pick(&marks) + offset, radius, Kind::Belt, rng)
    };
    (0..BELT_COUNT).map(asteroid).filter(|rock| rock.keeps_clear_of(&marks)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circuit::samples;
    use crate::ship;

    #[test]
    fn no_gap_in_a_wall_is_half_as_wide_as_a_ship() {
        for (seed, circuit) in (0..).zip(samples(20)) {
            for wall in [-1.0, 1.0].map(|side| wall(&circuit.lane, side, &mut Rng::new(seed))) {
                for (a, b) in wall.iter().zip(wall.iter().cycle().skip(1)) {
                    assert!(
                        a.gap_to(b.position) - b.radius < ship::RADIUS,
                        "{}: {a:?}",
                        circuit.name
                    );
                }
            }
        }
    }

    #[test]
    fn every_track_has_rocks_in_its_lane_a_way_past_them_and_a_clear_grid() {
        for circuit in samples(10) {
            let gap = |point: Vec3| {
                circuit.asteroids.iter().map(|rock| rock.gap_to(point)).fold(f32::MAX, f32::min)
            };
            assert!(
                circuit.asteroids.iter().filter(|rock| rock.kind == Kind::Obstacle).count() >= 10
            );
            for along in circuit.lane.steps().step_by(3) {
                assert!(
                    gap(circuit.lane.point(along, circuit.line.across(along))) >= CLEARANCE,
                    "{} at {along}",
                    circuit.name
                );
            }
            assert!((0..4).all(|slot| gap(circuit.grid(slot, 4).position) > 2.0 * ship::RADIUS));
        }
    }
}
