use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Color, Frame, Particles};
use crate::abi::Instance;
use crate::api::cache_key::hash_key;
use crate::wire::{Facing, Finish, Look, Style};
use crate::{Context, Place, Rng, Shape, TICKS_PER_SECOND};

const MAX_PARTICLES: u32 = 100_000;
const MAX_BURSTS: usize = 128;
const BURST_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

/// Particles that are being drawn. Each call changes them; they join the frame at the `;`.
pub struct Emitter<'a> {
    frame: &'a Frame,
    effect: Particles,
    origins: Vec<Origin>,
    scale: f32,
    tint: Color,
}

struct Origin {
    position: Vec3,
    velocity: Vec3,
    direction: Vec3,
    age: f32,
    seed: u64,
}

/// Where and when things have gone off lately. Keep one in your state for each kind of burst.
///
/// ```
/// # use plugin_api::prelude::*;
/// # fn tick(ctx: &Context, blasts: &mut Bursts, frame: &Frame, mine: Vec3) {
/// blasts.add(ctx, mine); // in `update` or `collide`
/// frame.bursts(Particles::EXPLOSION, blasts); // in `draw`
/// # }
/// ```
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct Bursts(Vec<Burst>);

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
struct Burst {
    tick: u64,
    position: Vec3,
    direction: Vec3,
}

impl Bursts {
    /// Sets one off now. The last 128 are kept, for up to ten seconds.
    pub fn add(&mut self, ctx: &Context, place: impl Place) {
        self.add_along(ctx, place, Vec3::Y);
    }

    /// The same, but it goes this way rather than up, such as along a hit's normal.
    pub fn add_along(&mut self, ctx: &Context, place: impl Place, direction: Vec3) {
        self.0.retain(|burst| burst.tick + BURST_TICKS > ctx.tick());
        self.0.drain(..(self.0.len() + 1).saturating_sub(MAX_BURSTS));
        self.0.push(Burst { tick: ctx.tick(), position: place.body().position, direction });
    }

    /// Where each is and how many seconds old, for a flash of light to go with it.
    pub fn ages(&self, frame: &Frame) -> impl Iterator<Item = (Vec3, f32)> {
        let now = frame.time();
        self.0
            .iter()
            .map(move |burst| (burst.position, now - burst.tick as f32 / TICKS_PER_SECOND as f32))
    }
}

/// # Particles
impl Frame {
    /// An effect that began `age` seconds ago. For one that never ends, give `frame.time()`.
    ///
    /// It goes up from its place, and a moving body leaves it behind.
    pub fn particles(&self, effect: Particles, place: impl Place, age: f32) -> Emitter<'_> {
        let body = self.predict(place.body());
        let (position, velocity) = (body.position, body.velocity);
        self.emitter(
            effect,
            vec![Origin { position, velocity, direction: body.up(), age, seed: 0 }],
        )
    }

    /// An effect, made a burst, for each time that one was set off.
    pub fn bursts(&self, effect: Particles, bursts: &Bursts) -> Emitter<'_> {
        let origin = |(burst, (position, age)): (&Burst, (Vec3, f32))| {
            let seed = hash_key((burst.tick, position.to_array().map(f32::to_bits)));
            Origin { position, velocity: Vec3::ZERO, direction: burst.direction, age, seed }
        };
        self.emitter(effect.burst(), bursts.0.iter().zip(bursts.ages(self)).map(origin).collect())
    }

    fn emitter(&self, effect: Particles, origins: Vec<Origin>) -> Emitter<'_> {
        Emitter { frame: self, effect, origins, scale: 1.0, tint: Color::WHITE }
    }
}

impl Emitter<'_> {
    /// Makes them differ from others of the same effect.
    pub fn seed(mut self, seed: u64) -> Self {
        self.origins.iter_mut().for_each(|origin| origin.seed ^= seed);
        self
    }

    /// Sends them this way.
    pub fn along(mut self, direction: Vec3) -> Self {
        self.origins.iter_mut().for_each(|origin| origin.direction = direction);
        self
    }

    /// Makes the whole effect so many times as large.
    pub fn scale(mut self, factor: f32) -> Self {
        self.scale *= factor;
        self
    }

    /// Multiplies their colours and opacity.
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    fn draw(&self, effect: &Particles, origin: &Origin) {
        if effect.burst && !(0.0..effect.life).contains(&origin.age) {
            return;
        }
        let style = Style {
            finish: if effect.glow.is_some() { Finish::Additive } else { Finish::Unlit },
            facing: if effect.streak > 0.0 { Facing::Axis } else { Facing::Screen },
            ..Style::default()
        };
        let texture = Some(effect.texture.key(self.frame));
        let look = Look { shape: Shape::Quad, texture, style, ..Look::default() };
        let look = self.frame.objects.borrow_mut().number(&look);
        let count = effect.count.min(MAX_PARTICLES);
        for number in 0..count {
            // In a steady effect, each takes its turn to start again, as another particle.
            let lives = origin.age / effect.life - number as f32 / count as f32;
            let (life, age) = if effect.burst {
                (0, origin.age)
            } else {
                (lives.floor() as i64, lives.rem_euclid(1.0) * effect.life)
            };
            let rng = Rng::new(hash_key((origin.seed, number, life, count)));
            if let Some(instance) = self.instance(effect, origin, rng, age) {
                self.frame.objects.borrow_mut().instances.push(Instance { look, ..instance });
            }
        }
    }

    fn instance(
        &self,
        effect: &Particles,
        origin: &Origin,
        rng: Rng,
        age: f32,
    ) -> Option<Instance> {
        let aim = Quat::from_rotation_arc(Vec3::Y, origin.direction.normalize_or(Vec3::Y));
        let at =
            |age: f32| effect.mote(rng.clone(), age, aim, |y| (y - origin.position.y) / self.scale);
        let mote = at(age)?;
        let (mut offset, size) = (mote.offset * self.scale, mote.size * self.scale);
        let mut color =
            glam::Vec4::from(mote.color.to_array()) * glam::Vec4::from(self.tint.to_array());
        if effect.surrounds {
            let volume = (effect.volume * self.scale).max(Vec3::splat(f32::EPSILON));
            let wrapped = ((offset - origin.position) / volume + 0.5).fract_gl() - 0.5;
            // They fade at the box's faces, and before they can fill the picture.
            color.w *= (5.0 - 10.0 * wrapped.abs().max_element()).min(1.0);
            offset = wrapped * volume;
            color.w *= (offset.length() / (8.0 * size) - 1.0).clamp(0.0, 1.0);
        } else if !effect.burst {
            offset -= origin.velocity * age;
        }
        let (mut rotation, mut length) = (Quat::from_rotation_z(mote.angle), size);
        if effect.streak > 0.0 {
            let way = (mote.offset - at((age - effect.streak).max(0.0))?.offset) * self.scale;
            rotation = Quat::from_rotation_arc(Vec3::Y, way.normalize_or(Vec3::Y));
            (offset, length) = (offset - way / 2.0, size + way.length());
        }
        Some(Instance {
            position: (origin.position + offset).into(),
            rotation: rotation.into(),
            scale: [size, length, size],
            color: color.into(),
            glow: effect.glow.unwrap_or_default(),
            ..Instance::default()
        })
    }
}

impl Drop for Emitter<'_> {
    fn drop(&mut self) {
        for effect in std::iter::successors(Some(&self.effect), |effect| effect.under) {
            self.origins.iter().for_each(|origin| self.draw(effect, origin));
        }
    }
}
