//! The session's end of a runner.

use std::future::poll_fn;
use std::mem;
use std::sync::Arc;

use cabinet_protocol::{Drawn, Fault, LoadError, Op, Program, Reply, Runner, Wire, decode, unpack};
use plugin_api::abi::Input;
use plugin_api::wire::{Description, Reset, Status};

use crate::Snapshot;

/// A program that is known to be a game.
pub struct Build {
    pub program: Arc<dyn Program>,
    pub description: Description,
}

impl Build {
    pub fn control_names(&self) -> Vec<String> {
        self.description.controls.iter().map(|control| control.name.clone()).collect()
    }
}

/// A runner that has loaded its game.
pub struct Connection {
    pub build: Arc<Build>,
    runner: Box<dyn Runner>,
    /// What it has drawn and nobody has taken. Each drawing builds on those before.
    pub(crate) drawings: Vec<Drawn>,
    has_drawn: bool,
}

/// The replies to a batch that runs no new ticks.
#[derive(Default)]
pub(crate) struct Answers {
    pub status: Status,
    pub resets: Vec<Reset>,
    /// The state at tick 0, if the batch carried a state over.
    pub fresh: Vec<u8>,
    saved: Snapshot,
    pub survey: Vec<u8>,
    pub wires: Vec<Wire>,
    pub piloted: Option<Input>,
}

impl Answers {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { tick: self.status.tick, ..self.saved.clone() }
    }
}

impl Connection {
    pub async fn open(program: Arc<dyn Program>) -> Result<Self, LoadError> {
        let mut runner = program.spawn()?;
        let mut loaded = Ok(Description::default());
        let ended = finish_batch(&mut *runner, |reply| {
            if let Reply::Loaded(result) = reply {
                loaded = result;
            }
        });
        let ended = ended.await;
        let build = Arc::new(Build { program, description: loaded? });
        ended.map_err(|fault| LoadError::Fault(fault.into()))?;
        Ok(Self { build, runner, drawings: Vec::new(), has_drawn: false })
    }

    /// Passes on each reply to a batch. After a fault the connection is of no further use.
    pub(crate) async fn run(&mut self, ops: Vec<Op>, each: impl FnMut(Reply)) -> Result<(), Fault> {
        self.runner.send(ops);
        finish_batch(&mut *self.runner, each).await
    }

    /// `status` is the runner's before the batch.
    pub(crate) async fn ask(&mut self, status: &Status, ops: Vec<Op>) -> Result<Answers, Fault> {
        let mut answers = Answers { status: status.clone(), ..Answers::default() };
        let mut drawings = Vec::new();
        let result = self.run(ops, |reply| match reply {
            Reply::Ready { status, resets, fresh } => {
                answers.status = status;
                answers.resets = resets;
                answers.fresh.extend_from_slice(&fresh);
            }
            Reply::Stepped { status, .. } => answers.status = status,
            Reply::Saved { state, solver, .. } => answers.saved = Snapshot::new(0, &state, &solver),
            Reply::Surveyed(survey) => answers.survey = survey.into_vec(),
            Reply::Drawn { drawing, objects } => drawings.push((drawing, objects)),
            Reply::Piloted(inputs) => answers.piloted = inputs.and_then(|it| unpack(&it).pop()),
            Reply::Outlined(wires) => answers.wires = wires,
            _ => {}
        });
        let result = result.await;
        let at_this_tick = |fault| Fault { tick: answers.status.tick, ..fault };
        result.map_err(at_this_tick)?;
        for (drawing, objects) in drawings {
            let drawing = decode(&drawing).map_err(at_this_tick)?;
            let is_first = !mem::replace(&mut self.has_drawn, true);
            self.drawings.push(Drawn { drawing, objects, is_first, is_shown: false });
        }
        Ok(answers)
    }
}

async fn finish_batch(runner: &mut dyn Runner, mut each: impl FnMut(Reply)) -> Result<(), Fault> {
    loop {
        match poll_fn(|task| runner.poll(task)).await {
            Reply::Done => return Ok(()),
            Reply::Failed(fault) => return Err(fault),
            reply => each(reply),
        }
    }
}
