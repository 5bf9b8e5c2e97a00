use std::f32::consts::TAU;

use glam::{FloatExt, Quat, Vec2, Vec3};

use super::{Color, Texture};
use crate::Rng;
use crate::math::{cos, exp};

/// A kind of particle effect. Start from a preset and change what you like.
///
/// Particles keep no state: each is worked out from the effect, its origin, a seed and its age. So
/// they rewind and replay with the game.
///
/// ```
/// # use plugin_api::prelude::*;
/// const SLIME: Particles = Particles::SPRAY.color(Color::GREEN).burst().bounce(0.0, 0.3);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Particles {
    pub(super) count: u32,
    pub(super) life: f32,
    pub(super) burst: bool,
    speed: f32,
    spread_degrees: f32,
    pub(super) volume: Vec3,
    pub(super) surrounds: bool,
    gravity: Vec3,
    drag: f32,
    wander: f32,
    ground: Option<(f32, f32)>,
    sizes: [f32; 2],
    colors: [Color; 3],
    fade: [f32; 2],
    spin: f32,
    pub(super) streak: f32,
    pub(super) glow: Option<f32>,
    pub(super) texture: Texture<'static>,
    pub(super) under: Option<&'static Particles>,
}

/// One particle at one moment, measured from its origin.
pub(super) struct Mote {
    pub offset: Vec3,
    pub size: f32,
    pub angle: f32,
    pub color: Color,
}

const fn hex3(start: u32, middle: u32, end: u32) -> [Color; 3] {
    [Color::hex(start), Color::hex(middle), Color::hex(end)]
}

impl Particles {
    /// A steady stream of white dots that rise: the plainest start for an effect of your own.
    pub const PLAIN: Self = Self {
        count: 40,
        life: 1.0,
        burst: false,
        speed: 2.0,
        spread_degrees: 20.0,
        volume: Vec3::ZERO,
        surrounds: false,
        gravity: Vec3::ZERO,
        drag: 0.0,
        wander: 0.0,
        ground: None,
        sizes: [0.2; 2],
        colors: [Color::WHITE; 3],
        fade: [0.05, 0.5],
        spin: 0.0,
        streak: 0.0,
        glow: None,
        texture: Texture::DOT,
        under: None,
    };
    /// A burst of glowing streaks that fall.
    pub const SPARKS: Self = Self { colors: hex3(0xfff6d0, 0xffb23d, 0xe04a10), ..Self::PLAIN }
        .burst()
        .count(28)
        .life(0.8)
        .speed(9.0)
        .spread_degrees(180.0)
        .gravity(Vec3::new(0.0, -7.0, 0.0))
        .drag(2.0)
        .size(0.14, 0.06)
        .fade(0.0, 0.5)
        .streak(0.07)
        .glow(2.0);
    const SOOT: Self = Self { colors: hex3(0x6b4a35, 0x3a3634, 0x55555a), ..Self::SMOKE }
        .burst()
        .count(9)
        .life(1.7)
        .speed(3.0)
        .spread_degrees(180.0)
        .drag(2.6)
        .size(0.9, 2.3)
        .fade(0.15, 0.75);
    const DEBRIS: Self = Self::SPARKS.over(&Self::SOOT);
    /// A burst of flame, sparks and smoke, about 4 across.
    pub const EXPLOSION: Self = Self { colors: hex3(0xffe9a8, 0xff7a1c, 0x7a1804), ..Self::FIRE }
        .burst()
        .count(18)
        .life(0.7)
        .speed(7.5)
        .spread_degrees(180.0)
        .drag(5.5)
        .size(1.0, 2.0)
        .fade(0.0, 0.65)
        .over(&Self::DEBRIS);
    /// Flames about 1.5 high.
    pub const FIRE: Self =
        Self { colors: hex3(0xffc860, 0xf0561a, 0x5a1206), spin: 1.5, ..Self::PLAIN }
            .count(30)
            .life(0.9)
            .speed(0.9)
            .spread_degrees(14.0)
            .volume(Vec3::new(0.45, 0.1, 0.45))
            .gravity(Vec3::new(0.0, 1.9, 0.0))
            .wander(0.05)
            .size(0.8, 0.25)
            .fade(0.15, 0.6)
            .texture(Texture::PUFF)
            .glow(0.0);
    /// A slow grey plume.
    pub const SMOKE: Self = Self {
        colors: [
            Color::hex(0x4a4a4e).alpha(0.6),
            Color::hex(0x77787e).alpha(0.45),
            Color::hex(0x9a9ca4).alpha(0.3),
        ],
        spin: 0.5,
        ..Self::PLAIN
    }
    .count(22)
    .life(3.5)
    .speed(1.2)
    .spread_degrees(12.0)
    .gravity(Vec3::new(0.08, 0.15, 0.0))
    .wander(0.12)
    .size(0.5, 2.2)
    .fade(0.1, 0.6)
    .texture(Texture::PUFF);
    /// A fountain of drops.
    pub const SPRAY: Self = Self { colors: hex3(0xffffff, 0xcfeaff, 0x8cc8ff), ..Self::PLAIN }
        .count(140)
        .life(1.5)
        .speed(6.5)
        .spread_degrees(13.0)
        .gravity(Vec3::new(0.0, -9.8, 0.0))
        .size(0.2, 0.14)
        .fade(0.0, 0.3)
        .streak(0.035);
    /// Bubbles that wobble upwards.
    pub const BUBBLES: Self = Self::PLAIN
        .color(Color::hex(0xdff6ff))
        .count(18)
        .life(3.5)
        .speed(1.0)
        .volume(Vec3::new(0.3, 0.0, 0.3))
        .gravity(Vec3::new(0.0, 0.25, 0.0))
        .wander(0.1)
        .size(0.12, 0.3)
        .fade(0.03, 0.15)
        .texture(Texture::BUBBLE);
    /// Flakes that fall all around the origin, so put that at the camera.
    pub const SNOW: Self = Self::PLAIN
        .count(1500)
        .life(9.0)
        .speed(0.4)
        .spread_degrees(180.0)
        .surround(Vec3::new(30.0, 20.0, 30.0))
        .gravity(Vec3::new(0.3, -2.4, 0.0))
        .drag(2.0)
        .wander(0.25)
        .size(0.16, 0.16)
        .fade(0.1, 0.1);
    /// A field of points to fly through, all around the origin, so put that at the camera.
    pub const STARS: Self = Self { colors: hex3(0xbcd2ff, 0xffffff, 0xffe2b8), ..Self::PLAIN }
        .count(900)
        .life(14.0)
        .speed(0.0)
        .surround(Vec3::splat(90.0))
        .size(0.35, 0.35)
        .fade(0.2, 0.2)
        .glow(1.0);

    /// Makes them all start at once, at age 0.
    pub const fn burst(self) -> Self {
        Self { burst: true, ..self }
    }

    /// How many there are at once, up to 100,000.
    pub const fn count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// The most seconds that each lasts.
    pub const fn life(self, life: f32) -> Self {
        Self { life, ..self }
    }

    /// The most units a second that each starts with.
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// How far each may stray from the direction of the whole: 0 is a jet, and 180 is every way.
    pub const fn spread_degrees(self, spread_degrees: f32) -> Self {
        Self { spread_degrees, ..self }
    }

    /// Starts them anywhere in a box of this size.
    pub const fn volume(self, volume: Vec3) -> Self {
        Self { volume, ..self }
    }

    /// Fills the whole world with them, and shows those in a box of this size around the origin.
    pub const fn surround(self, volume: Vec3) -> Self {
        Self { volume, surrounds: true, ..self }
    }

    /// Their acceleration.
    pub const fn gravity(self, gravity: Vec3) -> Self {
        Self { gravity, ..self }
    }

    /// How quickly the air slows them; 1 takes most of their speed in a second.
    pub const fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// How far they sway from side to side.
    pub const fn wander(self, wander: f32) -> Self {
        Self { wander, ..self }
    }

    /// Bounces them off level ground at this Y, keeping this much of their speed up and down.
    pub const fn bounce(self, ground: f32, bounciness: f32) -> Self {
        Self { ground: Some((ground, bounciness)), ..self }
    }

    /// How wide each is as it starts and as it ends.
    pub const fn size(self, start: f32, end: f32) -> Self {
        Self { sizes: [start, end], ..self }
    }

    /// One colour for their whole life.
    pub const fn color(self, color: Color) -> Self {
        self.colors(color, color, color)
    }

    /// The colours that each passes through.
    pub const fn colors(self, start: Color, middle: Color, end: Color) -> Self {
        Self { colors: [start, middle, end], ..self }
    }

    /// The parts of its life, from 0 to 1, over which each fades in and out.
    pub const fn fade(self, fade_in: f32, fade_out: f32) -> Self {
        Self { fade: [fade_in, fade_out], ..self }
    }

    /// Stretches each along the way that it has come in this many seconds.
    pub const fn streak(self, streak: f32) -> Self {
        Self { streak, ..self }
    }

    /// Makes them add light to what is behind them; more than 0 burns towards white.
    pub const fn glow(self, glow: f32) -> Self {
        Self { glow: Some(glow), ..self }
    }

    /// Their picture, such as `Texture::PUFF` or `Texture::file("leaf.png")`.
    pub const fn texture(self, texture: Texture<'static>) -> Self {
        Self { texture, ..self }
    }

    /// Draws another effect along with this one.
    pub const fn over(self, under: &'static Particles) -> Self {
        Self { under: Some(under), ..self }
    }

    /// The particle that `rng` stands for, `age` seconds after its start, unless it has ended.
    /// `aim` turns Y to the effect's direction, and `ground_at` turns a world Y into its own.
    pub(super) fn mote(
        &self,
        mut rng: Rng,
        age: f32,
        aim: Quat,
        ground_at: impl Fn(f32) -> f32,
    ) -> Option<Mote> {
        let mut chance = || rng.range(0.0..1.0_f32);
        let spent = age / (self.life * (1.0 - 0.35 * chance()));
        if !(0.0..1.0).contains(&spent) {
            return None;
        }
        let rise = 1.0.lerp(cos(self.spread_degrees.to_radians()), chance());
        let sideways = Vec2::from_angle(TAU * chance()) * (1.0 - rise * rise).max(0.0).sqrt();
        let slowest = if self.burst { 0.25 } else { 0.75 };
        let velocity = aim
            * Vec3::new(sideways.x, rise, sideways.y)
            * self.speed
            * slowest.lerp(1.0, chance());
        let start = (Vec3::new(chance(), chance(), chance()) - 0.5) * self.volume;

        // How far a speed of 1 and an acceleration of 1 carry it, against the drag.
        let (coasted, fallen) = if self.drag > 0.01 {
            let coasted = (1.0 - exp(-self.drag * age)) / self.drag;
            (coasted, (age - coasted) / self.drag)
        } else {
            (age, age * age / 2.0)
        };
        let sway = Vec2::from_angle(TAU * chance() + age * (1.5 + 2.0 * chance()));
        let sway = Vec3::new(sway.x, 0.0, sway.y) * self.wander * age.min(1.0);
        let mut offset = start + velocity * coasted + self.gravity * fallen + sway;
        let size = self.sizes[0].lerp(self.sizes[1], spent.sqrt()) * (0.7 + 0.5 * chance());
        if let Some((ground, bounciness)) = self.ground {
            let ground = ground_at(ground) + size / 4.0;
            let height = bounced(start.y - ground, velocity.y, -self.gravity.y, bounciness, age);
            offset.y = height.map_or(offset.y.max(ground), |height| ground + height);
        }

        let [first, middle, last] = self.colors;
        let color = if spent < 0.5 {
            first.mix(middle, 2.0 * spent)
        } else {
            middle.mix(last, 2.0 * spent - 1.0)
        };
        // `min` passes over the NaN of a fade of 0 at age 0.
        let opacity = (spent / self.fade[0]).min((1.0 - spent) / self.fade[1]).min(1.0);
        let angle = if self.spin == 0.0 {
            0.0
        } else {
            TAU * chance() + self.spin * age * (2.0 * chance() - 1.0)
        };
        Some(Mote { offset, size, angle, color: color.alpha(color.a * opacity) })
    }
}

/// The height of a ball after some seconds, or nothing if no gravity pulls it down.
fn bounced(height: f32, speed: f32, gravity: f32, bounciness: f32, seconds: f32) -> Option<f32> {
    const MOST_BOUNCES: usize = 8;
    let (mut height, mut speed, mut left) = (height.max(0.0), speed, seconds);
    (gravity > 0.0).then(|| {
        for _ in 0..MOST_BOUNCES {
            let impact = (speed * speed + 2.0 * gravity * height).sqrt();
            let flight = (speed + impact) / gravity;
            if left < flight {
                return height + speed * left - gravity * left * left / 2.0;
            }
            (height, speed, left) = (0.0, impact * bounciness.clamp(0.0, 1.0), left - flight);
        }
        0.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn motes(effect: Particles, age: f32) -> impl Iterator<Item = Mote> {
        (0..200).filter_map(move |seed| effect.mote(Rng::new(seed), age, Quat::IDENTITY, |y| y))
    }

    #[test]
    fn particles_keep_within_their_spread_and_life() {
        let jet = Particles::PLAIN.spread_degrees(30.0).life(2.0);
        let widest =
            motes(jet, 1.0).map(|mote| mote.offset.angle_between(Vec3::Y)).fold(0.0, f32::max);
        assert!((28.0..=30.01).contains(&widest.to_degrees()), "{widest}");
        assert_eq!([-0.1, 0.0, 2.0].map(|age| motes(jet, age).count()), [0, 200, 0]);
    }

    #[test]
    fn particles_fall_through_the_ground_unless_they_bounce() {
        let lowest = |effect: Particles| {
            let moments = (0..40).flat_map(|step| motes(effect.life(4.0), step as f32 / 10.0));
            moments.map(|mote| mote.offset.y).fold(0.0, f32::min)
        };
        assert!(lowest(Particles::SPRAY) < -10.0);
        assert!((-1.0..-0.9).contains(&lowest(Particles::SPRAY.bounce(-1.0, 0.5))));
    }

    #[test]
    fn a_bounce_at_half_the_speed_rises_a_quarter_as_high() {
        assert_eq!(
            [0.0, 1.0, 1.5].map(|at| bounced(4.0, 0.0, 8.0, 0.5, at)),
            [4.0, 0.0, 1.0].map(Some)
        );
    }
}
