use std::hash::Hash;
use std::rc::Rc;

use glam::Vec3;

use super::cache_key::hash_key;
use super::context::TICK_SECONDS;
use super::geometry::{Source, once};
use super::link::{Link, Tags};
use super::loading::Loading;
use crate::abi::Collider;
use crate::animation::Now;
use crate::{Assets, Body, Layer, Mesh, Place};

/// The list that [`Game::colliders`](crate::Game::colliders) fills.
///
/// ```
/// # use plugin_api::prelude::*;
/// # #[derive(Clone, Copy)] enum Thing { Ball, Wall, Goal }
/// # fn colliders(ball: &Body, out: &mut Colliders<Thing>) {
/// out.sphere(Thing::Ball, ball, 0.5).swept();
/// out.cached("pitch", |out| {
///     out.cuboid(Thing::Wall, vec3(0.0, 1.0, -9.0), vec3(20.0, 2.0, 1.0));
///     out.cube(Thing::Goal, vec3(0.0, 1.0, 9.0), 2.0).trigger();
/// });
/// # }
/// ```
pub struct Colliders<T> {
    list: Vec<Collider>,
    tags: Tags<T>,
    before: Option<Rc<Tags<T>>>,
    caching: bool,
    link: Rc<Link>,
}

impl<T: Copy + 'static> Colliders<T> {
    /// It begins with the solids of `physics`, which have these tags.
    pub(crate) fn new(link: Rc<Link>, list: Vec<Collider>, mut listed: Vec<T>) -> Self {
        listed.reserve(list.capacity() - list.len());
        let tags = Tags { listed, groups: Vec::new() };
        Self { list, tags, before: link.tags(), caching: false, link }
    }

    pub(crate) fn send(self) {
        let keys: Vec<u64> = self.tags.groups.iter().map(|(key, _)| *key).collect();
        self.link.set_colliders(self.list, &keys, Rc::new(self.tags));
    }

    /// See [`Context::assets`](crate::Context::assets).
    pub fn assets(&self) -> &crate::Assets {
        &self.link.assets
    }

    /// A sphere.
    pub fn sphere(&mut self, tag: T, place: impl Place, radius: f32) -> ColliderOptions<'_> {
        self.add(tag, place.body(), Collider::SPHERE, Vec3::splat(radius))
    }

    /// A cube with edges of this length.
    pub fn cube(&mut self, tag: T, place: impl Place, size: f32) -> ColliderOptions<'_> {
        self.cuboid(tag, place, Vec3::splat(size))
    }

    /// A box of this width, height and depth.
    pub fn cuboid(&mut self, tag: T, place: impl Place, size: Vec3) -> ColliderOptions<'_> {
        self.add(tag, place.body(), Collider::CUBOID, size / 2.0)
    }

    /// An upright capsule. The height includes its round ends.
    pub fn capsule(
        &mut self,
        tag: T,
        place: impl Place,
        radius: f32,
        height: f32,
    ) -> ColliderOptions<'_> {
        self.add(tag, place.body(), Collider::CAPSULE, capsule_size(radius, height))
    }

    /// An upright cylinder.
    pub fn cylinder(
        &mut self,
        tag: T,
        place: impl Place,
        radius: f32,
        height: f32,
    ) -> ColliderOptions<'_> {
        self.add(tag, place.body(), Collider::CYLINDER, Vec3::new(radius, height / 2.0, radius))
    }

    /// A model's triangles. Two such never touch, so give what moves a
    /// [`hull`](ColliderOptions::hull).
    pub fn model(&mut self, tag: T, file: &str, place: impl Place) -> ColliderOptions<'_> {
        let shape = self.link.geometries.number(hash_key(("model", file)), Source::File(file));
        self.add(tag, place.body(), shape, Vec3::ONE)
    }

    /// The same for a mesh of your own. `make` runs only when `key` is new.
    pub fn mesh(
        &mut self,
        tag: T,
        key: impl Hash,
        place: impl Place,
        make: impl FnOnce() -> Mesh,
    ) -> ColliderOptions<'_> {
        let key = hash_key(("mesh", key));
        let shape = self.link.geometries.number(key, Source::Made(&mut once(make)));
        self.add(tag, place.body(), shape, Vec3::ONE)
    }

    /// Adds fixed colliders that cost next to nothing while they stay the same.
    ///
    /// `fill` runs only when `key` is new, so put all that they depend on in it: `("walls", level)`.
    pub fn cached(&mut self, key: impl Hash, fill: impl FnOnce(&mut Self)) {
        if self.caching {
            return fill(self);
        }
        let key = hash_key(key);
        let before = self.before.iter().flat_map(|tags| &tags.groups);
        // Groups nearly always come in the same order as last time, so look there first.
        let likely = before.clone().nth(self.tags.groups.len());
        let known = likely.into_iter().chain(before).find(|(known, _)| *known == key);
        let tags = known.map(|(_, tags)| tags.clone()).unwrap_or_else(|| {
            let _loading = Loading::begin(&self.link.host);
            let start = self.list.len();
            self.caching = true;
            fill(self);
            self.caching = false;
            self.link.host.store_colliders(key, &self.list[start..]);
            self.list.truncate(start);
            self.tags.listed.drain(start..).collect()
        });
        self.tags.groups.push((key, tags));
    }

    fn add(&mut self, tag: T, body: Body, shape: u16, size: Vec3) -> ColliderOptions<'_> {
        self.tags.listed.push(tag);
        ColliderOptions::push(&mut self.list, body, shape, size)
    }
}

pub(super) fn capsule_size(radius: f32, height: f32) -> Vec3 {
    Vec3::new(radius, (height / 2.0 - radius).max(0.0), radius)
}

/// More about a collider that was just added.
pub struct ColliderOptions<'a> {
    collider: &'a mut Collider,
    velocity: Vec3,
}

impl<'a> ColliderOptions<'a> {
    fn push(list: &'a mut Vec<Collider>, body: Body, shape: u16, size: Vec3) -> Self {
        let collider = list.push_mut(Collider {
            position: body.position.into(),
            rotation: body.orientation.into(),
            size: size.abs().into(),
            heading: body.heading(TICK_SECONDS).into(),
            layer: Layer::new(0).0,
            shape,
            ..Collider::default()
        });
        Self { collider, velocity: body.velocity }
    }

    /// Marks it as scenery. Two fixed colliders never touch each other.
    pub fn fixed(self) -> Self {
        self.collider.flags |= Collider::FIXED;
        self
    }

    /// Marks it as something to pass through, such as a pickup or a gate. It reports contacts,
    /// but stops no swept collider and no cast.
    pub fn trigger(self) -> Self {
        self.collider.flags |= Collider::TRIGGER;
        self
    }

    /// For a fast body that has just been stepped: reports the first solid thing along this
    /// tick's motion, and every trigger before it, so that it cannot jump over anything.
    pub fn swept(self) -> Self {
        self.collider.flags |= Collider::SWEPT;
        self.collider.motion = (self.velocity * TICK_SECONDS).into();
        self
    }

    /// Makes it so many times as large.
    pub fn scale(self, scale: f32) -> Self {
        self.collider.size = (Vec3::from(self.collider.size) * scale.abs()).into();
        self
    }

    /// Makes a model or a mesh solid throughout, with its hollows filled in.
    pub fn hull(self) -> Self {
        self.collider.flags |= Collider::HULL;
        self
    }

    /// Puts it in a layer.
    pub fn layer(self, layer: Layer) -> Self {
        self.collider.layer = layer.0;
        self
    }

    /// Makes it pass through everything in a layer, unreported.
    pub fn ignore(self, layer: Layer) -> Self {
        self.collider.ignores |= layer.0;
        self
    }
}

impl<T> Now for Colliders<T> {
    fn ticks(&self) -> f64 {
        self.link.listed_tick.get() as f64
    }

    fn files(&self) -> &Assets {
        &self.link.assets
    }
}
