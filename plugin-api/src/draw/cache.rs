use std::collections::HashMap;

/// A key that has not been drawn for this many frames is forgotten.
const LIFETIME_FRAMES: u64 = 120;

/// Which cached groups and generated meshes the host holds.
#[derive(Default)]
pub(crate) struct Caches {
    pub frame: u64,
    /// The frame in which each was last used, and the meshes that a group keeps alive.
    pub groups: HashMap<u64, (u64, Vec<u64>)>,
    pub meshes: HashMap<u64, u64>,
}

impl Caches {
    /// Ends a frame, and returns the groups and the meshes that have expired.
    pub fn age(&mut self) -> (Vec<u64>, Vec<u64>) {
        self.frame += 1;
        let oldest = self.frame.saturating_sub(LIFETIME_FRAMES);
        let groups =
            self.groups.extract_if(|_, (used, _)| *used < oldest).map(|(key, _)| key).collect();
        for mesh in self.groups.values().flat_map(|(_, meshes)| meshes) {
            self.meshes.insert(*mesh, self.frame);
        }
        (groups, self.meshes.extract_if(|_, used| *used < oldest).map(|(key, _)| key).collect())
    }
}
