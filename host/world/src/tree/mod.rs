//! A tree of boxes, for finding which meet each other or a region.
//!
//! It is built afresh for each set of boxes, which takes about as long as refitting another kind.
//! A grid sorts them by their centres, and the nodes then take their true bounds. So any mix of
//! sizes and places is found exactly, and there is no size of cell to choose.

mod build;
mod grid;
mod node;
mod pairs;
mod region;
#[cfg(test)]
mod tests;

use parry3d::bounding_volume::Aabb;

use build::Builder;
use node::Node;
use pairs::Pairing;
pub use region::{Beam, Region};

#[derive(Default)]
pub struct Tree {
    /// The root comes first.
    nodes: Vec<Node>,
    bounds: Option<Aabb>,
}

impl Tree {
    /// Makes it the tree of these items, each of which is an index into `bounds`.
    pub fn rebuild(&mut self, mut items: Vec<u32>, bounds: &[Aabb]) {
        self.nodes.clear();
        let mut builder = Builder { nodes: &mut self.nodes, bounds };
        self.bounds = (!items.is_empty()).then(|| builder.add(&mut items));
    }

    /// An empty tree has none.
    pub fn bounds(&self) -> Option<Aabb> {
        self.bounds
    }

    /// Gives each pair of items whose boxes meet, once, in no fixed order.
    pub fn pairs(&self, each: impl FnMut(u32, u32)) {
        Pairing { nodes: &self.nodes, each }.run();
    }

    /// The items whose boxes meet a region, in no fixed order.
    pub fn search(&self, region: impl Region) -> impl Iterator<Item = u32> {
        let (mut number, mut first_lane) = (0, 0);
        // A node is tested again on each return to it, since a beam may have got shorter.
        std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(number as usize)?;
                let left = region.meets(node) >> first_lane;
                if left == 0 {
                    if number == 0 {
                        return None;
                    }
                    (number, first_lane) = (node.parent, node.lane + 1);
                    continue;
                }
                let lane = first_lane + left.trailing_zeros();
                let child = node.children[lane as usize];
                if !node.is_branch(lane as usize) {
                    first_lane = lane + 1;
                    return Some(child);
                }
                (number, first_lane) = (child, 0);
            }
        })
    }
}
