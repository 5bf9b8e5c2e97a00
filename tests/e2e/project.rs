//! Projects made by `cabinet new`, outside the checkout.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::harness::{BINARY, Cabinet};

/// All projects build into one target folder, so that their dependencies are compiled once. Cargo
/// tells them apart only by name and date, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Project {
    pub cabinet: Cabinet,
    pub folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Project {
    pub fn new(name: &str) -> Self {
        Self::with(name, &[])
    }

    /// With more flags for `cabinet new`.
    pub fn with(name: &str, flags: &[&str]) -> Self {
        let (_turn, cabinet) =
            (TURN.lock().unwrap_or_else(PoisonError::into_inner), Cabinet::new());
        cabinet.hurry_builds();
        cabinet.call(&[&["new", name], flags].concat()).success();
        let folder = cabinet.path(name);
        // With one date for each build of the host, its copy of the API is compiled only once.
        let date = fs::metadata(BINARY).unwrap().modified().unwrap();
        for file in walkdir::WalkDir::new(folder.join("plugin-api"))
            .into_iter()
            .flatten()
            .filter(|file| file.path().is_file())
        {
            File::options().append(true).open(file.path()).unwrap().set_modified(date).unwrap();
        }
        Self { cabinet, folder, _turn }
    }

    /// A `cabinet` command, run in the project's folder.
    pub fn command(&self, args: &[&str]) -> Command {
        self.inside(self.cabinet.command(args))
    }

    pub fn cargo(&self, args: &[&str]) -> Command {
        let mut cargo = self.inside(Command::new(env!("CARGO")));
        cargo.args(args);
        cargo
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.join(file), text).unwrap();
    }

    /// Replaces words in `src/lib.rs`, in one save.
    #[track_caller]
    pub fn edit(&self, changes: &[(&str, &str)]) {
        let mut source = self.read("src/lib.rs");
        for (old, new) in changes {
            assert!(source.contains(old), "{old:?} is not in the source");
            source = source.replace(old, new);
        }
        self.write("src/lib.rs", &source);
    }

    pub fn target(&self) -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("projects")
    }

    fn inside(&self, mut command: Command) -> Command {
        command.current_dir(&self.folder).env("CARGO_TARGET_DIR", self.target());
        command
    }
}
