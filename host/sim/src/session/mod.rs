//! One run of a game: a timeline, a place on it, and a runner that can be replaced at any time.

mod change;
mod resume;
mod rollback;
mod sliders;
mod sounds;
mod travel;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use cabinet_scene::Scene;
use plugin_api::TICKS_PER_SECOND;
use plugin_api::abi::{Collider, Input};
use plugin_api::wire::{Keepsakes, Reset, Setup, Sound, Status, View};
use serde::{Deserialize, Serialize};

use crate::runner::protocol::{Op, Reply, pack, unpack};
use crate::runner::simulation::decoded;
use crate::timeline::Segment;
use crate::{Build, Fault, Launch, Runner, Snapshot, Timeline};
pub use change::{StartChange, Swap};
use sliders::Sliders;
use sounds::Effects;

/// Saving may take a fiftieth of the time.
const PLAY_PER_SAVE: u32 = 50;

/// Where one tick's input comes from.
#[derive(Clone, Debug)]
pub enum Drive {
    /// One for each player. Those left out do nothing.
    Inputs(Vec<Input>),
    Autopilot,
}

#[derive(thiserror::Error, Debug)]
#[error("this game has no autopilot; give it an `autopilot` function, or use a script")]
pub struct NoAutopilot;

/// How long a tick took in its runner.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct TickTime {
    pub whole: Duration,
    /// The part that went on finding contacts and answering casts.
    pub collision: Duration,
}

pub struct Session {
    launch: Launch,
    setup: Setup,
    /// The newest code, which play always goes on with.
    latest: Arc<Build>,
    /// The state at tick 0, to tell what a later `start` changes.
    began_as: Snapshot,
    /// Holds the state at `status.tick`. Without one, the timeline has a snapshot of that tick.
    runner: Option<Runner>,
    status: Status,
    timeline: Timeline,
    /// Whether the state may be from before the latest code or tuning.
    behind: bool,
    sliders: Sliders,
    fault: Option<Fault>,
    /// The input of the tick that faulted, so that a recording can show the fault again.
    fatal_inputs: Option<Vec<Input>>,
    snapshot_interval: u64,
    tick_time: TickTime,
    effects: Effects,
    keepsakes: Keepsakes,
    assisted: bool,
    /// In a network game, the state after each tick that may yet be rolled back.
    unsettled: VecDeque<Snapshot>,
}

/// The replies to a batch that runs no new ticks.
#[derive(Default)]
struct Answers {
    status: Status,
    resets: Vec<Reset>,
    fresh: Arc<[u8]>,
    state: Arc<[u8]>,
    scene: Scene,
    colliders: Vec<Collider>,
    piloted: Option<Input>,
}

impl Answers {
    fn snapshot(&self) -> Snapshot {
        Snapshot { tick: self.status.tick, state: self.state.clone() }
    }
}

/// `status` is the runner's before the batch.
fn ask(runner: &mut Runner, status: &Status, ops: Vec<Op>) -> Result<Answers, Fault> {
    let mut answers = Answers { status: status.clone(), ..Answers::default() };
    let mut drawn = None;
    let result = runner.run(ops, &mut |reply| match reply {
        Reply::Ready { status, resets, fresh } => {
            (answers.status, answers.resets) = (status, resets);
            if !fresh.is_empty() {
                answers.fresh = fresh.as_slice().into();
            }
        }
        Reply::Stepped { status, .. } => answers.status = status,
        Reply::Saved { state, .. } => answers.state = state.as_slice().into(),
        Reply::Drawn { drawing, objects } => drawn = Some((drawing, objects.into_vec())),
        Reply::Piloted(inputs) => answers.piloted = inputs.and_then(|inputs| unpack(&inputs).pop()),
        Reply::Outlined(colliders) => answers.colliders = unpack(&colliders),
        _ => {}
    });
    let composed = result.and_then(|()| {
        drawn
            .map(|(drawing, objects)| Ok(runner.composer.compose(decoded(&drawing)?, objects)))
            .transpose()
    });
    answers.scene =
        composed.map_err(|fault| Fault { tick: answers.status.tick, ..fault })?.unwrap_or_default();
    Ok(answers)
}

impl Session {
    pub fn start(mut runner: Runner, setup: Setup) -> Result<Self, Fault> {
        let answers =
            ask(&mut runner, &Status::default(), vec![Op::Start(setup.clone()), Op::Save])?;
        Ok(Self {
            launch: runner.launch.clone(),
            setup,
            latest: runner.build.clone(),
            began_as: answers.snapshot(),
            timeline: Timeline::new(Segment {
                pristine: true,
                ..Segment::new(&runner.build, answers.snapshot())
            }),
            runner: Some(runner),
            status: answers.status,
            behind: false,
            sliders: Sliders::default(),
            fault: None,
            fatal_inputs: None,
            snapshot_interval: TICKS_PER_SECOND.into(),
            tick_time: TickTime::default(),
            effects: Effects::default(),
            keepsakes: Keepsakes::new(),
            assisted: false,
            unsettled: VecDeque::new(),
        })
    }

    pub fn build(&self) -> &Arc<Build> {
        &self.latest
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn tick(&self) -> u64 {
        self.status.tick
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// What stopped the game. A swap, an edit or a rewind clears it.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Whether no more ticks can run, because of a fault or because the game is over.
    pub fn is_stopped(&self) -> bool {
        self.fault.is_some() || self.status.is_over()
    }

    /// How long the game took over its last tick.
    pub fn tick_time(&self) -> TickTime {
        self.tick_time
    }

    /// The effects that new ticks have played since this was last called, if they are recent.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        self.effects.take()
    }

    /// What the game has asked to keep since this was last called.
    pub fn take_keepsakes(&mut self) -> Keepsakes {
        std::mem::take(&mut self.keepsakes)
    }

    /// Whether the run has been rewound, edited, tuned or swapped.
    pub fn is_assisted(&self) -> bool {
        self.assisted || self.tick() < self.timeline.end() || !self.sliders.moved.is_empty()
    }

    /// How many times new ticks have played each file.
    pub fn sound_counts(&self) -> &BTreeMap<String, u64> {
        &self.effects.counts
    }

    pub(crate) fn fatal_inputs(&self) -> Option<&[Input]> {
        self.fatal_inputs
            .as_deref()
            .filter(|_| self.fault.as_ref().is_some_and(|fault| fault.tick == self.tick()))
    }

    /// Runs a tick for each drive, until the game ends or faults. After a rewind, this replaces
    /// the future.
    pub fn advance(&mut self, drives: Vec<Drive>) -> Result<(), NoAutopilot> {
        if drives.is_empty() || self.is_stopped() {
            return Ok(());
        }
        self.assisted |= self.tick() < self.timeline.end();
        if !self.catch_up() {
            return Ok(());
        }
        let Some(runner) = &mut self.runner else { return Ok(()) };
        self.sliders.before_tick();
        self.timeline.truncate(self.status.tick);
        let mut saved_at =
            self.timeline.segment_at(self.status.tick).snapshot_for(self.status.tick).tick;
        let mut ops = Vec::new();
        for (tick, drive) in (self.status.tick + 1..).zip(&drives) {
            let inputs = if let Drive::Inputs(inputs) = drive { Some(pack(inputs)) } else { None };
            ops.push(Op::Step { inputs, hash: true });
            if tick - saved_at >= self.snapshot_interval {
                ops.push(Op::Save);
                saved_at = tick;
            }
        }

        // The autopilot's choices are filled in as they come.
        let inputs = |drive| if let Drive::Inputs(inputs) = drive { inputs } else { Vec::new() };
        let mut waiting = drives.into_iter().map(inputs).peekable();
        let mut piloted = true;
        let result = runner.run(ops, &mut |reply| match reply {
            Reply::Piloted(None) => piloted = false,
            Reply::Piloted(Some(chosen)) => {
                waiting.peek_mut().into_iter().for_each(|next| *next = unpack(&chosen))
            }
            Reply::Stepped { status, sounds, keepsakes, hash, took } => {
                self.keepsakes.extend(keepsakes);
                self.effects.note_tick(self.status.tick, sounds);
                self.timeline.record(&waiting.next().unwrap_or_default(), hash);
                (self.status, self.tick_time) = (status, took);
            }
            Reply::Saved { state, took } => {
                self.timeline
                    .keep(Snapshot { tick: self.status.tick, state: state.as_slice().into() });
                let ticks = (took * PLAY_PER_SAVE * TICKS_PER_SECOND).as_secs();
                self.snapshot_interval = ticks.max(TICKS_PER_SECOND.into());
            }
            _ => {}
        });
        if let Err(fault) = result {
            self.stop(Fault { tick: self.tick(), ..fault });
            self.fatal_inputs = waiting.next();
        }
        if piloted { Ok(()) } else { Err(NoAutopilot) }
    }

    /// Nothing if drawing faults, or has before at this tick.
    pub fn draw(&mut self, view: View) -> Option<Scene> {
        let scene = self.ask_or_stop(vec![Op::Draw(view)])?.scene;
        if self.is_on_latest() {
            self.behind |= self.sliders.learn(scene.tunables);
        }
        Some(Scene { tunables: self.sliders.list(), ..scene })
    }

    /// The colliders of the state that was last drawn.
    pub fn colliders(&mut self) -> Vec<Collider> {
        self.ask_or_stop(vec![Op::Outline]).map(|answers| answers.colliders).unwrap_or_default()
    }

    /// The present state. If saving it faults, the session falls back to the last that was saved.
    pub fn snapshot(&mut self) -> Snapshot {
        Some(self.last_snapshot())
            .filter(|kept| kept.tick == self.tick())
            .unwrap_or_else(|| self.save())
    }

    /// Like `snapshot`, but asks the game even if the timeline has this tick.
    pub fn save(&mut self) -> Snapshot {
        self.ask_or_stop(vec![Op::Save])
            .map_or_else(|| self.last_snapshot(), |answers| answers.snapshot())
    }

    /// Moves the game into a new runner, as happens after a fault.
    pub fn restore_afresh(&mut self) {
        self.close();
        if self.fault.is_none() {
            self.seek(self.tick());
        }
    }

    /// Drops the game, which may fault too. The session can still be looked at.
    pub fn close(&mut self) {
        let snapshot = self.snapshot();
        self.timeline.keep(snapshot);
        self.ask_or_stop(vec![Op::Close]);
        self.runner = None;
        self.behind = true;
    }

    fn last_snapshot(&self) -> Snapshot {
        self.timeline.segment_at(self.tick()).snapshot_for(self.tick()).clone()
    }

    fn ask_or_stop(&mut self, ops: Vec<Op>) -> Option<Answers> {
        let result = ask(self.runner.as_mut()?, &self.status, ops);
        result.map_err(|fault| self.stop(fault)).ok()
    }
}
