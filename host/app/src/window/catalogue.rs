//! Finds the games on a thread of its own, and notices when the games folder changes.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use cabinet_ui::{GameEntry, Listing};
use egui::ColorImage;

use crate::games::{self, Ids};
use crate::home::Home;
use crate::package::COVER;

const POLL: Duration = Duration::from_millis(500);

/// Lets another thread ask the window for a frame.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Sends all of the games whenever they change. At first that is as each is found.
pub fn watch(home: Home, wake: Wake) -> Receiver<Vec<Listing>> {
    let (sender, lists) = mpsc::channel();
    thread::spawn(move || scan(&home, &sender, &wake));
    lists
}

fn scan(home: &Home, sender: &Sender<Vec<Listing>>, wake: &Wake) -> Option<()> {
    let send = |list: &[Listing]| {
        let mut ids = Ids::default();
        let claim = |listing: &Listing| Listing {
            entry: ids.claim(listing.entry.clone()),
            ..listing.clone()
        };
        sender.send(list.iter().map(claim).collect()).ok().map(|()| wake())
    };
    if let Some((_, module)) = &home.standalone {
        return send(&[listing(games::probe(home, module.clone()), 0)]);
    }
    let mut list = Vec::new();
    for entry in games::bundled(home) {
        list.push(listing(entry, 0));
        send(&list)?;
    }
    let (bundled, mut is_first) = (list.len(), true);
    loop {
        let mut known: HashMap<(PathBuf, u64), Listing> =
            list.drain(bundled..).map(|it| ((it.entry.library.clone(), it.version), it)).collect();
        let mut has_changed = false;
        for library in games::added_libraries(home) {
            let key = (library.clone(), version(&library));
            let unchanged = known.remove(&key);
            has_changed |= unchanged.is_none();
            list.push(unchanged.unwrap_or_else(|| listing(games::probe(home, library), key.1)));
            if is_first {
                send(&list)?;
            }
        }
        if !is_first && (has_changed || !known.is_empty()) {
            send(&list)?;
        }
        is_first = false;
        thread::sleep(POLL);
    }
}

/// A hash of the sizes and dates of a library and its cover.
fn version(library: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    for file in [library, &library.with_file_name("assets").join(COVER)] {
        file.metadata().ok().map(|file| (file.len(), file.modified().ok())).hash(&mut hasher);
    }
    hasher.finish()
}

fn listing(entry: GameEntry, version: u64) -> Listing {
    Listing { cover: read_cover(&entry.assets), entry, version }
}

pub fn read_cover(assets: &Path) -> Option<Arc<ColorImage>> {
    cabinet_ui::read_cover(BufReader::new(File::open(assets.join(COVER)).ok()?))
}
