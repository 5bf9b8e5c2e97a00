//! A running module as a game, whichever engine runs it.

use cabinet_protocol::{Fault, LoadError};
use cabinet_runner::{
    Activity, LoadedGame, Replies, Simulation, Untrusted, read_untrusted_description,
};
use plugin_api::abi::{Input, exports};
use plugin_api::wire::{Callback, Description};

use crate::memory::records;
use crate::{Host, Memory, Stop, Trap};

/// The functions of a module that the host calls.
#[derive(Clone, Copy)]
pub enum Export {
    Open,
    Call,
    Tick,
    Autopilot,
    Draw,
}

impl Export {
    /// In the order of the variants.
    pub const NAMES: [&str; 5] =
        [exports::OPEN, exports::CALL, exports::TICK, exports::AUTOPILOT, exports::DRAW];
}

/// A module that an engine has set up, with its imports led to a [`Host`].
pub trait Instance {
    type Memory: Memory + ?Sized;

    /// Takes the lengths of the two arguments, and returns the address of the results.
    fn call(&mut self, export: Export, lengths: [u32; 2]) -> Result<u32, Trap>;

    fn memory(&self) -> &Self::Memory;

    fn with_host<T>(&mut self, work: impl FnOnce(&mut Host) -> T) -> T;
}

/// Opens the module's game, on this thread.
pub fn start<I: Instance + 'static>(instance: I) -> Result<(Simulation, Description), LoadError> {
    let mut game = ModuleGame(instance);
    let read = |memory: &I::Memory, [address, bytes, ..]: [u32; 4]| {
        Ok(read_untrusted_description(&records(memory, address, bytes)?))
    };
    let description = game.invoke(Export::Open, Callback::Load, [&[], &[]], read);
    let description = description.map_err(|fault| LoadError::Fault(fault.into()))??;
    let services = game.0.with_host(|host| host.services.clone());
    Ok((Simulation::new(Box::new(Untrusted::new(game)), services), description))
}

struct ModuleGame<I>(I);

impl<I: Instance> ModuleGame<I> {
    /// `read` is given the module's memory, and the address and the length of each result.
    fn invoke<T>(
        &mut self,
        export: Export,
        callback: Callback,
        arguments: [&[u8]; 2],
        read: impl FnOnce(&I::Memory, [u32; 4]) -> Result<T, Stop>,
    ) -> Result<T, Fault> {
        self.0.with_host(|host| {
            host.parcel = arguments.concat();
            host.callback = callback as u32;
            host.services.note(Activity::Called(callback as u32));
        });
        let returned = self.0.call(export, arguments.map(|it| it.len() as u32));
        let callback = self.0.with_host(|host| {
            host.services.note(Activity::Returned);
            host.callback
        });
        let (address, memory) = (returned.map_err(|it| it.into_fault(callback))?, self.0.memory());
        let places = records(memory, address, 16).map(|it| bytemuck::pod_read_unaligned(&it));
        let result = places.and_then(|places| read(memory, places));
        result.map_err(|stop| Trap { stop, backtrace: Vec::new() }.into_fault(callback))
    }
}

impl<I: Instance> LoadedGame for ModuleGame<I> {
    fn call(&mut self, request: &[u8], state: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Fault> {
        self.invoke(Export::Call, Callback::Restore, [request, state], |memory, places| {
            let [response, response_bytes, state, state_bytes] = places;
            let response = records(memory, response, response_bytes)?;
            Ok((response.into(), records(memory, state, state_bytes)?.into()))
        })
    }

    fn tick(&mut self, inputs: &[Input]) -> Result<Vec<u8>, Fault> {
        let arguments = [bytemuck::cast_slice(inputs), &[]];
        self.invoke(Export::Tick, Callback::Update, arguments, |memory, [address, bytes, ..]| {
            Ok(records(memory, address, bytes)?.into())
        })
    }

    fn autopilot(&mut self, player: u32) -> Result<Option<Input>, Fault> {
        let arguments = [&player.to_le_bytes()[..], &[]];
        self.invoke(Export::Autopilot, Callback::Autopilot, arguments, |memory, places| {
            match records(memory, places[0], places[1])?[..] {
                [] => Ok(None),
                [input] => Ok(Some(input)),
                _ => Err(Stop::Other("its autopilot gave one player several inputs".into())),
            }
        })
    }

    fn draw(&mut self, view: &[u8], replies: &mut dyn Replies) -> Result<(), Fault> {
        self.invoke(Export::Draw, Callback::Draw, [view, &[]], |memory, places| {
            let [drawing, drawing_bytes, objects, object_bytes] = places;
            let objects = records(memory, objects, object_bytes)?;
            replies.send_drawing(&records(memory, drawing, drawing_bytes)?, &objects);
            Ok(())
        })
    }
}
