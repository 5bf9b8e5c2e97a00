//! Finding games: the bundled ones, those in the games folder, and the one that a command names.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use cabinet_driver::Failure;
use cabinet_protocol::{listed, same_name};
use cabinet_ui::{GameEntry, GameKind};

use crate::bundled::Bundled;
use crate::home::{self, Code, Home};
use crate::package::Opened;
use crate::project::{Build, Project};

const LIBRARY_ENDINGS: [&str; 4] = ["so", "dll", "dylib", "wasm"];

/// What a library says of itself. Its files are beside it.
pub fn probe(home: &Home, library: PathBuf) -> GameEntry {
    let game = home
        .copy(&library)
        .and_then(|copy| home::describe(&copy))
        .map_err(|error| error.to_string());
    let id = game.as_ref().map_or_else(|_| stem(&library), |game| game.id.clone());
    let kind =
        if cabinet_native::is_module(&library) { GameKind::Sandboxed } else { GameKind::Native };
    GameEntry { id, kind, assets: assets_beside(&library), library, game }
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

fn assets_beside(library: &Path) -> PathBuf {
    library.with_file_name("assets")
}

fn stem(library: &Path) -> String {
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_prefix("lib").filter(|_| !has_ending(library, "dll")).unwrap_or(&stem).into()
}

/// The bundled games, then those that were added, as each is tried.
pub fn installed(home: &Home) -> impl Iterator<Item = GameEntry> {
    let mut ids = Ids::default();
    let added = added_libraries(home).into_iter().map(|library| probe(home, library));
    bundled(home).chain(added).map(move |entry| ids.claim(entry))
}

pub fn bundled(home: &Home) -> impl Iterator<Item = GameEntry> {
    Bundled::listed().map(|bundled| {
        let located = bundled.locate(home).map_err(|error| error.to_string());
        let (library, assets) = located.clone().unwrap_or_default();
        let game = located.and_then(|_| probe(home, library.clone()).game);
        let kind = if bundled.is_template { GameKind::Template } else { GameKind::Bundled };
        GameEntry { id: bundled.id.into(), kind, library, assets, game }
    })
}

/// Those in the games folder and in its subfolders.
pub fn added_libraries(home: &Home) -> Vec<PathBuf> {
    let _ = fs::create_dir_all(home.games());
    let files =
        walkdir::WalkDir::new(home.games()).max_depth(2).follow_links(true).sort_by_file_name();
    let is_library = |path: &PathBuf| LIBRARY_ENDINGS.iter().any(|it| has_ending(path, it));
    let files = files.into_iter().flatten().filter(|file| file.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).filter(is_library).collect()
}

/// The library that has each id. The first to claim one keeps it.
#[derive(Default)]
pub struct Ids(HashMap<String, PathBuf>);

impl Ids {
    pub fn claim(&mut self, mut entry: GameEntry) -> GameEntry {
        if entry.game.is_ok() {
            let owner =
                self.0.entry(entry.id.to_lowercase()).or_insert_with(|| entry.library.clone());
            if *owner != entry.library {
                let (id, owner) = (&entry.id, owner.display());
                entry.game = Err(format!("its id, {id}, is already taken by \"{owner}\""));
            }
        }
        entry
    }
}

#[derive(Clone, Debug)]
pub enum Origin {
    Project(Project),
    Library { path: PathBuf, assets: PathBuf },
    Package(Opened),
}

impl Origin {
    /// A project is built first.
    pub fn library(&self, home: &Home) -> Result<Code, Failure> {
        match self {
            Self::Project(project) => project.library(&Build::new(home)).map(Code::Copied),
            Self::Library { path, .. } => Ok(Code::File(path.clone())),
            Self::Package(Opened { file, title, module, .. }) => {
                let library = home.copy_from(module, file).map_err(|it| Failure::load(file, it))?;
                if library.is_new_module() {
                    log::info!(
                        "getting {title} ready for this computer, which is needed only once"
                    );
                }
                Ok(Code::Copied(library))
            }
        }
    }

    pub fn assets(&self) -> PathBuf {
        match self {
            Self::Project(project) => project.assets(),
            Self::Library { assets, .. } => assets.clone(),
            Self::Package(opened) => opened.assets(),
        }
    }
}

/// Like [`origin`], but a bundled game's id stands for its source, if that is on this computer.
pub fn source(home: &Home, game: &Path) -> Result<Origin, Failure> {
    let project = Project::at(game).or_else(|| bundled_project(game));
    project.map_or_else(|| origin(home, game), |project| Ok(Origin::Project(project)))
}

pub fn bundled_project(id: &Path) -> Option<Project> {
    Project::at(&Bundled::named(id)?.source()?)
}

/// A path comes before an id.
pub fn origin(home: &Home, game: &Path) -> Result<Origin, Failure> {
    match Project::at(game) {
        Some(project) => Ok(Origin::Project(project)),
        None if game.is_file() && has_ending(game, "cabinet") => {
            Opened::of(home, game).map(Origin::Package)
        }
        None if game.is_file() => {
            Ok(Origin::Library { path: game.into(), assets: assets_beside(game) })
        }
        None => by_id(home, game).map(|(path, assets)| Origin::Library { path, assets }),
    }
}

/// The library and the assets folder.
fn by_id(home: &Home, game: &Path) -> Result<(PathBuf, PathBuf), Failure> {
    let name = game.to_string_lossy();
    if let Some(bundled) = Bundled::named(game) {
        return bundled.locate(home).map_err(Failure::file("unpack", game));
    }
    let (mut playable, mut broken) = (Vec::new(), None);
    for entry in installed(home) {
        match (same_name(&entry.id, &name), entry.game.is_ok()) {
            (true, true) => return Ok((entry.library, entry.assets)),
            (true, false) => broken = Some((entry.library, entry.assets)),
            (false, true) => playable.push(entry.id),
            (false, false) => {}
        }
    }
    let problem = if game.is_dir() {
        "that folder has no Cargo.toml"
    } else {
        "there is no such game, file or folder"
    };
    broken.ok_or_else(|| {
        Failure::file("find", game)(format!("{problem}; the games are: {}", listed(playable)))
    })
}
