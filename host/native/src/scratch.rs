use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

/// A folder for this process's private copies of libraries. It is removed when dropped or, if the
/// process is killed, by the next one.
#[derive(Debug)]
pub struct Scratch {
    /// Held while the folder is in use. It is closed first, so that the folder can be removed.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub fn new(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        // Without this, a folder that is made but not yet locked would look abandoned.
        let turn = File::create(parent.join("lock"))?;
        turn.lock()?;
        for entry in fs::read_dir(parent)?.flatten().filter(|entry| entry.path().is_dir()) {
            let in_use =
                File::open(entry.path().join("lock")).is_ok_and(|lock| lock.try_lock().is_err());
            if !in_use {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let folder = tempfile::Builder::new().prefix("host-").tempdir_in(parent)?;
        let lock = File::create(folder.path().join("lock"))?;
        lock.lock()?;
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

#[test]
fn abandoned_folders_are_cleared_and_live_ones_are_kept() {
    let parent = tempfile::tempdir().unwrap();
    let abandoned = parent.path().join("host-killed");
    let live = Scratch::new(parent.path()).unwrap();
    fs::create_dir(&abandoned).unwrap();
    File::create(abandoned.join("lock")).unwrap();
    let _next = Scratch::new(parent.path()).unwrap();
    assert!(live.path().exists() && !abandoned.exists());
}
