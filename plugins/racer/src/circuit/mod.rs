//! A track, and all that follows from it: lane, gates, racing line and asteroids.

mod asteroids;
mod gates;
mod lane;
mod line;
mod plan;

use std::rc::Rc;

use plugin_api::prelude::*;

pub use asteroids::{Asteroid, Kind};
use gates::Spacing;
pub use gates::{Gate, RADIUS as GATE_RADIUS};
pub use lane::{HALF_WIDTH, Lane};
use line::RacingLine;
pub use plan::{Plan, Theme};

use crate::campaign::Stage;
use crate::course::Course;

/// The starting grid: from the line to the first ship, from each to the next, and to either side.
const GRID_GAPS: (f32, f32, f32) = (5.0, 4.5, 3.0);
/// How far outside the stretch between two gates a ship's place in the lane is looked for.
const SEARCH_MARGIN: f32 = 24.0;

/// All that a circuit follows from, and so all that needs saving.
#[derive(Serialize, Deserialize, Clone, Copy, Hash)]
pub struct Track {
    /// An index into `NAMES`.
    pub number: usize,
    /// Places the asteroids, and shapes the generated track.
    pub seed: u64,
    /// In the campaign, this names the track.
    pub stage: Option<Stage>,
}

impl Track {
    /// All but the last are files in `tracks`.
    pub const NAMES: &[&str] = &["oval", "overpass", "corkscrew", "generated"];

    /// Its name, unless it is the generated one, which is different in each race.
    pub fn lasting_name(&self) -> Option<&'static str> {
        let classic = Self::NAMES[..Self::NAMES.len() - 1].get(self.number).copied();
        self.stage.map(Stage::track).or(classic)
    }

    /// The circuit, which is built only the first time. A bad file stops the game with its cause,
    /// and under `cabinet dev` the race goes on with the file as it was.
    pub fn circuit(self, assets: &Assets) -> Rc<Circuit> {
        assets.memo(self, || {
            let Some(name) = self.lasting_name() else { return Circuit::generated(self.seed) };
            let file = format!("tracks/{name}.track");
            let plan = assets.parsed(&file, |text| Plan::parse(text, self.stage.is_some()));
            Circuit::new(&plan, self.seed).unwrap_or_else(|cause| panic!("{file}: {cause}"))
        })
    }
}

pub struct Circuit {
    pub name: String,
    pub theme: Theme,
    pub lane: Lane,
    /// In order. The last is the start and finish line.
    pub gates: Vec<Gate>,
    pub line: RacingLine,
    pub asteroids: Vec<Asteroid>,
    /// Only a campaign's track has one.
    pub course: Option<Course>,
}

impl Circuit {
    pub fn new(plan: &Plan, seed: u64) -> Result<Self, String> {
        let (lane, mut rng) = (Lane::new(&plan.corners)?, Rng::new(seed));
        let line = RacingLine::new(&lane, &mut rng);
        let (gates, asteroids, course) = match &plan.course {
            None => {
                let gates = gates::spread(&lane, Spacing::CLASSIC);
                let asteroids = asteroids::all(&lane, &line, &gates, plan.rocks, &mut rng);
                (gates, asteroids, None)
            }
            Some(course) => {
                let mut gates = gates::spread(&lane, Spacing::COURSE);
                let course = Course::new(course, &lane, &mut gates, plan.rocks, &mut rng)?;
                (gates, asteroids::of_course(&course, &lane, &mut rng), Some(course))
            }
        };
        let (name, theme) = (plan.name.clone(), plan.theme);
        Ok(Self { name, theme, lane, gates, line, asteroids, course })
    }

    /// Draws plans until one can be flown, which most can.
    fn generated(seed: u64) -> Self {
        let mut rng = Rng::new(!seed);
        loop {
            if let Ok(circuit) = Self::new(&Plan::random(&mut rng), seed) {
                return circuit;
            }
        }
    }

    /// A number past the last gate is the last, since a saved file can take gates away in a race.
    pub fn gate(&self, number: usize) -> &Gate {
        &self.gates[number.min(self.gates.len() - 1)]
    }

    /// Where a ship starts. Slot 0 is in front.
    pub fn grid(&self, slot: usize, ships: usize) -> Body {
        let (first, gap, aside) = GRID_GAPS;
        let side = if ships == 1 { 0.0 } else { [-aside, aside][slot % 2] };
        let centre = self.lane.centre(-first - gap * slot as f32);
        Body { position: centre.position + centre.right() * side, ..centre }
    }

    /// Where a ship is put back to, if this is its next gate.
    pub fn restart(&self, gate: usize) -> Body {
        let along = self.along_before(gate) + 1.0;
        Body {
            position: self.lane.point(along, self.line.across(along)),
            ..self.lane.centre(along)
        }
    }

    /// How far into the lap a ship is, if this is its next gate. Looking only there keeps it
    /// right where the track crosses itself.
    pub fn along(&self, position: Vec3, gate: usize) -> f32 {
        self.lane.nearest(
            position,
            self.along_before(gate) - SEARCH_MARGIN,
            self.gate(gate).along + SEARCH_MARGIN,
        )
    }

    /// The `along` of a position, if it is nearer to the shortcut than to the lane's `along`.
    pub fn along_shortcut(&self, position: Vec3, along: f32) -> Option<f32> {
        let shortcut = self.course.as_ref()?.shortcut.as_ref()?;
        let (distance, aside) = shortcut.measure(position)?;
        let is_nearer = aside < self.lane.point(along, 0.0).distance(position) - 0.5;
        (is_nearer && (shortcut.from..shortcut.to).contains(&along))
            .then(|| shortcut.along(distance))
    }

    /// The middle of the road, so far on from an `along`, by the lane or by the shortcut.
    pub fn road(&self, along: f32, further: f32, by_shortcut: bool) -> Body {
        let shortcut = self.course.as_ref().and_then(|course| course.shortcut.as_ref());
        let Some(shortcut) = shortcut.filter(|_| by_shortcut) else {
            return self.lane.centre(along + further);
        };
        match shortcut.distance(along) + further {
            distance @ ..0.0 => self.lane.centre(shortcut.from + distance),
            distance if distance < shortcut.length => shortcut.centre(distance),
            distance => self.lane.centre(shortcut.to + distance - shortcut.length),
        }
    }

    fn along_before(&self, gate: usize) -> f32 {
        gate.min(self.gates.len() - 1).checked_sub(1).map_or(0.0, |last| self.gates[last].along)
    }
}

/// Circuits for property tests: the oval, the other files, and then so many generated ones.
#[cfg(test)]
pub fn samples(generated: u64) -> impl Iterator<Item = Circuit> {
    let files = [
        include_str!("../../../../assets/racer/tracks/oval.track"),
        include_str!("../../../../assets/racer/tracks/overpass.track"),
        include_str!("../../../../assets/racer/tracks/corkscrew.track"),
    ];
    let fixed =
        files.into_iter().map(|text| Circuit::new(&Plan::parse(text, false).unwrap(), 0).unwrap());
    fixed.chain((0..generated).map(Circuit::generated))
}
