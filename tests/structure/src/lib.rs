//! Holds the source to the rules of `ARCHITECTURE.md`.

#![cfg(test)]

mod imports;
mod layers;

use std::fs;
use std::path::{Path, PathBuf};

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The folders of the host's crates.
fn host_crates() -> Vec<PathBuf> {
    fs::read_dir(checkout().join("host")).unwrap().map(|entry| entry.unwrap().path()).collect()
}
