use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::ROption;
use plugin_api::abi::{HostBox, Input, PanicSink, PluginBox};
use plugin_api::wire::{self, Callback, Description, Request, Response, Status, Ticked};
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;

use super::protocol::{Op, Reply, pack, unpack};
use super::services::{Ask, Services};
use super::witness;
use crate::{Fault, TickTime, Unfit, loader};

/// A state up to this size is hashed at every tick, and a larger one that much less often.
const HASHED_BYTES_PER_TICK: usize = 16 << 10;

/// A loaded game, carrying out operations.
pub struct Simulation {
    plugin: PluginBox,
    services: Services,
    status: Status,
    state_bytes: usize,
}

impl Simulation {
    pub fn open(path: &Path, ask: Ask) -> Result<(Self, Description), Unfit> {
        witness::enter(Callback::Load as u32);
        let (module, description) = loader::open(path)?;
        witness::introduce(&description.id);
        let services = Services::new(ask);
        let host = HostBox::from_value(services.clone(), TD_Opaque);
        let plugin = module.open()(host, PanicSink(witness::on_panic));
        witness::rest();
        Ok((Self { plugin, services, status: Status::default(), state_bytes: 0 }, description))
    }

    pub fn run(&mut self, ops: Vec<Op>, reply: &mut dyn FnMut(Reply)) -> Result<(), Fault> {
        ops.into_iter().try_for_each(|op| {
            let answer = self.perform(op, reply);
            witness::rest();
            answer.map(|answer| answer.into_iter().for_each(&mut *reply))
        })
    }

    fn perform(&mut self, op: Op, reply: &mut dyn FnMut(Reply)) -> Result<Option<Reply>, Fault> {
        let began = Instant::now();
        Ok(Some(match op {
            Op::Start(setup) => self.begin(&Request::Start(setup), &[])?,
            Op::Restore(state) => self.begin(&Request::Restore, &state)?,
            Op::RollBack(state) => self.begin(&Request::RollBack, &state)?,
            Op::Carry(state) => self.begin(&Request::Carry, &state)?,
            Op::Step { .. } if self.status.is_over() => return Ok(None),
            Op::Step { inputs: Some(inputs), hash } => self.step(&unpack(&inputs), hash)?,
            Op::Step { inputs: None, hash } => {
                let inputs = self.autopilot(0..self.status.players.len() as u32)?;
                reply(Reply::Piloted(inputs.as_deref().map(pack)));
                let Some(inputs) = inputs else { return Ok(None) };
                self.step(&inputs, hash)?
            }
            Op::Pilot(player) => {
                Reply::Piloted(self.autopilot(player..player + 1)?.as_deref().map(pack))
            }
            Op::Save => Reply::Saved { state: self.save()?, took: began.elapsed() },
            Op::Draw(view) => {
                let answer = returned(self.plugin.draw(wire::encode(&view).as_slice().into()))?;
                Reply::Drawn { drawing: answer.data.to_vec().into(), objects: answer.list }
            }
            Op::Outline => Reply::Outlined(ByteBuf::from(bytemuck::cast_slice(
                &self.services.world.borrow_mut().colliders(),
            ))),
            Op::Close => return self.call(&Request::Close, &[]).map(|_| None),
        }))
    }

    fn begin(&mut self, request: &Request, state: &[u8]) -> Result<Reply, Fault> {
        let (Response { status, resets, .. }, fresh) = self.call(request, state)?;
        self.status = status.clone();
        Ok(Reply::Ready { status, resets, fresh })
    }

    fn step(&mut self, inputs: &[Input], hash: bool) -> Result<Reply, Fault> {
        let began = Instant::now();
        self.services.collision_time.take();
        let Ticked { status, sounds, keepsakes } =
            decoded(&returned(self.plugin.tick(inputs.into()))?)?;
        let took =
            TickTime { whole: began.elapsed(), collision: self.services.collision_time.take() };
        self.status = status;
        let period = self.state_bytes.div_ceil(HASHED_BYTES_PER_TICK).next_power_of_two() as u64;
        let hash = if hash && self.status.tick.is_multiple_of(period) {
            Some(crate::hash(&self.save()?))
        } else {
            None
        };
        Ok(Reply::Stepped { status: self.status.clone(), sounds, keepsakes, hash, took })
    }

    fn autopilot(&mut self, players: Range<u32>) -> Result<Option<Vec<Input>>, Fault> {
        players
            .map(|player| returned(self.plugin.autopilot(player)).map(ROption::into_option))
            .collect()
    }

    fn save(&mut self) -> Result<ByteBuf, Fault> {
        let (_, state) = self.call(&Request::Save, &[])?;
        self.state_bytes = state.len();
        Ok(state)
    }

    fn call(&mut self, request: &Request, state: &[u8]) -> Result<(Response, ByteBuf), Fault> {
        let answer =
            returned(self.plugin.call(wire::encode(request).as_slice().into(), state.into()))?;
        let response: Response = decoded(&answer.data)?;
        match (&response.error, request) {
            (None, _) => Ok((response, answer.list.to_vec().into())),
            (Some(error), Request::Save) => {
                Err(Fault::refusal("the game's state cannot be saved", error))
            }
            (Some(error), _) => Err(Fault::refusal("the game's state cannot be restored", error)),
        }
    }
}

fn returned<T>(result: ROption<T>) -> Result<T, Fault> {
    result.into_option().ok_or_else(witness::take_panic)
}

pub(crate) fn decoded<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    wire::decode(bytes).map_err(|error| Fault::refusal("the game's answer cannot be read", error))
}
