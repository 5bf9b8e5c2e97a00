//! Where the rocks, coral and seaweed grow.

use std::f32::consts::TAU;
use std::ops::Range;
use std::rc::Rc;

use plugin_api::prelude::*;

use crate::sea::{self, Sea};

const ROCKS_PER_MOUND: usize = 3;
const KELP_PER_GROVE: usize = 5;
const SKYLINE_PER_SIDE: usize = 7;
/// The skyline stands this far past the edge, which leaves room for the camera.
const SKYLINE_SETBACK: Range<f32> = 19.0..27.0;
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
    BullKelp,
    Anemone,
    SeaPen,
    Glowcap,
    TubeWorms,
    Barrel,
    Anchor,
    Wreck,
    Bones,
    Arch,
    Hoodoo,
    Ice,
    /// Ice that hangs from the surface.
    Icicle,
    Basalt,
    Column,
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
            Self::BullKelp => "bull-kelp.obj",
            Self::Anemone => "anemone.obj",
            Self::SeaPen => "sea-pen.obj",
            Self::Glowcap => "glowcap.obj",
            Self::TubeWorms => "tube-worms.obj",
            Self::Barrel => "barrel.obj",
            Self::Anchor => "anchor.obj",
            Self::Wreck => "wreck.obj",
            Self::Bones => "bones.obj",
            Self::Arch => "arch.obj",
            Self::Hoodoo => "hoodoo.obj",
            Self::Basalt => "basalt.obj",
            Self::Column => "column.obj",
            Self::Ice | Self::Icicle => "ice.obj",
        }
    }

    /// Whether its triangles stop a swimmer. A rock does so too, but by its box.
    pub fn is_solid(self) -> bool {
        use Kind::*;
        matches!(self, Anchor | Wreck | Bones | Arch | Hoodoo | Ice | Icicle | Basalt | Column)
    }

    fn takes_a_coral_color(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Staghorn | Brain | Fan | Sponge | Plate | SeaStar | Anemone | SeaPen | Glowcap
        )
    }
}

#[derive(Clone)]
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
    pub fn upright(kind: Kind, position: Vec3, yaw: f32, scale: f32) -> Self {
        Self { kind, position, yaw, scale, color: Color::WHITE, up: Vec3::Y }
    }

    pub fn place(&self) -> Body {
        let tilt = Quat::from_rotation_arc(Vec3::Y, self.up);
        (self.position, tilt * Quat::from_rotation_y(self.yaw)).body()
    }
}

/// All that stands in a sea. It is grown only the first time.
pub fn of(assets: &Assets, sea: &Sea) -> Rc<Vec<Piece>> {
    assets.memo(sea.key, || grow(sea))
}

fn grow(sea: &Sea) -> Vec<Piece> {
    let place = sea.place;
    let mut reef = Reef { sea, rng: Rng::new(sea.seed.rotate_left(32)), pieces: Vec::new() };
    for mound in &sea.mounds {
        let centre = vec3(mound.centre.x, 0.0, mound.centre.y);
        for _ in 0..ROCKS_PER_MOUND {
            reef.plant(Kind::Rock, centre, 0.7 * mound.radius, 1.2..2.6);
        }
        for _ in 0..place.corals_per_mound {
            let kind = *reef.rng.pick(place.corals);
            reef.plant(kind, centre, 0.65 * mound.radius, 0.8..1.6);
        }
    }
    for grove in 0..place.kelp_groves {
        let way = Quat::from_rotation_y(TAU * grove as f32 / place.kelp_groves as f32) * Vec3::X;
        let centre = way * reef.rng.range(CLEARING_RADIUS + 6.0..sea.reach.x.max(20.0) + 8.0);
        (0..KELP_PER_GROVE).for_each(|_| reef.plant(Kind::Kelp, centre, 5.0, 0.6..1.25));
    }
    let area = (2.0 * sea.reach / sea::WIDTH).element_product();
    for (kind, count, scales) in place.scattered {
        for _ in 0..(*count as f32 * area) as usize {
            let near = sea.anywhere(&mut reef.rng, 0.0);
            reef.plant(*kind, near, 8.0, scales.clone());
        }
    }
    if let Some((kind, scales)) = &place.skyline {
        for index in 0..4 * SKYLINE_PER_SIDE {
            let along = (index / 4) as f32 / SKYLINE_PER_SIDE as f32 * 2.0 - 1.0;
            let side = Quat::from_rotation_y(TAU * (index % 4) as f32 / 4.0);
            let out = lifted(sea.reach + reef.rng.range(SKYLINE_SETBACK), 0.0);
            reef.plant(*kind, side * vec3(along, 0.0, 1.0) * out, 3.0, scales.clone());
        }
    }
    reef.pieces.retain(|piece| {
        sea.clearings.iter().all(|(middle, radius)| middle.distance(piece.position.xz()) > *radius)
    });
    reef.pieces.extend_from_slice(&sea.landmarks);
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
            Kind::Rock | Kind::Crag => Color::hex(self.sea.place.rock_color),
            _ if kind.takes_a_coral_color() => Color::hex(*rng.pick(self.sea.place.coral_colors)),
            _ => Color::WHITE,
        };
        let (position, up) = match kind {
            Kind::SeaStar | Kind::Brain | Kind::Rock => (position, self.sea.normal(position)),
            Kind::Icicle => (position.with_y(sea::DEPTH), Vec3::NEG_Y),
            _ => (position, Vec3::Y),
        };
        let (yaw, scale) = (rng.range(0.0..TAU), rng.range(scales));
        self.pieces.push(Piece { kind, position, yaw, scale, color, up });
    }
}

#[test]
fn crags_stand_outside_the_sea_and_kelp_outside_the_clearing() {
    for seed in 0..20 {
        for piece in grow(&Sea::classic(seed)) {
            let from_middle = piece.position.xz();
            match piece.kind {
                Kind::Crag => assert!(from_middle.abs().max_element() > 65.0, "seed {seed}"),
                Kind::Kelp => assert!(from_middle.length() > CLEARING_RADIUS, "seed {seed}"),
                _ => {}
            }
        }
    }
}
