//! Stencil portals. The stencil holds how many mirrors deep each pixel is.

use cabinet_scene::scale_of;

use super::list::List;
use super::role::Role;
use super::{Job, Setting};
use crate::Error;
use crate::gl::{Blend, Depth, State, Stencil};
use crate::visibility::{Face, Pass, VisibleObject};

impl Job<'_> {
    /// Draws the mirrors that have no pass as haze. Returns the others, each with its pass, having
    /// drawn their depth so that they hide each other and the sky.
    pub(super) fn mirror_faces<'p>(
        &mut self,
        pass: &'p Pass,
        setting: &Setting,
    ) -> Result<Vec<(List<'p>, usize)>, Error> {
        let object = |face: &'p Face| VisibleObject {
            batch: face.batch,
            instances: std::slice::from_ref(&face.instance),
            bounds: face.bounds,
            scale: scale_of(&face.instance),
        };
        let (mut planned, mut hazy) = (Vec::new(), Vec::new());
        for portal in &pass.portals {
            let faces: Vec<VisibleObject> = portal.faces.iter().map(object).collect();
            let Some(inner) = portal.pass else {
                hazy.extend(faces);
                continue;
            };
            let faces = List::near_first(&mut self.tools.uploads.instances, &faces, setting)?;
            let depth_only = State { blend: Blend::Keep, ..setting.state };
            self.objects(&faces, Role::Outline, setting, depth_only)?;
            planned.push((faces, inner));
        }
        let hazy = List::near_first(&mut self.tools.uploads.instances, &hazy, setting)?;
        self.objects(&hazy, Role::Haze, setting, setting.state)?;
        Ok(planned)
    }

    /// Opens the faces, has their view drawn, and closes them again with their tint and depth.
    pub(super) fn through_mirror(
        &mut self,
        faces: &List,
        level: u8,
        setting: &Setting,
        draw_inside: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let marking = State {
            blend: Blend::Keep,
            depth: Depth::Test,
            stencil: Stencil::Raise(level),
            ..setting.state
        };
        self.objects(faces, Role::Outline, setting, marking)?;
        let emptying = State {
            depth: Depth::Overwrite,
            depth_range: [1.0; 2],
            stencil: Stencil::Within(level + 1),
            ..marking
        };
        self.objects(faces, Role::Outline, setting, emptying)?;
        draw_inside(self)?;
        setting.enter();
        let closing = State {
            blend: Blend::Filter,
            depth: Depth::Overwrite,
            stencil: Stencil::Lower(level + 1),
            ..setting.state
        };
        self.objects(faces, Role::Tint, setting, closing)
    }
}
