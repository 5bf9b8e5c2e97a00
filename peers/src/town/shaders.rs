//! The shaders that raylib and macroquad share. They light the town as Cabinet does.

use super::plan::*;
use crate::{Vec3, glsl_vec3};

/// Cabinet's fog leaves two to the power of minus this at its distance.
pub const FOG_HALVINGS: f32 = 5.8;
/// How strong Cabinet's lamps are at their centres.
pub const LAMP_GAIN: f32 = 2.2;

/// The two stages, for so many lamps. `main` declares its inputs, and calls `place_corner`.
pub fn sources(lamps: usize, sampler: &str, main: &str) -> [String; 2] {
    let light = |color: [f32; 3], gain: f32| glsl_vec3(Vec3::from(color).powf(2.2) * gain);
    let constants = format!(
        "#define LAMPS {lamps}
        #define PICTURE {sampler}
        const vec3 SKY = {}, TO_SUN = {}, SUNLIGHT = {}, AMBIENT = {}, LAMPLIGHT = {};
        const float LAMP_REACH = {LAMP_REACH:?}, FOG_RATE = {:?};\n",
        glsl_vec3(SKY.into()),
        glsl_vec3(-SUN_DIRECTION.normalize()),
        light(SUNLIGHT, 1.0),
        light(AMBIENT, 1.0),
        light(LAMPLIGHT, LAMP_BRIGHTNESS * LAMP_GAIN),
        -FOG_HALVINGS / (SIGHT * SIGHT),
    );
    [
        [&constants, include_str!("lit.vert.glsl"), main].concat(),
        [&constants, include_str!("lit.frag.glsl")].concat(),
    ]
}
