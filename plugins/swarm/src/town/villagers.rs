//! The people in the streets. The programs in `peers` include this file.

use serde::{Deserialize, Serialize};

use super::plan::{Kind, LAWN, blocks, quarter_turned, rings};
use crate::layout::mixed;
use crate::{Vec2, Vec3};

pub const CLIP: &str = "walk";
/// The share of the way to a new heading that a villager turns in a second.
pub const TURN_RATE: f32 = 4.0;
/// The clip takes a second for this distance.
pub const STRIDE: f32 = 1.5;
const PROPS_PER_VILLAGER: u32 = 32;
/// How far from the well people pass, clear of the stalls and the lamps.
const MARKET_LANES: [f32; 7] = [2.8, 11.8, 16.2, 5.2, 12.8, 17.6, 19.0];

/// Walks round and round a square.
#[derive(Serialize, Deserialize)]
pub struct Villager {
    pub kind: Kind,
    pub has_cart: bool,
    pub position: Vec3,
    pub heading: Vec3,
    pub speed: f32,
    pub strides: f32,
    /// The first is the one that it is making for.
    corners: [Vec3; 4],
}

impl Villager {
    pub fn walk(&mut self, seconds: f32) {
        if self.position.distance(self.corners[0]) < STRIDE {
            self.corners.rotate_left(1);
        }
        let way = (self.corners[0] - self.position).normalize();
        self.heading = self.heading.lerp(way, TURN_RATE * seconds).normalize();
        self.position += self.heading * self.speed * seconds;
        self.strides += self.speed * seconds / STRIDE;
    }
}

/// A third are in the market, and the rest go round the blocks nearest to it.
pub fn villagers(props: u32) -> Vec<Villager> {
    let blocks = Vec::from_iter(blocks(rings(props) - 1));
    let villager = |index: u32| {
        let roll = |number: u32| mixed(!(4 * index + number)) as f32 / u32::MAX as f32;
        let (middle, half_side) = match index % 3 {
            0 => {
                (Vec3::ZERO, MARKET_LANES[index as usize / 3 % MARKET_LANES.len()] + 1.4 * roll(0))
            }
            _ => (blocks[index as usize / 4 % blocks.len()].1, LAWN / 2.0 + 1.5 + 4.0 * roll(0)),
        };
        let corner = |turns| middle + quarter_turned(Vec2::splat(half_side), turns);
        let mut corners = [0, 1, 2, 3].map(corner);
        corners.rotate_left((roll(1) * 3.99) as usize);
        if index % 5 < 2 {
            corners.reverse();
        }
        Villager {
            kind: if index % 2 == 1 { Kind::Maid } else { Kind::Farmer },
            has_cart: index % 4 == 2 && half_side > LAWN / 2.0,
            position: corners[3].lerp(corners[0], roll(2)),
            heading: (corners[0] - corners[3]).normalize(),
            speed: 1.2 + 0.6 * roll(3),
            strides: roll(2),
            corners,
        }
    };
    (0..props / PROPS_PER_VILLAGER).map(villager).collect()
}
