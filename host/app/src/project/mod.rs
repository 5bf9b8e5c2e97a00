//! A game's source: making a project, building it, and watching it for changes.

mod cargo;
mod sources;
pub mod template;
mod watch;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::failure::Failure;
pub use cargo::{Sharing, program as cargo_program};
pub use watch::{Built, News, watch_library, watch_project};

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

    /// Builds it once, with cargo's progress on standard error, and returns its library.
    pub fn library(&self, sharing: Option<&Sharing>) -> Result<PathBuf, Failure> {
        self.library_with(sharing, &[])
    }

    pub fn optimised_library(&self) -> Result<PathBuf, Failure> {
        self.library_with(None, &["--release"])
    }

    fn library_with(&self, sharing: Option<&Sharing>, flags: &[&str]) -> Result<PathBuf, Failure> {
        self.build(sharing, true, flags).map(|(library, _)| library).map_err(|errors| {
            let errors: Vec<&str> = errors.iter().map(|error| error.rendered.trim_end()).collect();
            Failure::file("build", &self.folder)(format_args!("\n{}", errors.join("\n\n")))
        })
    }

    /// The bundled games keep theirs together, in the checkout's `assets`.
    pub fn assets(&self) -> PathBuf {
        let own = self.folder.join("assets");
        let bundled = || {
            let root =
                self.folder.parent().filter(|folder| folder.ends_with("plugins"))?.parent()?;
            let is_checkout = root.join(template::API_FOLDER).is_dir() && !own.exists();
            is_checkout.then_some(root.join("assets").join(self.folder.file_name()?))
        };
        bundled().unwrap_or(own)
    }

    pub fn scripts(&self) -> PathBuf {
        self.folder.join("tests")
    }

    fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }
}

/// An error or a warning from a build.
#[derive(Serialize, Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub message: String,
    pub file: Option<String>,
    pub line: Option<usize>,
    /// As the compiler prints it.
    pub rendered: String,
}

impl Diagnostic {
    /// One line, with its place if it has one.
    pub fn headline(&self) -> String {
        let place =
            self.file.as_ref().zip(self.line).map(|(file, line)| format!("{file}:{line}  "));
        place.unwrap_or_default() + self.message.lines().next().unwrap_or_default()
    }

    pub fn plain(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            file: None,
            line: None,
            rendered: format!("error: {message}"),
        }
    }
}
