//! A driver, and the front end that a test plays for it.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cabinet_driver::{
    BuildEvent, Built, Command, Driver, Environment, Event, Failure, Output, Plan, Role, SavedLoop,
    Stats, Stored,
};
use cabinet_mock::{HandClock, MockProgram};
use cabinet_net::{Endpoint, Link, Terms};
use cabinet_protocol::Clock;
use cabinet_session::{Build, Recording, Session, Snapshot, tree};
use plugin_api::Game;
use plugin_api::abi::Input;
use plugin_api::wire::{Description, Keepsakes};
use serde_json::Value;

pub const HOST: &str = "127.0.0.1:1";
pub const GUEST: &str = "127.0.0.1:2";

/// All that a driver has stored or sent.
#[derive(Default)]
pub struct Outside {
    pub keepsakes: Keepsakes,
    pub stats: Stats,
    pub save: Option<Recording>,
    pub latest: Option<Recording>,
    pub results: Vec<Recording>,
    pub loops: Vec<(Snapshot, String)>,
    pub link: Option<Arc<Link>>,
    pub datagrams: Arc<Mutex<Vec<Vec<u8>>>>,
}

struct MockEnvironment(&'static HandClock, Rc<RefCell<Outside>>);

impl Environment for MockEnvironment {
    fn clock(&self) -> &'static dyn Clock {
        self.0
    }

    fn random(&self) -> u64 {
        4
    }

    fn connect(&mut self, _: &Role, build: &Build) -> Result<Endpoint, Failure> {
        let sent = self.1.borrow().datagrams.clone();
        let send_to = move |_: SocketAddr, bytes: &[u8]| sent.lock().unwrap().push(bytes.into());
        let link = Arc::new(Link::new(self.0, Box::new(send_to)));
        self.1.borrow_mut().link = Some(link.clone());
        let (address, terms) = (HOST.parse().unwrap(), Terms::new(build, String::new(), 0, None));
        Ok(Endpoint { link, address, public_addresses: HOST.into(), terms, secret: 5 })
    }

    fn begin_keeping(&mut self, _: &str) -> Stats {
        self.1.borrow().stats.clone()
    }

    fn load_keepsakes(&mut self, _: &str) -> Keepsakes {
        self.1.borrow().keepsakes.clone()
    }

    fn load_save(&mut self, _: &str, _: Option<u64>) -> Option<Recording> {
        self.1.borrow().save.clone()
    }

    fn store(&mut self, stored: Stored) {
        let outside = &mut *self.1.borrow_mut();
        match stored {
            Stored::Keepsakes(_, kept) => outside.keepsakes.extend(kept),
            Stored::Stats(_, more) => outside.stats.add(more),
            Stored::Name(..) => {}
            Stored::Save(run) => outside.save = Some(run),
            Stored::Latest(run) => outside.latest = Some(run),
            Stored::Ended(run) => (outside.save, outside.latest) = (None, Some(run)),
        }
    }

    fn enter_result(&mut self, _: &Description, run: &Recording, _: bool) -> Option<usize> {
        self.1.borrow_mut().results.push(run.clone());
        Some(self.1.borrow().results.len())
    }

    fn write_recording(&mut self, _: &Recording) -> Result<(), Failure> {
        Err(Failure::usage("the disk is full"))
    }

    fn write_loop(&mut self, saved: &SavedLoop) -> Result<String, Failure> {
        self.1.borrow_mut().loops.push((saved.start.clone(), saved.lines.clone()));
        Ok("loop.play".into())
    }
}

pub struct Rig {
    pub driver: Driver,
    pub clock: &'static HandClock,
    pub outside: Rc<RefCell<Outside>>,
}

impl Rig {
    pub fn unstarted(plan: Plan, outside: Rc<RefCell<Outside>>) -> Self {
        let clock = HandClock::leak();
        let driver = Driver::new(plan, Box::new(MockEnvironment(clock, outside.clone())));
        Self { driver, clock, outside }
    }

    /// Its first event has been taken.
    pub fn new<G: Game>(plan: Plan) -> Self {
        Self::unstarted(plan, Rc::default()).start(MockProgram::of::<G>())
    }

    pub fn start(mut self, program: Arc<MockProgram>) -> Self {
        self.clock.finish(self.driver.start(Ok(program)));
        self.events();
        self
    }

    pub fn send(&mut self, command: Command) -> &mut Self {
        self.clock.finish(self.driver.handle(command));
        self
    }

    pub fn play(&mut self, input: Input, ticks: usize) -> &mut Self {
        self.send(Command::Advance(vec![vec![input]; ticks]))
    }

    pub fn wait(&mut self, ticks: usize) -> &mut Self {
        self.play(Input::default(), ticks)
    }

    pub fn build<G: Game>(&mut self) -> &mut Self {
        let (program, zero) = (MockProgram::of::<G>(), Duration::ZERO);
        let built =
            Built { program, saved: zero, written: zero, build_time: zero, warnings: vec![] };
        self.send(Command::Build(BuildEvent::Built(built)))
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        self.clock.finish(self.driver.finish())
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.driver.run().unwrap().session
    }

    pub fn snapshot(&mut self) -> Snapshot {
        self.clock.finish(self.session().snapshot())
    }

    pub fn state(&mut self) -> Value {
        tree::to_json(&self.snapshot().parts().unwrap().game)
    }

    /// The tick, and the sum of the builds that ran each tick.
    pub fn place(&mut self) -> (u64, u64) {
        (self.session().tick(), self.state()["sum"].as_u64().unwrap())
    }

    pub fn score(&mut self) -> i64 {
        self.session().status().first().score
    }

    pub fn output(&mut self) -> Output {
        self.clock.finish(self.driver.take_output())
    }

    pub fn notices(&mut self) -> Vec<String> {
        self.output().notices
    }

    /// Those since the last call, each as its kind and its tick.
    pub fn events(&mut self) -> Vec<String> {
        let name = |(event, state): (Event, Option<Snapshot>)| {
            let kind = match event {
                Event::Started { .. } => "started",
                Event::Failed(_) => "failed",
                Event::BuildFailed(_) => "build failed",
                Event::Unchanged => "unchanged",
                Event::Swapped { .. } => "swapped",
                Event::Reloaded { .. } => "reloaded",
                Event::Refused { .. } => "refused",
            };
            state.map_or(kind.into(), |state| format!("{kind} at {}", state.tick))
        };
        self.output().events.into_iter().map(name).collect()
    }
}
