use std::collections::HashMap;

/// A key that has not been drawn for this many frames is forgotten.
const LIFETIME_FRAMES: u64 = 120;

/// Which cached groups and resources the host holds.
#[derive(Default)]
pub(crate) struct Caches {
    pub frame: u64,
    /// The frame in which each was last used, and the resources that a group keeps alive.
    pub groups: HashMap<u64, (u64, Vec<u64>)>,
    resources: HashMap<u64, u64>,
    /// How many objects the last frame had, so that the next can make room at once.
    pub objects: usize,
    /// For each player whose camera avoids walls: a frame's time, and how far out it was then.
    pub booms: HashMap<u32, (f32, f32)>,
}

impl Caches {
    /// Notes that a resource is in use. Returns whether the host lacks it.
    pub fn touch(&mut self, key: u64) -> bool {
        self.resources.insert(key, self.frame).is_none()
    }

    /// Ends a frame, and returns the groups and the resources that have expired.
    pub fn age(&mut self) -> (Vec<u64>, Vec<u64>) {
        self.frame += 1;
        let oldest = self.frame.saturating_sub(LIFETIME_FRAMES);
        let groups =
            self.groups.extract_if(|_, (used, _)| *used < oldest).map(|(key, _)| key).collect();
        for key in self.groups.values().flat_map(|(_, resources)| resources) {
            self.resources.entry(*key).and_modify(|used| *used = self.frame);
        }
        (groups, self.resources.extract_if(|_, used| *used < oldest).map(|(key, _)| key).collect())
    }
}
