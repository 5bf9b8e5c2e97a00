//! Runs a game on a thread of its own, so that a slow or hung game never stops the window.
//!
//! A [`Feed`] sends it commands, and it answers each with an [`Update`].

mod events;
mod feed;
mod keeper;
mod looping;
mod messages;
mod network;
mod reloading;
mod report;
mod swapping;

use std::sync::Arc;
use std::time::Instant;

use cabinet_net::Match;
use cabinet_sim::options::{self, Choice};
use cabinet_sim::{Fault, Library, Recording, Runner, Session, Source, StartChange};
use glam::Vec2;
use plugin_api::abi::Input;
use plugin_api::wire::{HUD_SIZE, View};

use crate::failure::Failure;
use crate::home::Home;
use crate::meeting::{Meeting, Role};
use crate::output;
use crate::plan::PlannedInput;
use crate::stored::{keepsakes, runs};
pub use events::Events;
pub use feed::{Ending, Feed, PATIENCE, Pace, STACK_BYTES};
use keeper::Keeper;
use looping::Loop;
use messages::Update;
pub use messages::{Brief, Code, Command, Inspect, Network, Situation};
use network::Stage;
pub use reloading::watch_assets;
pub use swapping::SWAPPED;

/// The option that the win screen raises.
const LEVEL: &str = "level";

struct Director {
    home: Home,
    brief: Brief,
    library: Option<Arc<Library>>,
    session: Option<Session>,
    source: Source,
    keeper: Option<Keeper>,
    /// Absent unless it is a network game.
    stage: Option<Stage>,
    /// Why there is no session, or no input for it.
    failure: Option<Failure>,
    announced_fault: Option<Fault>,
    /// Whether the last build failed or was refused.
    is_behind_source: bool,
    /// What was last said to be wrong with the picture. Once is enough for each build.
    problem: Option<&'static str>,
    code: Code,
    start_changes: Vec<StartChange>,
    looping: Option<Loop>,
    notices: Vec<String>,
    warnings: Vec<String>,
    reloads: u64,
    views: Vec<View>,
    hud_size: Vec2,
    inspect: Inspect,
    next_inspection: Instant,
}

impl Director {
    fn new(home: Home, brief: Brief) -> Self {
        Self {
            home,
            brief,
            library: None,
            session: None,
            source: Source::Player,
            keeper: None,
            stage: None,
            failure: None,
            announced_fault: None,
            is_behind_source: false,
            problem: None,
            code: Code::Current,
            start_changes: Vec::new(),
            looping: None,
            notices: Vec::new(),
            warnings: Vec::new(),
            reloads: 0,
            views: Vec::new(),
            hud_size: HUD_SIZE,
            inspect: Inspect::default(),
            next_inspection: Instant::now(),
        }
    }

    fn obey(&mut self, command: Command) -> Update {
        let began = Instant::now();
        let answers_frame = matches!(command, Command::Frame { .. });
        if !matches!(command, Command::Frame { ticks, .. } if ticks != 0) {
            self.next_inspection = Instant::now();
        }
        match command {
            _ if self.stage.is_some() && command.is_meddling() => {
                self.notices.push("A network game cannot be rewound or changed".into())
            }
            Command::Frame { ticks, inputs, views } => {
                self.views = views;
                self.pass(ticks, &inputs);
            }
            Command::Resize(hud_size) => self.hud_size = hud_size,
            Command::Inspect(inspect) => self.inspect = inspect,
            Command::Seek(tick) => self.session.iter_mut().for_each(|session| session.seek(tick)),
            Command::Restart => self.restart(),
            Command::NextLevel => {
                let next = self
                    .next_level()
                    .map(|level| Choice { name: LEVEL.into(), value: level.to_string() });
                self.brief
                    .plan
                    .choices
                    .extend(next.filter(|_| !matches!(self.brief.plan.role, Some(Role::Guest(_)))));
                self.restart();
            }
            Command::Edit(path, value) => self.change(|session| session.edit(&[(path, value)])),
            Command::Tune(tunable) => self.change(|session| session.tune(&tunable)),
            Command::SettleStartChanges { apply } => self.settle_start_changes(apply),
            Command::Loop(range) => {
                self.looping = range
                    .zip(self.session.as_mut())
                    .and_then(|(range, session)| Loop::mark(session, range))
            }
            Command::SaveLoop => self.save_loop(),
            Command::News(news) => self.hear(news),
            Command::Reload(files) => self.reload(&files),
            Command::Quit => {}
        }
        if let Some((keeper, session)) = self.keeper.as_mut().zip(self.session.as_mut()) {
            keeper.follow(session);
        }
        // Ticks that ran for another purpose, such as saving a loop, are not heard.
        let mut sounds = self.session.as_mut().map(Session::take_sounds).unwrap_or_default();
        sounds.retain(|_| answers_frame && !self.brief.preview);
        let update = self.report();
        let mut warnings = std::mem::take(&mut self.warnings);
        warnings.extend(self.brief.launch.assets.take_warnings());
        Update { frame_took: answers_frame.then(|| began.elapsed()), sounds, warnings, ..update }
    }

    fn restart(&mut self) {
        self.save_recording().unwrap_or_else(|failure| self.notices.push(failure.to_string()));
        let earlier = self.session.take();
        self.stage = None;
        (self.looping, self.announced_fault) = (None, None);
        self.start_changes.clear();
        let library = match (&self.library, &self.brief.library) {
            (Some(library), _) => Ok(library.clone()),
            (None, Some(path)) => self.home.copy(path).map_err(|error| Failure::load(path, error)),
            (None, None) => return,
        };
        let begun = library.and_then(|library| {
            self.library = Some(library.clone());
            self.begin(self.open(library)?)
        });
        self.failure = begun.as_ref().err().cloned();
        match begun {
            // The command reports this as it ends.
            Err(Failure::Usage(_)) => {}
            Ok(None) => {}
            Ok(Some((mut session, source))) => {
                earlier
                    .filter(|_| source.end().is_none())
                    .inspect(|earlier| session.tune_like(earlier));
                self.take_up(session, source);
            }
            Err(failure) => self.brief.events.failed(None, &failure),
        }
    }

    fn take_up(&mut self, mut session: Session, source: Source) {
        self.brief.events.started(&mut session);
        (self.session, self.source) = (Some(session), source);
    }

    /// Nothing if the other players have yet to come.
    fn begin(&mut self, runner: Runner) -> Result<Option<(Session, Source)>, Failure> {
        if let Some(role) = &self.brief.plan.role {
            let meeting = Meeting::open(&self.brief.plan, role, runner, &self.brief.launch)?;
            self.stage = Some(Stage::Meeting(meeting.into()));
            return Ok(None);
        }
        let (build, Brief { plan, keeps, resumes, .. }) = (runner.build.clone(), &mut self.brief);
        let game = &build.description;
        let keeps =
            *keeps && matches!(plan.input, PlannedInput::Player) && plan.players.unwrap_or(1) == 1;
        if keeps {
            plan.keepsakes = keepsakes::load(&self.home, &game.id);
        }
        let (session, source) = if std::mem::take(resumes) {
            let no_save = || Failure::Usage(format!("{} has no run to continue", game.title));
            let save = runs::saved(&self.home, &game.id).ok_or_else(no_save)?;
            // A restart or the next level has the same options.
            plan.choices = options::choices(game, &save.setup);
            (Session::resume(runner, &save)?, Source::Player)
        } else {
            plan.begin(runner)?
        };
        self.keeper = keeps.then(|| Keeper::new(&self.home, &session));
        Ok(Some((session, source)))
    }

    fn open(&self, library: Arc<Library>) -> Result<Runner, Failure> {
        let source = library.source.clone();
        Runner::open(&self.brief.launch, library).map_err(|error| Failure::load(&source, error))
    }

    fn pass(&mut self, ticks: i64, inputs: &[Vec<Input>]) {
        if self.stage.is_some() {
            return self.play_online(inputs);
        }
        let Some(session) = &mut self.session else { return };
        if ticks < 0 {
            self.looping = None;
            return session.seek(session.tick().saturating_add_signed(ticks));
        }
        if let Some(looping) = &self.looping {
            return looping.advance(session, ticks as u64);
        }
        // When a script has run out, the player takes over.
        let scripted =
            matches!(&self.source, Source::Script(script) if session.tick() >= script.end());
        let source = if scripted { &mut Source::Player } else { &mut self.source };
        match source.advance(session, ticks as u64, inputs) {
            Err(_) if self.brief.preview => self.source = Source::Player,
            Err(error) => self.failure = Some(error.into()),
            Ok(()) if self.brief.preview && session.status().is_over() && session.tick() > 0 => {
                self.restart()
            }
            Ok(()) => {}
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Session) -> Result<(), Fault>) {
        if let Some(Err(fault)) = self.session.as_mut().map(change) {
            self.notices.push(format!("Not changed: {}", fault.message));
        }
    }

    fn next_level(&self) -> Option<i32> {
        let session =
            self.session.as_ref().filter(|_| !matches!(self.source, Source::Replay(_)))?;
        let option = session
            .build()
            .description
            .options
            .iter()
            .find(|option| option.name == LEVEL && option.choices.is_empty())?;
        let level = *session.setup().options.get(LEVEL)?;
        (level < option.max).then(|| level + 1)
    }

    fn save_recording(&mut self) -> Result<(), Failure> {
        self.leave_online();
        let (seat, Brief { keeps, record, plan, .. }) = (self.game().map(Match::seat), &self.brief);
        let Some(session) = &mut self.session else { return Ok(()) };
        if let Some(keeper) = self.keeper.take() {
            keeper.leave(session);
        } else if *keeps && matches!(plan.input, PlannedInput::Player) && session.tick() > 0 {
            // A game of several has no save and no place among the best.
            runs::keep_latest(&self.home, Recording::of(session).seen_by(seat));
        }
        match record.as_ref().filter(|_| session.tick() > 0 || session.fault().is_some()) {
            Some(path) => output::write(path, &Recording::of(session).seen_by(seat).to_bytes()),
            None => Ok(()),
        }
    }

    /// How the run ended.
    fn finish(mut self) -> Result<(), Failure> {
        self.save_recording()?;
        let ended = match (self.failure, &self.session) {
            (Some(failure), _) => Err(failure),
            (None, Some(session)) => self.brief.plan.verdict(session, &mut self.source),
            (None, None) => Ok(()),
        };
        ended.map_err(|failure| {
            if matches!(failure, Failure::Fault(_)) { Failure::Reported } else { failure }
        })
    }
}
