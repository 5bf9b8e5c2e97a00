//! Installs a package that was dropped on the window, on a thread of its own.

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use cabinet_ui::{InstallStep, Installation};

use crate::home::Home;
use crate::package::{self, Package};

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
