//! Which crates each of the host's crates may use.

use std::collections::BTreeSet;
use std::fs;

use toml_edit::DocumentMut;

use crate::{checkout, host_crates};

/// Each with the other crates of the host that it may name.
const LAYERS: [(&str, &str); 20] = [
    ("licences", ""),
    ("bindgen", ""),
    ("unpacker", ""),
    ("protocol", ""),
    ("world", "protocol"),
    ("media", "protocol"),
    ("runner", "protocol world"),
    ("session", "protocol"),
    ("net", "protocol session"),
    ("driver", "protocol session net"),
    ("sandbox", "protocol runner"),
    ("native", "protocol runner sandbox media"),
    ("scene", "protocol media"),
    ("render", "media scene"),
    ("sound", "media"),
    ("ui", "protocol media session net driver scene render sound"),
    ("window", "session driver scene render ui"),
    ("stored", "protocol session driver native ui"),
    (
        "app",
        "protocol media session net driver native sandbox licences scene render sound ui window stored",
    ),
    ("web", "protocol media runner session net driver sandbox scene render sound ui window stored"),
];
/// These run in any front end, so they have no window, GL, file, socket, thread or clock of their own.
const PORTABLE: [&str; 6] = ["protocol", "world", "runner", "session", "net", "driver"];
const NOT_PORTABLE_CRATES: [&str; 6] = ["winit", "glow", "glutin", "egui", "image", "libloading"];
const NOT_PORTABLE_WORDS: [&str; 6] =
    ["fs::", "thread::", "process::", "UdpSocket", "Instant", "SystemTime"];

fn dependencies(name: &str) -> BTreeSet<String> {
    let manifest = fs::read_to_string(checkout().join("host").join(name).join("Cargo.toml"));
    let manifest: DocumentMut = manifest.unwrap().parse().unwrap();
    let targets = manifest.get("target").and_then(|it| it.as_table()).into_iter().flatten();
    let owners = targets.map(|(_, target)| target).chain([manifest.as_item()]);
    let tables = owners.filter_map(|owner| owner.get("dependencies")?.as_table());
    tables.flatten().map(|(name, _)| name.into()).collect()
}

#[test]
fn each_crate_uses_only_those_below_it() {
    assert_eq!(host_crates().len(), LAYERS.len(), "a new crate needs a place here");
    for (name, allowed) in LAYERS {
        for used in dependencies(name).iter().filter_map(|it| it.strip_prefix("cabinet-")) {
            assert!(allowed.split(' ').any(|it| it == used), "{name} uses {used}");
        }
    }
}

/// These all compile for the browser, and fail only when they run there.
#[test]
fn the_portable_crates_use_nothing_of_the_system() {
    for name in PORTABLE {
        let used = dependencies(name);
        assert!(!NOT_PORTABLE_CRATES.iter().any(|it| used.contains(*it)), "{name} uses {used:?}");
        for file in walkdir::WalkDir::new(checkout().join("host").join(name).join("src")) {
            let file = file.unwrap().into_path();
            let source = fs::read_to_string(&file).unwrap_or_default();
            let word = NOT_PORTABLE_WORDS.iter().find(|word| source.contains(*word));
            assert_eq!(word, None, "in {}", file.display());
        }
    }
}
