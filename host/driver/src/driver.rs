use std::mem;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use cabinet_protocol::{Fault, Program, poll_for};
use cabinet_session::{Build, InputSource, NoAutopilot, Timestep};
use plugin_api::abi::Input;

use crate::lifecycle::{Lifecycle, Stage};
use crate::looping::Loop;
use crate::meeting::POLL;
use crate::swapping::Swapper;
use crate::{
    Command, Environment, Event, Failure, NOT_ONLINE, Network, Output, Plan, PlannedInput, Run,
    RunInfo, Stored,
};

/// With no command for this long, as in a hidden window, a network game goes on by itself.
const UNATTENDED_AFTER: Duration = Duration::from_millis(300);

/// Plays one plan, through any number of restarts and swaps.
pub struct Driver {
    runs: Lifecycle,
    swapper: Swapper,
}

impl Driver {
    /// It has no game until it is started, or is told of a build.
    pub fn new(plan: Plan, environment: Box<dyn Environment>) -> Self {
        Self { runs: Lifecycle::new(plan, environment), swapper: Swapper::default() }
    }

    /// A program that could not be had is a failure like any other.
    pub async fn start(&mut self, program: Result<Arc<dyn Program>, Failure>) {
        self.runs.failure = program.as_ref().err().cloned();
        self.runs.program = program.ok();
        self.runs.restart().await;
    }

    pub async fn handle(&mut self, command: Command) {
        let (is_online, is_save) =
            (self.runs.plan.role.is_some(), matches!(command, Command::Save));
        match command {
            Command::Advance(inputs) => self.advance(&inputs).await,
            Command::Restart => self.runs.restart().await,
            Command::NextLevel => self.runs.next_level().await,
            Command::Save => {
                if let Some(Run { keeper: Some(keeper), session, .. }) = self.runs.stage.run() {
                    keeper.save(session, &mut *self.runs.environment).await;
                }
            }
            Command::Record => {
                if let Some(run) = self.runs.stage.run() {
                    let written = self.runs.environment.write_recording(&run.recording().await);
                    self.runs.output.notices.extend(written.err().map(|it| it.to_string()));
                }
            }
            Command::Picture(picture) => {
                if let Some(Run { keeper: Some(keeper), .. }) = self.runs.stage.run() {
                    keeper.label.picture = picture;
                }
            }
            Command::Sign(name) => {
                if let Some(build) = &self.runs.loaded {
                    self.runs.environment.store(Stored::Name(build.description.id.clone(), name));
                }
            }
            _ if is_online => self.runs.output.notices.push(NOT_ONLINE.into()),
            Command::Build(event) => self.swapper.on_build_event(&mut self.runs, event).await,
            Command::Reload(files) => self.swapper.reload(&mut self.runs, files).await,
            command => {
                if let Err(fault) = self.change(command).await {
                    let Fault { summary, message, .. } = fault;
                    self.runs.output.notices.push(format!("Not changed: {summary}: {message}"));
                }
            }
        }
        if let Some(Run { keeper: Some(keeper), session, .. }) = self.runs.stage.run() {
            keeper.follow(session, &mut *self.runs.environment).await;
        }
        self.runs.keep_stats(is_save);
    }

    /// Plays with no clock: for so many ticks, or else to the end of the script or the replay.
    /// `live` is the players' input for each tick, as far as it goes.
    pub async fn fast_forward(
        &mut self,
        ticks: Option<u64>,
        live: &[Vec<Input>],
    ) -> Result<&mut Run, Failure> {
        if let Stage::Meeting(meeting) = &mut self.runs.stage {
            let started = meeting.finish(self.runs.environment.clock()).await?;
            self.runs.start_match(started).await?;
        }
        let Run { session, input, online, .. } = self.run()?;
        let ticks = ticks.unwrap_or(input.end().unwrap_or(0).saturating_sub(session.tick()));
        let played = match online {
            Some(game) => {
                game.limit = ticks;
                let played = game.run(session, input).await;
                game.leave(session).await;
                played
            }
            None => input.advance(session, ticks, live).await,
        };
        played?;
        self.run()
    }

    /// Polls `next`, and meanwhile keeps a lobby or a network game going. It ends early, with
    /// nothing, if there is news from those.
    pub async fn idle<T>(&mut self, mut next: impl FnMut(&mut Context) -> Poll<T>) -> Option<T> {
        let (clock, mut timestep) = (self.runs.environment.clock(), Timestep::default());
        let is_going = |stage: &mut Stage| stage.game().is_some_and(|game| !game.is_finished());
        let mut patience = if let Stage::Meeting(_) = self.runs.stage {
            POLL
        } else if is_going(&mut self.runs.stage) {
            UNATTENDED_AFTER
        } else {
            Duration::MAX
        };
        loop {
            let began = clock.now();
            if let Some(next) = poll_for(clock, mem::replace(&mut patience, POLL), &mut next).await
            {
                return Some(next);
            }
            let has_news = if let Stage::Meeting(_) = self.runs.stage {
                self.runs.poll_lobby().await
            } else {
                timestep.pass(clock.since(began));
                self.advance(&vec![Vec::new(); timestep.take_ticks() as usize]).await;
                !is_going(&mut self.runs.stage)
            };
            if has_news {
                return None;
            }
        }
    }

    /// The run, or why there is none.
    pub fn run(&mut self) -> Result<&mut Run, Failure> {
        self.runs.stage.run().ok_or_else(|| self.runs.failure.clone().unwrap_or(Failure::Reported))
    }

    /// The newest code that has loaded, even if it could not start.
    pub fn loaded(&self) -> Option<&Build> {
        self.runs.loaded.as_deref()
    }

    pub fn info(&self) -> RunInfo {
        let mut info = RunInfo::default();
        match &self.runs.stage {
            Stage::Idle => {}
            Stage::Meeting(it) => info.network = Some(Network::Lobby(it.lobby.status.clone())),
            Stage::Playing(run) => info = run.info(),
        }
        let failure = self.runs.failure.clone().or(info.failure);
        RunInfo {
            failure,
            code: self.swapper.status.clone(),
            reloads: self.swapper.reloads,
            ..info
        }
    }

    /// All that there is to say since this was last called.
    pub async fn take_output(&mut self) -> Output {
        if let Some(fault) = self.runs.stage.run().and_then(Run::take_new_fault) {
            self.runs.emit(Event::Failed(fault.into())).await;
        }
        if let Some(warning) = self.runs.stage.run().and_then(|run| run.session.take_warning()) {
            self.runs.output.warn(warning);
        }
        mem::take(&mut self.runs.output)
    }

    /// Leaves the run, and returns the fault or the failed check that it has ended with.
    pub async fn finish(&mut self) -> Result<(), Failure> {
        self.runs.leave().await?;
        let desync = self.runs.stage.game().and_then(|game| game.desync());
        let failure = self.runs.failure.clone().or(desync.map(|it| Failure::Check(it.to_string())));
        failure.map_or(Ok(()), Err)?;
        let Some(Run { session, input, online, .. }) = self.runs.stage.run() else { return Ok(()) };
        session.fault().cloned().map_or(Ok(()), Err)?;
        if let Some(cut_off) = online.as_ref().and_then(|game| game.cut_off) {
            return Err(Failure::Check(cut_off.to_string()));
        }
        if let InputSource::Script(script) = input {
            script.finish(session);
        }
        let (PlannedInput::Script(path, ..) | PlannedInput::Replay(path, _)) =
            &self.runs.plan.input
        else {
            return Ok(());
        };
        let lines = input.failures().into_iter().map(|it| format!("{}: {it}", path.display()));
        let message = lines.collect::<Vec<_>>().join("\n");
        if message.is_empty() { Ok(()) } else { Err(Failure::Check(message)) }
    }

    async fn advance(&mut self, live: &[Vec<Input>]) {
        let is_repeat = |run: &mut Run| run.has_run_out() && run.session.tick() > 0;
        if self.runs.plan.repeats && self.runs.stage.run().is_some_and(is_repeat) {
            self.runs.restart().await;
        }
        let Some(run) = self.runs.stage.run() else { return };
        let departed = run.online.as_ref().map_or(0, |game| game.departures.len());
        let was_cut_off = run.online.as_ref().is_some_and(|game| game.cut_off.is_some());
        let played = match self.runs.plan.rollback {
            Some(ticks) => run.rehearse(ticks, self.runs.environment.clock()).await,
            None => run.advance(live).await,
        };
        match played {
            Err(NoAutopilot) if matches!(self.runs.plan.input, PlannedInput::Demo) => {
                run.input = InputSource::Live;
                self.runs.plan.input = PlannedInput::Live;
            }
            Err(missing) => self.runs.failure = Some(missing.into()),
            Ok(()) => {}
        }
        let Some(game) = &mut run.online else { return };
        if let Some(desync) = game.desync() {
            self.runs.failure.get_or_insert(Failure::Check(desync.to_string()));
        }
        if self.runs.failure.is_some() {
            game.leave(&mut run.session).await;
        }
        if game.cut_off.is_some() && !was_cut_off {
            self.runs.output.announce("You are cut off from the others, and play on alone".into());
        }
        for (seat, _) in &game.departures[departed..] {
            self.runs.output.notices.push(format!("Player {} has left", seat + 1));
        }
    }

    /// Carries out a command that rewinds or edits the run.
    async fn change(&mut self, command: Command) -> Result<(), Fault> {
        let Some(run) = self.runs.stage.run() else { return Ok(()) };
        let session = &mut run.session;
        match command {
            Command::Rewind(0) => {}
            Command::Rewind(ticks) => {
                run.looping = None;
                session.seek(session.tick().saturating_sub(ticks)).await;
            }
            Command::Seek(tick) => run.seek(tick).await,
            Command::Edit(path, value) => session.edit(&[(path, value)]).await?,
            Command::Tune(tunable) => session.tune(&tunable).await?,
            Command::SettleStartChanges(applies) => run.settle_start_changes(applies).await?,
            Command::Loop(Some(range)) => run.looping = Loop::mark(session, range).await,
            Command::Loop(None) => run.looping = None,
            Command::SaveLoop if let Some(looping) = &run.looping => {
                let notice = match self.runs.environment.write_loop(&looping.save(session).await) {
                    Ok(place) => format!("Saved the loop as {place}"),
                    Err(failure) => failure.to_string(),
                };
                self.runs.output.announce(notice);
            }
            _ => {}
        }
        Ok(())
    }
}
