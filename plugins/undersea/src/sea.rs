//! The size of the sea and the shape of its bed. The bed is near Y = 0, and the surface at `DEPTH`.

use std::f32::consts::TAU;

use plugin_api::math::{atan2, sin};
use plugin_api::prelude::*;

use crate::place::{self, Place, Surface};
use crate::reef::Piece;

/// Of classic's sea, which is square. A dive may have another size.
pub const WIDTH: f32 = 100.0;
pub const DEPTH: f32 = 40.0;
/// No dune or mound within the sea is higher.
pub const HIGHEST_BED: f32 = 9.0;

/// The height and the length of each wave of dunes.
const DUNES: [(f32, f32); 4] = [(1.1, 71.0), (0.8, 37.0), (0.45, 23.0), (0.25, 14.0)];
const MOUND_SPACING: f32 = 25.0;
/// Past the edge, the bed climbs this much over this distance, so that the sea lies in a hollow.
const BANK_HEIGHT: f32 = 9.0;
const BANK_WIDTH: f32 = 30.0;
/// The same for cliffs.
const CLIFF_HEIGHT: f32 = 46.0;
const CLIFF_WIDTH: f32 = 20.0;
/// A stream swings so far to each side, once in so many units of its length.
const BEND_WIDTH: f32 = 20.0;
const BEND_LENGTH: f32 = 300.0;

pub struct Sea {
    pub seed: u64,
    /// Tells it from every other sea, for what is drawn once and kept.
    pub key: u64,
    pub place: &'static Place,
    /// How far it reaches from its middle, along X and Z.
    pub reach: Vec2,
    /// Units a second at which the water runs towards -Z. A sea with a stream winds like a river.
    pub stream: f32,
    /// What a dive has put there, beside what grows by itself.
    pub landmarks: Vec<Piece>,
    /// Circles in which nothing grows: a middle and a radius.
    pub clearings: Vec<(Vec2, f32)>,
    /// For each wave: its height, radians for each unit along X and Z, and its phase.
    dunes: [(f32, Vec2, f32); 4],
    pub mounds: Vec<Mound>,
}

/// A hill that reef grows on.
#[derive(Clone, Copy)]
pub struct Mound {
    pub centre: Vec2,
    pub radius: f32,
    height: f32,
}

impl Sea {
    pub fn classic(seed: u64) -> Self {
        Self::new(seed, &place::REEF, Vec2::splat(WIDTH), 0.0)
    }

    pub fn new(seed: u64, place: &'static Place, size: Vec2, stream: f32) -> Self {
        let mut rng = Rng::new(seed);
        let dunes = DUNES.map(|(height, length)| {
            (height, Vec2::from_angle(rng.range(0.0..TAU)) * TAU / length, rng.range(0.0..TAU))
        });
        // One mound in each square of a grid keeps them apart, and leaves the middle clear.
        let (grid, reach) = ((size / MOUND_SPACING).round().max(Vec2::ONE), size / 2.0);
        let mound = |index: usize| {
            let square = vec2(index as f32 % grid.x, (index as f32 / grid.x).floor());
            let nudge = vec2(rng.range(-0.2..0.2), rng.range(-0.2..0.2));
            let radius = rng.range(8.0..13.0);
            let height = radius * rng.range(0.2..0.48);
            let centre = (square + 0.5 + nudge) * (size / grid) - reach;
            Mound { centre: centre + Vec2::X * bend(stream, centre.y), radius, height }
        };
        let mounds = (0..grid.element_product() as usize).map(mound).collect();
        let (landmarks, clearings) = (Vec::new(), Vec::new());
        Self { seed, key: seed, place, reach, stream, landmarks, clearings, dunes, mounds }
    }

    /// Only its bed, and only so far from a place along X and Z. That is far quicker to ask.
    pub fn around(&self, middle: Vec3, reach: f32) -> Self {
        let is_near = |mound: &Mound| {
            let limit = reach + mound.radius;
            (mound.centre.y - middle.z).abs() < limit && (mound.centre.x - middle.x).abs() < limit
        };
        let mounds = self.mounds.iter().copied().filter(is_near).collect();
        Self { mounds, landmarks: Vec::new(), clearings: Vec::new(), ..*self }
    }

    /// The X that is midway between the two sides, at a Z.
    pub fn middle(&self, z: f32) -> f32 {
        bend(self.stream, z)
    }

    /// Whether it has waves overhead and no stream, as small fish like it.
    pub fn is_calm(&self) -> bool {
        self.stream == 0.0 && matches!(self.place.surface, Surface::Waves(..))
    }

    /// The velocity of the stream, which follows its bends.
    pub fn flow(&self, place: Vec3) -> Vec3 {
        vec3(self.middle(place.z - 1.0) - self.middle(place.z), 0.0, -1.0) * self.stream
    }

    /// How far a place is past the sea's edge, which is less than 0 inside it. A stream has open ends.
    pub fn past_edge(&self, place: Vec3) -> f32 {
        let aside = (place.x - self.middle(place.z)).abs() - self.reach.x;
        if self.stream > 0.0 { aside } else { aside.max(place.z.abs() - self.reach.y) }
    }

    /// The nearest place that is not past the sea's edge.
    pub fn within_edge(&self, place: Vec3) -> Vec3 {
        let (middle, reach) = (self.middle(place.z), self.reach);
        let x = place.x.clamp(middle - reach.x, middle + reach.x);
        vec3(x, place.y, place.z.clamp(-reach.y, reach.y))
    }

    /// A random place at this height, a little in from the edge.
    pub fn anywhere(&self, rng: &mut Rng, height: f32) -> Vec3 {
        let reach = self.reach - 6.0;
        let (x, z) = (rng.range(-reach.x..reach.x), rng.range(-reach.y..reach.y));
        vec3(x + self.middle(z), height, z)
    }

    /// The height of the bed under a place.
    pub fn bed(&self, place: Vec3) -> f32 {
        let (Vec3 { x, z, .. }, relief) = (place, self.place.relief);
        let mut height = if self.place.has_cliffs {
            let bays = 5.0 + 2.5 * sin(0.21 * z + 0.17 * x) + 1.5 * sin(0.47 * z - 0.39 * x);
            CLIFF_HEIGHT * ease((self.past_edge(place) - bays) / CLIFF_WIDTH)
        } else {
            BANK_HEIGHT * ease(self.past_edge(place) / BANK_WIDTH)
        };
        for (rise, wave, phase) in &self.dunes {
            height += relief * rise * sin(wave.x * x + wave.y * z + phase);
        }
        height + relief * self.mound_height(place)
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

fn bend(stream: f32, z: f32) -> f32 {
    if stream > 0.0 { BEND_WIDTH * sin(TAU * z / BEND_LENGTH) } else { 0.0 }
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
        let (sea, mut rng) = (Sea::classic(seed), Rng::new(seed));
        let places: Vec<Vec3> = (0..300).map(|_| sea.on_bed(sea.anywhere(&mut rng, 0.0))).collect();
        let heights = || places.iter().map(|place| place.y);
        let (low, high) = (heights().fold(DEPTH, f32::min), heights().fold(0.0, f32::max));
        assert!(high - low > 3.0 && high < HIGHEST_BED, "seed {seed}: {low} to {high}");
        assert!(places.iter().all(|place| sea.normal(*place).y > 0.6), "seed {seed}");
    }
}

#[test]
fn the_sea_around_a_place_has_the_same_bed_there() {
    let (sea, mut rng) = (Sea::classic(3), Rng::new(3));
    for _ in 0..300 {
        let middle = sea.anywhere(&mut rng, 0.0);
        let place = middle + vec3(rng.range(-9.0..9.0), 0.0, rng.range(-9.0..9.0));
        let near = sea.around(middle, 9.0);
        assert!(near.mounds.len() < sea.mounds.len());
        assert_eq!(near.bed(place), sea.bed(place));
    }
}

#[test]
fn a_bearing_is_positive_to_the_right() {
    let east = Body::at(Vec3::ONE).facing(Vec3::X);
    let degrees = |way| bearing(&east, Vec3::ONE + way).to_degrees().round();
    assert_eq!([Vec3::X, Vec3::Z, vec3(1.0, 5.0, -1.0)].map(degrees), [0.0, 90.0, -45.0]);
}
