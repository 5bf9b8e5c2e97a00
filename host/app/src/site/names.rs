//! What a site's files are called.

pub const INDEX: &str = "index.html";
/// The folder of the files whose names hold their hashes, so that a cache never mixes two exports.
pub const HASHED: &str = "files";
pub const HASH_DIGITS: usize = 16;

/// Whether it is `STEM-HASH.ENDING`.
pub fn is_hashed(name: &str) -> bool {
    let hash = name.rsplit(['.', '-']).nth(1).unwrap_or_default();
    hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
}
