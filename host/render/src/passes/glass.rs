//! Refraction: the picture behind the glass is copied, and drawn again on it, bent.

use super::list::List;
use super::objects::Role;
use super::{Job, Setting};
use crate::Error;
use crate::gl::{Depth, Format, State};
use crate::uploads::Purpose;
use crate::view::Rect;
use crate::visibility::{Frustum, VisibleObject};

/// How much more than the glass itself is copied, in clip space, since rays bend out of its outline.
const MARGIN: f32 = 0.12;

impl Job<'_> {
    pub(super) fn refract(
        &mut self,
        glass: &[VisibleObject],
        setting: &Setting,
    ) -> Result<(), Error> {
        let world_to_clip = setting.view.world_to_clip();
        let around = |pane: &VisibleObject| {
            let [min, max] = Frustum::cover(&world_to_clip, pane.bounds);
            setting.viewport.part([min - MARGIN, max + MARGIN]).and(setting.scissor)
        };
        let Some(rect) = glass.iter().map(around).filter(|rect| !rect.is_empty()).reduce(Rect::or)
        else {
            return Ok(());
        };
        let size = setting.target.size();
        let copy = self.tools.uploads.target(Purpose::BehindGlass, Format::Scene, size)?;
        setting.target.copy_to(&copy, rect, true);
        self.read_from(&copy, &copy)?;
        setting.enter();
        let panes = List::far_first(&self.tools.gl, glass, setting)?;
        let state = State { depth: Depth::Test, ..setting.state };
        self.objects(&panes, Role::Refraction(rect), setting, state)
    }
}
