use std::hash::Hash;
use std::rc::Rc;

use glam::Vec3;

use super::list::{List, Stepped};
use super::solid::{Seat, SolidOptions};
use crate::abi::Collider;
use crate::abi::physics::Touch;
use crate::animation::Now;
use crate::api::cache_key::hash_key;
use crate::api::colliders::capsule_size;
use crate::api::geometry::{Source, once};
use crate::api::link::Link;
use crate::{Assets, Colliders, Mesh};

/// The list that [`Game::physics`](crate::Game::physics) fills.
///
/// A shape on a `&mut Body` moves, and one on any other place is fixed. Shapes that are listed one
/// after another on the same body are one rigid thing. Casts and colliders meet them all.
pub struct World<T> {
    pub(super) list: List,
    pub(super) tags: Vec<T>,
    link: Rc<Link>,
}

impl<T: Copy + 'static> World<T> {
    pub(crate) fn new(link: &Rc<Link>, stepped: Option<Stepped>) -> Self {
        let list = stepped.map_or_else(List::default, List::after);
        Self { list, tags: Vec::new(), link: link.clone() }
    }

    pub(crate) fn is_unused(&self) {
        self.link.has_physics.set(false);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    /// The touches name solids by their place among the tags.
    pub(crate) fn step(self, goes_on: bool) -> (Stepped, Vec<Touch>, Vec<T>) {
        let (stepped, touches) = self.list.step(&self.link.assets, goes_on);
        (stepped, touches, self.tags)
    }

    pub(crate) fn into_colliders(self) -> Colliders<T> {
        let mut colliders = self.link.reuse_colliders();
        self.list.extend_colliders(&mut colliders);
        self.link.solids.replace((self.list.bodies, self.list.solids));
        Colliders::new(self.link, colliders, self.tags)
    }

    /// See [`Context::assets`](crate::Context::assets).
    pub fn assets(&self) -> &Assets {
        &self.link.assets
    }

    /// Sets the pull on everything that is loose. The default is 9.81 downwards.
    pub fn gravity(&mut self, gravity: Vec3) {
        self.list.gravity = Some(gravity);
    }

    /// A sphere.
    #[track_caller]
    pub fn sphere(&mut self, tag: T, seat: impl Seat, radius: f32) -> SolidOptions<'_> {
        self.add(tag, seat, "sphere", Collider::SPHERE, Vec3::splat(radius))
    }

    /// A cube with edges of this length.
    #[track_caller]
    pub fn cube(&mut self, tag: T, seat: impl Seat, size: f32) -> SolidOptions<'_> {
        self.add(tag, seat, "cube", Collider::CUBOID, Vec3::splat(size / 2.0))
    }

    /// A box of this width, height and depth.
    #[track_caller]
    pub fn cuboid(&mut self, tag: T, seat: impl Seat, size: Vec3) -> SolidOptions<'_> {
        self.add(tag, seat, "cuboid", Collider::CUBOID, size / 2.0)
    }

    /// An upright capsule. The height includes its round ends.
    #[track_caller]
    pub fn capsule(
        &mut self,
        tag: T,
        seat: impl Seat,
        radius: f32,
        height: f32,
    ) -> SolidOptions<'_> {
        self.add(tag, seat, "capsule", Collider::CAPSULE, capsule_size(radius, height))
    }

    /// An upright cylinder.
    #[track_caller]
    pub fn cylinder(
        &mut self,
        tag: T,
        seat: impl Seat,
        radius: f32,
        height: f32,
    ) -> SolidOptions<'_> {
        self.add(tag, seat, "cylinder", Collider::CYLINDER, Vec3::new(radius, height / 2.0, radius))
    }

    /// A model: its triangles if it is fixed, and its convex hull if it moves.
    #[track_caller]
    pub fn model(&mut self, tag: T, file: &str, seat: impl Seat) -> SolidOptions<'_> {
        let shape = self.link.geometries.number(hash_key(("model", file)), Source::File(file));
        self.add(tag, seat, "model", shape, Vec3::ONE)
    }

    /// The same for a mesh of your own, such as a [height field](Mesh::height_field). `make` runs
    /// only when `key` is new, so put in it all that the mesh depends on.
    #[track_caller]
    pub fn mesh(
        &mut self,
        tag: T,
        key: impl Hash,
        seat: impl Seat,
        make: impl FnOnce() -> Mesh,
    ) -> SolidOptions<'_> {
        let key = hash_key(("mesh", key));
        let shape = self.link.geometries.number(key, Source::Made(&mut once(make)));
        self.add(tag, seat, "mesh", shape, Vec3::ONE)
    }

    #[track_caller]
    fn add(
        &mut self,
        tag: T,
        seat: impl Seat,
        name: &'static str,
        shape: u16,
        size: Vec3,
    ) -> SolidOptions<'_> {
        seat.take(&mut self.list);
        self.list.add_solid(name, shape, size);
        self.tags.push(tag);
        SolidOptions::of_last(&mut self.list.solids, &mut self.list.bodies)
    }
}

impl<T> Now for World<T> {
    fn ticks(&self) -> f64 {
        self.link.listed_tick.get() as f64
    }

    fn files(&self) -> &Assets {
        &self.link.assets
    }
}
