//! Where everything in the town is. The programs in `peers` include this file.
//!
//! The town is a grid of blocks with streets between them: a market in the middle, houses round
//! that, and woods in the outermost ring.

use std::f32::consts::{FRAC_PI_2, TAU};

use plugin_api::math::sin_cos;
use serde::{Deserialize, Serialize};

use crate::layout::mixed;
use crate::{Vec2, Vec3, vec2, vec3};

/// These colours are sRGB.
pub const SKY: [f32; 3] = [0.93, 0.75, 0.64];
pub const SUNLIGHT: [f32; 3] = [0.86, 0.72, 0.58];
pub const AMBIENT: [f32; 3] = [0.52, 0.53, 0.66];
pub const LAMPLIGHT: [f32; 3] = [1.0, 0.76, 0.42];
pub const SUN_DIRECTION: Vec3 = vec3(0.6, -0.5, 0.62);
pub const LAMP_BRIGHTNESS: f32 = 2.0;
pub const LAMP_REACH: f32 = 10.0;
/// The fog hides all from here on, so the camera sees no further.
pub const SIGHT: f32 = 300.0;
pub const CAMERA_DISTANCE: f32 = 21.0;
pub const CAMERA_HEIGHT: f32 = 8.5;
pub const CAMERA_TARGET: Vec3 = vec3(0.0, 3.0, 0.0);
/// In radians a second.
pub const CAMERA_RATE: f32 = 0.5;

const STREET: f32 = 8.0;
pub const LAWN: f32 = 4.0 * STREET;
const BLOCK: f32 = LAWN + STREET;
const PROPS_PER_BLOCK: u32 = 62;
const LAMP_HEIGHT: f32 = 3.3;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Street,
    Lawn,
    Cottage,
    Inn,
    Tower,
    Oak,
    Pine,
    Bush,
    Rock,
    Crate,
    Barrel,
    Stall,
    Well,
    Lamp,
    Cart,
    Farmer,
    Maid,
}

use Kind::*;

/// In the order of `Kind`.
pub const FILES: [&str; 17] = [
    "street.glb",
    "lawn.glb",
    "cottage.glb",
    "inn.glb",
    "tower.glb",
    "oak.glb",
    "pine.glb",
    "bush.glb",
    "rock.glb",
    "crate.glb",
    "barrel.glb",
    "stall.glb",
    "well.glb",
    "lamp.glb",
    "cart.glb",
    "farmer.glb",
    "maid.glb",
];

/// What a plot on a street may hold. Each entry is as likely as another.
const PLOTS: [Kind; 12] =
    [Cottage, Cottage, Cottage, Cottage, Cottage, Inn, Inn, Inn, Tower, Oak, Oak, Pine];

/// A model that stands still.
#[derive(Serialize)]
pub struct Prop {
    pub kind: Kind,
    pub position: Vec3,
    /// In radians about Y.
    pub turn: f32,
    pub scale: f32,
}

/// The camera circles the market, at about the height of the roofs.
pub fn eye(seconds: f32) -> Vec3 {
    let (sin, cos) = sin_cos(CAMERA_RATE * seconds);
    vec3(sin * CAMERA_DISTANCE, CAMERA_HEIGHT, cos * CAMERA_DISTANCE)
}

/// The places of the lights, which stand round the market.
pub fn lamps() -> [Vec3; 8] {
    std::array::from_fn(|index| {
        let spot = if index < 4 { vec2(0.0, 8.0) } else { vec2(15.0, 15.0) };
        quarter_turned(spot, index as u32).with_y(LAMP_HEIGHT)
    })
}

/// So many props, and the ground under them.
pub fn scenery(count: u32) -> Vec<Prop> {
    let rings = rings(count);
    let mut site = Site { props: Vec::new(), middle: Vec3::ZERO, rolls: 0 };
    for (ring, middle) in blocks(rings) {
        site.middle = middle;
        match ring {
            0 => site.market(),
            _ if ring == rings && ring > 1 => site.wood(),
            _ => site.houses(),
        }
    }
    site.props.truncate(count as usize);
    for (ring, middle) in blocks(rings) {
        site.middle = middle;
        site.ground(ring == 0);
    }
    site.props
}

/// How many rings of blocks it takes round the market.
pub fn rings(props: u32) -> i32 {
    let has_room = |rings: &u32| ((2 * rings + 1).pow(2) - 1) * PROPS_PER_BLOCK >= props;
    (1..).find(has_room).unwrap_or(1) as i32
}

/// The ring and the middle of each, from the market outwards.
pub fn blocks(rings: i32) -> impl Iterator<Item = (i32, Vec3)> {
    (0..=rings).flat_map(|ring| {
        let cells = (-ring..=ring).flat_map(move |x| (-ring..=ring).map(move |z| (x, z)));
        cells
            .filter(move |(x, z)| x.abs().max(z.abs()) == ring)
            .map(move |(x, z)| (ring, vec3(x as f32, 0.0, z as f32) * BLOCK))
    })
}

/// A spot on the ground, turned about Y.
pub fn quarter_turned(spot: Vec2, turns: u32) -> Vec3 {
    let spot = (0..turns % 4).fold(spot, |spot, _| vec2(spot.y, -spot.x));
    vec3(spot.x, 0.0, spot.y)
}

/// Fills one block after another.
struct Site {
    props: Vec<Prop>,
    middle: Vec3,
    rolls: u32,
}

impl Site {
    /// From 0 to 1.
    fn roll(&mut self) -> f32 {
        self.rolls += 1;
        mixed(self.rolls) as f32 / u32::MAX as f32
    }

    fn pick(&mut self, kinds: &[Kind]) -> Kind {
        kinds[(self.roll() * kinds.len() as f32) as usize % kinds.len()]
    }

    /// On one of the block's four sides, facing the street there.
    fn put(&mut self, kind: Kind, spot: Vec2, side: u32) {
        let position = self.middle + quarter_turned(spot, side);
        self.props.push(Prop { kind, position, turn: FRAC_PI_2 * side as f32, scale: 1.0 });
    }

    /// One of the kinds, anywhere within `spread` of the spot, and turned any way.
    fn scatter(&mut self, kinds: &[Kind], spot: Vec2, spread: Vec2, side: u32) {
        let spot = spot + spread * (2.0 * vec2(self.roll(), self.roll()) - 1.0);
        let (kind, position) = (self.pick(kinds), self.middle + quarter_turned(spot, side));
        let (turn, scale) = (TAU * self.roll(), 0.8 + 0.4 * self.roll());
        self.props.push(Prop { kind, position, turn, scale });
    }

    /// A block has the streets on two of its sides.
    fn ground(&mut self, is_paved: bool) {
        for (x, z) in (0..5_u8).flat_map(|x| (0..5_u8).map(move |z| (x, z))) {
            if is_paved || x == 4 || z == 4 {
                self.put(Street, (vec2(x.into(), z.into()) - 1.5) * STREET, 0);
            }
        }
        if !is_paved {
            self.put(Lawn, Vec2::ZERO, 0);
        }
    }

    fn market(&mut self) {
        self.put(Well, Vec2::ZERO, 0);
        for lamp in lamps() {
            self.put(Lamp, vec2(lamp.x, lamp.z), 0);
        }
        for side in 0..4 {
            for aside in [-5.0, 5.0] {
                self.put(Stall, vec2(aside, 9.5), side);
                self.scatter(&[Crate, Barrel], vec2(aside * 1.5, 9.8), Vec2::splat(0.3), side);
                self.scatter(&[Crate, Barrel], vec2(aside * 0.5, 10.2), Vec2::splat(0.3), side);
            }
        }
    }

    fn houses(&mut self) {
        for side in 0..4 {
            for aside in [-11.0, -2.5, 5.5] {
                let kind = self.pick(&PLOTS);
                self.put(kind, vec2(aside, 11.8), side);
                self.scatter(&[Crate, Barrel], vec2(aside + 2.6, 15.4), vec2(0.5, 0.2), side);
                self.scatter(&[Bush, Bush, Rock], vec2(aside - 2.6, 15.2), vec2(0.5, 0.2), side);
            }
            for kinds in [[Oak, Oak], [Oak, Pine], [Bush, Rock]].repeat(2) {
                self.scatter(&kinds, Vec2::splat(3.8), Vec2::splat(3.2), side);
            }
        }
        self.scatter(&[Oak], Vec2::ZERO, Vec2::ONE, 0);
        self.scatter(&[Rock], Vec2::ZERO, Vec2::splat(6.0), 0);
    }

    fn wood(&mut self) {
        for _ in 0..PROPS_PER_BLOCK {
            self.scatter(&[Pine, Pine, Pine, Oak, Bush, Rock], Vec2::ZERO, Vec2::splat(15.0), 0);
        }
    }
}
