use std::ops::Range;

use cabinet_media::Light;
use glam::Vec3A;

use crate::{Aabb, Batch};

const ITEMS_PER_LEAF: usize = 4;

/// One object of a group.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub bounds: Aabb,
    pub batch: u32,
    pub instance: u32,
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
    pub(crate) fn new(batches: Vec<Batch>, lights: Vec<Light>) -> Self {
        let mut items = Vec::with_capacity(batches.iter().map(|batch| batch.instances.len()).sum());
        for (batch, objects) in (0..).zip(&batches) {
            let item = |(instance, bounds)| Item { bounds, batch, instance };
            items.extend((0..).zip(objects.bounds()).map(item));
        }
        Self { batches, items, nodes: Vec::new(), lights }
    }

    pub(crate) fn with_tree(mut self) -> Self {
        if !self.items.is_empty() {
            self.divide(0..self.items.len());
        }
        self
    }

    fn divide(&mut self, range: Range<usize>) -> usize {
        let items = &mut self.items[range.clone()];
        let bounds = Aabb::around(items.iter().map(|item| item.bounds));
        let contents = if items.len() <= ITEMS_PER_LEAF {
            Contents::Items(range)
        } else {
            let centres = items.iter().map(|item| Aabb { half: Vec3A::ZERO, ..item.bounds });
            let (axis, half) = (Aabb::around(centres).half.max_position(), items.len() / 2);
            items.select_nth_unstable_by(half, |a, b| {
                a.bounds.centre[axis].total_cmp(&b.bounds.centre[axis])
            });
            let middle = range.start + half;
            Contents::Nodes([self.divide(range.start..middle), self.divide(middle..range.end)])
        };
        self.nodes.push(Node { bounds, contents });
        self.nodes.len() - 1
    }
}
