//! Captures the mouse, for looking around.

use std::time::Duration;

use web_time::Instant;
use winit::window::{CursorGrabMode, Window};

use crate::platform;

/// A browser refuses for a second after Esc, and is asked again this often.
const ASKING_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Capture {
    pub is_held: bool,
    is_wanted: bool,
    asked: Option<Instant>,
}

impl Capture {
    /// Call it in each frame. Returns whether the player has taken the mouse back, as Esc does in a browser.
    pub fn follow(&mut self, window: &Window, is_wanted: bool) -> bool {
        let was_held = self.is_held && self.is_wanted;
        self.is_wanted = is_wanted;
        self.is_held = platform::is_cursor_locked().unwrap_or(self.is_held);
        let is_taken_back = is_wanted && was_held && !self.is_held;
        let is_awaited =
            platform::IS_PAGE && self.asked.is_some_and(|it| it.elapsed() < ASKING_INTERVAL);
        if self.is_held && !is_wanted {
            self.grab(window, &[CursorGrabMode::None]);
        } else if !is_taken_back && !is_awaited {
            self.ask(window);
        }
        is_taken_back
    }

    /// Call it from a click too, as Safari gives the mouse only there. Each system lacks one of the two modes.
    pub fn ask(&mut self, window: &Window) {
        if self.is_wanted && !self.is_held && platform::may_take_over() {
            self.asked = Some(Instant::now());
            platform::prepare_to_lock_cursor(window);
            self.grab(window, &[CursorGrabMode::Locked, CursorGrabMode::Confined]);
        }
    }

    fn grab(&mut self, window: &Window, modes: &[CursorGrabMode]) {
        let is_granted = modes.iter().any(|mode| window.set_cursor_grab(*mode).is_ok());
        self.is_held = is_granted && self.is_wanted && !platform::IS_PAGE;
        window.set_cursor_visible(!self.is_held);
    }
}
