//! From a plan to a lobby or a run, and from each run to the next.

use std::mem;
use std::sync::Arc;

use cabinet_net::Match;
use cabinet_protocol::Program;
use cabinet_session::options::{Choice, LEVEL};
use cabinet_session::{Build, Connection, Session};
use plugin_api::wire::Setup;

use crate::meeting::Meeting;
use crate::stats::Tally;
use crate::{Environment, Event, Failure, Output, Plan, Role, Run, Stored};

pub(crate) struct Lifecycle {
    pub plan: Plan,
    pub environment: Box<dyn Environment>,
    /// What a restart runs, and the newest code that has loaded.
    pub program: Option<Arc<dyn Program>>,
    pub loaded: Option<Arc<Build>>,
    pub stage: Stage,
    /// Why there is no run, or no input for it.
    pub failure: Option<Failure>,
    pub output: Output,
    /// Present if the runs are a player's own.
    tally: Option<Tally>,
}

#[derive(Default)]
pub(crate) enum Stage {
    #[default]
    Idle,
    Meeting(Box<Meeting>),
    Playing(Box<Run>),
}

impl Stage {
    pub fn run(&mut self) -> Option<&mut Run> {
        if let Self::Playing(run) = self { Some(run) } else { None }
    }

    pub fn game(&mut self) -> Option<&mut Match> {
        self.run()?.online.as_mut()
    }
}

impl Lifecycle {
    pub fn new(plan: Plan, environment: Box<dyn Environment>) -> Self {
        let (program, loaded, stage, failure, output) = Default::default();
        Self { plan, environment, program, loaded, stage, failure, output, tally: None }
    }

    /// Stores what the run has added to the player's stats.
    pub fn keep_stats(&mut self, is_leaving: bool) {
        let (Some(tally), Some(run)) = (&mut self.tally, self.stage.run()) else { return };
        let is_over = run.is_over();
        tally.follow(&run.session, is_over).into_iter().for_each(|news| self.output.announce(news));
        if let Some(stats) = tally.take_due(is_leaving || is_over) {
            self.environment
                .store(Stored::Stats(run.session.build().description.id.clone(), stats));
        }
    }

    pub async fn emit(&mut self, event: Event) {
        let state = match self.stage.run() {
            Some(run) => Some(run.session.snapshot().await),
            None => None,
        };
        self.output.events.push((event, state));
    }

    pub async fn next_level(&mut self) {
        let is_guest = matches!(self.plan.role, Some(Role::Guest(_)));
        if let Some(level) = self.stage.run().and_then(|run| run.next_level()).filter(|_| !is_guest)
        {
            self.plan.choices.push(Choice { name: LEVEL.into(), value: level.to_string() });
        }
        self.restart().await;
    }

    pub async fn restart(&mut self) {
        let Some(program) = self.program.clone() else { return };
        if let Err(failure) = self.leave().await {
            self.output.notices.push(failure.to_string());
        }
        let earlier = mem::take(&mut self.stage);
        let begun = self.begin(program.with_current_files(), earlier).await;
        self.note_start(begun).await;
    }

    async fn begin(
        &mut self,
        program: Arc<dyn Program>,
        mut earlier: Stage,
    ) -> Result<(), Failure> {
        let runner = open(program).await?;
        if self.loaded.replace(runner.build.clone()).is_none() && self.plan.keeps_runs() {
            self.tally =
                Some(Tally::new(self.environment.begin_keeping(&runner.build.description.id)));
        }
        if let Some(role) = &self.plan.role {
            drop(earlier);
            let meeting = Meeting::open(&self.plan, role, runner, &mut *self.environment)?;
            self.stage = Stage::Meeting(meeting.into());
            return Ok(());
        }
        let Self { plan, environment, output, .. } = self;
        let mut run = Run::start(plan, runner, &mut **environment, output).await?;
        if let Some(earlier) = earlier.run().filter(|_| run.input.end().is_none()) {
            run.session.tune_like(&earlier.session);
        }
        self.stage = Stage::Playing(run.into());
        Ok(())
    }

    async fn note_start(&mut self, begun: Result<(), Failure>) {
        self.failure = begun.err();
        match (self.failure.clone(), self.stage.run()) {
            // The command reports this as it ends.
            (Some(Failure::Usage(_)), _) | (None, None) => {}
            (Some(failure), _) => self.emit(Event::Failed(failure)).await,
            (None, Some(Run { session, .. })) => {
                let (game, seed) = (session.build().description.id.clone(), session.setup().seed);
                self.tally.iter_mut().for_each(|it| it.begin(session, self.plan.day.is_some()));
                self.emit(Event::Started { game, seed }).await;
            }
        }
    }

    /// Returns whether there is news.
    pub async fn poll_lobby(&mut self) -> bool {
        let Stage::Meeting(meeting) = &mut self.stage else { return false };
        let before = meeting.lobby.status.clone();
        let begun = match meeting.poll() {
            Ok(None) => return meeting.lobby.status != before,
            Ok(Some(started)) => self.start_match(started).await,
            Err(failure) => {
                self.stage = Stage::Idle;
                Err(failure)
            }
        };
        self.note_start(begun).await;
        true
    }

    pub async fn start_match(&mut self, (game, setup): (Match, Setup)) -> Result<(), Failure> {
        let Stage::Meeting(meeting) = mem::take(&mut self.stage) else { return Ok(()) };
        // The next game is at the same port, and there a guest follows the host in everything.
        if let Some(Role::Host(typed)) = &mut self.plan.role {
            *typed = meeting.lobby.status.address.to_string();
        } else {
            self.plan =
                Plan { seed: None, players: None, choices: Vec::new(), ..self.plan.clone() };
        }
        let session = Session::start(meeting.runner, setup).await?;
        self.output.notices.push(format!("You are player {}", game.seat() + 1));
        self.stage = Stage::Playing(Run::new(session, meeting.input, Some(game)).into());
        Ok(())
    }

    /// Tells the other players, and stores the run.
    pub async fn leave(&mut self) -> Result<(), Failure> {
        let Some(run) = self.stage.run() else { return Ok(()) };
        if let Some(game) = &mut run.online {
            game.leave(&mut run.session).await;
            // If there is a next game, it waits for those who stayed to the end of this one.
            if let Some(Role::Host(_)) = self.plan.role {
                let stayed = run.session.setup().players - game.departures.len() as u32;
                let least = *run.session.build().description.players().start();
                self.plan.players = Some(stayed.max(least).max(2));
            }
        }
        let has_begun = run.session.tick() > 0;
        if let Some(mut keeper) = run.keeper.take() {
            keeper.save(&mut run.session, &mut *self.environment).await;
        } else if self.plan.keeps_runs() && has_begun {
            // A game of several has no save and no place among the best.
            self.environment.store(Stored::Latest(run.recording().await));
        }
        let mut written = Ok(());
        if self.plan.is_recorded && (has_begun || run.session.fault().is_some()) {
            written = self.environment.write_recording(&run.recording().await);
        }
        self.keep_stats(true);
        written
    }
}

pub(crate) async fn open(program: Arc<dyn Program>) -> Result<Connection, Failure> {
    Connection::open(program.clone()).await.map_err(|error| Failure::load(program.path(), error))
}
