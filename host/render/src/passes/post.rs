//! What is done to the whole picture: bloom, tone mapping, a game's effects, and scaling.

use std::rc::Rc;

use cabinet_scene::{Batch, Scene, shapes};
use glam::UVec2;

use super::Job;
use crate::gl::{Blend, Filter, Format, State};
use crate::programs::{Kind, Switches, Unit, Variant};
use crate::uploads::Purpose;
use crate::{Error, Quality, Target, View};

/// Bloom is blurred in pictures that halve from about this height, so that it spreads equally at
/// any resolution.
const BLOOM_HEIGHT: u32 = 360;
const BLOOM_LEVELS: u32 = 6;

fn blooms(scene: &Scene) -> bool {
    scene.batches().any(|batch: &Batch| {
        batch.glow > 0.0 || batch.material.emission.max_element() > 0.0 || batch.shader.is_some()
    })
}

impl Job<'_> {
    /// Takes a drawn picture, which shaders can read, to its target.
    pub fn finish(
        &mut self,
        drawn: &Rc<Target>,
        view: &View,
        target: &Target,
    ) -> Result<(), Error> {
        let stage = self.stage(view, drawn.whole(), 0)?;
        stage.bind_uniforms();
        let variant = Variant {
            kind: Kind::Effect,
            switches: self.switches,
            lights: 0,
            quality: self.quality,
        };
        let programs = &mut self.tools.programs;
        let effects = self.scene.effects.iter();
        let effects: Vec<_> = effects
            .filter_map(|effect| Some((programs.own(variant, &effect.source).ok()??.0, effect)))
            .collect();

        let mut picture = drawn.clone();
        if self.switches.contains(Switches::HDR) {
            let blooms = blooms(self.scene);
            if blooms {
                self.blur(drawn)?;
            }
            self.read_from(drawn, drawn)?;
            let next = (!effects.is_empty())
                .then(|| self.tools.uploads.target(Purpose::Effect(1), Format::Color, drawn.size()))
                .transpose()?;
            aim(next.as_deref().unwrap_or(target));
            self.cover(
                Kind::Develop,
                Switches::those([(Switches::BLOOMS, blooms)]),
                State::FLAT,
                1,
            )?;
            let Some(next) = next else { return Ok(()) };
            picture = next;
        }
        let card = self.tools.uploads.mesh(&shapes::card())?;
        for (number, (program, effect)) in effects.into_iter().enumerate() {
            let purpose = Purpose::Effect(number % 2);
            let next = self.tools.uploads.target(purpose, Format::Color, drawn.size())?;
            self.read_from(&picture, drawn)?;
            aim(&next);
            program.bind();
            self.tools.gl.set(State::FLAT);
            self.with_uniforms(&program, Some(effect), || card.repeat(1))?;
            picture = next;
        }
        picture.stretch_to(target);
        Ok(())
    }

    /// Leaves the glow bound as the texture.
    fn blur(&mut self, picture: &Rc<Target>) -> Result<(), Error> {
        let first =
            picture.size().as_vec2() * (BLOOM_HEIGHT as f32 / picture.size().y as f32).min(0.5);
        let mut levels = vec![picture.clone()];
        for level in 0..BLOOM_LEVELS {
            let size = (first.as_uvec2() >> level).max(UVec2::ONE);
            let level =
                self.tools.uploads.target(Purpose::Bloom(level), Format::FineColor, size)?;
            levels.push(level);
        }
        for (number, pair) in levels.windows(2).enumerate() {
            self.take_color(&pair[0], Unit::Texture, Filter::Linear)?;
            aim(&pair[1]);
            let switches = Switches::those([(Switches::FIRST, number == 0)]);
            self.cover(Kind::Blur, switches, State::FLAT, 1)?;
        }
        for pair in levels[1..].windows(2).rev() {
            self.take_color(&pair[1], Unit::Texture, Filter::Linear)?;
            aim(&pair[0]);
            self.cover(Kind::Blur, Switches::ADDED, State { blend: Blend::Add, ..State::FLAT }, 1)?;
        }
        self.take_color(&levels[1], Unit::Texture, Filter::Linear)
    }

    /// Draws a square, which the shader places, so many times.
    pub(super) fn cover(
        &mut self,
        kind: Kind,
        switches: Switches,
        state: State,
        count: u16,
    ) -> Result<(), Error> {
        let switches = switches | self.switches & Switches::HDR;
        let variant = Variant { kind, switches, lights: 0, quality: Quality::Low };
        let Some((program, _)) = self.tools.programs.essential(variant)? else { return Ok(()) };
        program.bind();
        self.tools.gl.set(state);
        self.tools.uploads.mesh(&shapes::card())?.repeat(count);
        Ok(())
    }

    /// Binds the scene's colour and its depth.
    pub(super) fn read_from(&mut self, color: &Target, depth: &Target) -> Result<(), Error> {
        if let Some(depth) = &depth.depth {
            self.tools.uploads.bind(depth, Unit::SceneDepth, Filter::Nearest)?;
        }
        self.take_color(color, Unit::Scene, Filter::Linear)
    }

    pub(super) fn take_color(
        &mut self,
        target: &Target,
        unit: Unit,
        filter: Filter,
    ) -> Result<(), Error> {
        let Some(color) = &target.color else { return Ok(()) };
        self.tools.uploads.bind(color, unit, filter)
    }
}

fn aim(target: &Target) {
    target.aim(target.whole(), target.whole());
}
