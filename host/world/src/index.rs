use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use plugin_api::abi::Collider;

use super::pair;

/// Colliders, and a tree of the usable ones.
#[derive(Default)]
pub struct Index {
    pub colliders: Vec<Collider>,
    /// The collider at each leaf.
    leaves: Vec<u32>,
    tree: Bvh,
    workspace: BvhWorkspace,
}

impl Index {
    pub fn of(colliders: &[Collider]) -> Self {
        let mut index = Self { colliders: colliders.to_vec(), ..Self::default() };
        index.refresh();
        index
    }

    /// Brings the tree up to date. Refitting is several times faster than building it again.
    pub fn refresh(&mut self) {
        let before = self.leaves.len();
        self.leaves.clear();
        self.leaves.extend(
            (0..).zip(&self.colliders).filter(|(_, c)| pair::is_usable(c)).map(|(index, _)| index),
        );
        let bounds = self.leaves.iter().map(|index| pair::bounds(&self.colliders[*index as usize]));
        if self.leaves.len() == before && before > 2 {
            for (leaf, bounds) in (0..).zip(bounds) {
                self.tree.insert_or_update_partially(bounds, leaf, 0.0);
            }
            self.tree.refit(&mut self.workspace);
            self.tree.optimize_incremental(&mut self.workspace);
        } else {
            self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        }
    }

    pub fn bounds(&self) -> Option<Aabb> {
        (!self.leaves.is_empty()).then(|| self.tree.root_aabb())
    }

    pub fn usable(&self) -> impl Iterator<Item = (u32, &Collider)> {
        self.leaves.iter().map(|index| (*index, &self.colliders[*index as usize]))
    }

    /// The colliders whose bounds pass a test, in no fixed order.
    pub fn search(&self, wanted: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = u32> {
        self.tree.leaves(move |node| wanted(&node.aabb())).map(|leaf| self.leaves[leaf as usize])
    }

    /// The pairs whose bounds meet, lower index first, in no fixed order.
    pub fn neighbours(&mut self) -> Vec<(u32, u32)> {
        let mut pairs = Vec::new();
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| {
            let (a, b) = (self.leaves[a as usize], self.leaves[b as usize]);
            if pair::interact(&self.colliders[a as usize], &self.colliders[b as usize]) {
                pairs.push((a.min(b), a.max(b)));
            }
        });
        pairs
    }
}
