use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Project;

/// The contents of the files that a project is built from.
#[derive(PartialEq)]
pub struct Sources {
    hashes: BTreeMap<PathBuf, u64>,
}

impl Sources {
    /// Also returns the folders to watch. `library` is the last one built, if any.
    pub fn read(project: &Project, library: Option<&Path>) -> (Self, BTreeSet<PathBuf>) {
        let (folders, files): (Vec<DirEntry>, Vec<DirEntry>) =
            walk(&project.folder).partition(|entry| entry.file_type().is_dir());
        let code = files.into_iter().map(DirEntry::into_path).filter(|file| is_code(file));
        let mut folders: BTreeSet<PathBuf> = folders.into_iter().map(DirEntry::into_path).collect();
        let mut hashes = BTreeMap::new();
        for file in code.chain(library.into_iter().flat_map(inputs_of)) {
            folders.extend(file.parent().map(PathBuf::from));
            if let Ok(bytes) = fs::read(&file) {
                hashes.insert(file, cabinet_protocol::hash(&bytes));
            }
        }
        (Self { hashes }, folders)
    }

    /// Takes in the files that a build has revealed, without hiding a change to the project's code.
    pub fn learn(&mut self, later: Self, project: &Path) {
        for (file, hash) in later.hashes {
            if !(is_code(&file) && file.starts_with(project)) {
                self.hashes.entry(file).or_insert(hash);
            }
        }
    }
}

/// All in a folder but what is hidden or was built, in order.
pub fn walk(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().to_string_lossy().starts_with(['.', '#']);
        let is_output = || {
            entry.path().join("CACHEDIR.TAG").exists()
                || entry.depth() == 1 && entry.file_name() == "target"
        };
        entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && is_output())
    };
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten()
}

pub fn code_in(folder: &Path) -> Vec<PathBuf> {
    walk(folder).map(DirEntry::into_path).filter(|file| is_code(file)).collect()
}

fn is_code(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending == "rs") || file.ends_with("Cargo.toml")
}

/// The files that cargo lists beside a library: those of other local crates, and of `include_str!`.
pub fn inputs_of(library: &Path) -> Vec<PathBuf> {
    let rule =
        fs::read_to_string(library.with_extension("d")).unwrap_or_default().replace("\\ ", "\0");
    rule.split_whitespace().skip(1).map(|file| file.replace('\0', " ").into()).collect()
}
