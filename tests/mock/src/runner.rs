use std::any::type_name;
use std::collections::VecDeque;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use cabinet_protocol::{Ask, Fault, FaultKind, LoadError, Op, Program, Provenance, Reply, Runner};
use cabinet_runner::{HostServices, LoadedGame, Replies, Simulation};
use plugin_api::Game;
use plugin_api::abi::{Input, Services};
use plugin_api::adapter::{self, Adapter};
use plugin_api::wire::Description;

use crate::HandClock;

/// What a test can make a program's runners do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    /// No reply comes while this lasts.
    Hang,
    /// The next runner to run this tick dies as it does.
    CrashAt(u64),
}

type Files = Arc<dyn Fn(Ask) -> Option<Vec<u8>> + Send + Sync>;

/// A game that runs behind the real adapter and simulation, within the test.
#[derive(Clone)]
pub struct MockProgram {
    name: &'static str,
    description: Description,
    pub provenance: Provenance,
    open: fn(Rc<dyn Services>) -> Adapter,
    files: Files,
    trouble: Arc<Mutex<Option<Trouble>>>,
}

impl MockProgram {
    pub fn of<G: Game>() -> Arc<Self> {
        Self::with_files::<G>(Arc::new(|_| None))
    }

    pub fn with_files<G: Game>(files: Files) -> Arc<Self> {
        let description = adapter::description::<G>("counter");
        let (provenance, trouble) = Default::default();
        Arc::new(Self {
            name: type_name::<G>(),
            description,
            provenance,
            open: Adapter::new::<G>,
            files,
            trouble,
        })
    }

    pub fn set_trouble(&self, trouble: Option<Trouble>) {
        *self.trouble.lock().unwrap() = trouble;
    }
}

impl Program for MockProgram {
    fn path(&self) -> &Path {
        self.name.as_ref()
    }

    fn hash(&self) -> u64 {
        cabinet_protocol::hash(self.name.as_bytes())
    }

    fn provenance(&self) -> Provenance {
        self.provenance.clone()
    }

    fn spawn(&self) -> Result<Box<dyn Runner>, LoadError> {
        let files = self.files.clone();
        let read = Box::new(move |ask| files(ask));
        let services = Rc::new(HostServices::new(HandClock::leak(), read, |_| {}));
        Ok(Box::new(MockRunner {
            simulation: Simulation::new(Box::new(Guarded((self.open)(services.clone()))), services),
            replies: [Reply::Loaded(Ok(self.description.clone())), Reply::Done].into(),
            trouble: self.trouble.clone(),
            is_ready: false,
            has_failed: false,
        }))
    }

    fn with_current_files(&self) -> Arc<dyn Program> {
        Arc::new(self.clone())
    }
}

/// It holds its user to the protocol, and makes it poll twice for each reply.
struct MockRunner {
    simulation: Simulation,
    replies: VecDeque<Reply>,
    trouble: Arc<Mutex<Option<Trouble>>>,
    is_ready: bool,
    has_failed: bool,
}

impl Runner for MockRunner {
    fn send(&mut self, batch: Vec<Op>) {
        assert!(!self.has_failed, "a runner is used after its fault");
        assert!(self.replies.is_empty(), "a batch begins before the last has ended");
        self.simulation.run(batch, &mut self.replies);
    }

    fn poll(&mut self, task: &mut Context<'_>) -> Poll<Reply> {
        let mut trouble = self.trouble.lock().unwrap();
        if *trouble == Some(Trouble::Hang) || !mem::replace(&mut self.is_ready, true) {
            task.waker().wake_by_ref();
            return Poll::Pending;
        }
        let mut reply = self.replies.pop_front().expect("a reply is awaited with no batch");
        if let Reply::Stepped { status, .. } = &reply
            && trouble.take_if(|it| *it == Trouble::CrashAt(status.tick - 1)).is_some()
        {
            reply = Reply::Failed(Fault::new(FaultKind::Crash, None, "the runner died"));
        }
        self.is_ready = false;
        self.has_failed = matches!(reply, Reply::Failed(_));
        Poll::Ready(reply)
    }
}

struct Guarded(Adapter);

fn caught<T>(call: impl FnOnce() -> T) -> Result<T, Fault> {
    panic::catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
        let made = panic.downcast_ref::<String>().map(String::as_str);
        Fault::new(FaultKind::Panic, None, made.or(panic.downcast_ref().copied()).unwrap())
    })
}

impl LoadedGame for Guarded {
    fn call(&mut self, request: &[u8], state: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Fault> {
        caught(|| self.0.call(request, state))
    }

    fn tick(&mut self, inputs: &[Input]) -> Result<Vec<u8>, Fault> {
        caught(|| self.0.tick(inputs))
    }

    fn autopilot(&mut self, player: u32) -> Result<Option<Input>, Fault> {
        caught(|| self.0.autopilot(player))
    }

    fn draw(&mut self, view: &[u8], replies: &mut dyn Replies) -> Result<(), Fault> {
        let (drawing, objects) = caught(|| self.0.draw(view))?;
        replies.send_drawing(&drawing, &objects);
        Ok(())
    }
}
