//! What a campaign's track has beyond a lane and gates: smooth walls, set pieces and hazards.

mod hazards;
mod plan;
mod shortcut;
mod walls;

use plugin_api::prelude::*;

pub use hazards::{BLADE_LENGTH, HUB_HEIGHT, Hazard, HazardKind, TUMBLER_REACH};
pub use plan::{CoursePlan, KEYWORDS, Piece, PieceKind, Prop, PropKind, Style};
pub use shortcut::{HALF_WIDTH as SHORTCUT_HALF_WIDTH, Shortcut};
pub use walls::Wall;

use crate::circuit::{Gate, HALF_WIDTH, Lane};

/// No set piece comes nearer than this to the start line.
const CLEAR_OF_START: f32 = 40.0;
/// A ship that is flung from a ramp needs this much empty lane to come down in.
const LANDING_LENGTH: f32 = 80.0;
/// Gusts blow over so much of the lane, this far apart, and carry a ship at this speed.
pub const GUST_LENGTH: f32 = 44.0;
const GUST_SPACING: f32 = 80.0;
const GUST_SPEED: f32 = 17.0;

pub struct Course {
    pub plan: CoursePlan,
    pub moons: Vec<Moon>,
    pub shortcut: Option<Shortcut>,
    pub gusts: Vec<Gust>,
    pub hazards: Vec<Hazard>,
    pub walls: Vec<Wall>,
}

/// It fills a bend, and is that bend's inner wall.
pub struct Moon {
    pub piece: Piece,
    pub position: Vec3,
    pub radius: f32,
    /// -1 if it is on the left, and 1 if on the right.
    pub side: f32,
}

pub struct Gust {
    /// The middle of the road there.
    pub road: Body,
    pub along: f32,
    pub wind: Vec3,
}

impl Course {
    /// It also takes away the gates that would stand in a set piece's way.
    pub fn new(
        plan: &CoursePlan,
        lane: &Lane,
        gates: &mut Vec<Gate>,
        rocks: usize,
        rng: &mut Rng,
    ) -> Result<Self, String> {
        let mut course = Self {
            plan: plan.clone(),
            moons: Vec::new(),
            shortcut: None,
            gusts: Vec::new(),
            hazards: Vec::new(),
            walls: Vec::new(),
        };
        for piece in &plan.pieces {
            course
                .add(piece, lane, rng)
                .map_err(|cause| format!("line {}: {cause}", piece.line))?;
        }
        course.walls = walls::all(&course, lane);
        gates.retain(|gate| gate.along == lane.length || course.has_room_for_gate(gate.along));
        course.scatter_rocks(lane, gates, rocks, rng);
        Ok(course)
    }

    fn add(&mut self, piece: &Piece, lane: &Lane, rng: &mut Rng) -> Result<(), String> {
        let last = lane.length - CLEAR_OF_START;
        if piece.from < CLEAR_OF_START || piece.to > last {
            return Err(format!(
                "on this lane a piece lies between {CLEAR_OF_START} and {last:.0}"
            ));
        }
        let overlaps =
            |it: &&Piece| it.line < piece.line && it.from < piece.to && piece.from < it.to;
        if let Some(other) = self.plan.pieces.iter().find(overlaps) {
            return Err(format!("this piece overlaps the one on line {}", other.line));
        }
        match piece.kind {
            PieceKind::Moon => self.moons.push(Moon::new(piece, lane)?),
            PieceKind::Shortcut if self.shortcut.is_some() => {
                return Err("a track has only one shortcut".into());
            }
            PieceKind::Shortcut => {
                let shortcut = self.shortcut.insert(Shortcut::new(piece, lane)?);
                self.hazards.extend(hazards::of_shortcut(shortcut, lane, rng));
            }
            PieceKind::Gusts => {
                let winds = [GUST_SPEED, -GUST_SPEED].into_iter().cycle();
                self.gusts.extend(piece.spots(GUST_SPACING).zip(winds).map(|(along, wind)| {
                    let road = lane.centre(along);
                    Gust { road, along, wind: road.right() * wind }
                }));
            }
            _ => self.hazards.extend(hazards::of_piece(piece, lane, rng)),
        }
        Ok(())
    }

    fn has_room_for_gate(&self, along: f32) -> bool {
        let is_in_the_way = |piece: &Piece| match piece.kind {
            PieceKind::Jump => piece.covers(along, LANDING_LENGTH),
            PieceKind::Shortcut | PieceKind::Wreck | PieceKind::Moon => piece.covers(along, 25.0),
            _ => false,
        };
        !self.plan.pieces.iter().any(is_in_the_way)
            && self.hazards.iter().all(|hazard| (hazard.along - along).abs() > 16.0)
    }

    /// Lone rocks on the straights, clear of all else.
    fn scatter_rocks(&mut self, lane: &Lane, gates: &[Gate], count: usize, rng: &mut Rng) {
        const TRIES_FOR_EACH: usize = 30;
        const APART: f32 = 36.0;
        let kind =
            if self.plan.style == Style::Ice { HazardKind::Crystal } else { HazardKind::Rock };
        let wanted = self.hazards.len() + count;
        for _ in 0..count * TRIES_FOR_EACH {
            let along = rng.range(0.0..lane.length);
            let is_taken = |piece: &Piece| match piece.kind {
                PieceKind::Gusts => false,
                PieceKind::Jump => piece.covers(along, LANDING_LENGTH),
                _ => piece.covers(along, APART),
            };
            if self.hazards.len() < wanted
                && (4.0 * CLEAR_OF_START..lane.length - CLEAR_OF_START).contains(&along)
                && [-25.0, 0.0, 15.0].iter().all(|step| !lane.is_bend(along + step))
                && !self.plan.pieces.iter().any(is_taken)
                && gates.iter().all(|gate| (gate.along - along).abs() > 10.0)
                && self.hazards.iter().all(|other| (other.along - along).abs() > APART)
            {
                let across = rng.pick(&[-1.0, 1.0]) * rng.range(1.0..5.2);
                self.hazards.push(Hazard::new(kind, lane, along, across, rng.range(1.5..2.1)));
            }
        }
    }

    pub fn add_walls<T: Copy + 'static>(&self, out: &mut Colliders<T>, tag: T) {
        self.walls.iter().for_each(|wall| wall.add_collider(out, tag));
        for moon in &self.moons {
            out.sphere(tag, moon.position, moon.radius);
        }
    }

    pub fn piece_at(&self, kind: PieceKind, along: f32) -> Option<&Piece> {
        self.plan.pieces.iter().find(|piece| piece.kind == kind && piece.covers(along, 0.0))
    }

    pub fn moon_at(&self, along: f32) -> Option<&Moon> {
        self.moons.iter().find(|moon| moon.piece.covers(along, 0.0))
    }

    /// How much of a moon's sling a ship has: 1 at its surface, and 0 at the outer wall.
    pub fn sling(&self, along: f32, position: Vec3) -> f32 {
        self.moon_at(along).map_or(0.0, |moon| {
            let height = moon.position.distance(position) - moon.radius;
            (1.0 - height / (2.0 * HALF_WIDTH)).clamp(0.0, 1.0)
        })
    }

    /// The velocity with which a gust carries a ship here.
    pub fn wind(&self, along: f32) -> Vec3 {
        let blows = |gust: &&Gust| (gust.along - along).abs() < GUST_LENGTH / 2.0;
        self.gusts.iter().find(blows).map_or(Vec3::ZERO, |gust| gust.wind)
    }
}

impl Moon {
    fn new(piece: &Piece, lane: &Lane) -> Result<Self, String> {
        const ROUNDNESS: f32 = 1.5;
        let middle = piece.from.midpoint(piece.to);
        let side = lane.bend(middle).signum();
        // A long chord and the lane's height over it give the bend's radius.
        let chord = [piece.from, piece.to].map(|along| lane.point(along, 0.0));
        let (half, rise) = (
            chord[0].distance(chord[1]) / 2.0,
            chord[0].midpoint(chord[1]).distance(lane.point(middle, 0.0)),
        );
        let orbit = (half * half + rise * rise) / (2.0 * rise);
        let position = lane.point(middle, side * orbit);
        let is_round =
            |along: f32| (lane.point(along, 0.0).distance(position) - orbit).abs() < ROUNDNESS;
        if !lane.is_bend(middle) || !piece.spots(10.0).all(is_round) {
            return Err("a moon needs a level bend of one radius, from its start to its end".into());
        }
        Ok(Self { piece: *piece, position, radius: orbit - HALF_WIDTH, side })
    }
}

#[cfg(test)]
mod tests {
    use crate::circuit::{Circuit, Plan};
    use crate::ship;

    const SQUARE: &str =
        "corner 0 0 -400 80\ncorner -400 0 -400 80\ncorner -400 0 200 80\ncorner 0 0 200 80\n";

    fn build(text: &str, seed: u64) -> Result<Circuit, String> {
        Circuit::new(&Plan::parse(text, true)?, seed)
    }

    #[test]
    fn a_piece_that_does_not_fit_is_named_by_its_line() {
        for (lines, cause) in [
            ("piece jump 10 60", "line 5: on this lane a piece lies between 40 and 1823"),
            ("piece jump 100 50", "line 5: its end is a number from 100"),
            ("piece ramp 100 150", "line 5: a piece cannot be \"ramp\""),
            (
                "piece doors 100 200\npiece hoops 150 300",
                "line 6: this piece overlaps the one on line 5",
            ),
            ("piece moon 60 200", "line 5: a moon needs a level bend"),
            ("piece moon 150 400", "line 5: a moon needs a level bend"),
            ("piece moon 260 260", "line 5: a moon needs a level bend"),
            ("piece shortcut 100 500", "line 5: a shortcut is straight"),
            ("piece shortcut 100 100", "line 5: a shortcut is straight"),
            ("medals 90 80 100", "line 5: give the time for gold first"),
            (&"piece jump 50 50\n".repeat(17), "line 21: a track has at most 16 pieces"),
            (&"prop sun 0 0 0 9\n".repeat(65), "line 69: a track has at most 64 props"),
        ] {
            let error = build(&format!("{SQUARE}{lines}"), 0).err().unwrap();
            assert!(error.starts_with(cause), "{error}");
        }
        assert_eq!(
            build(&format!("{SQUARE}piece moon 225 340"), 0).unwrap().course.unwrap().moons[0]
                .radius
                .round(),
            70.0
        );
    }

    #[test]
    fn every_row_of_hazards_always_leaves_a_way_through() {
        for kind in ["tumblers", "wreck", "doors", "flares"] {
            let circuit = build(&format!("{SQUARE}rocks 20\npiece {kind} 700 1100"), 1).unwrap();
            let hazards = circuit.course.unwrap().hazards;
            assert!(hazards.len() > 10);
            for (row, tenth) in hazards
                .chunk_by(|a, b| a.along == b.along)
                .flat_map(|row| (0..200).map(move |it| (row, it)))
            {
                let spans: Vec<_> =
                    row.iter().filter_map(|it| it.span(tenth as f32 / 10.0)).collect();
                let is_open = |across: i8| {
                    spans.iter().all(|it| it.gap_to(across.into()) > ship::RADIUS + 1.0)
                };
                assert!((-7..=7).any(is_open), "{kind} at {tenth}");
            }
        }
    }
}
