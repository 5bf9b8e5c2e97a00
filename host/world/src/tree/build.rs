//! Makes a tree's nodes from the cells of a grid. A crowded cell gets a finer grid of its own.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;

use super::grid;
use super::node::{LANES, Node};

/// It holds nothing, and so adds nothing to other bounds.
const NO_BOUNDS: Aabb = Aabb { mins: Vec3::INFINITY, maxs: Vec3::NEG_INFINITY };

pub struct Builder<'a> {
    pub nodes: &'a mut Vec<Node>,
    /// Those of each item.
    pub bounds: &'a [Aabb],
}

impl Builder<'_> {
    /// Adds the node of some items, followed by all that are below it, and returns its bounds.
    pub fn add(&mut self, items: &mut [u32]) -> Aabb {
        if items.len() > LANES {
            let starts = grid::sort(items, self.bounds);
            return self.add_cells(&starts, items);
        }
        let (node, mut whole) = (self.nodes.push_mut(Node::default()), NO_BOUNDS);
        for (lane, item) in (0..LANES).zip(items) {
            let bounds = &self.bounds[*item as usize];
            node.set(lane, *item, bounds);
            whole = merged(bounds, &whole);
        }
        whole
    }

    /// The same for those of a grid's items that are in a run of its cells.
    fn add_cells(&mut self, starts: &[u32], items: &mut [u32]) -> Aabb {
        let (parts, count) = divide(starts);
        if count == 1 {
            return self.add(&mut items[parts[0].items(starts)]);
        }
        let (number, mut whole) = (self.nodes.len(), NO_BOUNDS);
        self.nodes.push(Node::default());
        for (lane, part) in parts[..count].iter().enumerate() {
            let (child, bounds) = match &mut items[part.items(starts)] {
                [only] => (*only, self.bounds[*only as usize]),
                own => {
                    let child = self.nodes.len();
                    let bounds = match part.excess {
                        0 => self.add(own),
                        _ => self.add_cells(&starts[part.first..=part.end], items),
                    };
                    self.nodes[child].parent = number as u32;
                    self.nodes[child].lane = lane as u32;
                    self.nodes[number].branches |= 1 << lane;
                    (child as u32, bounds)
                }
            };
            self.nodes[number].set(lane, child, &bounds);
            whole = merged(&bounds, &whole);
        }
        whole
    }
}

/// A NaN in `bounds` is left out, so that it cannot hide the others.
#[inline(always)]
fn merged(bounds: &Aabb, whole: &Aabb) -> Aabb {
    Aabb { mins: bounds.mins.min(whole.mins), maxs: bounds.maxs.max(whole.maxs) }
}

/// A run of cells.
#[derive(Clone, Copy, Default)]
struct Part {
    first: usize,
    end: usize,
    /// How many more items it has than fit in a node, or 0 if it is one cell and has no halves.
    excess: u32,
}

impl Part {
    fn new(first: usize, end: usize, starts: &[u32]) -> Self {
        let excess = (starts[end] - starts[first]).saturating_sub(LANES as u32);
        Self { first, end, excess: if end - first > 1 { excess } else { 0 } }
    }

    fn items(&self, starts: &[u32]) -> std::ops::Range<usize> {
        starts[self.first] as usize..starts[self.end] as usize
    }
}

/// Halves the fullest part until each lane has one, or none needs it. Returns them, and how many.
fn divide(starts: &[u32]) -> ([Part; LANES], usize) {
    let (mut parts, mut count) = ([Part::default(); LANES], 1);
    parts[0] = Part::new(0, starts.len() - 1, starts);
    while count < LANES {
        let fullest = (parts.iter().zip(0..))
            .map(|(part, lane)| u64::from(part.excess) * LANES as u64 + lane)
            .fold(0, u64::max) as usize
            % LANES;
        let Part { first, end, excess: 1.. } = parts[fullest] else { break };
        let middle = first.midpoint(end);
        let [lower, upper] = [Part::new(first, middle, starts), Part::new(middle, end, starts)];
        if starts[first] == starts[middle] {
            parts[fullest] = upper;
        } else {
            parts[fullest] = lower;
            if starts[middle] < starts[end] {
                parts[count] = upper;
                count += 1;
            }
        }
    }
    (parts, count)
}
