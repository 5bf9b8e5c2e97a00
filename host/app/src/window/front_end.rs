use std::cell::OnceCell;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cabinet_driver::Failure;
use cabinet_media::Store;
use cabinet_native::{Launch, SystemClock};
use cabinet_protocol::Clock;
use cabinet_ui::{Abilities, Feed, FrontEnd, GameEntry, Installation, Listing, Selection, Storage};

use super::catalogue::{self, Wake};
use super::installation;
use crate::home::{Code, Home};
use crate::playing::{EventFormat, RunConfig, RunThread};

const ADDRESS_FILE: &str = "last-address";

pub struct NativeFrontEnd {
    pub home: Home,
    wake: Wake,
    games: OnceCell<Receiver<Vec<Listing>>>,
    pub run: LastRun,
}

/// The game that is being played, or the last one, which may still be saving.
#[derive(Clone, Default)]
pub struct LastRun(Arc<Mutex<Option<RunThread>>>);

impl LastRun {
    /// Waits for it, once it has been told to quit. If it was being played, this is how it ended.
    pub fn close(&self, was_playing: bool) -> Result<(), Failure> {
        // The lock is held, so that a second caller waits too.
        match self.lock().take() {
            Some(run) if was_playing => return run.wait(),
            run => run.into_iter().for_each(RunThread::report),
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Option<RunThread>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl NativeFrontEnd {
    pub fn new(home: &Home, wake: Wake) -> Self {
        Self { home: home.clone(), wake, games: OnceCell::new(), run: LastRun::default() }
    }

    pub fn play(&self, config: RunConfig) -> Result<Feed, Failure> {
        let wake = self.wake.clone();
        let (feed, run) = config.spawn(&self.home, self.run.lock().take(), move || wake())?;
        self.run.lock().replace(run);
        Ok(feed)
    }
}

impl FrontEnd for NativeFrontEnd {
    fn clock(&self) -> &'static dyn Clock {
        &SystemClock
    }

    fn abilities(&self) -> Abilities {
        let adds_games = self.home.standalone.is_none();
        Abilities {
            adds_games,
            has_network: true,
            quits: true,
            sets_vsync: true,
            downloads_replays: false,
        }
    }

    fn storage(&self) -> &dyn Storage {
        &self.home.profile
    }

    fn standalone_title(&self) -> Option<&str> {
        self.home.standalone.as_ref().map(|(title, _)| title.as_str())
    }

    fn poll_games(&self) -> Option<Vec<Listing>> {
        let watch = || catalogue::watch(self.home.clone(), self.wake.clone());
        self.games.get_or_init(watch).try_iter().last()
    }

    fn start(&self, Selection { game, plan, assets, .. }: Selection) -> Result<Feed, Failure> {
        let (is_preview, loops) = (plan.repeats, self.home.profile.of_game("loops", &game.id, ""));
        let assets = assets.unwrap_or_else(|| Store::new(game.assets).into());
        let launch = Launch { assets, echoes_log: !is_preview, ..Launch::default() };
        let library = Some(Code::File(game.library));
        let config = RunConfig { plan, launch, library, loops, ..RunConfig::default() };
        if is_preview {
            return Ok(config.spawn(&self.home, None, || {})?.0);
        }
        self.play(RunConfig { events: EventFormat::Text, ..config })
    }

    fn has_stored_all(&self) -> bool {
        let mut run = self.run.lock();
        run.take_if(|run| run.is_finished()).into_iter().for_each(RunThread::report);
        run.is_none()
    }

    fn find_packages(&self) -> Vec<PathBuf> {
        installation::find()
    }

    fn install(&self, package: PathBuf) -> Option<Installation> {
        self.abilities().adds_games.then(|| installation::start(self.home.clone(), package))
    }

    fn remove(&self, game: &GameEntry) -> Result<(), Failure> {
        crate::package::take_out(&self.home, game)
    }

    fn load_address(&self) -> String {
        fs::read_to_string(self.home.cache.join(ADDRESS_FILE)).unwrap_or_default()
    }

    fn save_address(&self, address: &str) {
        let _ = fs::write(self.home.cache.join(ADDRESS_FILE), address);
    }
}
