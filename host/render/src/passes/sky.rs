use cabinet_media::{Wrap, to_linear};
use glam::Vec3;

use super::job::Air;
use super::lights::{linear, rgb};
use super::{Job, Setting};
use crate::gl::{Blend, Depth, Filter, State};
use crate::programs::{Kind, Switches, Unit};
use crate::{Error, Quality};

/// For each quality.
const STARS: [u16; 3] = [900, 2400, 2400];
/// A reflected sky is made about as bright as the ambient light, so that metal in a cave is dark, and
/// metal under a black sky is not. These are how much brighter, and the most that it is turned up.
const REFLECTION_GAIN: f32 = 1.3;
const GREATEST_GAIN: f32 = 4.0;

impl Job<'_> {
    /// Works out what the sky and the air ask of every shader.
    pub(super) fn prepare_sky(&mut self) -> Result<(), Error> {
        let (stage, uploads) = (&self.scene.stage, &mut self.tools.uploads);
        let is_low = self.quality == Quality::Low;
        let is_hdr = self.scene.skybox.as_ref().is_some_and(|cubemap| cubemap.is_hdr);
        let sky_light = stage.sky_light.or(is_hdr.then_some(1.0));
        let mut gradient = [stage.sky.top, stage.sky.horizon, stage.sky.bottom].map(rgb);
        let mut mean = gradient[0].lerp(gradient[1], 0.4).map(to_linear);
        if let Some(cubemap) = &self.scene.skybox {
            self.tools.gl.blend_cube_edges(!is_low);
            let skybox = uploads.skybox(cubemap)?;
            uploads.bind(&skybox.texture, Unit::Skybox, Filter::Linear)?;
            gradient = skybox.gradient;
            self.switches |= Switches::SKYBOX;
            let is_reflected =
                || self.scene.batches().any(|batch| batch.material.physical.is_some());
            if sky_light.is_some() || !is_low && is_reflected() {
                let light = uploads.sky_light(cubemap)?;
                uploads.bind(&light, Unit::Environment, Filter::Trilinear)?;
                mean = cubemap.light().mean;
                self.switches |= Switches::SKY_MAP;
            }
        } else {
            self.switches.set(Switches::SUN_DISC, stage.sky.sun);
            self.switches.set(Switches::CLOUDS, stage.sky.clouds > 0.0 && !is_low);
        }
        self.air = match sky_light {
            Some(gain) => Air { gradient, ambient: mean * gain, gain, fill: Vec3::ZERO },
            None => reflecting(gradient, mean, linear(stage.ambient)),
        };
        self.switches |= Switches::those([
            (Switches::SKY_LIT, sky_light.is_some() && !is_low),
            (Switches::FOG, stage.fog_distance > 0.0 || self.is_general),
            (Switches::HAZE, stage.fog_distance > 0.0 && stage.fog_color.is_none()),
        ]);
        let noise = uploads.noise()?;
        uploads.bind_wrapped(&noise, Unit::Noise as u32, Filter::Linear, [Wrap::Repeat; 2])
    }

    /// Fills what nothing has been drawn on.
    pub(super) fn sky(&mut self, setting: &Setting, is_cleared: bool) -> Result<(), Error> {
        let switches = self.switches & (Switches::SKYBOX | Switches::SUN_DISC | Switches::CLOUDS);
        let is_plain = switches.is_empty() && self.air.gradient == [self.air.gradient[1]; 3];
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

fn reflecting(gradient: [Vec3; 3], sky: Vec3, ambient: Vec3) -> Air {
    let wanted = REFLECTION_GAIN * ambient.element_sum().max(1e-6);
    let gain = (wanted / sky.element_sum()).min(GREATEST_GAIN);
    let lacking = (1.0 - gain * sky.element_sum() / wanted).max(0.0);
    Air { gradient, ambient, gain, fill: ambient * lacking }
}
