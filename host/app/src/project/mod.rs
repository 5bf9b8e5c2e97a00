//! A game's source: making a project, building it, and watching it for changes.

mod cargo;
mod sources;
pub mod template;
mod watch;

use std::path::{Path, PathBuf};

pub use cargo::{Sharing, program as cargo_program};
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
}
