//! How a body's mass lies, and what a force or a blow does to it.

use glam::{BVec3, Vec3};
use parry3d::mass_properties::MassProperties;
use parry3d::math::Pose;
use plugin_api::abi::Collider;
use plugin_api::abi::physics::{Lists, Motion, Rigid, Solid};

use super::listed::{body_fault, solid_fault};
use crate::form::Forms;
use crate::rotation;
use crate::shaped::Shaped;

/// A load may have so many times the mass of what bears it. With more, that would shake.
const HEAVIEST_LOAD: f32 = 6.0;

pub fn pose_of(motion: &Motion) -> Pose {
    Pose::from_parts(motion.position.into(), rotation::normalized(motion.rotation))
}

/// Within the body. A trigger weighs nothing.
pub fn properties(body: &Rigid, solids: &[Solid], forms: &mut Forms) -> MassProperties {
    let of = |solid: &Solid| {
        let form = forms.of(&solid.placed(body));
        let shaped = Shaped::new(&solid.collider, form.as_deref());
        let mut own = shaped.with_shape(|shape| shape.mass_properties(1.0));
        own.set_mass(solid.mass, true);
        own.transform_by(&shaped.pose(Vec3::ZERO))
    };
    solids.iter().filter(|it| it.collider.flags & Collider::TRIGGER == 0).map(of).sum()
}

pub fn total(solids: &[Solid]) -> f32 {
    solids.iter().filter(|it| it.collider.flags & Collider::TRIGGER == 0).map(|it| it.mass).sum()
}

/// The share of a load's weight that a loose body is made to bear.
pub fn borne_share(load: f32, bearer: f32) -> f32 {
    (HEAVIEST_LOAD * bearer / load).min(1.0)
}

/// The same motion, with none along the axes that are locked.
pub fn locked(motion: Motion, locks: u32) -> Motion {
    let free = |vector: [f32; 3], bits: u32| {
        let is_locked = BVec3::from_array([1, 2, 4].map(|bit| bits & bit != 0));
        Vec3::select(is_locked, Vec3::ZERO, vector.into()).into()
    };
    Motion { velocity: free(motion.velocity, locks), spin: free(motion.spin, locks >> 3), ..motion }
}

/// Forces on a body throughout one tick.
#[derive(Clone, Copy, Default)]
pub struct Load {
    pub force: Vec3,
    /// About the body's position.
    pub torque: Vec3,
}

impl Load {
    pub fn add(&mut self, body: &Rigid, force: Vec3, point: Vec3) {
        self.force += force;
        self.torque += (point - Vec3::from(body.motion.position)).cross(force);
    }
}

/// Answers `Verb::Impulse`.
pub fn strike(mut lists: Lists<'_>, forms: &mut Forms) -> Option<Motion> {
    let (body, solids) = (*lists.list::<Rigid>().first()?, lists.list::<Solid>());
    let [impulse, point] = lists.list::<Vec3>()[..] else { return None };
    if body_fault(&body).or(solids.iter().find_map(|it| solid_fault(it, &body, forms))).is_some() {
        return None;
    }
    let (mass, pose) = (properties(&body, &solids, forms), pose_of(&body.motion));
    let twist = (point - mass.world_com(&pose)).cross(impulse);
    let velocity = Vec3::from(body.motion.velocity) + impulse * mass.inv_mass;
    let spin = Vec3::from(body.motion.spin) + mass.world_inv_inertia(&pose.rotation).mul_vec(twist);
    Some(locked(Motion { velocity: velocity.into(), spin: spin.into(), ..body.motion }, body.locks))
}
