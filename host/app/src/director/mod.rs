//! Runs a game on a thread of its own, so that a slow or hung game never stops the window.
//!
//! A [`Feed`] sends it commands, and it answers each with an [`Update`].

mod events;
mod feed;
mod keeper;
mod looping;
mod messages;
mod reloading;
mod swapping;

use std::sync::Arc;
use std::time::Instant;

use cabinet_sim::options::{self, Choice};
use cabinet_sim::{
    Fault, Library, Playback, Recording, Runner, Session, Source, StartChange, tree,
};
use glam::Vec2;
use plugin_api::abi::Input;
use plugin_api::wire::{HUD_SIZE, View};

use crate::failure::Failure;
use crate::home::Home;
use crate::output;
use crate::plan::PlannedInput;
use crate::stored::{keepsakes, runs};
pub use events::Events;
pub use feed::{Ending, Feed, Pace};
use keeper::Keeper;
use looping::Loop;
use messages::Update;
pub use messages::{Brief, Code, Command, Inspect, Situation};
pub use reloading::watch_assets;
pub use swapping::SWAPPED;

/// The option that the win screen raises.
const LEVEL: &str = "level";
/// Reading the state for the overlay may take a tenth of the time.
const PLAY_PER_INSPECTION: u32 = 10;

struct Director {
    home: Home,
    brief: Brief,
    library: Option<Arc<Library>>,
    session: Option<Session>,
    source: Source,
    keeper: Option<Keeper>,
    /// Why there is no session, or no input for it.
    failure: Option<Failure>,
    announced_fault: Option<Fault>,
    /// What was last said to be wrong with the picture. Once is enough for each build.
    problem: Option<&'static str>,
    code: Code,
    start_changes: Vec<StartChange>,
    looping: Option<Loop>,
    notices: Vec<String>,
    warnings: Vec<String>,
    reloads: u64,
    view: View,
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
            failure: None,
            announced_fault: None,
            problem: None,
            code: Code::Current,
            start_changes: Vec::new(),
            looping: None,
            notices: Vec::new(),
            warnings: Vec::new(),
            reloads: 0,
            view: View::default(),
            hud_size: HUD_SIZE,
            inspect: Inspect::default(),
            next_inspection: Instant::now(),
        }
    }

    fn obey(&mut self, command: Command) -> Update {
        let answers_frame = matches!(command, Command::Frame { .. });
        if !matches!(command, Command::Frame { ticks, .. } if ticks != 0) {
            self.next_inspection = Instant::now();
        }
        match command {
            Command::Frame { ticks, inputs, view } => {
                self.view = view;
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
                self.brief.plan.choices.extend(next);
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
        Update { answers_frame, sounds, warnings, ..update }
    }

    fn restart(&mut self) {
        self.save_recording().unwrap_or_else(|failure| self.notices.push(failure.to_string()));
        let earlier = self.session.take();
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
            Ok((mut session, source)) => {
                earlier
                    .filter(|_| source.end().is_none())
                    .inspect(|earlier| session.tune_like(earlier));
                self.brief.events.started(&mut session);
                (self.session, self.source) = (Some(session), source);
            }
            Err(failure) => self.brief.events.failed(None, &failure),
        }
    }

    fn begin(&mut self, runner: Runner) -> Result<(Session, Source), Failure> {
        let (build, Brief { plan, keeps, resumes, .. }) = (runner.build.clone(), &mut self.brief);
        let game = &build.description;
        let keeps = *keeps && matches!(plan.input, PlannedInput::Player);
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
        Ok((session, source))
    }

    fn open(&self, library: Arc<Library>) -> Result<Runner, Failure> {
        let source = library.source.clone();
        Runner::open(&self.brief.launch, library).map_err(|error| Failure::load(&source, error))
    }

    fn pass(&mut self, ticks: i64, inputs: &[Input]) {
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

    fn report(&mut self) -> Update {
        let mut update = Update { notices: std::mem::take(&mut self.notices), ..Update::default() };
        update.situation = Situation {
            failure: self.failure.clone(),
            code: self.code.clone(),
            reloads: self.reloads,
            start_changes: self.start_changes.clone(),
            looping: self.looping.as_ref().map(Loop::range),
            has_next_level: self.next_level().is_some(),
            place: self.keeper.as_ref().and_then(|keeper| keeper.place),
            ..Situation::default()
        };
        let Some(session) = &mut self.session else { return update };
        let still = session.is_stopped() || self.inspect.colliders;
        let view = if still {
            View { lead: 0.0, look: Vec2::ZERO, ..self.view.clone() }
        } else {
            self.view.clone()
        };
        update.scene = session.draw(View { hud_size: self.hud_size, ..view });
        let problem = update.scene.as_ref().and_then(|scene| scene.problem);
        if let Some(problem) =
            problem.filter(|_| std::mem::replace(&mut self.problem, problem).is_none())
        {
            let nan = session.snapshot().parts().ok().and_then(|parts| tree::find_nan(&parts.game));
            let cause = nan.map(|path| {
                format!("\nstate.{path} is NaN, perhaps from normalize() on a zero vector")
            });
            update.notices.push(format!(
                "Part of the picture is wrong.\nIn this frame, {problem}{}",
                cause.unwrap_or_default()
            ));
        }
        if self.inspect.state && Instant::now() >= self.next_inspection {
            let began = Instant::now();
            update.state = session
                .snapshot()
                .parts()
                .ok()
                .map(|parts| (parts.context.status.tick, parts.game));
            self.next_inspection = began + began.elapsed() * PLAY_PER_INSPECTION;
        }
        let colliders = if self.inspect.colliders { session.colliders() } else { Vec::new() };

        let fault = session.fault().cloned();
        if let Some(fault) =
            fault.clone().filter(|fault| self.announced_fault.as_ref() != Some(fault))
        {
            self.brief.events.failed(Some(session), &fault.into());
        }
        self.announced_fault = fault.clone();
        let playback =
            if let Source::Replay(playback) = &self.source { Some(&**playback) } else { None };
        update.situation = Situation {
            build: Some(session.build().clone()),
            setup: session.setup().clone(),
            status: session.status().clone(),
            past: session.timeline().first()..session.timeline().end(),
            edits: if self.inspect.state {
                session.timeline().edits().collect()
            } else {
                Vec::new()
            },
            failure: update.situation.failure.or(fault.map(Failure::from)),
            replay_ended: playback
                .is_some_and(|it| session.is_stopped() || session.tick() >= it.recording().end),
            difference: playback.and_then(Playback::difference).cloned(),
            is_assisted: self.keeper.is_some() && session.is_assisted(),
            by_player: matches!(self.source, Source::Player) && self.looping.is_none(),
            tick_time: session.tick_time().whole,
            colliders,
            ..update.situation
        };
        update
    }

    fn save_recording(&mut self) -> Result<(), Failure> {
        if let Some((keeper, session)) = self.keeper.take().zip(self.session.as_mut()) {
            keeper.leave(session);
        }
        let played =
            self.session.as_mut().filter(|session| session.tick() > 0 || session.fault().is_some());
        match played.zip(self.brief.record.as_ref()) {
            Some((session, path)) => output::write(path, &Recording::of(session).to_bytes()),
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
