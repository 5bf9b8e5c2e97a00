use std::collections::VecDeque;
use std::rc::Rc;

use cabinet_protocol::{Fault, Op, Reply, TickTime, decode, hash, pack, unpack};
use plugin_api::abi::{Input, Instance};
use plugin_api::wire::{self, Request, Response, Status, Ticked};
use serde_bytes::ByteBuf;

use crate::HostServices;

/// A state up to this size is hashed at every tick, and a larger one that much less often.
const HASHED_BYTES_PER_TICK: usize = 16 << 10;

/// The four calls of a game's `plugin_api::adapter::Adapter`, however they reach it.
pub trait LoadedGame {
    fn call(&mut self, request: &[u8], state: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Fault>;
    fn tick(&mut self, inputs: &[Input]) -> Result<Vec<u8>, Fault>;
    fn autopilot(&mut self, player: u32) -> Result<Option<Input>, Fault>;
    /// Sends the drawing on from the game's own memory.
    fn draw(&mut self, view: &[u8], replies: &mut dyn Replies) -> Result<(), Fault>;
}

/// The way back to the host.
pub trait Replies {
    fn send(&mut self, reply: Reply);

    /// The game is about to run, and may crash, so no reply may be held back any longer.
    fn flush(&mut self) {}

    fn send_drawing(&mut self, drawing: &[u8], objects: &[Instance]) {
        self.send(Reply::Drawn { drawing: ByteBuf::from(drawing), objects: objects.into() });
    }
}

impl Replies for VecDeque<Reply> {
    fn send(&mut self, reply: Reply) {
        self.push_back(reply);
    }
}

/// A loaded game, carrying out operations.
pub struct Simulation {
    game: Box<dyn LoadedGame>,
    services: Rc<HostServices>,
    status: Status,
    state_bytes: usize,
}

impl Simulation {
    /// `services` are those that the game was given.
    pub fn new(game: Box<dyn LoadedGame>, services: Rc<HostServices>) -> Self {
        Self { game, services, status: Status::default(), state_bytes: 0 }
    }

    pub fn run(&mut self, batch: Vec<Op>, replies: &mut dyn Replies) {
        let result = batch.into_iter().try_for_each(|op| self.perform(op, replies));
        replies.send(result.map_or_else(Reply::Failed, |()| Reply::Done));
    }

    fn perform(&mut self, op: Op, replies: &mut dyn Replies) -> Result<(), Fault> {
        replies.flush();
        let reply = match op {
            Op::Start(setup) => self.begin(&Request::Start(setup), &[])?,
            Op::Restore(state) => self.begin(&Request::Restore, &state)?,
            Op::RollBack(state) => self.begin(&Request::RollBack, &state)?,
            Op::Carry(state) => self.begin(&Request::Carry, &state)?,
            Op::Step { .. } if self.status.is_over() => return Ok(()),
            Op::Step { inputs: Some(inputs), hash } => self.step(&unpack(&inputs), hash)?,
            Op::Step { inputs: None, hash } => {
                let players = 0..self.status.players.len() as u32;
                let inputs = players.map(|player| self.game.autopilot(player));
                let inputs: Option<Vec<Input>> = inputs.collect::<Result<_, _>>()?;
                replies.send(Reply::Piloted(inputs.as_deref().map(pack)));
                replies.flush();
                let Some(inputs) = inputs else { return Ok(()) };
                self.step(&inputs, hash)?
            }
            Op::Pilot(player) => Reply::Piloted(self.game.autopilot(player)?.map(|it| pack(&[it]))),
            Op::Solver(solver) => {
                self.services.physics.borrow_mut().restore(&solver);
                return Ok(());
            }
            Op::Save => self.saved(true)?,
            Op::Checkpoint { oldest, is_kept } => {
                self.services.physics.borrow_mut().keep_checkpoint(self.status.tick, oldest);
                self.saved(is_kept)?
            }
            Op::Survey => {
                Reply::Surveyed(self.game.call(&wire::encode(&Request::Survey), &[])?.1.into())
            }
            Op::Draw(view) => return self.game.draw(&wire::encode(&view), replies),
            Op::Outline(eye) => Reply::Outlined(self.services.outline(eye)),
            Op::Close => return self.call(&Request::Close, &[]).map(drop),
        };
        replies.send(reply);
        Ok(())
    }

    fn begin(&mut self, request: &Request, state: &[u8]) -> Result<Reply, Fault> {
        let (Response { status, resets, .. }, fresh) = self.call(request, state)?;
        self.status = status.clone();
        match request {
            Request::RollBack => self.services.physics.borrow_mut().roll_back(status.tick),
            _ => _ = self.services.physics.take(),
        }
        Ok(Reply::Ready { status, resets, fresh })
    }

    fn step(&mut self, inputs: &[Input], wants_hash: bool) -> Result<Reply, Fault> {
        let HostServices { clock, collision_time, .. } = &*self.services;
        let began = clock.now();
        collision_time.take();
        let Ticked { status, sounds, keepsakes, awards } = decode(&self.game.tick(inputs)?)?;
        self.services.physics.borrow_mut().end_tick();
        let took = TickTime { whole: clock.since(began), collision: collision_time.take() };
        self.status = status.clone();
        let period = self.state_bytes.div_ceil(HASHED_BYTES_PER_TICK).next_power_of_two() as u64;
        let is_hashed = wants_hash && status.tick.is_multiple_of(period);
        let hash = if is_hashed { Some(hash(&self.save()?)) } else { None };
        Ok(Reply::Stepped { status, sounds, keepsakes, awards, hash, took })
    }

    fn saved(&mut self, with_solver: bool) -> Result<Reply, Fault> {
        let (began, state) = (self.services.clock.now(), self.save()?);
        let solver = if with_solver { self.services.physics.borrow().save() } else { Vec::new() };
        Ok(Reply::Saved { state, solver: solver.into(), took: self.services.clock.since(began) })
    }

    fn save(&mut self) -> Result<ByteBuf, Fault> {
        let (_, state) = self.call(&Request::Save, &[])?;
        self.state_bytes = state.len();
        Ok(state)
    }

    fn call(&mut self, request: &Request, state: &[u8]) -> Result<(Response, ByteBuf), Fault> {
        let (response, state) = self.game.call(&wire::encode(request), state)?;
        let response: Response = decode(&response)?;
        let Some(error) = &response.error else { return Ok((response, state.into())) };
        let verb = if *request == Request::Save { "saved" } else { "restored" };
        Err(Fault::refusal(&format!("the game's state cannot be {verb}"), error))
    }
}
