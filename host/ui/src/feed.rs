use std::sync::Arc;
use std::time::Duration;

use cabinet_driver::{Command, Pace, Pacer, RunInfo};
use cabinet_media::Store;
use cabinet_protocol::{Clock, GameLog};
use cabinet_scene::Scene;
use cabinet_session::Devices;
use futures_channel::mpsc::UnboundedSender;
use glam::Vec2;
use plugin_api::wire::View;

use crate::lag::Lag;
use crate::presenter::{Costs, Request, Update};

/// How long a frame may wait for its answer. A game that takes longer is not waited for: it works
/// on the next frame while the last is drawn.
const PATIENCE: Duration = Duration::from_millis(12);
/// A quicker game also works ahead, if that makes a press show no more than this much later.
const UNFELT_LAG: Duration = Duration::from_millis(1);

/// Gets a presenter's next update. A front end that is able to may wait up to so long for one.
type Receive = Box<dyn FnMut(Duration) -> Option<Update>>;

/// The screen's end of a presenter: it asks for one frame at a time, and keeps the latest answer.
pub struct Feed {
    /// All that has been answered so far, in one.
    pub latest: Update,
    /// These two are what the game is told, with labels for each player here.
    pub view: View,
    pub labels: Vec<Vec<String>>,
    pub pacer: Pacer,
    pub lag: Lag,
    pub assets: Arc<Store>,
    pub log: GameLog,
    pub requests: UnboundedSender<Request>,
    pub(crate) clock: &'static dyn Clock,
    receive: Receive,
    is_in_flight: bool,
    works_ahead: bool,
    size: Option<(Vec2, f32)>,
}

impl Feed {
    pub fn new(
        (requests, receive): (UnboundedSender<Request>, Receive),
        clock: &'static dyn Clock,
        assets: Arc<Store>,
        log: GameLog,
    ) -> Self {
        let (latest, view, labels, pacer, lag, is_in_flight) = Default::default();
        Self {
            latest,
            view,
            labels,
            pacer,
            lag,
            assets,
            log,
            requests,
            clock,
            receive,
            is_in_flight,
            works_ahead: false,
            size: None,
        }
    }

    pub fn info(&self) -> &RunInfo {
        &self.latest.info
    }

    /// One for each viewer, once there is a picture.
    pub fn scenes(&self) -> &[Scene] {
        self.latest.scenes.as_deref().unwrap_or_default()
    }

    /// Those of the last frame.
    pub fn costs(&self) -> Costs {
        self.latest.costs.unwrap_or_default()
    }

    /// Whether the last frame has been answered.
    pub fn is_idle(&self) -> bool {
        !self.is_in_flight
    }

    fn is_slow(&self) -> bool {
        self.costs().whole > PATIENCE
    }

    /// Whether the game works on the next frame while the last is drawn.
    pub fn works_ahead(&self) -> bool {
        self.works_ahead || self.is_slow()
    }

    /// Call it as a frame has been handed to the display. `interval` is how soon another could follow
    /// it, if the game took no time.
    ///
    /// A frame that is ready before the screen is has to wait, and grows stale. So a game works ahead
    /// only if it is the slower of the two. It stops a little later, so as not to go back and forth.
    pub fn presented(&mut self, interval: Duration) {
        self.lag.present(self.clock.now());
        let making = self.costs().whole * if self.works_ahead { 3 } else { 2 } / 2;
        self.works_ahead = making + UNFELT_LAG >= interval;
    }

    pub fn send(&self, command: Command) {
        self.request(Request::Command(command));
    }

    pub(crate) fn request(&self, request: Request) {
        let _ = self.requests.unbounded_send(request);
    }

    /// `zoom` is the player's factor on the HUD's size. The game is drawn again if either is new, even while it
    /// is paused.
    pub fn resize(&mut self, pixels: Vec2, zoom: f32) {
        if self.size.replace((pixels, zoom)) != Some((pixels, zoom)) {
            self.request(Request::Resize(pixels, zoom));
        }
    }

    /// For the run's save.
    pub fn send_picture(&self, picture: image::RgbImage) {
        self.request(Request::Picture(picture));
    }

    /// Runs the ticks that are due, and fetches a picture.
    pub fn frame(&mut self, pace: Pace, devices: &mut [Devices]) {
        let began = self.clock.now();
        self.pacer.pass(began, pace);
        self.collect();
        if pace == Pace::Paused {
            return self.lag.pause();
        }
        if self.works_ahead {
            self.await_answer(began);
        }
        if self.is_in_flight {
            return;
        }
        let RunInfo { build: Some(build), progress, .. } = &self.latest.info else { return };
        let game = (&build.description, progress.status.tick);
        let (command, lead) = self.pacer.take_command(pace, game, devices);
        if matches!(&command, Command::Advance(ticks) if !ticks.is_empty()) {
            self.lag.send_tick();
        }
        let view = |seat: usize| View {
            lead,
            look: devices.get(seat).map_or(Vec2::ZERO, Devices::pending_look),
            labels: self.labels.get(seat).cloned().unwrap_or_default(),
            ..self.view.clone()
        };
        let views = (0..progress.viewers.len()).map(view).collect();
        let is_slowed = matches!(pace, Pace::Step | Pace::Forward(..1.0));
        self.request(Request::Frame { command, views, is_slowed });
        self.is_in_flight = true;
        if !self.works_ahead {
            self.await_answer(began);
        }
    }

    fn await_answer(&mut self, began: Duration) {
        while self.is_in_flight
            && !self.is_slow()
            && self.receive(PATIENCE.saturating_sub(self.clock.since(began)))
        {}
    }

    /// Takes in what has been answered. Returns whether there was anything.
    pub fn collect(&mut self) -> bool {
        std::iter::from_fn(|| self.receive(Duration::ZERO).then_some(())).count() > 0
    }

    /// Takes in one update, if it comes within this long.
    pub fn receive(&mut self, patience: Duration) -> bool {
        let Some(update) = (self.receive)(patience) else { return false };
        if update.costs.is_some() {
            self.lag.answer();
        }
        let latest = &mut self.latest;
        self.is_in_flight &= update.costs.is_none();
        latest.info = update.info;
        latest.scenes = update.scenes.or(latest.scenes.take());
        latest.state = update.state.or(latest.state.take());
        latest.wires = update.wires;
        latest.costs = update.costs.or(latest.costs);
        latest.unread.notices.extend(update.unread.notices);
        latest.unread.warnings.extend(update.unread.warnings);
        latest.unread.sounds.extend(update.unread.sounds);
        true
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.request(Request::Quit);
    }
}
