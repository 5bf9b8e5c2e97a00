//! The picture behind glass is copied, and drawn again on it, bent or frosted.

use std::rc::Rc;

use super::list::List;
use super::role::Role;
use super::{Job, Setting};
use crate::gl::{Depth, Filter, State, Texture};
use crate::programs::Unit;
use crate::uploads::Purpose;
use crate::view::Rect;
use crate::visibility::{Frustum, VisibleObject};
use crate::{Error, Target};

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
            let [min, max] = Frustum::cover(&world_to_clip, &pane.bounds);
            setting.viewport.part([min - MARGIN, max + MARGIN]).and(setting.scissor)
        };
        let Some(rect) = glass.iter().map(around).filter(|rect| !rect.is_empty()).reduce(Rect::or)
        else {
            return Ok(());
        };
        let copy = self.copy(setting, rect, true)?;
        self.read_from(&copy, &copy)?;
        setting.enter();
        let panes = List::far_first(&mut self.tools.uploads.instances, glass, setting)?;
        let state = State { depth: Depth::Test, ..setting.state };
        self.objects(&panes, Role::Refraction(rect), setting, state)
    }

    /// A rough surface gathers light from far around, so all of the view is copied.
    pub(super) fn transmit(
        &mut self,
        clear: &[VisibleObject],
        setting: &Setting,
    ) -> Result<(), Error> {
        if clear.is_empty() {
            return Ok(());
        }
        let copy = self.copy(setting, setting.viewport.and(setting.target.whole()), false)?;
        copy.color.iter().for_each(Texture::make_mipmaps);
        self.take_color(&copy, Unit::Scene, Filter::Trilinear)?;
        setting.enter();
        let clear = List::far_first(&mut self.tools.uploads.instances, clear, setting)?;
        self.objects(&clear, Role::Transmission, setting, setting.state)
    }

    fn copy(
        &mut self,
        setting: &Setting,
        rect: Rect,
        with_depth: bool,
    ) -> Result<Rc<Target>, Error> {
        let (format, size) = (self.quality.budget().format, setting.target.size());
        let copy = self.tools.uploads.target(Purpose::BehindGlass, format, size)?;
        setting.target.copy_to(&copy, rect, with_depth);
        Ok(copy)
    }
}
