use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

use cabinet_protocol::{Drawn, Fault, Op, TickTime, Wire};
use plugin_api::abi::Input;
use plugin_api::state::Value;
use plugin_api::wire::{Award, Keepsakes, Reset, Setup, Sound, Status, Tunable, View};
use serde_bytes::ByteBuf;

use crate::playhead::{Playhead, Trial};
use crate::sliders::Sliders;
use crate::start_state::StartState;
use crate::stepper::{Stepper, Ticks};
use crate::tree::Path;
use crate::{
    Build, Connection, NoAutopilot, Recording, Snapshot, StartChange, TickInput, Timeline, losses,
};

/// What a swap could not simply carry over.
#[derive(Clone, Debug, Default)]
pub struct Swap {
    pub resets: Vec<Reset>,
    pub start_changes: Vec<StartChange>,
}

/// One run of a game: a timeline, a place on it, and a runner that can be replaced at any time.
pub struct Session {
    setup: Setup,
    playhead: Playhead,
    stepper: Stepper,
    sliders: Sliders,
    start_state: StartState,
    was_assisted: bool,
}

/// # Starting, and how things stand
impl Session {
    pub async fn start(mut runner: Connection, setup: Setup) -> Result<Self, Fault> {
        let ops = vec![Op::Start(setup.clone()), Op::Save];
        let started = runner.ask(&Status::default(), ops).await?;
        Ok(Self {
            setup,
            start_state: StartState(started.snapshot().state.to_vec()),
            playhead: Playhead::new(runner, started),
            stepper: Stepper::default(),
            sliders: Sliders::default(),
            was_assisted: false,
        })
    }

    /// Goes on from the end of a recording, with its past as the timeline. If the runner has
    /// another build, the last state is carried over to it, as in a swap, and what that has reset
    /// is returned.
    pub async fn resume(
        runner: Connection,
        recording: &Recording,
    ) -> Result<(Self, Vec<Reset>), Fault> {
        let mut session = Self::start(runner, recording.setup.clone()).await?;
        let unfit = Fault::refusal("the game cannot be continued", "its recording holds no state");
        session.playhead.timeline = recording.timeline(session.build()).ok_or(unfit.clone())?;
        session.was_assisted = recording.assisted;
        let end = session.timeline().end();
        if session.timeline().segment_at(end).build.is_some() {
            session.playhead.travel(end).await?;
            session.sliders.moved = session.snapshot().await.parts().or(Err(unfit))?.context.tuned;
            return Ok((session, Vec::new()));
        }
        let last = session.timeline().snapshot_for(end).clone();
        let resets = session.take_state(&last.state, None, Trial::Draw).await?;
        Ok((session, resets))
    }

    /// The newest code.
    pub fn build(&self) -> &Arc<Build> {
        &self.playhead.latest
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn status(&self) -> &Status {
        &self.playhead.status
    }

    pub fn tick(&self) -> u64 {
        self.playhead.tick()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.playhead.timeline
    }

    /// What stopped the game. A swap, an edit or a rewind clears it.
    pub fn fault(&self) -> Option<&Fault> {
        self.playhead.fault.as_ref()
    }

    /// Whether no more ticks can run, because of a fault or because the game is over.
    pub fn is_stopped(&self) -> bool {
        self.fault().is_some() || self.status().is_over()
    }

    /// Whether the run has been rewound, edited, tuned or swapped.
    pub fn is_assisted(&self) -> bool {
        self.was_assisted || self.tick() < self.timeline().end() || !self.sliders.moved.is_empty()
    }

    /// The present state. If saving it faults, the session falls back to the last that was saved.
    pub async fn snapshot(&mut self) -> Snapshot {
        self.playhead.snapshot().await
    }

    /// Like `snapshot`, but asks the game even if the timeline has this tick.
    pub async fn save(&mut self) -> Snapshot {
        self.playhead.save().await
    }

    /// The run up to the present tick.
    pub async fn recording(&mut self) -> Recording {
        self.record(false).await
    }

    /// The same with what physics remembers, so that `resume` goes on exactly. It is for this
    /// computer alone, since only its own saves are ever resumed.
    pub async fn saved_game(&mut self) -> Recording {
        self.record(true).await
    }

    async fn record(&mut self, has_solvers: bool) -> Recording {
        let last = self.snapshot().await;
        let is_at_fault = self.fault().is_some_and(|fault| fault.tick == self.tick());
        let fatal_inputs = self.playhead.fatal_inputs.as_deref().filter(|_| is_at_fault);
        self.record_to(&last, fatal_inputs, has_solvers)
    }

    /// The last state that the timeline has kept, up to the present tick.
    pub fn last_kept(&self) -> &Snapshot {
        self.timeline().snapshot_for(self.tick())
    }

    /// A `saved_game` that ends at that state, and so needs no answer from the runner.
    pub fn last_kept_game(&self) -> Recording {
        self.record_to(self.last_kept(), None, true)
    }

    /// `fatal` are the inputs of a tick that faulted after `last`.
    fn record_to(&self, last: &Snapshot, fatal: Option<&[Input]>, has_solvers: bool) -> Recording {
        Recording {
            game: self.build().description.id.clone(),
            setup: self.setup.clone(),
            score: self.status().first().score,
            assisted: self.is_assisted(),
            ..Recording::of(self.timeline(), last, fatal, has_solvers)
        }
    }

    /// Drops the game, which may fault too. The session can still be looked at, and goes on in a
    /// new runner if it is sent to a tick.
    pub async fn close(&mut self) {
        let snapshot = self.snapshot().await;
        self.playhead.timeline.keep(snapshot);
        self.playhead.ask(vec![Op::Close]).await;
        self.playhead.runner = None;
        self.playhead.is_behind = true;
    }
}

/// # Playing
impl Session {
    /// Runs a tick for each input, until the game ends or faults. After a rewind, this replaces
    /// the future.
    pub async fn advance(&mut self, inputs: Vec<TickInput>) -> Result<(), NoAutopilot> {
        if inputs.is_empty() || self.is_stopped() {
            return Ok(());
        }
        self.step(Ticks { rollback: None, inputs, are_predicted: false }).await
    }

    /// Runs ticks from tick `from` on, in place of any that were predicted before. Unlike a rewind,
    /// this is part of ordinary play.
    pub async fn predict(&mut self, from: u64, inputs: Vec<Vec<Input>>) {
        if self.fault().is_none() && from <= self.tick() {
            let rollback = self.stepper.undo_from(&mut self.playhead, from).await;
            let inputs = inputs.into_iter().map(TickInput::Given).collect();
            // Only a tick of the autopilot's can fail.
            let _ = self.step(Ticks { rollback, inputs, are_predicted: true }).await;
        }
    }

    /// Says that the input before this tick is final. Returns the states that this makes final,
    /// after the last one that already was.
    pub fn confirm(&mut self, tick: u64) -> Vec<Snapshot> {
        self.stepper.confirm(tick)
    }

    /// What the autopilot would press for one player in the next tick.
    pub async fn pilot(&mut self, player: u32) -> Result<Input, NoAutopilot> {
        let answers = self.playhead.ask(vec![Op::Pilot(player)]).await;
        answers.map_or(Ok(Input::default()), |answers| answers.piloted.ok_or(NoAutopilot))
    }

    /// Goes to another tick, on the build that ran it. Where that build is no longer kept, it goes
    /// to the snapshot before. The future stays until a tick runs or something is changed.
    pub async fn seek(&mut self, tick: u64) {
        self.playhead.seek(tick).await;
    }

    /// Draws each view, unless drawing faults or has before at this tick. Any drawings that were
    /// only trials come first, as a game sends each of its resources just once.
    pub async fn draw(&mut self, views: Vec<View>) -> Vec<Drawn> {
        let count = views.len();
        self.playhead.detail = views.first().map_or(self.playhead.detail, |view| view.detail);
        let has_drawn = self.playhead.ask(views.into_iter().map(Op::Draw).collect()).await;
        let mut drawings = self.take_trial_drawings();
        let first_shown = drawings.len() - has_drawn.map_or(0, |_| count);
        for Drawn { drawing, is_shown, .. } in &mut drawings[first_shown..] {
            if self.playhead.is_on_latest() {
                self.playhead.is_behind |= self.sliders.learn(mem::take(&mut drawing.tunables));
            }
            drawing.tunables = self.sliders.list();
            *is_shown = true;
        }
        drawings
    }

    /// What a new runner has drawn to show that it can, which `draw` would otherwise return.
    pub fn take_trial_drawings(&mut self) -> Vec<Drawn> {
        self.playhead.runner.as_mut().map(|it| mem::take(&mut it.drawings)).unwrap_or_default()
    }

    /// The colliders, joints and walkable ground near an eye, in the state that was last drawn.
    pub async fn outline(&mut self, eye: [f32; 3]) -> Vec<Wire> {
        self.playhead.ask(vec![Op::Outline(eye)]).await.map(|it| it.wires).unwrap_or_default()
    }

    /// How long the game took over its last tick.
    pub fn tick_time(&self) -> TickTime {
        self.stepper.tick_time
    }

    /// The effects that new ticks have played since this was last called, if they are recent.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        self.stepper.effects.take()
    }

    /// How many times new ticks have played each file.
    pub fn sound_counts(&self) -> &BTreeMap<String, u64> {
        &self.stepper.effects.counts
    }

    /// The warning that the state is near its limit, once.
    pub fn take_warning(&mut self) -> Option<String> {
        self.stepper.growth.warning.take()
    }

    /// What ticks that are final have asked to keep since this was last called.
    pub fn take_keepsakes(&mut self) -> Keepsakes {
        mem::take(&mut self.stepper.gains.keepsakes)
    }

    /// All that ticks which are final have awarded.
    pub fn awards(&self) -> &BTreeSet<Award> {
        &self.stepper.gains.awards
    }

    /// First brings a state from the past up to the latest code and tuning.
    async fn step(&mut self, ticks: Ticks) -> Result<(), NoAutopilot> {
        self.was_assisted |= self.tick() < self.timeline().end();
        if self.playhead.is_behind
            && self.is_outdated().await
            && let Err(fault) = self.rewrite(&[], Trial::None).await
        {
            self.playhead.fault.get_or_insert(fault);
        }
        if self.fault().is_some() {
            return Ok(());
        }
        self.playhead.is_behind = false;
        self.sliders.before_tick();
        self.stepper.run(&mut self.playhead, ticks).await
    }

    async fn is_outdated(&mut self) -> bool {
        !self.playhead.is_on_latest()
            || self.snapshot().await.parts().is_ok_and(|it| it.context.tuned != self.sliders.moved)
    }
}

/// # Changing the code, the state or a tunable
///
/// Each change starts a new segment of the timeline.
impl Session {
    /// Moves the game into a runner of new code, or of the same code with new files. If that cannot
    /// take the state and draw it, nothing changes.
    pub async fn swap(&mut self, mut runner: Connection) -> Result<Swap, Fault> {
        let state = self.snapshot().await;
        let mut ops = vec![Op::Carry(state.bytes())];
        // The same code restores exactly. Carrying still tells what its `start` now makes.
        if self.timeline().segment_at(self.tick()).build_hash == runner.build.program.hash() {
            ops.push(Op::Restore(state.bytes()));
        }
        ops.extend([Op::Save, self.playhead.trial_draw()]);
        let answers = runner.ask(self.status(), ops).await?;
        let mut survey = Vec::new();
        if answers.fresh != self.start_state.0 {
            survey = runner.ask(&answers.status, vec![Op::Survey]).await?.survey;
        }
        self.playhead.begin_segment(runner, &answers);
        self.sliders.outdated = true;
        self.was_assisted = true;
        let present = answers.snapshot();
        let start_changes = self.start_state.replace(answers.fresh, &present, &survey);
        let resets = losses::complete(answers.resets, &state.state, &present.state);
        Ok(Swap { resets, start_changes })
    }

    /// Stops later swaps from reporting these changes again.
    pub fn settle(&mut self, changes: &[StartChange]) {
        // The changes were found in this very state, so it can be read and written.
        let _ = self.start_state.settle(changes);
    }

    /// Sets fields of the state. If the game's types refuse a value, or it cannot draw the result,
    /// nothing changes.
    pub async fn edit(&mut self, changes: &[(Path, Value)]) -> Result<(), Fault> {
        // A state that already cannot be drawn may take several edits to mend.
        let trial = if self.playhead.runner.is_some() { Trial::Draw } else { Trial::None };
        self.rewrite(changes, trial).await?;
        self.was_assisted = true;
        Ok(())
    }

    /// Moves a slider. Its value holds through rewinds, loops and swaps.
    pub async fn tune(&mut self, tunable: &Tunable) -> Result<(), Fault> {
        let before = self.sliders.moved.clone();
        self.sliders.set(tunable);
        self.edit(&[]).await.inspect_err(|_| self.sliders.moved = before)
    }

    /// Takes over the sliders of an earlier run.
    pub fn tune_like(&mut self, earlier: &Session) {
        self.sliders = earlier.sliders.clone();
        self.playhead.is_behind = true;
    }

    /// Replaces the game with a saved one, which another build may have written. Returns what
    /// that has reset.
    pub async fn impose(
        &mut self,
        state: &[u8],
        build_hash: Option<u64>,
    ) -> Result<Vec<Reset>, Fault> {
        self.take_state(state, build_hash, Trial::None).await
    }

    async fn take_state(
        &mut self,
        state: &[u8],
        build_hash: Option<u64>,
        trial: Trial,
    ) -> Result<Vec<Reset>, Fault> {
        let is_same_build = build_hash == Some(self.build().program.hash());
        let op = if is_same_build { Op::Restore } else { Op::Carry };
        let answers = self.playhead.load(op(ByteBuf::from(state)), trial).await?;
        let present = answers.snapshot();
        if let Ok(parts) = present.parts() {
            let keepsakes = mem::take(&mut self.setup.keepsakes);
            self.setup = Setup { keepsakes, ..parts.context.setup };
            self.sliders.moved = parts.context.tuned;
        }
        Ok(losses::complete(answers.resets, state, &present.state))
    }

    /// Gives the state these changes and the present tuning, on the latest code.
    async fn rewrite(&mut self, changes: &[(Path, Value)], trial: Trial) -> Result<(), Fault> {
        if !self.playhead.is_on_latest() {
            let state = self.snapshot().await;
            self.playhead.load(Op::Carry(state.bytes()), Trial::None).await?;
        }
        let unusable = |error| Fault::refusal("the state cannot be changed", error);
        let mut parts = self.snapshot().await.parts().map_err(unusable)?;
        for (path, value) in changes {
            path.set(&mut parts.game, value);
        }
        parts.context.tuned = self.sliders.moved.clone();
        let state = parts.write().map_err(unusable)?;
        self.playhead.load(Op::Restore(state.into()), trial).await.map(drop)
    }
}
