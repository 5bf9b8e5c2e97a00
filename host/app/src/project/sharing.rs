//! One target folder for many projects, so that their dependencies are built once.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{API_FOLDER, Leash, Project, sources};
use crate::output;

pub struct Sharing {
    folder: PathBuf,
    pub(super) leash: Leash,
    /// Two hosts must not build into it by turns.
    _lock: File,
}

impl Sharing {
    pub fn open(folder: PathBuf, leash: Leash) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        if lock.try_lock().is_err() {
            log::info!(
                "waiting for another Cabinet, which is building in \"{}\"",
                folder.display()
            );
            lock.lock()?;
        }
        Ok(Self { folder, leash, _lock: lock })
    }

    pub(super) fn configure(&self, project: &Project, cargo: &mut Command) -> io::Result<()> {
        cargo.env("CARGO_TARGET_DIR", self.folder.join("target")).env("CARGO_INCREMENTAL", "0");
        if let Some(api) = project.api().filter(|api| stands_alone(api)) {
            let shared = toml_edit::Value::from(self.copy_api(&api)?.display().to_string());
            cargo.arg(format!("--config=paths=[{shared}]"));
        }
        Ok(())
    }

    /// Each project has a copy of the API. All that are the same, but for their line ends, are built
    /// as one, which is kept under its hash. The folder's own name tells its stack frames from the game's.
    fn copy_api(&self, api: &Path) -> io::Result<PathBuf> {
        let mut files = Vec::new();
        for path in sources::code_in(api) {
            let mut bytes = fs::read(&path)?;
            bytes.retain(|byte| *byte != b'\r');
            files.push((path.strip_prefix(api).map_err(io::Error::other)?.to_owned(), bytes));
        }
        let hash = |(name, bytes): &(PathBuf, Vec<u8>)| {
            [name.as_os_str().as_encoded_bytes(), bytes]
                .map(|it| cabinet_protocol::hash(it).to_le_bytes())
        };
        let hash = cabinet_protocol::hash(&Vec::from_iter(files.iter().flat_map(hash).flatten()));
        let copy = self.folder.join(format!("api-{hash:016x}")).join(API_FOLDER);
        for (name, bytes) in files {
            output::update(&copy.join(name), &bytes)?;
        }
        Ok(copy)
    }
}

/// Whether a copy of the API builds the same anywhere, as each that Cabinet has handed out does.
fn stands_alone(api: &Path) -> bool {
    fs::read_to_string(api.join("Cargo.toml"))
        .is_ok_and(|manifest| !["path =", "workspace ="].iter().any(|it| manifest.contains(it)))
}
