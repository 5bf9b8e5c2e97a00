use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A temporary folder, such as that of this process's private copies of libraries. It is removed
/// when dropped or, if the process is killed, by the next one.
#[derive(Debug)]
pub struct Scratch {
    /// Held while the folder is in use. It is closed first, so that the folder can be removed.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// Its name begins with `prefix`, as does that of each folder that it may clear away.
    pub fn new(parent: &Path, prefix: &str) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        // Without this, a folder that is made but not yet locked would look abandoned.
        let turn = File::create(parent.join("lock"))?;
        turn.lock()?;
        for folder in Self::all(parent, prefix) {
            let in_use = File::open(folder.join("lock")).is_ok_and(|lock| lock.try_lock().is_err());
            if !in_use {
                let _ = fs::remove_dir_all(folder);
            }
        }
        let folder = tempfile::Builder::new().prefix(prefix).tempdir_in(parent)?;
        let lock = File::create(folder.path().join("lock"))?;
        lock.lock()?;
        Ok(Self { _lock: lock, folder })
    }

    /// Clears abandoned folders away, and writes nothing if there are none.
    pub fn sweep(parent: &Path, prefix: &str) {
        if Self::all(parent, prefix).next().is_some() {
            let _ = Self::new(parent, prefix);
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    fn all(parent: &Path, prefix: &str) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        let entries =
            entries.filter(move |it| it.file_name().to_string_lossy().starts_with(prefix));
        entries.map(|entry| entry.path())
    }
}

#[test]
fn abandoned_folders_are_cleared_and_live_ones_are_kept() {
    let parent = tempfile::tempdir().unwrap();
    let abandoned = parent.path().join("host-killed");
    let live = Scratch::new(parent.path(), "host-").unwrap();
    fs::create_dir(&abandoned).unwrap();
    File::create(abandoned.join("lock")).unwrap();
    fs::create_dir(parent.path().join("saves")).unwrap();
    Scratch::sweep(parent.path(), "host-");
    assert!(live.path().exists() && !abandoned.exists() && parent.path().join("saves").exists());
}
