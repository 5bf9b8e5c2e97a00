use std::rc::Rc;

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
    pub stage: Rc<Buffer>,
    pub lights: Lights<'a>,
    /// Whether shaders can find each pixel's lamps by themselves.
    pub has_all_lamps: bool,
    /// Whether its ambient occlusion has been worked out.
    pub is_occluded: bool,
}

impl Setting<'_> {
    pub fn enter(&self) {
        self.target.aim(self.viewport, self.scissor);
        self.stage.bind_uniforms();
    }

    /// Whether each object of a batch needs a few lights chosen for it.
    pub fn chooses_lights(&self, batch: &Batch) -> bool {
        let takes_light = batch.style.finish == Finish::Lit || batch.has_whole_program();
        takes_light
            && (!self.has_all_lamps
                || batch.shader.as_ref().is_some_and(|it| it.source.reads_lamps))
    }
}

/// When an object is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Solid,
    /// With a transmission.
    Clear,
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
            _ if batch.material.transmission() > 0.0 => Self::Clear,
            _ if batch.alpha == Alpha::Blend => Self::Blended,
            _ => Self::Solid,
        }
    }
}
