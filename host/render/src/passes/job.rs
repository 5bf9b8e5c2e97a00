use cabinet_scene::Scene;
use glam::Mat4;

use crate::Quality;
use crate::gl::Gl;
use crate::programs::{Programs, Switches};
use crate::uploads::Uploads;

/// What lasts from one picture to the next.
pub struct Tools {
    pub gl: Gl,
    pub uploads: Uploads,
    pub programs: Programs,
    pub stats: DrawStats,
}

/// What a picture's objects took.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawStats {
    pub draw_calls: usize,
    pub triangles: usize,
}

/// One scene being drawn.
pub struct Job<'a> {
    pub(super) tools: &'a mut Tools,
    pub(super) scene: &'a Scene,
    pub(super) quality: Quality,
    /// Those that the whole scene decides.
    pub(super) switches: Switches,
    pub(super) gradient: [glam::Vec3; 3],
    pub(super) world_to_shadow: Mat4,
    /// The width of a shadow's texel in the world.
    pub(super) shadow_texel: f32,
}
