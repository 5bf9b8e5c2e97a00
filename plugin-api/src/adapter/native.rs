//! The adapter of a native plugin, behind the tables of `abi_stable`.
//!
//! A panic that reached those would end the process, so each call catches its own.

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{ROption, RSlice, RVec};

use super::typed::{Factory, Typed};
use super::{Adapter, description};
use crate::Game;
use crate::abi::{
    Answer, HostBox, Input, Instance, Module, ModuleRef, PanicSink, Plugin, PluginBox,
};
use crate::wire::{self, Panic};

pub fn module<G: Game>(describe: extern "C" fn() -> RVec<u8>) -> ModuleRef {
    extern "C" fn open_game<G: Game>(host: HostBox, sink: PanicSink) -> PluginBox {
        open(Typed::<G>::FACTORY, host, sink)
    }
    leak(Module { describe, open: open_game::<G> })
}

pub fn describe<G: Game>(id: &str) -> RVec<u8> {
    encode(&description::<G>(id))
}

fn leak(module: Module) -> ModuleRef {
    module.leak_into_prefix()
}

fn encode(description: &wire::Description) -> RVec<u8> {
    wire::encode(description).into()
}

fn open(factory: Factory, host: HostBox, sink: PanicSink) -> PluginBox {
    // The host is told of each panic as it begins. The stack is still whole then, and with
    // `panic = "abort"` there is no later chance.
    panic::set_hook(Box::new(move |panic| {
        (sink.0)(wire::encode(&Panic::from(panic)).as_slice().into());
    }));
    PluginBox::from_value(Guarded(Adapter::of(factory, Rc::new(host))), TD_Opaque)
}

fn caught<T>(call: impl FnOnce() -> T) -> ROption<T> {
    // The host restores a snapshot after a panic, so no half-changed state is ever used.
    panic::catch_unwind(AssertUnwindSafe(call)).ok().into()
}

/// An adapter that lets no panic out.
struct Guarded(Adapter);

impl Plugin for Guarded {
    fn call(&mut self, request: RSlice<'_, u8>, state: RSlice<'_, u8>) -> ROption<Answer<u8>> {
        caught(|| answer(self.0.call(&request, &state)))
    }

    fn tick(&mut self, inputs: RSlice<'_, Input>) -> ROption<RVec<u8>> {
        caught(|| self.0.tick(&inputs).into())
    }

    fn autopilot(&mut self, player: u32) -> ROption<ROption<Input>> {
        caught(|| self.0.autopilot(player).into())
    }

    fn draw(&mut self, view: RSlice<'_, u8>) -> ROption<Answer<Instance>> {
        caught(|| answer(self.0.draw(&view)))
    }
}

fn answer<T>((data, list): (Vec<u8>, Vec<T>)) -> Answer<T> {
    Answer { data: data.into(), list: list.into() }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        caught(|| self.0.close());
    }
}
