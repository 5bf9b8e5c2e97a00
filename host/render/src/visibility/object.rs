use std::ops::Range;
use std::slice;

use cabinet_scene::{Aabb, Batch, Group, Item, around, scale_of};
use plugin_api::abi::Instance;
use plugin_api::wire::Seen;

use crate::View;

/// An object that a view may see, or a cluster of them that it can treat as one.
#[derive(Clone, Copy)]
pub struct VisibleObject<'a> {
    pub batch: &'a Batch,
    /// There is at least one.
    pub instances: &'a [Instance],
    pub bounds: Aabb,
    /// The greatest of their scales.
    pub scale: f32,
}

impl<'a> VisibleObject<'a> {
    pub(super) fn new(group: &'a Group, item: &Item) -> Self {
        let (batch, Range { start, end }) = (&group.batches[item.batch as usize], &item.instances);
        let instances = &batch.instances[*start as usize..*end as usize];
        Self { batch, instances, bounds: item.bounds, scale: item.scale }
    }

    pub fn is_cluster(&self) -> bool {
        self.instances.len() > 1
    }

    pub fn first(&self) -> &'a Instance {
        &self.instances[0]
    }

    /// Each object of a cluster.
    pub fn members(self) -> impl Iterator<Item = Self> {
        let Self { batch, instances, .. } = self;
        let members = instances.chunks(1).zip(batch.bounds(instances));
        members.map(move |(instances, bounds)| Self {
            batch,
            instances,
            bounds,
            scale: scale_of(&instances[0]),
        })
    }

    /// Cuts a cluster at each object whose rough bounds fail a test, and leaves those out.
    pub(super) fn trimmed(self, passes: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = Self> {
        let (batch, radius) = (self.batch, self.batch.radius());
        let fails =
            move |instance: &Instance| !passes(&around(slice::from_ref(instance), radius).0);
        self.instances.split(fails).filter(|kept| !kept.is_empty()).map(move |instances| {
            let (bounds, scale) = around(instances, radius);
            Self { batch, instances, bounds, scale }
        })
    }

    pub(super) fn shows_in(&self, view: &View) -> bool {
        match self.batch.style.seen {
            Seen::Everywhere => true,
            Seen::InMirrors => !view.is_direct,
            Seen::InFront => view.is_direct,
        }
    }
}
