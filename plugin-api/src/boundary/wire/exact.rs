use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

/// A number that equals only its own bits, so that it can be part of a key.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct Exact(pub f32);

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Exact {}

impl Hash for Exact {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}
