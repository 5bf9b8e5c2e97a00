use glam::Vec3;

use crate::abi::physics::Touch;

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
    /// Of the boxes that make one flat surface, only the first has an escape.
    pub escape: Vec3,
    /// How fast the two were closing, in units a second.
    pub speed: f32,
    /// How hard physics pushed them apart in this tick: mass times change of speed.
    pub impulse: f32,
    /// Whether they were apart in the tick before. It is always true unless both are listed in
    /// [`Game::physics`](crate::Game::physics).
    pub began: bool,
    /// What is left of a swept collider's motion, along the surface.
    pub(crate) onward: Vec3,
    /// If an earlier hit had this one's escape: where `me` was listed, and that escape.
    repeated: Option<(Vec3, Vec3)>,
}

impl<T: Copy> Hit<T> {
    /// `place_of` says where a collider was listed.
    pub(crate) fn both_sides(
        touch: &Touch,
        tags: [T; 2],
        place_of: &dyn Fn([u32; 2]) -> Option<Vec3>,
    ) -> [Self; 2] {
        let contact = &touch.contact;
        let normal = Vec3::from(contact.normal);
        let side = |side: usize, id: [u32; 2], normal: Vec3, back: [f32; 3]| {
            let escape = Vec3::from(back) + normal * (contact.depth + SKIN);
            let repeats = touch.flags & Touch::REPEATS[side] != 0;
            Self {
                me: tags[side],
                other: tags[1 - side],
                normal,
                depth: contact.depth,
                point: contact.point.into(),
                escape: if repeats { Vec3::ZERO } else { escape },
                speed: touch.speed,
                impulse: touch.impulse,
                began: touch.flags & Touch::BEGAN != 0,
                onward: touch.onward[side].into(),
                repeated: repeats.then(|| place_of(id)).flatten().map(|place| (place, escape)),
            }
        };
        [side(0, contact.a, normal, contact.a_back), side(1, contact.b, -normal, contact.b_back)]
    }
}

impl<T> Hit<T> {
    /// A game may have let the earlier hit pass, and then its body is still where it was listed.
    pub(crate) fn escape_from(&self, position: Vec3) -> Vec3 {
        match self.repeated {
            Some((listed, escape)) if listed == position => escape,
            _ => self.escape,
        }
    }
}
