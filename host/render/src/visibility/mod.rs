//! Works out, before anything is drawn, what each view sees and which mirrors are worth a pass.

mod frustum;
mod grid;
mod portals;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cabinet_scene::{Aabb, Batch, Contents, Group, Item, Scene};
use glam::{Vec2, Vec3A};
use plugin_api::abi::Instance;
use plugin_api::wire::Seen;

use crate::View;
pub use frustum::Frustum;
use grid::Grid;
pub use portals::{Face, Pass, plan};

/// With no mirrors, fewer cached occluders than this hide too little to pay for the grid.
const WORTHWHILE_OCCLUDERS: usize = 48;
/// The grid takes in this many objects, nearest first. Any more are only tested against it.
const MAX_OCCLUDERS: usize = 1500;

/// An object that a view may see.
#[derive(Clone, Copy)]
pub struct VisibleObject<'a> {
    pub batch: &'a Batch,
    pub instance: &'a Instance,
    pub bounds: &'a Aabb,
}

impl<'a> VisibleObject<'a> {
    fn new(group: &'a Group, item: &'a Item) -> Self {
        let batch = &group.batches[item.batch as usize];
        Self { batch, instance: &batch.instances[item.instance as usize], bounds: &item.bounds }
    }

    fn shows_in(&self, view: &View) -> bool {
        match self.batch.style.seen {
            Seen::Everywhere => true,
            Seen::InMirrors => !view.is_direct,
            Seen::InFront => view.is_direct,
        }
    }
}

fn needs_grid(scene: &Scene) -> bool {
    let cached = scene.cached.iter().flat_map(|group| &group.batches);
    let occluders = cached.filter(|batch| batch.occludes()).map(|batch| batch.instances.len());
    scene.batches().any(Batch::is_real_mirror) || occluders.sum::<usize>() >= WORTHWHILE_OCCLUDERS
}

/// All that is within a view's frustum, hidden or not.
pub fn within<'a>(scene: &'a Scene, view: &View) -> Vec<VisibleObject<'a>> {
    let frustum = Frustum::new(view, [Vec2::NEG_ONE, Vec2::ONE]);
    let mut found = Vec::new();
    for group in scene.groups() {
        let mut take = |items: &'a [Item]| {
            let inside = items.iter().filter(|item| frustum.touches(&item.bounds));
            found.extend(
                inside.map(|item| VisibleObject::new(group, item)).filter(|it| it.shows_in(view)),
            );
        };
        let mut waiting: Vec<_> = group.nodes.last().into_iter().collect();
        if waiting.is_empty() {
            take(&group.items);
        }
        while let Some(node) = waiting.pop() {
            match &node.contents {
                _ if !frustum.touches(&node.bounds) => {}
                Contents::Items(range) => take(&group.items[range.clone()]),
                Contents::Nodes(children) => {
                    waiting.extend(children.map(|child| &group.nodes[child]))
                }
            }
        }
    }
    found
}

/// Walks the scene from near to far, so that each wall has gone into the grid before the branches
/// behind it are tested. The cost is that of what shows, however much lies beyond.
fn unhidden<'a>(scene: &'a Scene, view: &View, grid: &mut Grid) -> Vec<VisibleObject<'a>> {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Next {
        Node(usize),
        Item(usize),
    }
    let (frustum, eye) = (Frustum::new(view, grid.clip_range()), Vec3A::from(view.position()));
    let groups: Vec<&Group> = scene.groups().collect();
    // The bits of positive floats are in the same order as the floats.
    let queued = |bounds: &Aabb, group: usize, next: Next| {
        frustum
            .touches(bounds)
            .then(|| Reverse((bounds.distance_squared(eye).to_bits(), group, next)))
    };
    let item = |group: usize, index: usize| {
        queued(&groups[group].items[index].bounds, group, Next::Item(index))
    };
    let node = |group: usize, index: usize| {
        queued(&groups[group].nodes[index].bounds, group, Next::Node(index))
    };

    let mut queue = BinaryHeap::new();
    for (number, group) in groups.iter().enumerate() {
        match group.nodes.len().checked_sub(1) {
            Some(root) => queue.extend(node(number, root)),
            None => queue.extend((0..group.items.len()).filter_map(|index| item(number, index))),
        }
    }
    let (mut found, mut occluders) = (Vec::new(), 0);
    while let Some(Reverse((_, number, next))) = queue.pop() {
        let group = groups[number];
        match next {
            Next::Node(index) => match &group.nodes[index].contents {
                _ if !grid.may_show(&group.nodes[index].bounds) => {}
                Contents::Items(range) => {
                    queue.extend(range.clone().filter_map(|index| item(number, index)))
                }
                Contents::Nodes(children) => {
                    queue.extend(children.iter().filter_map(|child| node(number, *child)))
                }
            },
            Next::Item(index) => {
                let object = VisibleObject::new(group, &group.items[index]);
                let in_front = object.batch.style.seen == Seen::InFront;
                if object.shows_in(view) && (in_front || grid.may_show(object.bounds)) {
                    if occluders < MAX_OCCLUDERS
                        && object.batch.occludes()
                        && let Some(half) = object.batch.slab()
                    {
                        grid.occlude(object.instance, half, object.bounds);
                        occluders += 1;
                    }
                    found.push(object);
                }
            }
        }
    }
    found
}
