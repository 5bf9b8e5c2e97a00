//! The games that come with Cabinet. The build script lists them.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io;
use std::path::{Path, PathBuf};

use crate::home::Home;

pub struct Bundled {
    pub id: &'static str,
    /// One that is not still runs by its id.
    is_listed: bool,
    pub is_template: bool,
    /// The hash of all that it is built from, which is the same on every system.
    pub source_hash: u64,
    /// Its library and assets. A debug build has none, and uses those of its checkout.
    files: &'static [(&'static str, &'static [u8])],
}

include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

impl Bundled {
    pub fn listed() -> impl Iterator<Item = &'static Self> {
        BUNDLED.iter().filter(|game| game.is_listed)
    }

    pub fn named(id: &Path) -> Option<&'static Self> {
        BUNDLED.iter().find(|game| cabinet_protocol::same_name(game.id, &id.to_string_lossy()))
    }

    /// Its source: in the checkout that we are in, or else in the one that built this program.
    pub fn source(&self) -> Option<PathBuf> {
        let here = std::env::current_dir().unwrap_or_default();
        let roots = here.ancestors().chain([Path::new(CHECKOUT)]);
        let mut folders = roots.map(|root| root.join("plugins").join(self.id));
        folders.find(|folder| folder.join("Cargo.toml").is_file())
    }

    /// Its library, and its assets folder. An embedded game is unpacked on first use.
    pub fn locate(&self, home: &Home) -> io::Result<(PathBuf, PathBuf)> {
        let name = format!("{DLL_PREFIX}{}{DLL_SUFFIX}", self.id.replace('-', "_"));
        if self.files.is_empty() {
            let assets = Path::new(CHECKOUT).join("assets").join(self.id);
            return Ok((std::env::current_exe()?.with_file_name(name), assets));
        }
        let unpack = |parent: &Path| self.unpack(parent.join("bundled").join(self.id));
        let folder = unpack(&home.cache).or_else(|_| unpack(home.spare()?.path()))?;
        Ok((folder.join(name), folder.join("assets")))
    }

    fn unpack(&self, folder: PathBuf) -> io::Result<PathBuf> {
        for (name, bytes) in self.files {
            crate::output::update(&folder.join(name), bytes)?;
        }
        Ok(folder)
    }
}
