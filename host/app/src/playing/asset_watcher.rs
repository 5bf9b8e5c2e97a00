use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;
use std::{mem, thread};

use cabinet_driver::Command;
use cabinet_ui::{Feed, Request};

const POLL: Duration = Duration::from_millis(100);

/// Tells a driver of each change to a file that was asked for, as long as its files are in use.
pub fn watch_assets(feed: &Feed) {
    let (assets, requests) = (Arc::downgrade(&feed.assets), feed.requests.clone());
    thread::spawn(move || {
        let mut changed = BTreeSet::new();
        while let Some(more) = assets.upgrade().map(|assets| assets.forget_changed()) {
            // A save may be several writes or several files, so a poll must first find no more.
            if more.is_empty() && !changed.is_empty() {
                let files = mem::take(&mut changed).into_iter().collect();
                let _ = requests.unbounded_send(Request::Command(Command::Reload(files)));
            }
            changed.extend(more);
            thread::sleep(POLL);
        }
    });
}
