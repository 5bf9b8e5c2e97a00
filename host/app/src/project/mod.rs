//! A game's source: making a project, building it, and watching it for changes.

mod build;
mod cargo;
mod invocation;
mod ledger;
mod module;
mod page_host;
mod sharing;
mod shortcut;
mod sources;
pub mod template;
mod watch;

use std::env;
use std::path::{Path, PathBuf};

use cargo_metadata::{Artifact, CrateType};
use toml_edit::DocumentMut;

pub use build::{Build, BuildKind};
pub use cargo::{Leash, program as cargo_program};
pub use module::TARGET as MODULE_TARGET;
pub use page_host::PageHost;
pub use sharing::Sharing;
pub use sources::walk;
pub use watch::{Recipient, watch_library, watch_project};

/// The folder of a project that holds its copy of the API, and that package's name.
pub const API_FOLDER: &str = "plugin-api";

/// A folder with a `Cargo.toml`.
#[derive(Clone, Debug)]
pub struct Project {
    pub folder: PathBuf,
}

impl Project {
    /// The project in a folder, or of a `Cargo.toml`.
    pub fn at(path: &Path) -> Option<Self> {
        let folder = if path.ends_with("Cargo.toml") {
            std::path::absolute(path).ok()?.parent()?.into()
        } else {
            path.to_owned()
        };
        let folder = dunce::canonicalize(folder).ok()?;
        folder.join("Cargo.toml").is_file().then_some(Self { folder })
    }

    /// The bundled games keep theirs together, in the checkout's `assets`.
    pub fn assets(&self) -> PathBuf {
        let own = self.folder.join("assets");
        let bundled = || {
            let root =
                self.folder.parent().filter(|folder| folder.ends_with("plugins"))?.parent()?;
            let is_checkout = root.join(API_FOLDER).is_dir() && !own.exists();
            is_checkout.then_some(root.join("assets").join(self.folder.file_name()?))
        };
        bundled().unwrap_or(own)
    }

    pub fn scripts(&self) -> PathBuf {
        self.folder.join("tests")
    }

    /// Nothing if it cannot be read, which cargo will explain.
    pub fn manifest(&self) -> Option<DocumentMut> {
        read_manifest(&self.folder.join("Cargo.toml"))
    }

    /// Its package's name, or nothing.
    pub fn name(&self) -> String {
        let name = || Some(self.manifest()?.get("package")?.get("name")?.as_str()?.into());
        name().unwrap_or_default()
    }

    /// Where its manifest says that its copy of the API is.
    pub fn api(&self) -> Option<PathBuf> {
        let manifest = self.manifest()?;
        Some(
            self.folder.join(manifest.get("dependencies")?.get(API_FOLDER)?.get("path")?.as_str()?),
        )
    }

    /// The game's library, if this artifact is that.
    fn library_in(&self, artifact: &Artifact) -> Option<PathBuf> {
        let is_game = artifact.target.crate_types.contains(&CrateType::CDyLib)
            && dunce::canonicalize(&artifact.manifest_path).ok()
                == dunce::canonicalize(self.folder.join("Cargo.toml")).ok();
        let mut files = artifact.filenames.iter().filter(|_| is_game);
        files
            .find(|file| matches!(file.extension(), Some(env::consts::DLL_EXTENSION | "wasm")))
            .map(Into::into)
    }
}

fn read_manifest(path: &Path) -> Option<DocumentMut> {
    std::fs::read_to_string(path).ok()?.parse().ok()
}
