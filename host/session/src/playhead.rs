//! A place on a timeline, and the runner that holds the state there: rewinding, starting a
//! segment, and finding the last good tick after a fault.

use std::sync::Arc;

use cabinet_protocol::{Fault, FaultKind, Op, pack};
use plugin_api::abi::Input;
use plugin_api::wire::{Status, View};

use crate::connection::Answers;
use crate::growth::name_grown_field;
use crate::timeline::Segment;
use crate::{Build, Connection, Snapshot, Timeline};

/// Whether a new state must be drawn once before it is taken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trial {
    Draw,
    None,
}

pub(crate) struct Playhead {
    pub timeline: Timeline,
    /// The newest code, which play always goes on with.
    pub latest: Arc<Build>,
    /// Holds the state at `status.tick`. Without one, the timeline has a snapshot of that tick.
    pub runner: Option<Connection>,
    pub status: Status,
    /// Whether the state may be from before the latest code or tuning.
    pub is_behind: bool,
    pub fault: Option<Fault>,
    /// The input of the tick that faulted, so that a recording can show the fault again.
    pub fatal_inputs: Option<Vec<Input>>,
    /// That of the last view that was drawn.
    pub detail: f32,
}

impl Playhead {
    /// `started` is the runner's answer to starting a game and saving it.
    pub fn new(runner: Connection, started: Answers) -> Self {
        let first = Segment { pristine: true, ..Segment::new(&runner.build, started.snapshot()) };
        Self {
            timeline: Timeline::new(first),
            latest: runner.build.clone(),
            runner: Some(runner),
            status: started.status,
            is_behind: false,
            fault: None,
            fatal_inputs: None,
            detail: View::default().detail,
        }
    }

    /// Draws once, to show that the game can. At another detail than the player's, a game would
    /// make its scenery again for the next frame.
    pub fn trial_draw(&self) -> Op {
        Op::Draw(View { detail: self.detail, ..View::default() })
    }

    pub fn tick(&self) -> u64 {
        self.status.tick
    }

    pub fn is_on_latest(&self) -> bool {
        let build = self.timeline.segment_at(self.tick()).build.as_ref();
        self.runner.is_some() && build.is_some_and(|build| Arc::ptr_eq(build, &self.latest))
    }

    /// Nothing if there is no runner, or it faults, which stops the game.
    pub async fn ask(&mut self, ops: Vec<Op>) -> Option<Answers> {
        match self.runner.as_mut()?.ask(&self.status, ops).await {
            Ok(answers) => return Some(answers),
            Err(fault) => self.stop(fault, None).await,
        }
        None
    }

    pub async fn snapshot(&mut self) -> Snapshot {
        let kept = self.timeline.snapshot_for(self.tick());
        if kept.tick == self.tick() { kept.clone() } else { self.save().await }
    }

    pub async fn save(&mut self) -> Snapshot {
        match self.ask(vec![Op::Save]).await {
            Some(answers) => answers.snapshot(),
            None => self.timeline.snapshot_for(self.tick()).clone(),
        }
    }

    pub async fn seek(&mut self, tick: u64) {
        self.fault = None;
        self.go_back_to(tick.clamp(self.timeline.first(), self.timeline.end())).await;
    }

    /// Notes a fault, and replays in a new runner to the last tick that can be saved.
    pub async fn stop(&mut self, mut fault: Fault, mut fatal_inputs: Option<Vec<Input>>) {
        self.runner = None;
        let reached = fault.tick.clamp(self.timeline.first(), self.timeline.end());
        let earlier = self.timeline.snapshot_for(reached).clone();
        let (kept, obstacle) = self.keep_last_tick(earlier.tick, reached).await;
        if let Some(obstacle) = obstacle.filter(|_| kept < reached) {
            if obstacle.summary == fault.summary {
                // The state had been past saving since then, and nothing had tried it.
                fault.tick = kept;
                fatal_inputs = Some(self.timeline.inputs.at(kept).to_vec());
            } else {
                fault.message += &format!(
                    "\nThe game is kept at tick {kept}, as after that {}: {}",
                    obstacle.summary, obstacle.message
                );
            }
            if reached == self.timeline.end() {
                self.timeline.truncate(kept);
            }
            // Should this fail too, the snapshot stands in for the runner.
            let _ = self.travel(kept).await;
        }
        let last = self.timeline.snapshot_for(kept);
        name_grown_field(&mut fault, &earlier, last);
        self.fault.get_or_insert(fault);
        self.fatal_inputs = fatal_inputs;
        if let Some(mut runner) = self.runner.take() {
            // A game that cannot draw this tick keeps no runner, so that it is not tried again.
            let drawn = runner.ask(&self.status, vec![self.trial_draw()]).await;
            self.runner = drawn.is_ok().then_some(runner);
        } else {
            let status = last.parts().map(|parts| parts.context.status).unwrap_or_default();
            self.status = Status { tick: last.tick, ..status };
        }
    }

    /// Finds the last tick from `good` to `reached` that can be run and saved, by halving, and keeps
    /// its snapshot. Returns that tick, and what went wrong after it.
    async fn keep_last_tick(&mut self, mut good: u64, reached: u64) -> (u64, Option<Fault>) {
        let (mut attempt, mut bad, mut obstacle) = (reached, reached + 1, None);
        loop {
            match self.keep_tick(attempt).await {
                Ok(()) => good = attempt,
                // Each further hang would be another long wait.
                Err(fault) if fault.kind == FaultKind::Hang && obstacle.is_some() => break,
                Err(fault) => {
                    bad = attempt.min(fault.tick + 1);
                    obstacle = Some(fault);
                }
            }
            if bad <= good + 1 {
                break;
            }
            attempt = good.midpoint(bad);
        }
        (good, obstacle)
    }

    async fn keep_tick(&mut self, tick: u64) -> Result<(), Fault> {
        self.travel(tick).await?;
        if let Some(mut runner) = self.runner.take() {
            self.timeline.keep(runner.ask(&self.status, vec![Op::Save]).await?.snapshot());
            self.runner = Some(runner);
        }
        Ok(())
    }

    /// Puts the runner at a tick, on the build that ran it. If that fails, there is no runner.
    pub async fn travel(&mut self, tick: u64) -> Result<(), Fault> {
        self.is_behind = true;
        let snapshot = self.timeline.snapshot_for(tick).clone();
        let own_build = self.timeline.segment_at(tick).build.clone();
        let build = own_build.clone().unwrap_or_else(|| self.latest.clone());
        let is_running = self.runner.as_ref().is_some_and(|it| Arc::ptr_eq(&it.build, &build));
        let is_on_the_way = is_running && (snapshot.tick..=tick).contains(&self.tick());
        let (mut ops, ticks) = match own_build {
            None => (vec![Op::Carry(snapshot.bytes())], snapshot.tick..snapshot.tick),
            Some(_) if is_on_the_way => (Vec::new(), self.tick()..tick),
            Some(_) => (snapshot.ops(Op::Restore), snapshot.tick..tick),
        };
        let inputs = ticks.clone().map(|tick| Some(pack(self.timeline.inputs.at(tick))));
        ops.extend(inputs.map(|inputs| Op::Step { inputs, hash: false }));

        let mut runner = self.take_runner_of(build).await?;
        let before = Status { tick: ticks.start, ..self.status.clone() };
        self.status = runner.ask(&before, ops).await?.status;
        self.runner = Some(runner);
        Ok(())
    }

    /// Starts a segment on the latest code. If the state is refused, the game stays as it was.
    pub async fn load(&mut self, op: Op, trial: Trial) -> Result<Answers, Fault> {
        let loaded = async {
            let mut runner = self.take_runner_of(self.latest.clone()).await?;
            let mut ops = vec![op, Op::Save];
            ops.extend((trial == Trial::Draw).then(|| self.trial_draw()));
            let answers = runner.ask(&self.status, ops).await?;
            self.begin_segment(runner, &answers);
            Ok(answers)
        };
        let loaded = loaded.await;
        if loaded.is_err() {
            self.go_back_to(self.tick()).await;
        }
        loaded
    }

    /// Goes on in a runner of the latest code, from the state that it has just saved.
    pub fn begin_segment(&mut self, runner: Connection, saved: &Answers) {
        self.timeline.branch(Segment::new(&runner.build, saved.snapshot()));
        self.latest = runner.build.clone();
        self.status = saved.status.clone();
        self.runner = Some(runner);
        self.fault = None;
    }

    async fn go_back_to(&mut self, tick: u64) {
        if let Err(fault) = self.travel(tick).await {
            self.stop(fault, None).await;
        }
    }

    /// The present runner if it is of this build, and otherwise a new one in its place.
    async fn take_runner_of(&mut self, build: Arc<Build>) -> Result<Connection, Fault> {
        if let Some(runner) = self.runner.take().filter(|it| Arc::ptr_eq(&it.build, &build)) {
            return Ok(runner);
        }
        let refusal = |error| Fault::refusal("the game cannot be loaded again", error);
        let opened = Connection::open(build.program.clone()).await;
        let mut runner = opened.map_err(|error| Fault { tick: self.tick(), ..refusal(error) })?;
        runner.build = build;
        Ok(runner)
    }
}
