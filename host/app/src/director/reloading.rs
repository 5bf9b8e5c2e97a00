//! What the director does when a game's files change.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{mem, thread};

use cabinet_media::Store;

use super::swapping::abridged;
use super::{Command, Director};
use crate::failure::Failure;

const POLL: Duration = Duration::from_millis(100);

/// Tells a director of each change to a file that was asked for, as long as the store is in use.
pub fn watch_assets(assets: &Arc<Store>, director: Sender<Command>) {
    let assets = Arc::downgrade(assets);
    thread::spawn(move || {
        let mut changed = BTreeSet::new();
        while let Some(more) = assets.upgrade().map(|assets| assets.forget_changed()) {
            // A save may be several writes or several files, so a poll must first find no more.
            if more.is_empty() && !changed.is_empty() {
                let _ =
                    director.send(Command::Reload(mem::take(&mut changed).into_iter().collect()));
            }
            changed.extend(more);
            thread::sleep(POLL);
        }
    });
}

impl Director {
    pub(super) fn reload(&mut self, files: &[String]) {
        self.reloads += 1;
        if let Err(failure) = self.renew(files) {
            let heading = "the game cannot take the changed files: ";
            self.brief.events.refused(self.session.as_mut(), heading, &failure);
            self.warnings.push(format!("{heading}{failure}"));
        }
    }

    /// A new runner has nothing cached, so all that was made from the files is made again.
    fn renew(&mut self, files: &[String]) -> Result<(), Failure> {
        let Some(library) = self.library.clone() else { return Ok(()) };
        let Some(swap) = self.move_to(library)? else { return Ok(()) };
        let notice = format!("Reloaded {}", abridged(files));
        if let Some(session) = &mut self.session {
            self.brief.events.reloaded(session, &swap, files, &notice);
        }
        self.go_on(swap, notice);
        Ok(())
    }
}
