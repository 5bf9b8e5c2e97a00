use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use plugin_api::abi::Collider;

use crate::form::{Form, Forms};
use crate::pair;
use crate::shaped::Shaped;

/// Colliders, and a tree of the usable ones.
#[derive(Default)]
pub struct Index {
    pub colliders: Vec<Collider>,
    /// One for each collider, up to the last that has geometry.
    forms: Vec<Option<Arc<Form>>>,
    /// The collider at each leaf.
    leaves: Vec<u32>,
    tree: Bvh,
    workspace: BvhWorkspace,
}

impl Index {
    /// The tree is out of date until it is refreshed.
    pub fn replace(&mut self, colliders: impl IntoIterator<Item = Collider>, forms: &mut Forms) {
        self.colliders.clear();
        self.colliders.extend(colliders);
        let last = self.colliders.iter().rposition(|it| it.shape >= Collider::FIRST_GEOMETRY);
        let shaped = &self.colliders[..last.map_or(0, |last| last + 1)];
        self.forms = shaped.iter().map(|collider| forms.of(collider)).collect();
    }

    pub fn form(&self, index: u32) -> Option<&Arc<Form>> {
        self.forms.get(index as usize)?.as_ref()
    }

    pub fn get(&self, index: u32) -> Shaped<'_> {
        Shaped::new(&self.colliders[index as usize], self.form(index).map(|form| &**form))
    }

    /// Brings the tree up to date. Refitting is several times faster than building it again.
    pub fn refresh(&mut self) {
        let before = self.leaves.len();
        let mut leaves = std::mem::take(&mut self.leaves);
        leaves.clear();
        leaves.extend((0..self.colliders.len() as u32).filter(|it| self.get(*it).is_usable()));
        let mut tree = std::mem::take(&mut self.tree);
        let bounds = leaves.iter().map(|index| self.get(*index).bounds());
        if leaves.len() == before && before > 2 {
            for (leaf, bounds) in (0..).zip(bounds) {
                tree.insert_or_update_partially(bounds, leaf, 0.0);
            }
            tree.refit(&mut self.workspace);
            tree.optimize_incremental(&mut self.workspace);
        } else {
            tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        }
        self.leaves = leaves;
        self.tree = tree;
    }

    pub fn bounds(&self) -> Option<Aabb> {
        (!self.leaves.is_empty()).then(|| self.tree.root_aabb())
    }

    pub fn usable(&self) -> impl Iterator<Item = (u32, Shaped<'_>)> {
        self.leaves.iter().map(|index| (*index, self.get(*index)))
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
            if pair::collide(&self.colliders[a as usize], &self.colliders[b as usize]) {
                pairs.push((a.min(b), a.max(b)));
            }
        });
        pairs
    }
}
