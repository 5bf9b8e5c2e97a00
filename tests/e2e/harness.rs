//! Runs the real binary, each test with a home folder of its own.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_cabinet");

/// A path in the checkout.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join(path)
}

/// The library of a bundled game, or of a test plugin from `tests/plugins`.
pub fn plugin(name: &str) -> String {
    let file = format!("{DLL_PREFIX}{name}{DLL_SUFFIX}");
    let places = [file.clone(), format!("examples/{file}")]
        .map(|file| Path::new(BINARY).with_file_name(file));
    let found = places.into_iter().find(|path| path.exists());
    found
        .unwrap_or_else(|| panic!("{file} is not built; scripts/test builds it"))
        .display()
        .to_string()
}

pub struct Cabinet {
    folder: TempDir,
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Cabinet {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    /// A path in the folder that commands run in. `home` is `CABINET_HOME`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Projects in this folder then build their API unoptimised, which is twice as quick.
    pub fn hurry_builds(&self) {
        let packages = ["glam", "libm", "plugin-api", "rmp", "rmpv"]
            .map(|name| format!("{name}.opt-level = 0\n"));
        self.write(".cargo/config.toml", format!("[profile.dev.package]\n{}", packages.concat()));
    }

    pub fn picture(&self, name: &str) -> image::RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// It has no display unless one is added.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args).current_dir(&self.folder).env("CABINET_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("RUST_LOG");
        command
    }

    pub fn call(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// The JSON of a `cabinet run` that must succeed.
    #[track_caller]
    pub fn run(&self, game: &str, args: &[&str]) -> Value {
        self.call(&[&["run", game, "--json"], args].concat()).success().json()
    }

    /// The same, with the text of a script as input.
    #[track_caller]
    pub fn play(&self, game: &str, script: &str, args: &[&str]) -> Value {
        self.write("input.play", script);
        self.run(game, &[&["--input", "input.play"], args].concat())
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn success(self) -> Self {
        self.failure(0, "")
    }

    /// Asserts the exit status, and words on standard error.
    #[track_caller]
    pub fn failure(self, status: i32, words: &str) -> Self {
        assert!(
            self.status == status && self.stderr.contains(words),
            "expected {status} and {words:?}, got {}\n{}\n{}",
            self.status,
            self.stderr,
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// The probe's library, as another build of it. Its source says which numbers are special.
pub fn probe_build(number: u32) -> Vec<u8> {
    static PROBE: LazyLock<Vec<u8>> = LazyLock::new(|| fs::read(plugin("probe")).unwrap());
    mark_build(PROBE.clone(), number)
}

/// A process has just one probe, so its mark is looked for once.
pub fn mark_build(mut probe: Vec<u8>, number: u32) -> Vec<u8> {
    static MARK: OnceLock<usize> = OnceLock::new();
    let find = || probe.windows(16).position(|window| window == b"probe-build-0000").unwrap();
    let digits = MARK.get_or_init(find) + 12;
    probe[digits..digits + 4].copy_from_slice(format!("{number:04}").as_bytes());
    probe
}
