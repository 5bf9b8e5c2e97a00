//! Batches, and the boxes by which a view finds what it sees of them.

use std::mem::offset_of;
use std::ops::Range;

use cabinet_media::Light;
use glam::{Vec3, Vec3A};
use plugin_api::abi::Instance;
use wide::f32x4;

use crate::{Aabb, Batch};

const ITEMS_PER_LEAF: usize = 4;
const OBJECTS_PER_CLUSTER: usize = 32;

/// One object of a group, or a cluster: objects of a crowd that follow each other.
#[derive(Clone, Debug)]
pub struct Item {
    pub bounds: Aabb,
    pub batch: u32,
    pub instances: Range<u32>,
    /// The greatest of their scales.
    pub scale: f32,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub bounds: Aabb,
    pub contents: Contents,
}

#[derive(Clone, Debug)]
pub enum Contents {
    Items(Range<usize>),
    Nodes([usize; 2]),
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub batches: Vec<Batch>,
    pub items: Vec<Item>,
    /// A tree of boxes, with its root last. Only a cached group has one.
    pub nodes: Vec<Node>,
    /// Those of its models.
    pub(crate) lights: Vec<Light>,
}

impl Group {
    /// For one frame. A crowd is clustered in the order that the game drew it in.
    pub(crate) fn passing(batches: Vec<Batch>, lights: Vec<Light>) -> Self {
        Self { items: items(&batches, Batch::is_crowd), batches, nodes: Vec::new(), lights }
    }

    /// For many frames, which pay for putting neighbours together, and for a tree. Walls stay apart,
    /// since each hides what is behind it.
    pub(crate) fn cached(mut batches: Vec<Batch>, lights: Vec<Light>) -> Self {
        let is_clustered = |batch: &Batch| batch.is_crowd() && !batch.occludes();
        for batch in batches.iter_mut().filter(|batch| is_clustered(batch)) {
            put_neighbours_together(&mut batch.instances);
        }
        let items = items(&batches, is_clustered);
        let mut group = Self { items, batches, nodes: Vec::new(), lights };
        if !group.items.is_empty() {
            group.divide(0..group.items.len());
        }
        group
    }

    fn divide(&mut self, range: Range<usize>) -> usize {
        let items = &mut self.items[range.clone()];
        let bounds = Aabb::around(items.iter().map(|item| item.bounds));
        let contents = if items.len() <= ITEMS_PER_LEAF {
            Contents::Items(range)
        } else {
            let half = items.len() / 2;
            split(items, half, |item| item.bounds.centre);
            let middle = range.start + half;
            Contents::Nodes([self.divide(range.start..middle), self.divide(middle..range.end)])
        };
        self.nodes.push(Node { bounds, contents });
        self.nodes.len() - 1
    }
}

/// The greatest part of an object's scale.
#[inline]
pub fn scale_of(instance: &Instance) -> f32 {
    Vec3::from(instance.scale).abs().max_element()
}

fn items(batches: &[Batch], is_clustered: impl Fn(&Batch) -> bool) -> Vec<Item> {
    let step = |batch: &Batch| if is_clustered(batch) { OBJECTS_PER_CLUSTER } else { 1 };
    let count = batches.iter().map(|batch| batch.instances.len().div_ceil(step(batch))).sum();
    let mut items = Vec::with_capacity(count);
    for (number, batch) in (0..).zip(batches) {
        let item = |first: u32, count: usize, (bounds, scale): (Aabb, f32)| Item {
            bounds,
            batch: number,
            instances: first..first + count as u32,
            scale,
        };
        if is_clustered(batch) {
            let (clusters, radius) = (batch.instances.chunks(OBJECTS_PER_CLUSTER), batch.radius());
            let clusters = (0..).step_by(OBJECTS_PER_CLUSTER).zip(clusters);
            items.extend(clusters.map(|(first, all)| item(first, all.len(), around(all, radius))));
        } else {
            let each = batch.bounds(&batch.instances);
            let each = (0..).zip(each.zip(batch.instances.iter().map(scale_of)));
            items.extend(each.map(|(first, measures)| item(first, 1, measures)));
        }
    }
    items
}

/// A box around objects of this radius at scale 1, and the greatest of their scales.
#[inline]
pub fn around(cluster: &[Instance], radius: f32) -> (Aabb, f32) {
    // Whole vectors of four are quicker than three numbers. The fourth is of no use.
    let four = |instance: &Instance, first: usize| -> f32x4 {
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(instance)[first..][..size_of::<f32x4>()])
    };
    let [mut min, mut max, mut scales] = [f32::MAX, f32::MIN, 0.0].map(f32x4::splat);
    for instance in cluster {
        let position = four(instance, offset_of!(Instance, position));
        min = min.fast_min(position);
        max = max.fast_max(position);
        scales = scales.fast_max(four(instance, offset_of!(Instance, scale)).abs());
    }
    let three = |vector: f32x4| Vec3A::from_slice(vector.as_array());
    let (min, max, scale) = (three(min), three(max), three(scales).max_element());
    (Aabb { centre: min.midpoint(max), half: (max - min) / 2.0 + radius * scale }, scale)
}

fn put_neighbours_together(instances: &mut [Instance]) {
    if instances.len() > OBJECTS_PER_CLUSTER {
        let half = (instances.len() / 2).next_multiple_of(OBJECTS_PER_CLUSTER);
        split(instances, half, |instance| instance.position.into());
        let (low, high) = instances.split_at_mut(half);
        put_neighbours_together(low);
        put_neighbours_together(high);
    }
}

/// Puts first so many of the lowest, along the axis on which they are spread widest.
fn split<T>(things: &mut [T], count: usize, place: impl Fn(&T) -> Vec3A) {
    let points = things.iter().map(|thing| Aabb { centre: place(thing), half: Vec3A::ZERO });
    let axis = Aabb::around(points).half.max_position();
    things.select_nth_unstable_by(count, |a, b| place(a)[axis].total_cmp(&place(b)[axis]));
}
