use std::ops::{Deref, DerefMut};

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::list::List;
use super::world::World;
use crate::abi::Collider;
use crate::abi::physics::{self, Rigid, Solid, Stride};
use crate::api::colliders::capsule_size;
use crate::math::atan2;
use crate::{Body, Layer, Place};

/// The share of a turn that is made in each second, were it to keep its first speed.
const TURN_RATE: f32 = 14.0;

/// The size of a [`Walker`], and what it can climb. [`Paths`](super::Paths) are made for one too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure(pub(super) physics::Figure);

impl Figure {
    /// One that takes steps of a quarter of its height, and slopes of 50 degrees.
    pub const fn new(radius: f32, height: f32) -> Self {
        Self(physics::Figure { radius, height, step: height / 4.0, slope_degrees: 50.0 })
    }

    /// Sets the highest step that it walks up or down, which is at most half its height.
    pub const fn step(self, step: f32) -> Self {
        Self(physics::Figure { step, ..self.0 })
    }

    /// Sets the steepest slope that it can stand on, from 5 to 75 degrees.
    pub const fn slope_degrees(self, slope_degrees: f32) -> Self {
        Self(physics::Figure { slope_degrees, ..self.0 })
    }
}

/// Someone on foot, who takes slopes and stairs, rides platforms and pushes crates.
///
/// It has the fields of a [`Body`], and its `position` is at its feet. As a [`Place`] it is
/// smoothed over steps, so draw the walker itself, and aim a camera at its [`head`](Self::head).
///
/// ```
/// # use plugin_api::{physics::*, prelude::*};
/// # fn update(hero: &mut Walker, gaze: Gaze, ctx: &mut Context) {
/// hero.walk(gaze.walk(ctx.axis(Key::A, Key::D), ctx.axis(Key::S, Key::W)) * 5.0);
/// if hero.is_on_ground() && ctx.pressed(Key::Space) {
///     hero.jump(6.0);
/// }
/// # }
/// ```
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
pub struct Walker {
    /// Where it is, and how it really moves. Set its `velocity` to knock it back.
    pub body: Body,
    /// The rest is as a `Stride` has it.
    ground: Vec3,
    drift: Vec3,
    wish: Vec2,
    turn: f32,
    pub(super) errand: f32,
    lag: Vec2,
    cushion: f32,
    pub(super) flags: u32,
}

impl Walker {
    /// One that stands at a place.
    pub fn at(place: impl Place) -> Self {
        let body = place.body();
        Self { body: Body::at(body.position).facing(body.forward().with_y(0.0)), ..Self::default() }
    }

    /// Walks at this velocity in this tick, and turns to face that way. Its Y is ignored.
    pub fn walk(&mut self, velocity: Vec3) {
        self.strafe(velocity);
        self.face(velocity);
    }

    /// Walks without turning.
    pub fn strafe(&mut self, velocity: Vec3) {
        self.wish = velocity.xz();
    }

    /// Turns some of the way towards a direction in this tick.
    pub fn face(&mut self, direction: Vec3) {
        let (ahead, wanted) = (self.body.forward().xz(), direction.xz());
        if wanted != Vec2::ZERO {
            self.turn = atan2(wanted.perp_dot(ahead), wanted.dot(ahead)) * TURN_RATE;
        }
    }

    /// Leaves the ground at this speed. It works in the air too, for a second jump.
    pub fn jump(&mut self, speed: f32) {
        let lift = if self.is_on_ground() { self.drift.y.max(0.0) } else { 0.0 };
        self.body.velocity.y = speed + lift;
        self.ground = Vec3::ZERO;
    }

    /// Whether it stands on something.
    pub fn is_on_ground(&self) -> bool {
        self.ground != Vec3::ZERO
    }

    /// The direction out of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        self.is_on_ground().then_some(self.ground)
    }

    /// How fast it moves over the ground, whatever the ground itself does.
    pub fn speed(&self) -> f32 {
        (self.body.velocity - self.drift).xz().length()
    }

    /// Whether it has no room, as under a lift that has come down on it.
    pub fn is_crushed(&self) -> bool {
        self.flags & Stride::CRUSHED != 0
    }

    /// The place so high above its feet, for a camera or a label.
    pub fn head(&self, height: f32) -> Body {
        Place::body(self).point(Vec3::Y * height)
    }

    fn take(&mut self, stride: &Stride) {
        *self = Self {
            body: self.body,
            ground: stride.ground.into(),
            drift: stride.drift.into(),
            lag: stride.lag.into(),
            cushion: stride.cushion,
            flags: stride.flags & Stride::CRUSHED,
            ..Self::default()
        };
    }
}

impl Deref for Walker {
    type Target = Body;

    fn deref(&self) -> &Body {
        &self.body
    }
}

impl DerefMut for Walker {
    fn deref_mut(&mut self) -> &mut Body {
        &mut self.body
    }
}

impl Place for Walker {
    fn body(&self) -> Body {
        let Body { position, velocity, .. } = self.body;
        Body {
            position: position + Vec3::Y * self.lag.x,
            velocity: velocity + Vec3::Y * (self.lag.y + self.cushion),
            acceleration: Vec3::ZERO,
            ..self.body
        }
    }
}

/// # Walkers
impl<T> World<T> {
    /// Someone on foot. Casts and other bodies meet it as a capsule.
    #[track_caller]
    pub fn walker(&mut self, tag: T, walker: &mut Walker, figure: Figure) -> WalkerOptions<'_> {
        self.tags.push(tag);
        self.list.add_walker(walker, figure.0)
    }
}

impl List {
    #[track_caller]
    fn add_walker(&mut self, walker: &mut Walker, figure: physics::Figure) -> WalkerOptions<'_> {
        if let Some(index) = self.add_moving(&mut walker.body, Rigid::WALKER)
            && let Some(strides) = self.stepped.as_ref().map(|stepped| &stepped.strides)
            && let Ok(found) = strides.binary_search_by_key(&index, |it| it.body as usize)
        {
            walker.take(&strides[found]);
        }
        self.add_solid("walker", Collider::CAPSULE, capsule_size(figure.radius, figure.height));
        let (body, last) = (self.last_body(), self.solids.len() - 1);
        let solid = &mut self.solids[last];
        solid.collider.position[1] = figure.height / 2.0;
        solid.mass = 70.0;
        let stride = self.strides.push_mut(Stride {
            body,
            figure,
            grip: [60.0, 25.0],
            strength: 500.0,
            wish: walker.wish.into(),
            turn: walker.turn,
            errand: walker.errand,
            drift: walker.drift.into(),
            ground: walker.ground.into(),
            lag: walker.lag.into(),
            cushion: 0.0,
            flags: walker.flags & Stride::CAREFUL,
        });
        WalkerOptions { stride, solid }
    }
}

/// More about a walker that was just listed.
pub struct WalkerOptions<'a> {
    stride: &'a mut Stride,
    solid: &'a mut Solid,
}

impl WalkerOptions<'_> {
    /// Sets how much speed it can gain or lose in a second, on the ground and in the air. The
    /// defaults are 60 and 25, and 5 is like ice.
    pub fn grip(self, on_ground: f32, in_air: f32) -> Self {
        self.stride.grip = [on_ground, in_air];
        self
    }

    /// Sets the most force with which it pushes. The default is 500, which moves a mass of about 80.
    pub fn strength(self, force: f32) -> Self {
        self.stride.strength = force;
        self
    }

    /// Sets the mass with which it weighs on a bridge or a see-saw. The default is 70.
    pub fn mass(self, mass: f32) -> Self {
        self.solid.mass = mass;
        self
    }

    /// Puts it in a layer.
    pub fn layer(self, layer: Layer) -> Self {
        self.solid.collider.layer = layer.0;
        self
    }

    /// Makes it pass through everything in a layer, unreported.
    pub fn ignore(self, layer: Layer) -> Self {
        self.solid.collider.ignores |= layer.0;
        self
    }
}
