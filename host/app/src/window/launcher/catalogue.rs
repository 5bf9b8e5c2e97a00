//! Finds the games on a thread of its own, and notices when the games folder changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use egui::ColorImage;

use super::shelf::CARD;
use crate::games::{self, Entry, Ids};
use crate::home::Home;
use crate::window::Waker;

const POLL: Duration = Duration::from_millis(500);
const MAX_COVER_SIDE: u32 = 4096;

/// The size and date of a library and of its cover.
type Stamp = [Option<(u64, SystemTime)>; 2];

#[derive(Clone)]
pub struct Listing {
    pub entry: Entry,
    pub cover: Option<Arc<ColorImage>>,
    pub stamp: Stamp,
}

/// Sends all of the games whenever they change. At first that is as each is found.
pub fn watch(home: &Home, waker: &Waker) -> Receiver<Vec<Listing>> {
    let (sender, lists) = mpsc::channel();
    let (home, waker) = (home.clone(), waker.clone());
    thread::spawn(move || scan(&home, &sender, &waker));
    lists
}

fn scan(home: &Home, sender: &Sender<Vec<Listing>>, waker: &Waker) -> Option<()> {
    let send = |list: &[Listing]| {
        let mut ids = Ids::default();
        let claim = |listing: &Listing| Listing {
            entry: ids.claim(listing.entry.clone()),
            ..listing.clone()
        };
        sender.send(list.iter().map(claim).collect()).ok().map(|()| waker.wake())
    };
    let mut list = Vec::new();
    for entry in games::bundled(home) {
        list.push(Listing::new(entry, Stamp::default()));
        send(&list)?;
    }
    let (bundled, mut is_first) = (list.len(), true);
    loop {
        let mut known: HashMap<(PathBuf, Stamp), Listing> =
            list.drain(bundled..).map(|it| ((it.entry.library.clone(), it.stamp), it)).collect();
        let mut has_changed = false;
        for library in games::added_libraries(home) {
            let key = (library.clone(), stamp(&library));
            let listing = known.remove(&key);
            has_changed |= listing.is_none();
            list.push(listing.unwrap_or_else(|| Listing::new(Entry::added(home, library), key.1)));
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

fn stamp(library: &Path) -> Stamp {
    [library, &library.with_file_name("assets").join("cover.png")].map(|file| {
        let file = file.metadata().ok()?;
        Some((file.len(), file.modified().ok()?))
    })
}

impl Listing {
    fn new(entry: Entry, stamp: Stamp) -> Self {
        Self { cover: read_cover(&entry).map(Arc::new), entry, stamp }
    }
}

fn read_cover(entry: &Entry) -> Option<ColorImage> {
    let mut reader = image::ImageReader::open(entry.assets.join("cover.png")).ok()?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_COVER_SIDE), Some(MAX_COVER_SIDE));
    reader.limits(limits);
    let [width, height] = [CARD.x, CARD.y].map(|side| 2 * side as u32);
    let image =
        reader.decode().ok()?.resize_to_fill(width, height, image::imageops::FilterType::Triangle);
    Some(ColorImage::from_rgb([width as usize, height as usize], &image.to_rgb8()))
}
