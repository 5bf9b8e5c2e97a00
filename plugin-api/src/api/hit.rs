use glam::Vec3;

use crate::abi::Contact;

/// The gap that [`Hit::escape`] leaves, so that rounding cannot leave the two overlapping.
const SKIN: f32 = 0.001;

/// A contact, seen from one of its two colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<T> {
    /// The tag of this side's collider.
    pub me: T,
    /// The tag of what it touched.
    pub other: T,
    /// The direction from `other` towards `me`, of length 1.
    pub normal: Vec3,
    /// How far the two overlap.
    pub depth: f32,
    /// Where they touch.
    pub point: Vec3,
    /// Add this to `me`'s position to put it just clear. A swept collider goes back to the contact.
    pub escape: Vec3,
}

impl<T: Copy> Hit<T> {
    pub(crate) fn both_sides(contact: &Contact, a: T, b: T) -> [Self; 2] {
        let side = |me, other, normal: Vec3, back: [f32; 3]| Self {
            me,
            other,
            normal,
            depth: contact.depth,
            point: contact.point.into(),
            escape: Vec3::from(back) + normal * (contact.depth + SKIN),
        };
        let normal = Vec3::from(contact.normal);
        [side(a, b, normal, contact.a_back), side(b, a, -normal, contact.b_back)]
    }
}
