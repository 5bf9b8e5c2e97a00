use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cabinet_scene::Scene;
use cabinet_sim::{Clock, Devices};
use glam::Vec2;
use plugin_api::state::Value;
use plugin_api::wire::{HUD_SIZE, Sound, View};

use super::{Brief, Command, Director, Situation, Update};
use crate::failure::Failure;
use crate::home::Home;

/// How long a frame waits for its answer. A game that takes longer is not waited for: it works on
/// the next frame while the last is drawn.
pub const PATIENCE: Duration = Duration::from_millis(12);
/// As much as a runner gives a game, for `--in-process`.
pub const STACK_BYTES: usize = 16 << 20;

/// How the game's time relates to the clock's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Paused,
    /// At so many times the normal speed.
    Forward(f32),
    Backward(u32),
}

/// The clock's end of a director: it asks for one frame at a time, and keeps the latest answer.
pub struct Feed {
    pub situation: Situation,
    /// One for each of the situation's viewers, once there is a picture.
    pub scenes: Vec<Scene>,
    /// A tick and its state, if the overlay has asked for that.
    pub state: Option<(u64, Value)>,
    /// These three gather until they are taken.
    pub notices: Vec<String>,
    pub warnings: Vec<String>,
    pub sounds: Vec<Sound>,
    /// These three are as in a `View`, with labels for each player here.
    pub shake: f32,
    pub detail: f32,
    pub labels: Vec<Vec<String>>,
    hud_size: Vec2,
    commands: Sender<Command>,
    updates: Receiver<Update>,
    thread: Option<JoinHandle<Result<(), Failure>>>,
    clock: Clock,
    /// Absent while paused, so that no time is owed for the pause.
    last_frame: Option<Instant>,
    in_flight: bool,
    is_slow: bool,
}

impl Feed {
    /// `wake` is called when there is news that no frame asked for.
    pub fn start(
        home: &Home,
        brief: Brief,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, Failure> {
        let ((commands, inbox), (outbox, updates)) = (mpsc::channel(), mpsc::channel());
        let home = home.clone();
        let direct = move || {
            let mut director = Director::new(home, brief);
            let mut next = Some(Command::Restart);
            while let Some(command) = next.filter(|command| !matches!(command, Command::Quit)) {
                let _ = outbox.send(director.obey(command));
                wake();
                next = director.await_command(&inbox);
            }
            director.finish()
        };
        let thread =
            thread::Builder::new().name("director".into()).stack_size(STACK_BYTES).spawn(direct);
        Ok(Self {
            situation: Situation::default(),
            scenes: Vec::new(),
            state: None,
            notices: Vec::new(),
            warnings: Vec::new(),
            sounds: Vec::new(),
            shake: 1.0,
            detail: 1.0,
            labels: Vec::new(),
            hud_size: HUD_SIZE,
            commands,
            updates,
            thread: Some(
                thread
                    .map_err(|error| Failure::Usage(format!("cannot start a thread: {error}")))?,
            ),
            clock: Clock::default(),
            last_frame: None,
            in_flight: false,
            is_slow: false,
        })
    }

    pub fn send(&self, command: Command) {
        let _ = self.commands.send(command);
    }

    pub fn sender(&self) -> Sender<Command> {
        self.commands.clone()
    }

    /// The game is drawn again if the size is new, even while it is paused.
    pub fn resize(&mut self, hud_size: Vec2) {
        if std::mem::replace(&mut self.hud_size, hud_size) != hud_size {
            self.send(Command::Resize(hud_size));
        }
    }

    /// Waits until the game has started or failed to.
    pub fn settle(&mut self) {
        self.updates.recv().into_iter().for_each(|update| self.take(update));
    }

    /// Runs the ticks that are due, but at most `limit`, and fetches a picture.
    pub fn frame(&mut self, pace: Pace, devices: &mut [Devices], limit: u64) {
        let now = Instant::now();
        let elapsed = self.last_frame.map_or(Duration::ZERO, |last| now - last);
        self.last_frame = (pace != Pace::Paused).then_some(now);
        self.clock.pass(if let Pace::Forward(speed) = pace {
            elapsed.mul_f32(speed)
        } else {
            elapsed
        });
        self.collect();
        if pace == Pace::Paused || self.in_flight {
            return;
        }
        let ticks = u64::from(self.clock.take_ticks()).min(limit) as i64;
        match pace {
            Pace::Backward(speed) => self.ask(-ticks * i64::from(speed), devices, 0.0),
            _ => self.ask(ticks, devices, self.clock.lead()),
        }
        while self.in_flight
            && !self.is_slow
            && let Ok(update) = self.updates.recv_timeout(PATIENCE.saturating_sub(now.elapsed()))
        {
            self.take(update);
        }
    }

    /// Runs exactly one tick.
    pub fn step(&mut self, devices: &mut [Devices]) {
        self.ask(1, devices, 0.0);
    }

    /// Takes in what the director has said. Returns whether there was anything.
    pub fn collect(&mut self) -> bool {
        let updates: Vec<Update> = self.updates.try_iter().collect();
        let any = !updates.is_empty();
        updates.into_iter().for_each(|update| self.take(update));
        any
    }

    /// Whether the last frame has been answered.
    pub fn is_idle(&self) -> bool {
        !self.in_flight
    }

    /// Tells the director to end, which can take as long as a hang.
    pub fn end(mut self) -> Ending {
        Ending(self.thread.take())
    }

    fn ask(&mut self, ticks: i64, devices: &mut [Devices], lead: f32) {
        let Some(build) = &self.situation.build else { return };
        let mut tick = || devices.iter_mut().map(|it| it.take(&build.description)).collect();
        let inputs = (0..ticks).map(|_| tick()).collect();
        let view = |seat: usize| View {
            lead,
            look: devices.get(seat).map_or(Vec2::ZERO, Devices::pending_look),
            shake: self.shake,
            detail: self.detail,
            labels: self.labels.get(seat).cloned().unwrap_or_default(),
            ..View::default()
        };
        let views = (0..self.situation.viewers.len()).map(view).collect();
        self.send(Command::Frame { ticks, inputs, views });
        self.in_flight = true;
    }

    fn take(&mut self, update: Update) {
        if let Some(took) = update.frame_took {
            (self.in_flight, self.is_slow) = (false, took > PATIENCE);
        }
        self.situation = update.situation;
        if let Some(scenes) = update.scenes {
            self.scenes = scenes;
        }
        self.state = update.state.or(self.state.take());
        self.notices.extend(update.notices);
        self.warnings.extend(update.warnings);
        self.sounds.extend(update.sounds);
    }
}

/// A director that has been told to end.
pub struct Ending(Option<JoinHandle<Result<(), Failure>>>);

impl Ending {
    pub fn is_done(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// How the run ended.
    pub fn wait(self) -> Result<(), Failure> {
        self.0.map_or(Ok(()), |thread| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.send(Command::Quit);
    }
}
