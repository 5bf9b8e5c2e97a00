//! Packages from `cabinet export`. Each is made once, and compiled once, for all the tests.

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use crate::harness::{Cabinet, Ran, checkout};

/// A late stage of each game's campaign.
pub const LATE_STAGE: [&str; 2] = ["--set=mode=campaign", "--set=level=8"];
pub const GAMES: [&str; 4] = ["racer", "undersea", "maze", "shooter"];

#[derive(Clone)]
pub struct Export {
    pub file: String,
    /// What `export` said on standard error.
    pub said: String,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("exports")
}

/// Gives a command a Rust that builds for WebAssembly.
pub fn with_module_rust(command: &mut Command) -> &mut Command {
    static RUST: LazyLock<PathBuf> = LazyLock::new(|| {
        Ran::of(&mut Command::new(checkout("scripts/module-rust"))).success().stdout.trim().into()
    });
    command.env("CARGO", RUST.join("cargo")).env("RUSTC", RUST.join("rustc"))
}

/// `game` is a bundled game's id, or the path of a source file.
fn export(game: &str, assets: Option<PathBuf>) -> Export {
    static MADE: LazyLock<Mutex<HashMap<String, Arc<OnceLock<Export>>>>> =
        LazyLock::new(Mutex::default);
    let slot = MADE.lock().unwrap().entry(game.into()).or_default().clone();
    let make = || {
        fs::create_dir_all(folder()).unwrap();
        let name = Path::new(game).with_extension("cabinet");
        let file = folder().join(name.file_name().unwrap()).display().to_string();
        let cabinet = Cabinet::new();
        let mut command = cabinet.command(&["export", game, "--out", &file]);
        command.args(assets.map(|assets| format!("--assets={}", assets.display())));
        command.env("CABINET_HOME", folder());
        command.env("CARGO_TARGET_DIR", folder().join("cache/shared-build/target"));
        Export { said: Ran::of(with_module_rust(&mut command)).success().stderr, file }
    };
    slot.get_or_init(make).clone()
}

pub fn bundled(id: &str) -> String {
    export(id, None).file
}

pub fn example(name: &str) -> String {
    let source = checkout(&format!("examples/{name}.rs"));
    export(source.to_str().unwrap(), Some(checkout("assets/examples"))).file
}

pub fn escapee() -> Export {
    variant_of_escapee("escapee", &[])
}

/// Another version of the same game, with some of its words changed.
pub fn variant_of_escapee(name: &str, changes: &[(&str, &str)]) -> Export {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let project = folder().join(name).join("escapee");
    fs::create_dir_all(project.join("assets")).unwrap();
    let source = fs::read_to_string(checkout("tests/plugins/examples/escapee.rs")).unwrap();
    let source = changes.iter().fold(source, |source, (old, new)| source.replace(old, new));
    fs::write(project.join("lib.rs"), source).unwrap();
    fs::write(project.join("assets/note.txt"), "its own file").unwrap();
    let link = folder().join(name).with_extension("source");
    let _ = std::os::unix::fs::symlink(&project, &link);
    export(link.to_str().unwrap(), None)
}

/// A home whose compiled modules are those of the exports.
pub fn warmed() -> Cabinet {
    let cabinet = Cabinet::new();
    for cache in [folder().join("cache/compiled"), cabinet.path("home/cache")] {
        fs::create_dir_all(cache).unwrap();
    }
    std::os::unix::fs::symlink(
        folder().join("cache/compiled"),
        cabinet.path("home/cache/compiled"),
    )
    .unwrap();
    cabinet
}

/// A package of any files.
pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
