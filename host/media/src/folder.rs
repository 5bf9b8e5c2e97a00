//! Turns a name into a file, and never into one outside the folder.

use std::collections::VecDeque;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use crate::fault::Fault;

/// How many files are looked at for a name like the one that is missing.
const SEARCHED_FILES: usize = 2000;
const SUGGESTIONS: usize = 3;
/// From 0 (nothing in common) to 1 (the same).
const LEAST_LIKENESS: f64 = 0.6;
/// No file system has longer paths.
const LONGEST_NAME_BYTES: usize = 4096;

/// A file as it was at one moment. It differs once the file has changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    pub path: PathBuf,
    pub bytes: u64,
    pub is_file: bool,
    modified: Option<SystemTime>,
}

/// An empty path stands for a folder with nothing in it.
#[derive(Debug, Default)]
pub(crate) struct Folder(pub PathBuf);

impl Folder {
    /// Each step of the name may be in any letter case, but an exact match comes first.
    pub fn find(&self, name: &str) -> Result<Stamp, Fault> {
        let missing = || Fault::Missing { nearest: Vec::new() };
        if name.len() > LONGEST_NAME_BYTES {
            return Err(missing());
        }
        let steps = steps(name)?;
        let root = self.0.canonicalize().map_err(|_| missing())?;
        let mut path = root.clone();
        for step in steps {
            let mut next = path.join(step);
            if !next.exists() {
                let wanted = step.to_lowercase();
                let alike = names_in(&path).filter(|name| name.to_lowercase() == wanted);
                next = path.join(alike.min().ok_or_else(missing)?);
            }
            path = next.canonicalize().map_err(|_| missing())?;
            if !path.starts_with(&root) {
                return Err(Fault::Outside);
            }
        }
        let about = fs::metadata(&path)?;
        let (bytes, is_file, modified) = (about.len(), about.is_file(), about.modified().ok());
        Ok(Stamp { path, bytes, is_file, modified })
    }

    /// The names that whoever wrote `name` may have meant, likeliest first.
    pub fn nearest(&self, name: &str) -> Vec<String> {
        let wanted = crate::fault::shortened(name).replace('\\', "/").to_lowercase();
        let likeness = |other: &str| {
            let other = other.to_lowercase();
            let alike = strsim::normalized_damerau_levenshtein;
            let stems = alike(stem(&wanted), stem(&other));
            if stems < LEAST_LIKENESS { 0.0 } else { stems + alike(&wanted, &other) }
        };
        let rated = self.contents().into_iter().map(|other| (likeness(&other), other));
        let mut rated: Vec<_> = rated.filter(|(likeness, _)| *likeness > 0.0).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        rated.into_iter().take(SUGGESTIONS).map(|(_, name)| name).collect()
    }

    /// Shallowest first. Links are not followed.
    fn contents(&self) -> Vec<String> {
        let mut found = Vec::new();
        let mut folders = VecDeque::from([(self.0.clone(), String::new())]);
        while let Some((folder, prefix)) = folders.pop_front() {
            let shown = names_in(&folder).filter(|name| !name.starts_with('.'));
            for name in shown.take(SEARCHED_FILES - found.len()) {
                let path = folder.join(&name);
                if path.symlink_metadata().is_ok_and(|about| about.is_dir()) {
                    folders.push_back((path, format!("{prefix}{name}/")));
                }
                found.push(format!("{prefix}{name}"));
            }
        }
        found
    }
}

pub(crate) fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

/// Whether the name starts at a root or a drive, on any system.
pub(crate) fn is_absolute(name: &str) -> bool {
    name.starts_with(['/', '\\']) || name.as_bytes().get(1) == Some(&b':')
}

/// The folders of a name, with the last slash.
pub(crate) fn parent(name: &str) -> &str {
    name.rfind(['/', '\\']).map_or("", |slash| &name[..=slash])
}

/// A name without its folders and its ending.
pub(crate) fn stem(name: &str) -> &str {
    let file = &name[parent(name).len()..];
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// What follows the last dot, in small letters.
pub(crate) fn ending(name: &str) -> String {
    name.rsplit_once('.').map_or(String::new(), |(_, ending)| ending.to_lowercase())
}

fn steps(name: &str) -> Result<Vec<&str>, Fault> {
    if is_absolute(name) {
        return Err(Fault::Outside);
    }
    let mut steps = Vec::new();
    for step in name.split(['/', '\\']) {
        match Path::new(step).components().next() {
            None | Some(Component::CurDir) => {}
            Some(Component::Normal(_)) => steps.push(step),
            Some(Component::ParentDir) => _ = steps.pop().ok_or(Fault::Outside)?,
            Some(Component::Prefix(_) | Component::RootDir) => return Err(Fault::Outside),
        }
    }
    Ok(steps)
}
