//! The size of the sea and the shape of its bed. The bed is near Y = 0, and the surface at `DEPTH`.

use std::f32::consts::TAU;
use std::rc::Rc;

use plugin_api::math::{atan2, sin};
use plugin_api::prelude::*;

use crate::level::Level;

pub const WIDTH: f32 = 100.0;
pub const DEPTH: f32 = 40.0;
/// How far the sea reaches from its middle, along X and Z.
pub const EDGE: f32 = WIDTH / 2.0;
/// No dune or mound within the sea is higher.
pub const HIGHEST_BED: f32 = 9.0;

/// The height and the length of each wave of dunes.
const DUNES: [(f32, f32); 4] = [(1.1, 71.0), (0.8, 37.0), (0.45, 23.0), (0.25, 14.0)];
const MOUNDS_PER_SIDE: usize = 4;
/// Past the edge, the bed climbs this much over this distance, so that the sea lies in a hollow.
const BANK_HEIGHT: f32 = 9.0;
const BANK_WIDTH: f32 = 30.0;

pub struct Sea {
    pub seed: u64,
    /// For each wave: its height, radians for each unit along X and Z, and its phase.
    dunes: [(f32, Vec2, f32); 4],
    pub mounds: Vec<Mound>,
}

/// A hill that reef grows on.
pub struct Mound {
    pub centre: Vec2,
    pub radius: f32,
    height: f32,
}

impl Sea {
    pub fn of(assets: &Assets, level: &Level) -> Rc<Self> {
        assets.memo(level.seed, || Self::new(level.seed))
    }

    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let dunes = DUNES.map(|(height, length)| {
            (height, Vec2::from_angle(rng.range(0.0..TAU)) * TAU / length, rng.range(0.0..TAU))
        });
        // One mound in each square of a grid keeps them apart, and leaves the middle clear.
        let spacing = WIDTH / MOUNDS_PER_SIDE as f32;
        let mound = |index: usize| {
            let square = vec2((index % MOUNDS_PER_SIDE) as f32, (index / MOUNDS_PER_SIDE) as f32);
            let nudge = vec2(rng.range(-0.2..0.2), rng.range(-0.2..0.2));
            let radius = rng.range(8.0..13.0);
            let height = radius * rng.range(0.2..0.48);
            Mound { centre: (square + 0.5 + nudge) * spacing - EDGE, radius, height }
        };
        Self { seed, dunes, mounds: (0..MOUNDS_PER_SIDE.pow(2)).map(mound).collect() }
    }

    /// The height of the bed under a place.
    pub fn bed(&self, place: Vec3) -> f32 {
        let Vec3 { x, z, .. } = place;
        let mut height = BANK_HEIGHT * ease((x.abs().max(z.abs()) - EDGE) / BANK_WIDTH);
        for (rise, wave, phase) in &self.dunes {
            height += rise * sin(wave.x * x + wave.y * z + phase);
        }
        height + self.mound_height(place)
    }

    /// How much of the bed's height there is reef rather than sand.
    pub fn mound_height(&self, place: Vec3) -> f32 {
        let mut height = 0.0_f32;
        for mound in &self.mounds {
            let (x, z) = (place.x - mound.centre.x, place.z - mound.centre.y);
            let inside = 1.0 - (x * x + z * z) / (mound.radius * mound.radius);
            if inside > 0.0 {
                height = height.max(mound.height * inside * inside);
            }
        }
        height
    }

    pub fn on_bed(&self, place: Vec3) -> Vec3 {
        place.with_y(self.bed(place))
    }

    pub fn normal(&self, place: Vec3) -> Vec3 {
        const STEP: f32 = 0.5;
        let here = self.bed(place);
        let drop = |way: Vec3| here - self.bed(place + way * STEP);
        vec3(drop(Vec3::X), STEP, drop(Vec3::Z)).normalize()
    }

    /// The same place, raised or lowered until it is `clearance` from both the bed and the surface.
    pub fn submerge(&self, place: Vec3, clearance: f32) -> Vec3 {
        place.with_y(place.y.max(self.bed(place) + clearance).min(DEPTH - clearance))
    }
}

/// The nearest place that is not past the sea's edge.
pub fn within_edge(place: Vec3) -> Vec3 {
    vec3(place.x.clamp(-EDGE, EDGE), place.y, place.z.clamp(-EDGE, EDGE))
}

/// A random place at this height, a little in from the edge.
pub fn anywhere(rng: &mut Rng, height: f32) -> Vec3 {
    const REACH: f32 = EDGE - 6.0;
    vec3(rng.range(-REACH..REACH), height, rng.range(-REACH..REACH))
}

/// An S from 0 at 0 to 1 at 1, and level on either side.
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// How many radians to its right a place lies from a body, seen from above.
pub fn bearing(from: &Body, place: Vec3) -> f32 {
    let (ahead, way) = (from.forward().xz(), (place - from.position).xz());
    atan2(ahead.perp_dot(way), ahead.dot(way))
}

#[test]
fn the_bed_rolls_but_stays_low_and_is_never_a_cliff() {
    for seed in 0..20 {
        let (sea, mut rng) = (Sea::new(seed), Rng::new(seed));
        let places: Vec<Vec3> = (0..300).map(|_| sea.on_bed(anywhere(&mut rng, 0.0))).collect();
        let heights = || places.iter().map(|place| place.y);
        let (low, high) = (heights().fold(DEPTH, f32::min), heights().fold(0.0, f32::max));
        assert!(high - low > 3.0 && high < HIGHEST_BED, "seed {seed}: {low} to {high}");
        assert!(places.iter().all(|place| sea.normal(*place).y > 0.6), "seed {seed}");
    }
}

#[test]
fn a_bearing_is_positive_to_the_right() {
    let east = Body::at(Vec3::ONE).facing(Vec3::X);
    let degrees = |way| bearing(&east, Vec3::ONE + way).to_degrees().round();
    assert_eq!([Vec3::X, Vec3::Z, vec3(1.0, 5.0, -1.0)].map(degrees), [0.0, 90.0, -45.0]);
}
