use std::time::Duration;

/// Times a press on its way to the screen: into a tick, into a scene, and through the renderer.
/// Of presses that travel together, the first counts.
#[derive(Default)]
pub struct Lag {
    /// When the press at each of those steps was made.
    pressed: Option<Duration>,
    sent: Option<Duration>,
    answered: Option<Duration>,
    /// How long the last one took.
    pub latest: Option<Duration>,
}

impl Lag {
    pub fn press(&mut self, now: Duration) {
        self.pressed.get_or_insert(now);
    }

    /// A press that waits out a pause says nothing of the host.
    pub(crate) fn pause(&mut self) {
        self.pressed = None;
    }

    pub(crate) fn send_tick(&mut self) {
        self.sent = self.pressed.take();
    }

    pub(crate) fn answer(&mut self) {
        self.answered = self.answered.or(self.sent.take());
    }

    pub(crate) fn present(&mut self, now: Duration) {
        self.latest = self.answered.take().map(|pressed| now - pressed).or(self.latest);
    }
}
