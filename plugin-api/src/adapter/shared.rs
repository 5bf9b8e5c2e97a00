//! Compiles the saving and reading of the API's own types once, with this crate.
//!
//! Serde's code is generic, so each game would compile it on every edit. But an unoptimised crate
//! takes an instance of a generic function from any dependency that has it. The linker drops those
//! that the game does not use.

use glam::{IVec2, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::animation::{Pose, Timer};
use crate::menu::Dialogue;
use crate::physics::{Car, Walker};
use crate::state::{Error, Reader, Writer};
use crate::{Body, Bursts, Color, Gaze, Rng};

/// Whether it is a field of a struct or an item of a list, each type is read by the same code.
#[derive(Serialize, Deserialize)]
struct Types {
    numbers: (bool, u8, u32, u64, usize, i32, i64, f32, String),
    maths: (Vec2, Vec3, IVec2, Quat),
    plain: (Body, Bursts, Color, Gaze, Rng),
    moving: (Car, Dialogue, Pose, Timer, Walker),
    lists: (Vec<Body>, Vec<Vec3>),
}

/// Nothing calls it. It is public so that it is compiled.
#[inline(never)]
pub fn share_instances(reader: Reader<'_>, writer: &mut Writer) -> Result<(), Error> {
    Types::deserialize(reader)?.serialize(writer)
}
