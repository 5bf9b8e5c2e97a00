//! Finds the pairs of a tree's items whose boxes meet.

use parry3d::bounding_volume::Aabb;

use super::node::{LANES, Lanes, Node};
use super::region::Region;

/// A bit for each lane of one node with each lane of another.
type LanePairs = u64;

pub struct Pairing<'a, F> {
    pub nodes: &'a [Node],
    pub each: F,
}

impl<F: FnMut(u32, u32)> Pairing<'_, F> {
    /// Any two items have one node in which they part, and are found from there.
    pub fn run(mut self) {
        // Backwards, a node comes just after those below it, which are then still in the cache.
        for node in self.nodes.iter().rev() {
            let mut met: LanePairs = 0;
            for lane in bits((node.used >> 1).into()) {
                let later: Lanes = node.bounds(lane % LANES).meets(node) & !1 << lane;
                met |= LanePairs::from(later) << (LANES * lane);
            }
            self.descend(node, node, met);
        }
    }

    #[inline(always)]
    fn descend(&mut self, a: &Node, b: &Node, met: LanePairs) {
        for bit in bits(met) {
            let (a_lane, b_lane) = (bit / LANES, bit % LANES);
            let (a_child, b_child) = (a.children[a_lane], b.children[b_lane]);
            match (a.is_branch(a_lane), b.is_branch(b_lane)) {
                (false, false) => (self.each)(a_child, b_child),
                (false, true) => self.item_with_node(a_child, &a.bounds(a_lane), b_child),
                (true, false) => self.item_with_node(b_child, &b.bounds(b_lane), a_child),
                (true, true) => self.node_with_node(a_child, b_child, &b.bounds(b_lane)),
            }
        }
    }

    fn node_with_node(&mut self, a: u32, b: u32, b_bounds: &Aabb) {
        let (a, b) = (&self.nodes[a as usize], &self.nodes[b as usize]);
        let mut met: LanePairs = 0;
        for lane in bits(b_bounds.meets(a).into()) {
            met |= LanePairs::from(a.bounds(lane % LANES).meets(b)) << (LANES * lane);
        }
        self.descend(a, b, met);
    }

    fn item_with_node(&mut self, item: u32, bounds: &Aabb, node: u32) {
        let node = &self.nodes[node as usize];
        for lane in bits(bounds.meets(node).into()) {
            match node.is_branch(lane) {
                true => self.item_with_node(item, bounds, node.children[lane]),
                false => (self.each)(item, node.children[lane]),
            }
        }
    }
}

/// The places of the bits that are set.
#[inline(always)]
fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
