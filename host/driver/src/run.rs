use std::mem;
use std::ops::Range;
use std::time::Duration;

use cabinet_net::Match;
use cabinet_protocol::{Clock, Drawn, Fault};
use cabinet_session::options::LEVEL;
use cabinet_session::{
    Connection, InputSource, Label, NoAutopilot, Recording, Session, StartChange, Swap, options,
};
use glam::Vec2;
use plugin_api::abi::Input;
use plugin_api::wire::{Award, ResetCause, View};

use crate::keeper::Keeper;
use crate::looping::Loop;
use crate::{
    Environment, Failure, History, Network, Output, Plan, PlannedInput, Progress, RunInfo, resets,
};

const NOT_CONTINUED: &str = "The saved game cannot be continued, and is left as it was.";

/// A game in progress, and who plays it.
pub struct Run {
    pub session: Session,
    pub input: InputSource,
    /// Absent unless it is a network game.
    pub online: Option<Match>,
    /// How long the last rollback that a benchmark asked for took.
    pub rollback_time: Duration,
    pub(crate) looping: Option<Loop>,
    pub(crate) keeper: Option<Keeper>,
    is_resumed: bool,
    start_changes: Vec<StartChange>,
    /// The fault that there has been an event for.
    reported_fault: Option<Fault>,
}

impl Run {
    pub(crate) fn new(session: Session, input: InputSource, online: Option<Match>) -> Self {
        let (rollback_time, looping, keeper, start_changes, reported_fault) = Default::default();
        Self {
            session,
            input,
            online,
            rollback_time,
            looping,
            keeper,
            is_resumed: false,
            start_changes,
            reported_fault,
        }
    }

    /// Starts or resumes a run that needs no network.
    pub(crate) async fn start(
        plan: &mut Plan,
        runner: Connection,
        environment: &mut dyn Environment,
        output: &mut Output,
    ) -> Result<Self, Failure> {
        let build = runner.build.clone();
        let game = &build.description;
        let is_kept = plan.keeps_runs() && plan.players.unwrap_or(*game.players().start()) == 1;
        let mut label = Label { day: plan.day, ..Label::default() };
        let mut run = if mem::take(&mut plan.resumes) {
            let no_save = || Failure::Usage(format!("{} has no run to continue", game.title));
            let save = environment.load_save(&game.id, plan.save).ok_or_else(no_save)?;
            if save.game != game.id {
                return Err(Failure::Usage(format!(
                    "that save is of {}, not of {}",
                    save.game, game.id
                )));
            }
            // A restart or the next level has the same options.
            plan.choices = options::choices(game, &save.setup);
            plan.day = save.label.day;
            plan.seed = save.label.day.map(|_| save.setup.seed).or(plan.seed);
            label.clone_from(&save.label);
            let (session, resets) = Session::resume(runner, &save).await.map_err(|fault| {
                Fault { message: format!("{}\n{NOT_CONTINUED}", fault.message), ..fault }
            })?;
            if !resets.is_empty() {
                output.announce(resets::describe(
                    "The game has changed since it was saved.",
                    &resets,
                ));
            }
            Self { is_resumed: true, ..Self::new(session, InputSource::Live, None) }
        } else {
            let mut setup = plan.setup(game, environment.random())?;
            if is_kept {
                setup.keepsakes = environment.load_keepsakes(&game.id);
            }
            let input = plan.source(game, setup.players)?;
            Self::new(Session::start(runner, setup).await?, input, None)
        };
        if let PlannedInput::Script(_, _, Some(state)) = &plan.input {
            let resets = run.session.impose(state, None).await?;
            if resets.iter().any(|reset| reset.cause != ResetCause::New) {
                output
                    .warn(resets::describe("the script's state no longer fits the game", &resets));
            }
        }
        if is_kept {
            run.keeper = Some(Keeper::new(&run.session.snapshot().await, label));
        }
        Ok(run)
    }

    /// Runs a frame's ticks, each with the live input of the players here.
    pub(crate) async fn advance(&mut self, live: &[Vec<Input>]) -> Result<(), NoAutopilot> {
        let Self { session, input, .. } = self;
        if let Some(game) = &mut self.online {
            let live = live.iter().map(|inputs| inputs.first().copied().unwrap_or_default());
            return game.advance(session, input, live).await;
        }
        if let Some(looping) = &self.looping {
            looping.advance(session, live.len()).await;
            return Ok(());
        }
        // When a script has run out, the player takes over.
        let has_run_out = matches!(input, InputSource::Script(it) if session.tick() >= it.end());
        let input = if has_run_out { &mut InputSource::Live } else { input };
        input.advance(session, live.len() as u64, live).await
    }

    /// Says that the ticks to come are played more slowly than usual.
    pub fn mark_slowed(&mut self) {
        self.keeper.iter_mut().for_each(|keeper| keeper.label.is_slowed = true);
    }

    /// A replay can also be sent to a tick that it has yet to reach.
    pub(crate) async fn seek(&mut self, tick: u64) {
        let Self { session, input, .. } = self;
        session.seek(tick.min(session.timeline().end())).await;
        if input.playback().is_some() && tick > session.tick() {
            let _ = input.advance(session, tick - session.tick(), &[]).await;
        }
    }

    /// In a network game, the status may be only a guess that it has ended.
    pub(crate) fn is_over(&self) -> bool {
        self.session.status().is_over() && self.online.as_ref().is_none_or(Match::is_finished)
    }

    /// Predicts a tick, and then runs the last so many again, as a network game does.
    pub(crate) async fn rehearse(
        &mut self,
        ticks: u64,
        clock: &dyn Clock,
    ) -> Result<(), NoAutopilot> {
        let (session, mut inputs) = (&mut self.session, Vec::new());
        for player in 0..session.setup().players {
            inputs.push(self.input.input_of(session, player).await?.unwrap_or_default());
        }
        session.predict(session.tick(), vec![inputs]).await;
        let from = session.tick().saturating_sub(ticks);
        let input = |tick| session.timeline().inputs_for(session.build(), tick);
        let (inputs, began) = ((from..session.tick()).map(input).collect(), clock.now());
        session.predict(from, inputs).await;
        session.confirm(from);
        self.rollback_time = clock.since(began);
        Ok(())
    }

    pub(crate) async fn swap(&mut self, runner: Connection) -> Result<Swap, Fault> {
        let swap = self.session.swap(runner).await?;
        self.start_changes.clone_from(&swap.start_changes);
        self.reported_fault = None;
        Ok(swap)
    }

    /// The fault that has stopped the game, once.
    pub(crate) fn take_new_fault(&mut self) -> Option<Fault> {
        let fault = self.session.fault();
        let before = mem::replace(&mut self.reported_fault, fault.cloned());
        fault.filter(|fault| before.as_ref() != Some(fault)).cloned()
    }

    pub(crate) async fn restart_loop(&mut self) {
        if let Some(looping) = &self.looping {
            looping.rewind(&mut self.session).await;
        }
    }

    pub(crate) async fn settle_start_changes(&mut self, applies: bool) -> Result<(), Fault> {
        let changes = mem::take(&mut self.start_changes);
        self.session.settle(&changes);
        if !applies {
            return Ok(());
        }
        // A loop would undo a change that was made after its start.
        self.restart_loop().await;
        let edits: Vec<_> = changes.into_iter().map(|change| (change.path, change.value)).collect();
        self.session.edit(&edits).await
    }

    /// The players whose views are shown.
    pub fn viewers(&self) -> Range<u32> {
        let recorded = self.input.playback().and_then(|playback| playback.recording().viewer);
        let everyone = 0..self.session.status().players.len() as u32;
        self.seat().or(recorded).map_or(everyone, |seat| seat..seat + 1)
    }

    /// How many pictures they have.
    pub fn panes(&self) -> usize {
        if self.session.build().description.shared_camera { 1 } else { self.viewers().len() }
    }

    /// Draws each pane, with the view that `view` gives for its place on the screen.
    pub async fn draw(&mut self, view: impl Fn(usize) -> View) -> Vec<Drawn> {
        let is_stopped = self.session.is_stopped();
        let unused_look = self.online.as_ref().map_or(Vec2::ZERO, Match::pending_look);
        let sharers = (self.viewers().len() - self.panes()) as u32;
        let views =
            self.viewers().take(self.panes()).enumerate().map(|(pane, player)| match view(pane) {
                view if is_stopped => View { player, sharers, lead: 0.0, look: Vec2::ZERO, ..view },
                view => View { player, sharers, look: view.look + unused_look, ..view },
            });
        self.session.draw(views.collect()).await
    }

    pub async fn recording(&mut self) -> Recording {
        let mut recording = self.session.recording().await;
        recording.viewer = self.seat();
        recording
    }

    pub(crate) fn has_run_out(&self) -> bool {
        let has_input = self.input.end().is_none_or(|end| self.session.tick() < end);
        self.session.status().is_over() || !has_input
    }

    pub(crate) fn next_level(&self) -> Option<i32> {
        let (game, setup) = (&self.session.build().description, self.session.setup());
        let option = game.options.iter().find(|it| {
            it.name == LEVEL && it.choices.is_empty() && options::is_offered(game, it, setup)
        })?;
        let passed = self.session.awards().iter().filter_map(|award| match award {
            Award::StageMedal(_, stage) => Some(i32::from(*stage)),
            _ => None,
        });
        let passed = passed.filter(|stage| *stage <= option.max);
        let level = passed.fold(*setup.options.get(LEVEL)?, i32::max);
        let is_daily = self.keeper.as_ref().is_some_and(|keeper| keeper.label.day.is_some());
        (level < option.max && self.input.playback().is_none() && !is_daily).then(|| level + 1)
    }

    pub(crate) fn info(&self) -> RunInfo {
        let Self { session, input, online, keeper, .. } = self;
        let (timeline, playback) = (session.timeline(), input.playback());
        let progress = Progress {
            setup: session.setup().clone(),
            status: session.status().clone(),
            viewers: self.viewers(),
            is_live: matches!(input, InputSource::Live) && self.looping.is_none(),
            takes_input: self.looping.is_none()
                && match input {
                    InputSource::Script(script) => session.tick() >= script.end(),
                    input => matches!(input, InputSource::Live),
                },
            is_over: self.is_over(),
            has_next_level: self.next_level().is_some(),
            is_resumed: self.is_resumed,
            is_saved: keeper.is_some(),
            is_daily: keeper.as_ref().is_some_and(|it| it.label.day.is_some()),
            is_assisted: keeper
                .as_ref()
                .is_some_and(|it| it.label.is_slowed || session.is_assisted()),
            place: keeper.as_ref().and_then(|keeper| keeper.place),
        };
        let history = History {
            past: timeline.first()..timeline.end(),
            edits: timeline.edits().collect(),
            looping: self.looping.as_ref().map(Loop::range),
            replay: playback.map(|it| it.recording().first()..it.recording().end),
            replay_ended: playback.is_some() && (session.is_stopped() || self.has_run_out()),
            difference: playback.and_then(|playback| playback.difference().cloned()),
        };
        RunInfo {
            build: Some(session.build().clone()),
            progress,
            history,
            network: online.as_ref().map(|game| Network::Playing(game.peers())),
            failure: session.fault().cloned().map(Failure::from),
            start_changes: self.start_changes.clone(),
            ..RunInfo::default()
        }
    }

    fn seat(&self) -> Option<u32> {
        self.online.as_ref().map(Match::seat)
    }
}
