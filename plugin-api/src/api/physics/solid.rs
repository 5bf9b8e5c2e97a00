use glam::{BVec3, Quat, Vec3};

use super::list::List;
use crate::abi::Collider;
use crate::abi::physics::{Rigid, Solid};
use crate::{Body, Layer, Node, Place};

/// What a solid sits on. On a `&mut Body` it moves. On a `&Body` or any other [`Place`] it is fixed.
// A bare `Body` is none. Else clippy would call the `&mut` needless, and its advice would fix the body.
#[diagnostic::on_unimplemented(
    message = "a solid cannot sit on `{Self}`",
    label = "expected a `&mut Body` for something that moves, or a `&Body` or a `Vec3` for something fixed"
)]
pub trait Seat {
    #[doc(hidden)]
    fn take(self, list: &mut List);
}

impl Seat for &mut Body {
    fn take(self, list: &mut List) {
        list.add_moving(self, Rigid::LOOSE);
    }
}

impl<P: Place> Seat for &P {
    fn take(self, list: &mut List) {
        list.add_fixed(&self.body());
    }
}

macro_rules! fixed_seats {
    ($($place:ty),*) => {$(
        impl Seat for $place {
            fn take(self, list: &mut List) {
                list.add_fixed(&self.body());
            }
        }
    )*};
}
fixed_seats!(Vec3, (Vec3, Quat), Node);

/// More about a solid that was just listed.
pub struct SolidOptions<'a> {
    pub(super) solid: &'a mut Solid,
    pub(super) body: &'a mut Rigid,
}

impl<'a> SolidOptions<'a> {
    pub(super) fn of_last(solids: &'a mut [Solid], bodies: &'a mut [Rigid]) -> Self {
        Self { solid: &mut solids[solids.len() - 1], body: &mut bodies[bodies.len() - 1] }
    }

    /// Sets its mass, from 0.001 to 1,000,000. The default is 1.
    #[track_caller]
    pub fn mass(self, mass: f32) -> Self {
        self.must_move("mass");
        self.solid.mass = mass;
        self
    }

    /// Sets how well it grips: 0 is ice, and 1 is rubber. The default is 0.6.
    pub fn friction(self, friction: f32) -> Self {
        self.solid.friction = friction;
        self
    }

    /// Sets the share of its speed with which it bounces, up to 1. Of two, the greater counts.
    pub fn bounce(self, bounce: f32) -> Self {
        self.solid.bounce = bounce;
        self
    }

    /// Sets how fast its velocity and its spin die away: 1 takes about two thirds in a second.
    #[track_caller]
    pub fn damping(self, velocity: f32, spin: f32) -> Self {
        self.must_move("damping");
        self.body.damping = [velocity, spin];
        self
    }

    /// Makes it follow its own `velocity` and `spin`, whatever is in the way. It carries what
    /// stands on it, as a lift does.
    #[track_caller]
    pub fn driven(self) -> Self {
        self.must_move("driven");
        self.body.kind = Rigid::DRIVEN;
        self
    }

    /// Stops it moving along an axis of the world: `Vec3::Z` keeps it in a flat game's plane.
    #[track_caller]
    pub fn lock_position(self, axes: Vec3) -> Self {
        self.lock("lock_position", axes.cmpne(Vec3::ZERO), 0)
    }

    /// Stops it turning about axes of the world: `vec3(1.0, 0.0, 1.0)` keeps it upright.
    #[track_caller]
    pub fn lock_rotation(self, axes: Vec3) -> Self {
        self.lock("lock_rotation", axes.cmpne(Vec3::ZERO), 3)
    }

    /// Pushes it throughout this tick. For a blow, see [`Context::impulse`](crate::Context::impulse).
    #[track_caller]
    pub fn force(self, force: Vec3) -> Self {
        self.must_move("force");
        self.body.central_force = (Vec3::from(self.body.central_force) + force).into();
        self
    }

    /// Pushes it at a point of the world, which turns it too.
    #[track_caller]
    pub fn force_at(self, force: Vec3, point: Vec3) -> Self {
        self.must_move("force_at");
        self.body.force = (Vec3::from(self.body.force) + force).into();
        let arm = point - Vec3::from(self.body.motion.position);
        self.torque(arm.cross(force))
    }

    /// Twists it about an axis of the world throughout this tick.
    #[track_caller]
    pub fn torque(self, torque: Vec3) -> Self {
        self.must_move("torque");
        self.body.torque = (Vec3::from(self.body.torque) + torque).into();
        self
    }

    /// For a large, fast body: stops it jumping over other things that move. A small one never
    /// does, and none jumps over what is fixed.
    pub fn swept(self) -> Self {
        self.solid.collider.flags |= Collider::SWEPT;
        self
    }

    /// Marks it as something to pass through. It reports contacts, but stops nothing.
    pub fn trigger(self) -> Self {
        self.solid.collider.flags |= Collider::TRIGGER | Collider::HULL;
        self
    }

    /// Makes it so many times as large.
    pub fn scale(self, scale: f32) -> Self {
        self.solid.collider.size = (Vec3::from(self.solid.collider.size) * scale.abs()).into();
        self
    }

    /// Moves it within its body, along the body's axes.
    pub fn offset(self, offset: Vec3) -> Self {
        self.solid.collider.position = offset.into();
        self
    }

    /// Turns it within its body.
    pub fn rotate(self, rotation: Quat) -> Self {
        self.solid.collider.rotation = rotation.into();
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

    #[track_caller]
    fn lock(self, name: &str, axes: BVec3, first_bit: u32) -> Self {
        self.must_move(name);
        self.body.locks |= axes.bitmask() << first_bit;
        self
    }

    #[track_caller]
    fn must_move(&self, name: &str) {
        assert!(
            self.body.kind != Rigid::FIXED,
            "`{name}` is for something that moves, and this is fixed: list it with `&mut body`"
        );
    }
}
