//! Where the fighting is, and what stops a shot or a look there.

use std::rc::Rc;

use plugin_api::prelude::*;

use crate::dungeon::Dungeon;
use crate::level::Level;
use crate::tiles::{self, Stone, TILES};

/// Heroes and monsters. Casts pass through them, since `shots` has its own rule for who is hit.
pub const CREATURES: Layer = Layer::new(1);
/// A shot that has met nothing in so many metres has gone into the sky.
pub const RANGE: f32 = 120.0;

/// What is solid on a floor of the descent.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Thing {
    Stone,
    /// These two are known by their places in their lists.
    Door(usize),
    Keg(usize),
    Creature,
}

pub enum Site {
    /// A classic floor, which is flat and needs no physics.
    Dungeon(Rc<Dungeon>),
    Level(Rc<Level>),
}

/// Whatever can cast, so that the rules, the picture and the autopilot all get the same answer.
pub trait Rays {
    fn first(&self, cast: Cast) -> Option<Impact<Thing>>;

    /// Whether no wall or door of a level lies between two points.
    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.first(Cast::ray(from, to - from, from.distance(to)).only_walls()).is_none()
    }
}

impl Rays for Context {
    fn first(&self, cast: Cast) -> Option<Impact<Thing>> {
        self.cast(cast)
    }
}

impl Rays for Frame {
    fn first(&self, cast: Cast) -> Option<Impact<Thing>> {
        self.cast(cast)
    }
}

impl Rays for Pilot {
    fn first(&self, cast: Cast) -> Option<Impact<Thing>> {
        self.cast(cast)
    }
}

impl Site {
    /// What a ray ends on, if it meets no creature.
    pub fn stone(&self, rays: &impl Rays, from: Vec3, direction: Vec3) -> Stone {
        match self {
            Self::Dungeon(dungeon) => dungeon.map.stone(from, direction),
            Self::Level(_) => match rays.first(Cast::ray(from, direction, RANGE).ignore(CREATURES))
            {
                Some(Impact { tag, distance, normal, .. }) => {
                    Stone { distance, normal, thing: Some(tag) }
                }
                None => Stone { distance: RANGE, normal: -direction, thing: None },
            },
        }
    }

    /// The room that a point is in, or those that it is on the edge of.
    pub fn rooms_at(&self, point: Vec2) -> impl Iterator<Item = usize> {
        let rooms = match self {
            Self::Dungeon(dungeon) => dungeon.rooms_at(point).map(Some),
            // In the caverns, a point may lie a little way into a tile of rock.
            Self::Level(level) => {
                let near = tiles::around(point).into_iter().find_map(|tile| level.cell(tile).room);
                [level.cell(TILES.at(point)).room.or(near), None]
            }
        };
        rooms.into_iter().flatten()
    }

    pub fn is_clear(&self, rays: &impl Rays, from: Vec3, to: Vec3) -> bool {
        match self {
            Self::Dungeon(dungeon) => dungeon.map.is_clear(from.xz(), to.xz()),
            Self::Level(_) => rays.sees(from, to),
        }
    }
}
