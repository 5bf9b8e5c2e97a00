//! Sound in a page, which has only the one thread.

mod output;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use cabinet_media::Store;
use gloo_timers::callback::Interval;

use crate::playback::{Order, Output, Playback};
use crate::voice::GLIDE;
use output::WebAudio;
pub use output::allow_sound;

/// How often more is mixed, also while no frames are drawn.
const MIXING_MILLISECONDS: u32 = 20;

/// It plays until this is dropped.
pub struct Link {
    playback: Rc<RefCell<Playback<WebAudio>>>,
    _timer: Interval,
}

impl Link {
    pub fn open(assets: Arc<Store>) -> Self {
        let playback = Rc::new(RefCell::new(Playback::new(assets, WebAudio::default())));
        let own = playback.clone();
        let mix = move || {
            let playback = &mut *own.borrow_mut();
            playback.follow();
            playback.output.mixer().into_iter().for_each(|mixer| mixer.backend().mix_ahead());
        };
        Self { playback, _timer: Interval::new(MIXING_MILLISECONDS, mix) }
    }

    pub fn send(&self, order: Order) {
        self.playback.borrow_mut().take(order);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some(mixer) = self.playback.borrow_mut().fade_out() {
            mixer.backend().mix(2.0 * GLIDE.duration.as_secs_f64());
        }
    }
}
