use std::hint::black_box;
use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use plugin_api::abi::Collider;

use crate::form::{Form, Forms};
use crate::pair;
use crate::shaped::Shaped;
use crate::tree::{Region, Tree};

/// The colliders of so many pairs are fetched from memory together.
pub const PREFETCHED_PAIRS: usize = 64;
/// A list of up to so many stays in the processor's cache.
const CACHED_COLLIDERS: usize = 2000;

/// Colliders, and a tree of the usable ones.
#[derive(Default)]
pub struct Index {
    pub colliders: Vec<Collider>,
    /// One for each collider, up to the last that has geometry.
    forms: Vec<Option<Arc<Form>>>,
    /// The usable colliders, in order.
    usable: Vec<u32>,
    /// One for each collider. That of one which is not usable means nothing.
    bounds: Vec<Aabb>,
    tree: Tree,
}

impl Index {
    /// The tree is out of date until it is refreshed.
    pub fn replace(&mut self, colliders: impl IntoIterator<Item = Collider>, forms: &mut Forms) {
        self.colliders.clear();
        self.forms.clear();
        self.usable.clear();
        self.bounds.clear();
        self.colliders.extend(colliders);
        self.usable.reserve(self.colliders.len());
        self.bounds.extend(self.colliders.iter().enumerate().map(|(index, collider)| {
            let mut shaped = Shaped::plain(collider);
            if collider.shape >= Collider::FIRST_GEOMETRY {
                self.forms.resize(index, None);
                shaped = Shaped::new(collider, self.forms.push_mut(forms.of(collider)).as_deref());
            }
            if !shaped.is_usable() {
                return Aabb::new_invalid();
            }
            self.usable.push(index as u32);
            shaped.bounds()
        }));
    }

    #[inline]
    pub fn form(&self, index: u32) -> Option<&Arc<Form>> {
        self.forms.get(index as usize)?.as_ref()
    }

    #[inline]
    pub fn get(&self, index: u32) -> Shaped<'_> {
        Shaped::new(&self.colliders[index as usize], self.form(index).map(|form| &**form))
    }

    /// Brings the tree up to date.
    pub fn refresh(&mut self) {
        self.tree.rebuild(self.usable.clone(), &self.bounds);
    }

    pub fn bounds(&self) -> Option<Aabb> {
        self.tree.bounds()
    }

    /// Those of a usable collider.
    pub fn bounds_of(&self, index: u32) -> Aabb {
        self.bounds[index as usize]
    }

    pub fn usable(&self) -> impl Iterator<Item = (u32, Shaped<'_>)> {
        self.usable.iter().map(|index| (*index, self.get(*index)))
    }

    /// The colliders whose bounds meet a region, in no fixed order.
    pub fn search(&self, region: impl Region) -> impl Iterator<Item = u32> {
        self.tree.search(region)
    }

    /// Gives the pairs that may collide and whose bounds meet, lower index first, in no fixed order.
    pub fn neighbours(&self, mut each: impl FnMut(u32, u32)) {
        let mut give = |pairs: &[[u32; 2]]| {
            self.prefetch(pairs.as_flattened().iter().copied());
            for &[a, b] in pairs {
                if pair::collide(&self.colliders[a as usize], &self.colliders[b as usize]) {
                    each(a.min(b), a.max(b));
                }
            }
        };
        let (mut batch, mut count) = ([[0; 2]; PREFETCHED_PAIRS], 0);
        self.tree.pairs(|a, b| {
            batch[count] = [a, b];
            count += 1;
            if count == PREFETCHED_PAIRS {
                give(&batch);
                count = 0;
            }
        });
        give(&batch[..count]);
    }

    /// Reads both ends of some colliders, so that the waits for their memory overlap.
    pub fn prefetch(&self, indices: impl Iterator<Item = u32>) {
        if self.colliders.len() > CACHED_COLLIDERS {
            let ends = |it: &Collider| it.position[0].to_bits() ^ u32::from(it.flags);
            black_box(indices.fold(0, |all, index| all ^ ends(&self.colliders[index as usize])));
        }
    }
}
