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
        let mut package = match Package::open_to_install(&file) {
            Ok(package) => package,
            Err(failure) => return sender.send(InstallStep::Failed(failure)).ok(),
        };
        let (id, title) = (package.manifest.id.clone(), package.manifest.title.clone());
        let (old, is_native) = (package::installed(&home, &id), !package.manifest.is_sandboxed());
        if old.as_ref().is_some_and(|old| package.is_installed_as(old)) {
            return sender.send(InstallStep::Done { id, title }).ok();
        }
        if is_native || old.is_some() {
            let replaced = old.as_ref().map(|it| it.title().into());
            sender.send(InstallStep::Asking { title: title.clone(), replaced, is_native }).ok()?;
            answers.recv().ok()?;
        }
        let installed = package.install(&home, old.as_ref());
        sender
            .send(installed.map_or_else(InstallStep::Failed, |()| InstallStep::Done { id, title }))
            .ok()
    });
    Installation { steps, consent }
}
