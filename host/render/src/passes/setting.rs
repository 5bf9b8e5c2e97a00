use cabinet_media::Alpha;
use cabinet_scene::Batch;
use glam::Vec3A;
use plugin_api::wire::Finish;

use super::lights::Lights;
use crate::gl::{Buffer, State};
use crate::view::Rect;
use crate::{Target, View};

/// Where a pass draws, and with what.
pub struct Setting<'a> {
    pub target: &'a Target,
    pub view: View,
    pub eye: Vec3A,
    /// How far a mesh may be off for having fewer triangles.
    pub leeway_pixels: f32,
    pub viewport: Rect,
    pub scissor: Rect,
    pub state: State,
    pub stage: Buffer,
    pub lights: Lights,
}

impl Setting<'_> {
    pub fn enter(&self) {
        self.target.aim(self.viewport, self.scissor);
        self.stage.bind_uniforms();
    }
}

/// When an object is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Solid,
    Glass,
    Blended,
    /// Last, and in any order.
    Added,
}

impl Layer {
    pub fn of(batch: &Batch) -> Self {
        match batch.style.finish {
            Finish::Glass if !batch.has_whole_program() => Self::Glass,
            Finish::Halo | Finish::Additive => Self::Added,
            _ if batch.alpha == Alpha::Blend => Self::Blended,
            _ => Self::Solid,
        }
    }
}
