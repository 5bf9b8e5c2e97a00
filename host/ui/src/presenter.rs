//! The driver's end of a feed: it carries out each request, and answers with a picture.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use cabinet_driver::{Command, Driver, Event, Failure, RunInfo};
use cabinet_media::Store;
use cabinet_protocol::{Clock, TickTime, Wire};
use cabinet_scene::{Composer, Scene};
use cabinet_session::{Snapshot, tree};
use futures_channel::mpsc::UnboundedReceiver;
use futures_core::Stream;
use glam::Vec2;
use plugin_api::state::Value;
use plugin_api::wire::{HUD_SIZE, Sound, View};

/// Reading the state for the overlay may take a tenth of the time.
const PLAY_PER_INSPECTION: u32 = 10;

pub enum Request {
    /// With a view for each player at this computer.
    Frame {
        command: Command,
        views: Vec<View>,
        is_slowed: bool,
    },
    Command(Command),
    /// The picture's pixels, and the player's factor on the HUD's size.
    Resize(Vec2, f32),
    /// For the run's save.
    Picture(image::RgbImage),
    Inspect(Inspect),
    Quit,
}

/// What the overlay wants with each frame.
#[derive(Clone, Copy, Default)]
pub struct Inspect {
    pub state: bool,
    pub colliders: bool,
}

#[derive(Default)]
pub struct Update {
    pub info: RunInfo,
    /// These two are absent if the last ones still stand. The state comes with its tick.
    pub scenes: Option<Vec<Scene>>,
    pub state: Option<(u64, Value)>,
    pub wires: Vec<Wire>,
    /// Present if it answers a frame.
    pub costs: Option<Costs>,
    pub unread: Unread,
}

/// What is told just once.
#[derive(Default)]
pub struct Unread {
    pub notices: Vec<String>,
    pub warnings: Vec<String>,
    pub sounds: Vec<Sound>,
}

/// How long a frame took to make, and its parts.
#[derive(Clone, Copy, Default)]
pub struct Costs {
    pub whole: Duration,
    pub tick: TickTime,
    pub rollback: Duration,
    pub draw: Duration,
}

/// Is told of each event as it happens, with the game's state.
type Listener = Box<dyn Fn(&Event, Option<&Snapshot>)>;

pub struct Presenter {
    driver: Driver,
    clock: &'static dyn Clock,
    listener: Listener,
    assets: Arc<Store>,
    composer: Composer,
    wanted: Wanted,
    next_inspection: Duration,
    /// Whether it has said what is wrong with the picture. Once is enough for each build.
    has_told_problem: bool,
}

/// What the last requests asked each update to show.
struct Wanted {
    pixels: Vec2,
    zoom: f32,
    views: Vec<View>,
    inspect: Inspect,
}

impl Presenter {
    pub fn new(
        driver: Driver,
        clock: &'static dyn Clock,
        assets: Arc<Store>,
        listener: Listener,
    ) -> Self {
        let composer = Composer::new(assets.clone());
        let wanted =
            Wanted { pixels: HUD_SIZE, zoom: 1.0, views: Vec::new(), inspect: Inspect::default() };
        let (next_inspection, has_told_problem) = Default::default();
        Self {
            driver,
            clock,
            listener,
            assets,
            composer,
            wanted,
            next_inspection,
            has_told_problem,
        }
    }

    /// Gives an update at once, and then for each request. Returns how the run ended.
    pub async fn serve(
        mut self,
        mut requests: UnboundedReceiver<Request>,
        respond: impl Fn(Update),
    ) -> Result<(), Failure> {
        let mut request = None;
        loop {
            respond(self.handle(request).await);
            request = match self.driver.idle(|task| Pin::new(&mut requests).poll_next(task)).await {
                Some(None | Some(Request::Quit)) => break,
                next => next.flatten(),
            };
        }
        match self.driver.finish().await {
            Err(Failure::Fault(_)) => Err(Failure::Reported),
            ended => ended,
        }
    }

    async fn handle(&mut self, request: Option<Request>) -> Update {
        let began = self.clock.now();
        let is_frame = matches!(request, Some(Request::Frame { .. }));
        if !is_frame {
            self.next_inspection = began;
        }
        match request {
            Some(Request::Frame { command, views, is_slowed }) => {
                if is_slowed && let Ok(run) = self.driver.run() {
                    run.mark_slowed();
                }
                self.wanted.views = views;
                self.driver.handle(command).await;
            }
            Some(Request::Command(command)) => self.driver.handle(command).await,
            Some(Request::Resize(pixels, zoom)) => {
                (self.wanted.pixels, self.wanted.zoom) = (pixels, zoom)
            }
            Some(Request::Picture(picture)) => {
                let mut file = Vec::new();
                if picture
                    .write_with_encoder(image::codecs::png::PngEncoder::new(&mut file))
                    .is_ok()
                {
                    self.driver.handle(Command::Picture(file)).await;
                }
            }
            Some(Request::Inspect(inspect)) => self.wanted.inspect = inspect,
            Some(Request::Quit) | None => {}
        }
        let mut update = Update::default();
        let mut costs = Costs::default();
        if let Ok(run) = self.driver.run() {
            // New code counts as running once the files that it draws are loaded.
            self.composer.scenes(run.session.take_trial_drawings());
            // Ticks that ran for another purpose, such as saving a loop, are not heard.
            update.unread.sounds = run.session.take_sounds();
            update.unread.sounds.retain(|_| is_frame);
            costs = Costs { tick: run.session.tick_time(), rollback: run.rollback_time, ..costs };
        }
        self.pass_on_output(&mut update.unread).await;
        let ticked = self.clock.now();
        self.draw(&mut update).await;
        costs.draw = self.clock.since(ticked);
        self.inspect(&mut update).await;
        self.pass_on_output(&mut update.unread).await;

        update.unread.warnings.extend(self.assets.take_warnings());
        update.info = self.driver.info();
        // A lobby shows nothing of the game before it.
        if update.info.network.is_some() && update.info.build.is_none() {
            update.scenes = Some(Vec::new());
        }
        update.costs = is_frame.then(|| Costs { whole: self.clock.since(began), ..costs });
        update
    }

    async fn pass_on_output(&mut self, unread: &mut Unread) {
        let output = self.driver.take_output().await;
        for (event, state) in &output.events {
            (self.listener)(event, state.as_ref());
            if matches!(event, Event::Swapped { .. } | Event::Reloaded { .. }) {
                self.has_told_problem = false;
            }
        }
        unread.notices.extend(output.notices);
        unread.warnings.extend(output.warnings);
    }

    async fn draw(&mut self, update: &mut Update) {
        let (Ok(run), Wanted { views, inspect, .. }) = (self.driver.run(), &self.wanted) else {
            return;
        };
        let hud_size = cabinet_scene::hud_size(self.wanted.pixels, run.panes(), self.wanted.zoom);
        let view = |pane: usize| {
            let view = View { hud_size, ..views.get(pane).cloned().unwrap_or_default() };
            // Colliders are where the last tick left them.
            if inspect.colliders { View { lead: 0.0, look: Vec2::ZERO, ..view } } else { view }
        };
        let mut scenes = self.composer.scenes(run.draw(view).await);
        scenes.iter_mut().for_each(|scene| scene.hud_size = Some(hud_size));
        if let Some(problem) = scenes.iter().find_map(|scene| scene.problem)
            && !std::mem::replace(&mut self.has_told_problem, true)
        {
            let mut notice = format!("Part of the picture is wrong.\nIn this frame, {problem}");
            let state = run.session.snapshot().await.parts();
            if let Some(path) = state.ok().and_then(|parts| tree::find_nan(&parts.game)) {
                notice +=
                    &format!("\nstate.{path} is NaN, perhaps from normalize() on a zero vector");
            }
            update.unread.notices.push(notice);
        }
        update.scenes = Some(scenes).filter(|scenes| !scenes.is_empty());
    }

    async fn inspect(&mut self, update: &mut Update) {
        let (Ok(run), began) = (self.driver.run(), self.clock.now()) else { return };
        if self.wanted.inspect.state && began >= self.next_inspection {
            let snapshot = run.session.snapshot().await;
            update.state = snapshot.parts().ok().map(|parts| (snapshot.tick, parts.game));
            self.next_inspection = began + self.clock.since(began) * PLAY_PER_INSPECTION;
        }
        let scene = update.scenes.iter().flatten().next();
        if let Some(scene) = scene.filter(|_| self.wanted.inspect.colliders) {
            update.wires = run.session.outline(scene.stage.eye.position.into()).await;
        }
    }
}
