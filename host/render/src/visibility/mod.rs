//! Works out, before anything is drawn, what each view sees and which mirrors are worth a pass.

mod frustum;
mod grid;
mod object;
mod portals;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cabinet_scene::{Aabb, Batch, Contents, Group, Item, Scene};
use glam::{Vec2, Vec3A};
use plugin_api::wire::Seen;

use crate::View;
pub use frustum::Frustum;
use grid::Grid;
pub use object::VisibleObject;
pub use portals::{Face, Pass, plan};

/// With no mirrors, fewer cached occluders than this hide too little to pay for the grid.
const WORTHWHILE_OCCLUDERS: usize = 48;
/// The grid takes in this many objects, nearest first. Any more are only tested against it.
const MAX_OCCLUDERS: usize = 1500;
/// Objects that are no wider than this on screen hide too little to be worth putting in order.
const SMALL_PIXELS: f32 = 48.0;

fn needs_grid(scene: &Scene) -> bool {
    let cached = scene.cached.iter().flat_map(|group| &group.batches);
    let occluders = cached.filter(|batch| batch.occludes()).map(|batch| batch.instances.len());
    scene.batches().any(Batch::is_real_mirror) || occluders.sum::<usize>() >= WORTHWHILE_OCCLUDERS
}

/// Tells which clusters a view takes whole.
struct Sight {
    frustum: Frustum,
    view: View,
    eye: Vec3A,
    /// Whether what is near should be drawn first.
    wants_order: bool,
}

impl Sight {
    fn new(view: &View, range: [Vec2; 2], wants_order: bool) -> Self {
        let (frustum, eye) = (Frustum::new(view, range), view.position().into());
        Self { frustum, view: *view, eye, wants_order }
    }

    fn must_part(&self, object: &VisibleObject) -> bool {
        object.is_cluster() && (!self.frustum.holds(&object.bounds) || self.must_order(object))
    }

    fn must_order(&self, cluster: &VisibleObject) -> bool {
        let pixel = || self.view.pixel_width(cluster.bounds.distance_squared(self.eye).sqrt());
        self.wants_order && 2.0 * cluster.batch.radius() * cluster.scale > SMALL_PIXELS * pixel()
    }

    /// Adds what is in view of a cluster, in as few pieces as will do.
    fn part<'a>(&self, cluster: VisibleObject<'a>, found: &mut Vec<VisibleObject<'a>>) {
        for piece in cluster.trimmed(|bounds| self.frustum.touches(bounds)) {
            if piece.is_cluster() && !self.must_order(&piece) {
                found.push(piece);
            } else {
                found.extend(piece.members().filter(|member| self.frustum.touches(&member.bounds)));
            }
        }
    }
}

/// All that is within a view's frustum, hidden or not. A shadow's map wants no order.
pub fn within<'a>(scene: &'a Scene, view: &View, wants_order: bool) -> Vec<VisibleObject<'a>> {
    let sight = Sight::new(view, [Vec2::NEG_ONE, Vec2::ONE], wants_order);
    let (frustum, mut found) = (&sight.frustum, Vec::new());
    for group in scene.groups() {
        let mut take = |items: &'a [Item]| {
            for item in items.iter().filter(|item| frustum.touches(&item.bounds)) {
                match VisibleObject::new(group, item) {
                    object if !object.shows_in(view) => {}
                    object if sight.must_part(&object) => sight.part(object, &mut found),
                    object => found.push(object),
                }
            }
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
        /// Of a cluster that has been parted.
        Member(usize),
    }
    let sight = Sight::new(view, grid.clip_range(), true);
    let (frustum, eye) = (&sight.frustum, sight.eye);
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
    let (mut found, mut members, mut occluders) = (Vec::new(), Vec::new(), 0);
    while let Some(Reverse((_, number, next))) = queue.pop() {
        let group = groups[number];
        let object = match next {
            Next::Item(index) => VisibleObject::new(group, &group.items[index]),
            Next::Member(index) => members[index],
            Next::Node(index) => {
                match &group.nodes[index].contents {
                    _ if !grid.may_show(&group.nodes[index].bounds) => {}
                    Contents::Items(range) => {
                        queue.extend(range.clone().filter_map(|index| item(number, index)))
                    }
                    Contents::Nodes(children) => {
                        queue.extend(children.iter().filter_map(|child| node(number, *child)))
                    }
                }
                continue;
            }
        };
        let in_front = object.batch.style.seen == Seen::InFront;
        if !object.shows_in(view) || !in_front && !grid.may_show(&object.bounds) {
            continue;
        }
        if sight.must_part(&object) {
            for member in object.members() {
                queue.extend(queued(&member.bounds, number, Next::Member(members.len())));
                members.push(member);
            }
            continue;
        }
        if occluders < MAX_OCCLUDERS
            && !object.is_cluster()
            && object.batch.occludes()
            && let Some(half) = object.batch.slab()
        {
            grid.occlude(object.first(), half, &object.bounds);
            occluders += 1;
        }
        found.push(object);
    }
    found
}
