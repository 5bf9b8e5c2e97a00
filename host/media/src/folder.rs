//! Turns a name into a file, and never into one outside the folder.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::Archive;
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

/// An empty path stands for a folder with nothing in it, unless there is an archive.
#[derive(Default)]
pub(crate) struct Folder {
    pub path: PathBuf,
    pub archive: Option<Arc<dyn Archive>>,
}

impl Folder {
    /// Each step of the name may be in any letter case, but an exact match comes first.
    pub fn find(&self, name: &str) -> Result<Stamp, Fault> {
        let missing = || Fault::Missing { nearest: Vec::new() };
        if name.len() > LONGEST_NAME_BYTES {
            return Err(missing());
        }
        let steps = steps(name)?;
        let root = self.resolve(&self.path).ok_or_else(missing)?;
        let mut path = root.clone();
        for step in steps {
            let in_other_case = || {
                let (names, wanted) = (self.names_in(&path).into_iter(), step.to_lowercase());
                self.resolve(&path.join(names.filter(|name| name.to_lowercase() == wanted).min()?))
            };
            path = self.resolve(&path.join(step)).or_else(in_other_case).ok_or_else(missing)?;
            if !path.starts_with(&root) {
                return Err(Fault::Outside);
            }
        }
        if let Some(archive) = &self.archive {
            let size = archive.sizes().get(&path).copied();
            let (bytes, is_file) = (size.unwrap_or(0), size.is_some());
            return Ok(Stamp { path, bytes, is_file, modified: None });
        }
        let about = fs::metadata(&path)?;
        let (bytes, is_file, modified) = (about.len(), about.is_file(), about.modified().ok());
        Ok(Stamp { path, bytes, is_file, modified })
    }

    pub fn read(&self, file: &Stamp) -> io::Result<Vec<u8>> {
        if let Some(archive) = &self.archive {
            return archive.read(&file.path);
        }
        let mut bytes = Vec::with_capacity(file.bytes as usize);
        File::open(&file.path)?.take(file.bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn names_in(&self, folder: &Path) -> Vec<String> {
        if let Some(archive) = &self.archive {
            return archive.names_in(folder);
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    /// The path with its links followed, if it leads to anything.
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        match &self.archive {
            Some(archive) => archive.has(path).then(|| path.into()),
            None => path.canonicalize().ok(),
        }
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
        let mut folders = VecDeque::from([(self.path.clone(), String::new())]);
        while let Some((folder, prefix)) = folders.pop_front() {
            let shown = self.names_in(&folder).into_iter().filter(|name| !name.starts_with('.'));
            for name in shown.take(SEARCHED_FILES - found.len()) {
                let path = folder.join(&name);
                if self.archive.is_some() || path.symlink_metadata().is_ok_and(|it| it.is_dir()) {
                    folders.push_back((path, format!("{prefix}{name}/")));
                }
                found.push(format!("{prefix}{name}"));
            }
        }
        found
    }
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
