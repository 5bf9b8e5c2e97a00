use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc;

use cabinet_driver::{Command, Driver, Failure, Plan};
use cabinet_media::Store;
use cabinet_protocol::{Clock, GameLog, listed, same_name};
use cabinet_stored::Profile;
use cabinet_ui::{
    Abilities, Feed, FrontEnd, GameEntry, GameKind, Listing, Presenter, Request, Selection, Splash,
    Storage,
};
use egui::ColorImage;
use futures_channel::mpsc::UnboundedSender;
use futures_channel::oneshot;

use crate::clock::PageClock;
use crate::environment::{Keeping, PageEnvironment};
use crate::package::Package;
use crate::runner::PageProgram;
use crate::site::SiteGame;

pub struct PageFrontEnd {
    pub profile: Profile,
    games: Vec<(Listing, Rc<Package>)>,
    has_listed: Cell<bool>,
    wake: Rc<dyn Fn()>,
    /// The game that is being played, or the last one, which may still be saving.
    run: RefCell<Option<LastRun>>,
}

struct LastRun {
    requests: UnboundedSender<Request>,
    keeping: Rc<RefCell<Keeping>>,
    /// Its other end is dropped once the run is stored.
    ended: oneshot::Receiver<()>,
}

impl PageFrontEnd {
    pub fn new(
        games: impl Iterator<Item = (SiteGame, Option<Arc<ColorImage>>)>,
        profile: Profile,
        wake: Rc<dyn Fn()>,
    ) -> Self {
        let stock = |(game, cover): (SiteGame, _)| {
            let entry = GameEntry {
                id: game.description.id.clone(),
                kind: GameKind::Sandboxed,
                library: game.package.path.clone().into(),
                assets: Default::default(),
                game: Ok(game.description.clone()),
            };
            (Listing { entry, cover, version: 0 }, Package::new(game).into())
        };
        let (has_listed, run) = Default::default();
        Self { profile, games: games.map(stock).collect(), has_listed, wake, run }
    }

    /// The game of this id or, with none, the site's only one.
    pub fn find(&self, id: Option<&str>) -> Result<&(Listing, Rc<Package>), Failure> {
        let is_meant = |game: &str| id.map_or(self.games.len() == 1, |id| same_name(game, id));
        self.games.iter().find(|(listing, _)| is_meant(&listing.entry.id)).ok_or_else(|| {
            let ids = listed(self.games.iter().map(|(listing, _)| &listing.entry.id));
            Failure::Usage(format!("the address must name one of these with ?game=: {ids}"))
        })
    }

    pub fn environment(&self) -> PageEnvironment {
        PageEnvironment { profile: self.profile.clone(), keeping: Rc::default() }
    }

    /// Stores the run as it is, since a page gets no time once it is closed.
    pub fn save(&self) {
        if let Some(run) = &*self.run.borrow() {
            run.keeping.borrow_mut().store_held(&self.profile);
            let _ = run.requests.unbounded_send(Request::Command(Command::Save));
        }
    }

    /// Serves a feed from a driver, once that is ready. Returns what ends when the feed has been left.
    pub fn present(
        &self,
        driver: impl Future<Output = Driver> + 'static,
        (assets, log): (Arc<Store>, GameLog),
    ) -> (Feed, oneshot::Receiver<()>) {
        let (requests, inbox) = futures_channel::mpsc::unbounded();
        let ((outbox, updates), (ending, ended)) = (mpsc::channel(), oneshot::channel::<()>());
        let receive = Box::new(move |_| updates.try_recv().ok());
        let (feed, wake) =
            (Feed::new((requests, receive), &PageClock, assets.clone(), log), self.wake.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let presenter = Presenter::new(driver.await, &PageClock, assets, Box::new(|_, _| {}));
            let respond = |update| {
                let _ = outbox.send(update);
                wake();
            };
            // The screen has shown any failure.
            let _ = presenter.serve(inbox, respond).await;
            drop(ending);
        });
        (feed, ended)
    }
}

/// Loads a package, and starts its game.
pub async fn drive(
    package: Rc<Package>,
    plan: Plan,
    environment: PageEnvironment,
    (assets, log): (Arc<Store>, GameLog),
) -> Driver {
    let program = package.load().await.map(|code| PageProgram::open(code, assets, log));
    let mut driver = Driver::new(plan, Box::new(environment));
    driver.start(program).await;
    driver
}

impl FrontEnd for PageFrontEnd {
    fn clock(&self) -> &'static dyn Clock {
        &PageClock
    }

    fn abilities(&self) -> Abilities {
        Abilities { downloads_replays: true, ..Abilities::default() }
    }

    fn storage(&self) -> &dyn Storage {
        &self.profile
    }

    fn standalone_title(&self) -> Option<&str> {
        self.find(None).ok().map(|(listing, _)| listing.entry.title())
    }

    fn poll_games(&self) -> Option<Vec<Listing>> {
        let listings = self.games.iter().map(|(listing, _)| listing.clone());
        (!self.has_listed.replace(true)).then(|| listings.collect())
    }

    fn start(&self, Selection { game, plan, assets, .. }: Selection) -> Result<Feed, Failure> {
        let (package, is_preview) = (self.find(Some(&game.id))?.1.clone(), plan.repeats);
        if is_preview && !package.is_loaded() {
            return Err(Failure::usage("a game is not downloaded just to be previewed"));
        }
        let shared = (assets.unwrap_or_else(|| package.store().into()), GameLog::default());
        let environment = self.environment();
        let keeping = environment.keeping.clone();
        let driver = drive(package, plan, environment, shared.clone());
        if is_preview {
            return Ok(self.present(driver, shared).0);
        }
        // It may go on from the save of the run before.
        let earlier = self.run.take();
        let after_earlier = async move {
            if let Some(earlier) = earlier {
                let _ = earlier.ended.await;
            }
            driver.await
        };
        let (feed, ended) = self.present(after_earlier, shared);
        self.run.replace(Some(LastRun { requests: feed.requests.clone(), keeping, ended }));
        Ok(feed)
    }

    fn splash(&self, game: &GameEntry) -> Option<Splash> {
        let (listing, package) =
            self.find(Some(&game.id)).ok().filter(|(_, it)| !it.is_loaded())?.clone();
        let progress = Box::new(move || package.progress());
        Some(Splash { title: game.title().into(), cover: listing.cover, progress: Some(progress) })
    }

    fn has_stored_all(&self) -> bool {
        self.run.borrow_mut().as_mut().is_none_or(|run| run.ended.try_recv().is_err())
    }
}
