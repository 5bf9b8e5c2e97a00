//! Unzips and copies a student's files, within limits, and without what was built or is hidden.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use crate::project::walk;

/// Of all the files of one zip or package, once unpacked.
pub const MAX_BYTES: u64 = 1 << 30;
pub const MAX_FILES: usize = 20_000;

/// What one zip or one copy has written.
#[derive(Default)]
struct Budget {
    files: usize,
    bytes: u64,
}

impl Budget {
    fn write(&mut self, path: &Path, size: u64, contents: impl Read) -> io::Result<()> {
        (self.files, self.bytes) = (self.files + 1, self.bytes.saturating_add(size));
        if self.files > MAX_FILES || self.bytes > MAX_BYTES {
            let limit = MAX_BYTES >> 30;
            return Err(io::Error::other(format!(
                "it is over the limit of {MAX_FILES} files or {limit} GB"
            )));
        }
        // A student's zip may hold a name twice.
        let _ = fs::remove_file(path);
        extract(contents, size, path).map(drop)
    }
}

/// Makes a new file of contents that claim to have this size.
pub fn extract(contents: impl Read, size: u64, path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::create_new(path)?;
    // One byte more shows a file that is larger than it says, and reaches a zip's checksum.
    if io::copy(&mut contents.take(size + 1), &mut file)? != size {
        return Err(io::Error::other("a file is not the size that it says"));
    }
    Ok(file)
}

pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut budget = Budget::default();
    fs::create_dir_all(to)?;
    for entry in walk(from).filter(|entry| entry.path().is_file()) {
        let (name, file) = (entry.path().strip_prefix(from), File::open(entry.path())?);
        budget.write(&to.join(name.map_err(io::Error::other)?), file.metadata()?.len(), file)?;
    }
    Ok(())
}

pub fn unzip(zip: &Path, to: &Path) -> io::Result<()> {
    let zip = ZipArchive::new(BufReader::new(File::open(zip)?));
    let mut zip = zip.map_err(|_| io::Error::other("it is not a whole zip"))?;
    let mut budget = Budget::default();
    fs::create_dir_all(to)?;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        // Some of Windows's tools write its own separator.
        let name = entry.name()?.replace('\\', "/");
        if entry.is_symlink() || name.ends_with('/') {
            continue;
        }
        let size = entry.size();
        drop(entry);
        if let Some(path) = place_for(&name)? {
            budget.write(&to.join(path), size, zip.by_index(index)?)?;
        }
    }
    Ok(())
}

/// Nothing for a file that is no part of the work.
fn place_for(name: &str) -> io::Result<Option<PathBuf>> {
    let path = Path::new(name);
    if !path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(io::Error::other(format!("it holds {name:?}, which lies outside it")));
    }
    let parts: Vec<&str> = name.split('/').filter(|part| *part != ".").collect();
    let is_litter = parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX");
    let is_built = parts
        .windows(2)
        .any(|it| it[0] == "target" && ["debug", "release", "doc"].contains(&it[1]));
    Ok((!is_litter && !is_built).then(|| path.into()))
}

#[test]
fn no_name_leads_out_of_the_folder_and_litter_is_left_out() {
    assert!(["../a", "a/../../b", "/etc/a"].iter().all(|name| place_for(name).is_err()));
    for litter in ["__MACOSX/game/._Cargo.toml", "game/.git/HEAD", "game/target/debug/a.so"] {
        assert_eq!(place_for(litter).unwrap(), None);
    }
    assert!(place_for("./game/assets/target/ring.png").unwrap().is_some());
}
