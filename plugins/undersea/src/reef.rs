//! Where the rocks, coral and seaweed grow.

use std::f32::consts::TAU;
use std::ops::Range;

use plugin_api::prelude::*;

use crate::sea::{self, EDGE, Sea};

const CORALS: [Kind; 6] =
    [Kind::Staghorn, Kind::Staghorn, Kind::Brain, Kind::Fan, Kind::Sponge, Kind::Plate];
const CORAL_COLORS: [u32; 7] =
    [0xff6f91, 0xff8f45, 0xffd24d, 0xc583ff, 0xff5a52, 0x7be8c8, 0xffb3c8];
const CORALS_PER_MOUND: usize = 11;
const ROCKS_PER_MOUND: usize = 3;
const KELP_GROVES: usize = 9;
const KELP_PER_GROVE: usize = 5;
const GRASS_TUFTS: usize = 110;
const SEA_STARS: usize = 36;
const CRAGS_PER_SIDE: usize = 7;
/// Crags stand this far past the edge, which leaves room for the camera.
const CRAG_SETBACK: Range<f32> = 19.0..27.0;
/// Nothing tall grows so near the middle, where the round begins.
const CLEARING_RADIUS: f32 = 16.0;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Rock,
    Crag,
    Staghorn,
    Brain,
    Fan,
    Sponge,
    Plate,
    SeaStar,
    Kelp,
    Grass,
}

impl Kind {
    pub fn model(self) -> &'static str {
        match self {
            Self::Rock => "rock.obj",
            Self::Crag => "crag.obj",
            Self::Staghorn => "staghorn.obj",
            Self::Brain => "brain.obj",
            Self::Fan => "fan.obj",
            Self::Sponge => "sponge.obj",
            Self::Plate => "plate.obj",
            Self::SeaStar => "sea-star.obj",
            Self::Kelp => "kelp.obj",
            Self::Grass => "grass.obj",
        }
    }
}

pub struct Piece {
    pub kind: Kind,
    pub position: Vec3,
    pub yaw: f32,
    pub scale: f32,
    pub color: Color,
    /// The way that its top points.
    up: Vec3,
}

impl Piece {
    pub fn place(&self) -> Body {
        let tilt = Quat::from_rotation_arc(Vec3::Y, self.up);
        (self.position, tilt * Quat::from_rotation_y(self.yaw)).body()
    }
}

pub fn grow(sea: &Sea) -> Vec<Piece> {
    let mut reef = Reef { sea, rng: Rng::new(sea.seed.rotate_left(32)), pieces: Vec::new() };
    for mound in &sea.mounds {
        let centre = vec3(mound.centre.x, 0.0, mound.centre.y);
        for _ in 0..ROCKS_PER_MOUND {
            reef.plant(Kind::Rock, centre, 0.7 * mound.radius, 1.2..2.6);
        }
        for _ in 0..CORALS_PER_MOUND {
            let kind = *reef.rng.pick(&CORALS);
            reef.plant(kind, centre, 0.65 * mound.radius, 0.8..1.6);
        }
    }
    for grove in 0..KELP_GROVES {
        let way = Quat::from_rotation_y(TAU * grove as f32 / KELP_GROVES as f32) * Vec3::X;
        let centre = way * reef.rng.range(CLEARING_RADIUS + 6.0..EDGE + 8.0);
        (0..KELP_PER_GROVE).for_each(|_| reef.plant(Kind::Kelp, centre, 5.0, 0.6..1.25));
    }
    for (kind, count) in [(Kind::Grass, GRASS_TUFTS), (Kind::SeaStar, SEA_STARS)] {
        for _ in 0..count {
            let place = sea::anywhere(&mut reef.rng, 0.0);
            reef.plant(kind, place, 8.0, 0.7..1.4);
        }
    }
    for index in 0..4 * CRAGS_PER_SIDE {
        let along = (index / 4) as f32 / CRAGS_PER_SIDE as f32 * 2.0 - 1.0;
        let side = Quat::from_rotation_y(TAU * (index % 4) as f32 / 4.0);
        let place = side * vec3(along, 0.0, 1.0) * (EDGE + reef.rng.range(CRAG_SETBACK));
        reef.plant(Kind::Crag, place, 3.0, 0.55..1.25);
    }
    reef.pieces
}

struct Reef<'a> {
    sea: &'a Sea,
    rng: Rng,
    pieces: Vec<Piece>,
}

impl Reef<'_> {
    /// Adds a piece on the bed, within `spread` of a place.
    fn plant(&mut self, kind: Kind, near: Vec3, spread: f32, scales: Range<f32>) {
        let rng = &mut self.rng;
        let away = Quat::from_rotation_y(rng.range(0.0..TAU)) * Vec3::X;
        let position = self.sea.on_bed(near + away * spread * rng.range(0.0..1.0_f32).sqrt());
        let color = match kind {
            Kind::Rock | Kind::Crag | Kind::Kelp | Kind::Grass => Color::WHITE,
            _ => Color::hex(*rng.pick(&CORAL_COLORS)),
        };
        let lies_flat = matches!(kind, Kind::SeaStar | Kind::Brain | Kind::Rock);
        let up = if lies_flat { self.sea.normal(position) } else { Vec3::Y };
        let (yaw, scale) = (rng.range(0.0..TAU), rng.range(scales));
        self.pieces.push(Piece { kind, position, yaw, scale, color, up });
    }
}

#[test]
fn crags_stand_outside_the_sea_and_kelp_outside_the_clearing() {
    for seed in 0..20 {
        for piece in grow(&Sea::new(seed)) {
            let from_middle = piece.position.xz();
            match piece.kind {
                Kind::Crag => assert!(from_middle.abs().max_element() > EDGE + 15.0, "seed {seed}"),
                Kind::Kelp => assert!(from_middle.length() > CLEARING_RADIUS, "seed {seed}"),
                _ => {}
            }
        }
    }
}
