use cabinet_scene::Scene;
use glam::{Mat4, Vec3, Vec4};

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
    /// Whether no other picture of this scene will follow, as for a screenshot.
    pub is_single: bool,
}

/// What a picture's objects took.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawStats {
    pub draw_calls: usize,
    pub triangles: usize,
    /// How many buffers had to be made.
    pub new_buffers: usize,
    /// How many programs the driver was given to compile, and how many it was waited for.
    pub new_programs: usize,
    pub awaited_programs: usize,
}

/// One scene being drawn.
pub struct Job<'a> {
    pub(super) tools: &'a mut Tools,
    pub(super) scene: &'a Scene,
    pub(super) quality: Quality,
    /// Whether its shaders have what a scene may gain at any moment, such as lamps and fog, so that
    /// none has to be compiled for that. Such a feature does nothing while it is not used.
    pub(super) is_general: bool,
    /// Those that the whole scene decides.
    pub(super) switches: Switches,
    pub(super) air: Air,
    pub(super) cascades: Cascades,
    pub(super) lamp_grid: LampGrid,
}

/// What shaders are told of the sky.
#[derive(Default)]
pub struct Air {
    /// In sRGB: above, at the horizon and below.
    pub gradient: [Vec3; 3],
    pub ambient: Vec3,
    /// What surfaces reflect is the sky's light times the gain, plus the fill.
    pub gain: f32,
    pub fill: Vec3,
}

/// What they are told of the sun's shadows.
#[derive(Default)]
pub struct Cascades {
    pub world_to_sun: Mat4,
    /// As in `cab_cascades`.
    pub maps: Vec<[Vec4; 2]>,
}

/// What they need to find their way in the table of lamps.
#[derive(Default)]
pub struct LampGrid {
    pub centre: Vec3,
    /// Half of the slices along each axis are within this distance.
    pub scale: f32,
    /// How many entries a mask takes.
    pub groups: usize,
}
