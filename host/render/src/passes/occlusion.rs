//! Ambient occlusion, from the depth of the camera's own view at half its size.

use glam::{IVec2, UVec2};
use plugin_api::wire::{Finish, Seen};

use super::{Job, Layer};
use crate::gl::{Filter, Format, State};
use crate::programs::{Kind, Switches, Unit};
use crate::uploads::Purpose;
use crate::visibility::VisibleObject;
use crate::{Error, View};

impl Job<'_> {
    /// Leaves the result bound. False if there is nothing for it to darken.
    pub(super) fn occlude(
        &mut self,
        objects: &[VisibleObject],
        view: &View,
    ) -> Result<bool, Error> {
        let takes_part = |object: &VisibleObject| {
            let style = object.batch.style;
            Layer::of(object.batch) == Layer::Solid
                && style.finish == Finish::Lit
                && style.seen != Seen::InFront
        };
        let objects: Vec<VisibleObject> = objects.iter().copied().filter(takes_part).collect();
        if objects.is_empty() {
            return Ok(false);
        }
        let view = View { corner: IVec2::ZERO, size: (view.size / 2).max(UVec2::ONE), ..*view };
        let depth = self.tools.uploads.target(Purpose::Occlusion(0), Format::Depth, view.size)?;
        let setting = self.setting(&view, &depth, 0)?;
        self.depth_map(&objects, &setting, setting.state)?;
        self.read_from(&depth, &depth)?;
        for (step, switches, unit) in
            [(0, Switches::FIRST, Unit::Texture), (1, Switches::empty(), Unit::Occlusion)]
        {
            let target = self.tools.uploads.target(
                Purpose::Occlusion(step),
                Format::FineColor,
                view.size,
            )?;
            target.aim(target.whole(), target.whole());
            self.cover(Kind::Occlusion, switches, State::FLAT, 1)?;
            self.take_color(&target, unit, Filter::Nearest)?;
        }
        Ok(true)
    }
}
