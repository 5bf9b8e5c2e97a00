//! Finds the game in what a student has handed in, and completes a copy where something is missing.
//! What was handed in is never changed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use cabinet_driver::Failure;
use cabinet_protocol::listed;
use toml_edit::Item;

use crate::archive;
use crate::bundled::Bundled;
use crate::games::{self, Origin, has_ending};
use crate::home::Home;
use crate::project::{API_FOLDER, Project, template, walk};

/// How far down a project may lie, and how many zips may lie inside each other.
const MAX_FOLDERS_DOWN: usize = 3;
const MAX_ZIPS: usize = 2;
const MANIFEST: &str = "Cargo.toml";
const LOCK: &str = "Cargo.lock";

pub struct Submission {
    pub origin: Origin,
    pub assets: PathBuf,
    pub scripts: Option<PathBuf>,
    /// Whether `origin` is in the workspace.
    pub is_copied: bool,
    given: PathBuf,
}

impl Submission {
    /// Whatever is no submission is taken as any command takes a game.
    pub fn open(home: &Home, given: &Path, workspace: &Path) -> Result<Self, Failure> {
        let workspace = &dunce::canonicalize(workspace).map_err(Failure::file("use", workspace))?;
        let is_id = Project::at(given).is_none() && Bundled::named(given).is_some();
        let found = if is_id { Ok(None) } else { find(given, workspace, 0) };
        let Some(project) = found.map_err(Failure::file("open", given))? else {
            let origin = games::origin(home, given)?;
            let scripts = games::bundled_project(given).map(|project| project.scripts());
            let (assets, given) = (origin.assets(), given.into());
            return Ok(Self { origin, assets, scripts, is_copied: false, given });
        };
        let (assets, scripts) = (project.assets(), Some(project.scripts()));
        let project = complete(project, workspace).map_err(Failure::file("open", given))?;
        let is_copied = project.folder.starts_with(workspace);
        Ok(Self {
            origin: Origin::Project(project),
            assets,
            scripts,
            is_copied,
            given: given.into(),
        })
    }

    /// Makes a folder for the game to run in. It may read its project's files there, and write.
    pub fn scratch_folder(&self, workspace: &Path) -> io::Result<PathBuf> {
        let folder = workspace.join("running");
        fs::create_dir(&folder)?;
        if let Origin::Project(project) = &self.origin
            && let Err(error) = archive::copy(&project.folder, &folder)
        {
            log::warn!(
                "\"{}\" runs with only some of its files beside it: {error}",
                self.given.display()
            );
        }
        Ok(folder)
    }

    /// Names the submission in a message, in place of its copy, which will soon be gone.
    pub fn reword(&self, message: &str) -> String {
        match &self.origin {
            Origin::Project(copy) if self.is_copied => {
                message.replace(&*copy.folder.to_string_lossy(), &self.given.to_string_lossy())
            }
            _ => message.into(),
        }
    }
}

/// `zips` is how many have been opened on the way to `path`.
fn find(path: &Path, workspace: &Path, zips: usize) -> io::Result<Option<Project>> {
    if let Some(project) = Project::at(path) {
        return Ok(Some(project));
    }
    if path.is_file() && has_ending(path, "zip") {
        if zips == MAX_ZIPS {
            return Err(io::Error::other(format!("it has zips over {MAX_ZIPS} deep")));
        }
        let folder =
            workspace.join(format!("zip-{zips}")).join(path.file_stem().unwrap_or_default());
        archive::unzip(path, &folder)?;
        let found = find(&folder, workspace, zips + 1)?;
        return found
            .map(Some)
            .ok_or_else(|| io::Error::other("it holds no Cargo.toml and no .rs file"));
    }
    if path.is_file() {
        return has_ending(path, "rs").then(|| around_source(path, workspace)).transpose();
    }
    let clues: [fn(&Path) -> bool; 4] = [
        |file| file.ends_with(MANIFEST),
        |file| is_library_root(file),
        |file| has_ending(file, "zip"),
        |file| has_ending(file, "rs"),
    ];
    let files = files_near_top(path);
    for clue in clues {
        let found: Vec<&PathBuf> = files.iter().filter(|file| clue(file)).collect();
        let Some(first) = found.first() else { continue };
        let rivals =
            found.iter().take_while(|it| it.components().count() == first.components().count());
        if rivals.clone().count() > 1 {
            let names = listed(
                rivals.map(|file| file.strip_prefix(path).unwrap_or(file).to_string_lossy()),
            );
            return Err(io::Error::other(format!(
                "it holds several games, so name each by itself: {names}"
            )));
        }
        return find(first, workspace, zips);
    }
    Ok(None)
}

/// The files of a folder, nearest first, but for those of a copy of the API.
fn files_near_top(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut level = vec![folder.to_owned()];
    for _ in 0..=MAX_FOLDERS_DOWN {
        let entries = level.iter().flat_map(fs::read_dir).flatten().flatten().filter(|entry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            !name.starts_with('.') && ![API_FOLDER, "target", "__MACOSX"].contains(&&*name)
        });
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        files.extend(paths.extract_if(.., |path| path.is_file()));
        level = paths;
    }
    files
}

fn is_library_root(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("lib.rs"))
}

/// Makes a new project of a source file. A `lib.rs` brings the modules, assets and scripts beside it.
fn around_source(source: &Path, workspace: &Path) -> io::Result<Project> {
    let source = dunce::canonicalize(source)?;
    let code = source.parent().unwrap_or(&source);
    let top = code.parent().filter(|_| code.ends_with("src")).unwrap_or(code);
    let name = if is_library_root(&source) { top.file_name() } else { source.file_stem() };
    let folder = workspace.join("project");
    let write = |name: &Path, bytes: &[u8]| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder)).and_then(|()| fs::write(path, bytes))
    };
    for (file, bytes) in
        template::files(&name.unwrap_or_default().to_string_lossy(), Default::default())
    {
        if !file.starts_with("tests/") {
            write(file.as_ref(), &bytes)?;
        }
    }
    if is_library_root(&source) {
        for module in
            walk(code).take(archive::MAX_FILES).filter(|entry| has_ending(entry.path(), "rs"))
        {
            let name = module.path().strip_prefix(code).map_err(io::Error::other)?;
            write(&Path::new("src").join(name), &fs::read(module.path())?)?;
        }
        for part in ["assets", "tests"].into_iter().filter(|part| top.join(part).is_dir()) {
            archive::copy(&top.join(part), &folder.join(part))?;
        }
    }
    write("src/lib.rs".as_ref(), &fs::read(&source)?)?;
    Ok(Project { folder })
}

/// Gives a project the API and the lock file that it lacks, in a copy.
fn complete(mut project: Project, workspace: &Path) -> io::Result<Project> {
    let (Some(mut manifest), Some(api)) = (project.manifest(), project.api()) else {
        return Ok(project);
    };
    let lacks_api = !api.join(MANIFEST).is_file();
    // A project that needs the folders around it can be built only where it is.
    let stands_alone = dunce::canonicalize(&api).is_ok_and(|api| api.starts_with(&project.folder));
    let lacks_lock = !project.folder.join(LOCK).is_file();
    if !project.folder.starts_with(workspace) {
        if !(lacks_api || lacks_lock && stands_alone) {
            return Ok(project);
        }
        let folder = workspace.join("project");
        archive::copy(&project.folder, &folder)?;
        project = Project { folder };
    }
    if lacks_api {
        template::write_api(&project.folder.join(API_FOLDER))?;
        manifest["dependencies"][API_FOLDER]["path"] = API_FOLDER.into();
    }
    let name =
        manifest.get("package").and_then(|package| package.get("name")).and_then(Item::as_str);
    if let Some(name) = name.filter(|_| lacks_lock) {
        fs::write(project.folder.join(LOCK), template::lock(name))?;
    }
    manifest.entry("workspace").or_insert_with(toml_edit::table);
    fs::write(project.folder.join(MANIFEST), manifest.to_string())?;
    Ok(project)
}
