use std::hash::{DefaultHasher, Hash, Hasher};

/// Cache keys last only as long as one build runs, so the hash need not be stable.
pub(crate) fn hash_key(key: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}
