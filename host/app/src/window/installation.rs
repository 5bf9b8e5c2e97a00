//! Finds packages, and installs one on a thread of its own.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use cabinet_ui::{InstallStep, Installation};
use directories::UserDirs;

use crate::games::has_ending;
use crate::home::Home;
use crate::package::{self, Package};

/// Those in the user's downloads, on the desktop and in the home folder, the newest first.
pub fn find() -> Vec<PathBuf> {
    let Some(user) = UserDirs::new() else { return Vec::new() };
    let named = [user.download_dir(), user.desktop_dir(), Some(user.home_dir())];
    let folders: BTreeSet<PathBuf> = named
        .into_iter()
        .flatten()
        .map(PathBuf::from)
        .chain([user.home_dir().join("Downloads")])
        .collect();
    let files = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let mut packages: Vec<PathBuf> =
        files.filter(|file| has_ending(file, "cabinet") && file.is_file()).collect();
    packages.sort_by_cached_key(|file| Reverse(file.metadata().and_then(|it| it.modified()).ok()));
    packages
}

pub fn start(home: Home, file: PathBuf) -> Installation {
    let ((sender, steps), (consent, answers)) = (mpsc::channel(), mpsc::channel());
    thread::spawn(move || {
        let package = match Package::open(&file) {
            Ok(package) => package,
            Err(failure) => return sender.send(InstallStep::Over(Err(failure))).ok(),
        };
        let old = package::installed(&home, &package.manifest.id);
        let (title, old_title) =
            (package.manifest.title.clone(), old.as_ref().map(|it| it.title()));
        sender.send(InstallStep::Asking(title.clone(), old_title.map(String::from))).ok()?;
        answers.recv().ok()?;
        sender.send(InstallStep::Over(package.install(&home, old.as_ref()).map(|()| title))).ok()
    });
    Installation { steps, consent }
}
