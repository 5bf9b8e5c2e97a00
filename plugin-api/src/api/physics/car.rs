use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::{Deref, DerefMut};

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::list::List;
use super::world::World;
use crate::abi::Collider;
use crate::abi::physics::{Drive, Rigid, Solid};
use crate::api::context::TICK_SECONDS;
use crate::{Body, Layer, Place};

/// The front wheels' greatest angle at a standstill, and the speed at which that is halved.
const LOCK_RADIANS: f32 = 0.6;
const HALF_LOCK_SPEED: f32 = 12.0;
const STEERING_RADIANS_A_SECOND: f32 = 3.0;

/// A box on four sprung wheels. It has the fields of a [`Body`], and is a [`Place`].
///
/// ```
/// # use plugin_api::{physics::*, prelude::*};
/// # fn update(car: &mut Car, ctx: &mut Context, frame: &mut Frame) {
/// car.drive(ctx.axis(Key::S, Key::W), ctx.axis(Key::A, Key::D));
///
/// for wheel in car.wheels() {
///     frame.cylinder(wheel, 0.4, 0.3);
/// }
/// # }
/// ```
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
pub struct Car {
    /// Where the middle of its box is, and how that moves.
    pub body: Body,
    rolls: [f32; 4],
    /// The rest is as a `Drive` has it.
    throttle: f32,
    brake: f32,
    steering: f32,
    corner: Vec3,
    lifts: [f32; 4],
    roll_speeds: [f32; 4],
}

impl Car {
    /// One that stands at a place.
    pub fn at(place: impl Place) -> Self {
        let Body { position, orientation, .. } = place.body();
        Self { body: (position, orientation).body(), ..Self::default() }
    }

    /// Drives it in this tick. Both numbers are from -1 to 1: backwards to forwards, left to right.
    pub fn drive(&mut self, throttle: f32, steering: f32) {
        self.throttle = throttle.clamp(-1.0, 1.0);
        let lock = LOCK_RADIANS / (1.0 + self.speed().abs() / HALF_LOCK_SPEED);
        let most = STEERING_RADIANS_A_SECOND * TICK_SECONDS;
        self.steering += (-steering.clamp(-1.0, 1.0) * lock - self.steering).clamp(-most, most);
    }

    /// Brakes in this tick.
    pub fn brake(&mut self) {
        self.brake = 1.0;
    }

    /// How fast it goes forwards.
    pub fn speed(&self) -> f32 {
        self.body.velocity.dot(self.body.forward())
    }

    /// Whether any wheel bears on something.
    pub fn is_on_ground(&self) -> bool {
        self.lifts != [0.0; 4]
    }

    /// Where to draw its wheels: front left, front right, back left, back right. The axle is each
    /// one's Y, as a cylinder's is.
    pub fn wheels(&self) -> [Body; 4] {
        [0, 1, 2, 3].map(|wheel| {
            let hub = Drive::mount(self.corner, wheel) + Vec3::Y * self.lifts[wheel];
            let steering = if wheel < 2 { self.steering } else { 0.0 };
            let steered = self.body.orientation * Quat::from_rotation_y(steering);
            let rolled = Quat::from_rotation_x(-self.rolls[wheel]);
            Body {
                orientation: steered * rolled * Quat::from_rotation_z(FRAC_PI_2),
                spin: self.body.spin + steered * Vec3::NEG_X * self.roll_speeds[wheel],
                ..self.body.point(hub)
            }
        })
    }

    fn take(&mut self, drive: &Drive) {
        let Drive { corner, lifts, roll_speeds, .. } = *drive;
        let rolls = [0, 1, 2, 3].map(|it| (self.rolls[it] + roll_speeds[it] * TICK_SECONDS) % TAU);
        let corner = corner.into();
        *self = Self { rolls, throttle: 0.0, brake: 0.0, corner, lifts, roll_speeds, ..*self };
    }
}

impl Deref for Car {
    type Target = Body;

    fn deref(&self) -> &Body {
        &self.body
    }
}

impl DerefMut for Car {
    fn deref_mut(&mut self) -> &mut Body {
        &mut self.body
    }
}

impl Place for Car {
    fn body(&self) -> Body {
        self.body
    }
}

/// # Cars
impl<T> World<T> {
    /// A car whose box has this width, height and length, with a wheel under each corner.
    #[track_caller]
    pub fn car(&mut self, tag: T, car: &mut Car, size: Vec3, wheel_radius: f32) -> CarOptions<'_> {
        self.tags.push(tag);
        self.list.add_car(car, size.abs() / 2.0, wheel_radius)
    }
}

impl List {
    #[track_caller]
    fn add_car(&mut self, car: &mut Car, half: Vec3, wheel_radius: f32) -> CarOptions<'_> {
        if let Some(index) = self.add_moving(&mut car.body, Rigid::LOOSE)
            && let Some(drives) = self.stepped.as_ref().map(|stepped| &stepped.drives)
            && let Ok(found) = drives.binary_search_by_key(&index, |it| it.body as usize)
        {
            car.take(&drives[found]);
        }
        self.add_solid("car", Collider::CUBOID, half);
        let (body, last) = (self.last_body(), self.solids.len() - 1);
        let solid = &mut self.solids[last];
        solid.mass = 200.0;
        solid.friction = 0.2;
        let ahead = (half.z - wheel_radius).max(half.z / 2.0);
        let drive = self.drives.push_mut(Drive {
            body,
            corner: [half.x, -half.y - 0.5 * wheel_radius, -ahead],
            wheel_radius,
            acceleration: 9.0,
            top_speed: 20.0,
            grip: 1.6,
            throttle: car.throttle,
            brake: car.brake,
            steering: car.steering,
            lifts: car.lifts,
            roll_speeds: car.roll_speeds,
        });
        CarOptions { drive, solid }
    }
}

/// More about a car that was just listed.
pub struct CarOptions<'a> {
    drive: &'a mut Drive,
    solid: &'a mut Solid,
}

impl CarOptions<'_> {
    /// Sets the speed that it gains in a second from a standstill, and its top speed. The defaults
    /// are 9 and 20.
    pub fn engine(self, acceleration: f32, top_speed: f32) -> Self {
        self.drive.acceleration = acceleration;
        self.drive.top_speed = top_speed;
        self
    }

    /// Sets how well its tyres hold. The default is 1.6, and with 0.7 it drifts.
    pub fn grip(self, grip: f32) -> Self {
        self.drive.grip = grip;
        self
    }

    /// Sets its mass, which counts when it hits something. The default is 200.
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
