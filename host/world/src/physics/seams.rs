//! Makes one surface of fixed boxes that touch, for rapier.
//!
//! rapier meets each box alone, so a ball would hop at the edge of every tile. A contact is
//! therefore never let push through a face that a neighbour hides.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use plugin_api::abi::Collider as Record;
use rapier3d::prelude::*;

use crate::form::Forms;
use crate::index::Index;
use crate::surface::SEAM;

#[derive(Default)]
pub struct Seams {
    boxes: Index,
    /// For each of those: which solid it is, and whether it is near another.
    solids: Vec<u32>,
    are_seamed: Vec<bool>,
}

impl Seams {
    /// Takes the solids of a step, in their places.
    pub fn follow(&mut self, solids: &[Record]) {
        let kind = Record::FIXED | Record::TRIGGER;
        let is_wall = |it: &Record| it.shape == Record::CUBOID && it.flags & kind == Record::FIXED;
        self.solids.clear();
        self.solids.extend((0..).zip(solids).filter(|(_, it)| is_wall(it)).map(|(index, _)| index));
        let boxes = self.solids.iter().map(|index| solids[*index as usize]);
        if boxes.clone().eq(self.boxes.colliders.iter().copied()) {
            return;
        }
        self.boxes.replace(boxes, &mut Forms::default());
        self.boxes.refresh();
        let is_seamed = |index: u32| {
            let own = self.boxes.get(index);
            own.is_usable() && self.boxes.search(own.bounds()).any(|other| other != index)
        };
        self.are_seamed = (0..self.solids.len() as u32).map(is_seamed).collect();
    }

    /// Only these need the hook, which makes a contact cost more.
    pub fn has(&self, solid: usize) -> bool {
        self.solids.binary_search(&(solid as u32)).is_ok_and(|index| self.are_seamed[index])
    }

    /// `normal` without its parts through the faces that are hidden at all of these points.
    fn exposed(
        &self,
        block: &Collider,
        normal: Vec3,
        points: impl Iterator<Item = Vec3> + Clone,
    ) -> Vec3 {
        let (pose, groups) = (block.position(), block.collision_groups());
        let half = block.shape().as_cuboid().map_or(Vec3::ZERO, |it| it.half_extents);
        let (inner, mut way) = ((half - SEAM).max(Vec3::ZERO), pose.rotation.inverse() * normal);
        for axis in 0..3 {
            let is_hidden = |point: Vec3| {
                let mut probe = pose.inverse_transform_point(point).clamp(-inner, inner);
                probe[axis] = (half[axis] + SEAM).copysign(way[axis]);
                let probe = pose * probe;
                let near = self.boxes.search(Aabb::new(probe, probe));
                near.map(|index| self.boxes.get(index)).any(|other| {
                    [other.layer, !other.ignores]
                        == [groups.memberships.bits(), groups.filter.bits()]
                        && other.with_shape(|it| it.contains_point(&other.pose(Vec3::ZERO), probe))
                })
            };
            if way[axis].abs() > 1e-4 && points.clone().all(is_hidden) {
                way[axis] = 0.0;
            }
        }
        pose.rotation * way
    }
}

impl PhysicsHooks for Seams {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let ModifiableContacts::Rigid(manifold) = &mut context.contacts else { return };
        let first = &context.colliders[context.collider1];
        let (block, outwards) = match first.active_hooks().is_empty() {
            true => (&context.colliders[context.collider2], -1.0),
            false => (first, 1.0),
        };
        let contacts = manifold.solver_contacts.iter();
        let points = contacts.map(|it| if outwards > 0.0 { it.anchor1 } else { it.anchor2 });
        let way = self.exposed(block, *manifold.normal * outwards, points);
        if way.length() < 0.5 {
            manifold.solver_contacts.clear();
        } else {
            *manifold.normal = way.normalize() * outwards;
        }
    }
}
