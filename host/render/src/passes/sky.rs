use super::lights::rgb;
use super::{Job, Setting};
use crate::gl::{Blend, Depth, Filter, State};
use crate::programs::{Kind, Switches, Unit};
use crate::{Error, Quality};

/// For each quality.
const STARS: [u16; 3] = [900, 2400, 2400];

impl Job<'_> {
    /// Works out what the sky and the air ask of every shader.
    pub(super) fn prepare_sky(&mut self) -> Result<(), Error> {
        let (stage, uploads) = (&self.scene.stage, &mut self.tools.uploads);
        self.gradient = [stage.sky.top, stage.sky.horizon, stage.sky.bottom].map(rgb);
        self.switches = Switches::those([
            (Switches::SUN_DISC, stage.sky.sun),
            (Switches::CLOUDS, stage.sky.clouds > 0.0 && self.quality > Quality::Low),
        ]);
        if let Some(cubemap) = &self.scene.skybox {
            self.tools.gl.blend_cube_edges(self.quality > Quality::Low);
            let skybox = uploads.skybox(cubemap)?;
            uploads.bind(&skybox.texture, Unit::Skybox as u32, Filter::Linear, true)?;
            self.gradient = skybox.gradient;
            self.switches = Switches::SKYBOX;
        }
        self.switches |= Switches::those([
            (Switches::FOG, stage.fog_distance > 0.0),
            (Switches::HAZE, stage.fog_distance > 0.0 && stage.fog_color.is_none()),
        ]);
        let noise = uploads.noise()?;
        uploads.bind(&noise, Unit::Noise as u32, Filter::Linear, false)
    }

    /// Fills what nothing has been drawn on.
    pub(super) fn sky(&mut self, setting: &Setting, is_cleared: bool) -> Result<(), Error> {
        let switches = self.switches & (Switches::SKYBOX | Switches::SUN_DISC | Switches::CLOUDS);
        let is_plain = switches.is_empty() && self.gradient == [self.gradient[1]; 3];
        let state = State { depth: Depth::Test, stencil: setting.state.stencil, ..State::FLAT };
        if !(is_plain && is_cleared) {
            self.cover(Kind::Sky, switches, state, 1)?;
        }
        if self.scene.stage.sky.stars > 0.0 {
            let adding = State { blend: Blend::Add, ..state };
            self.cover(Kind::Stars, switches, adding, STARS[self.quality as usize])?;
        }
        Ok(())
    }
}
