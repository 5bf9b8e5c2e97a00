//! Runs each batch on a model, and then has the puppet copy it in the real sandbox, with mistakes.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll};

use cabinet_mock::HandClock;
use cabinet_protocol::{LoadError, Op, Program, Provenance, Reply, Runner};
use cabinet_runner::{HostServices, Simulation};
use cabinet_sandbox::Compiled;
use plugin_api::wire::{self, Question};

use crate::dice::Dice;
use crate::model::Model;

pub const EXAMPLES: [&str; 18] = [
    "menus",
    "characters",
    "bricks",
    "platformer",
    "board",
    "hud",
    "sprites",
    "models",
    "generated",
    "mirrors",
    "surfaces",
    "programs",
    "effects",
    "sounds",
    "lights",
    "glass",
    "flat",
    "materials",
];

static PUPPET: LazyLock<Arc<Compiled>> = LazyLock::new(|| {
    let module = wat::parse_str(include_str!("puppet.wat")).unwrap();
    Compiled::open(module, &tempfile::tempdir().unwrap().path().join("code")).unwrap().into()
});

thread_local! {
    pub static DICE: RefCell<Dice> = RefCell::default();
    pub static CLOCK: &'static HandClock = HandClock::leak();
    static MODELS: [&'static Model; EXAMPLES.len()] = EXAMPLES.map(|name| &*Box::leak(Box::new(Model::open(name))));
}

/// With the number of its example.
#[derive(Clone)]
pub struct Puppet(pub usize);

impl Program for Puppet {
    fn path(&self) -> &Path {
        "puppet".as_ref()
    }

    fn hash(&self) -> u64 {
        self.0 as u64
    }

    fn provenance(&self) -> Provenance {
        Provenance::default()
    }

    fn spawn(&self) -> Result<Box<dyn Runner>, LoadError> {
        let (model, clock) = (MODELS.with(|models| models[self.0]), CLOCK.with(|clock| *clock));
        let next_script = move |question| {
            (question == cabinet_protocol::Ask::File(Question::Bytes("script".into()))).then(|| {
                let script = model.scripts.borrow_mut().pop_front().unwrap_or_default();
                DICE.with_borrow_mut(|dice| script.spoiled(dice))
            })
        };
        model.describe();
        let services = HostServices::new(clock, Box::new(next_script), |_| {});
        let (sandboxed, description) = PUPPET.clone().start(services.into())?;
        let unused = Rc::new(HostServices::new(clock, Box::new(|_| None), |_| {}));
        let honest = Simulation::new(Box::new(model), unused);
        let replies = [Reply::Loaded(Ok(description)), Reply::Done].into();
        Ok(Box::new(Pair { model, honest, sandboxed, replies }))
    }

    fn with_current_files(&self) -> Arc<dyn Program> {
        Arc::new(self.clone())
    }
}

struct Pair {
    model: &'static Model,
    honest: Simulation,
    sandboxed: Simulation,
    replies: VecDeque<Reply>,
}

impl Runner for Pair {
    fn send(&mut self, batch: Vec<Op>) {
        self.model.scripts.borrow_mut().clear();
        self.honest.run(wire::decode(&wire::encode(&batch)).unwrap(), &mut VecDeque::new());
        self.sandboxed.run(batch, &mut self.replies);
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<Reply> {
        Poll::Ready(self.replies.pop_front().unwrap())
    }
}
