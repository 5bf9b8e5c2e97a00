//! The sound thread, so that no device and no file ever holds up the window.

mod device;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use cabinet_media::Store;

use crate::playback::{Order, Playback};
use crate::voice::GLIDE;
use device::DefaultDevice;
pub use device::try_output;

/// The last cue is followed again this often, as a file for it may have become ready.
const REPEAT: Duration = Duration::from_millis(100);

/// The way to the thread, which ends when this is dropped.
pub struct Link(Sender<Order>);

impl Link {
    pub fn open(assets: Arc<Store>) -> Self {
        let (orders, inbox) = mpsc::channel();
        let store = assets.clone();
        if let Err(error) =
            thread::Builder::new().name("sound".into()).spawn(move || serve(store, &inbox))
        {
            assets.warn(format!("there is no sound, as no thread can be started for it: {error}"));
        }
        Self(orders)
    }

    pub fn send(&self, order: Order) {
        let _ = self.0.send(order);
    }
}

fn serve(assets: Arc<Store>, inbox: &Receiver<Order>) {
    let mut playback = Playback::new(assets, DefaultDevice::new());
    loop {
        let first = match inbox.recv_timeout(REPEAT) {
            Err(RecvTimeoutError::Disconnected) => break,
            first => first.ok(),
        };
        first.into_iter().chain(inbox.try_iter()).for_each(|order| playback.take(order));
        playback.follow();
    }
    if playback.fade_out().is_some() {
        thread::sleep(2 * GLIDE.duration);
    }
}
