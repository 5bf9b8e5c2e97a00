//! A module that is running, and what each way for it to go wrong is called.

use std::rc::Rc;
use std::sync::Arc;

use cabinet_protocol::{Fault, FaultKind, LoadError, Unfit, causes, cut_short};
use cabinet_runner::{
    Activity, HostServices, LoadedGame, Replies, Simulation, Untrusted, read_untrusted_description,
};
use plugin_api::abi::{Input, exports};
use plugin_api::wire::{Callback, Description};
use wasmtime::{Error, Store, Trap, TypedFunc, WasmBacktrace, bail};

use crate::compiled::{Compiled, bad_module};
use crate::imports::{self, Host, Limiter, records, slice};

const MAX_NAME_LETTERS: usize = 100;

type Export = TypedFunc<(u32, u32), u32>;

struct Instance {
    compiled: Arc<Compiled>,
    store: Store<Host>,
    call: Export,
    tick: Export,
    autopilot: Export,
    draw: Export,
}

impl Compiled {
    /// Starts the module on this thread.
    pub fn start(
        self: Arc<Self>,
        services: Rc<HostServices>,
    ) -> Result<(Simulation, Description), LoadError> {
        let engine = self.module.engine();
        let host = Host {
            services: services.clone(),
            memory: None,
            parcel: Vec::new(),
            callback: Callback::Load as u32,
            panic: None,
            limiter: Limiter::default(),
        };
        let mut store = Store::new(engine, host);
        store.limiter(|host| &mut host.limiter);
        let linker = imports::linker(engine).map_err(bad_module)?;
        if let Some(import) =
            self.module.imports().find(|it| linker.get_by_import(&mut store, it).is_none())
        {
            let name =
                cut_short(&format!("{}::{}", import.module(), import.name()), MAX_NAME_LETTERS);
            let is_ours = import.module() == exports::IMPORTS;
            return Err(if is_ours { Unfit::NeedsNewerHost } else { Unfit::WantsOut(name) }.into());
        }

        // A module may have code that runs as it is set up.
        services.note(Activity::Called(Callback::Load as u32));
        let instance = linker.instantiate(&mut store, &self.module);
        services.note(Activity::Returned);
        let instance = instance.map_err(bad_module)?;
        let memory = instance.get_memory(&mut store, "memory").ok_or(Unfit::NotAGame)?;
        store.data_mut().memory = Some(memory);
        let mut export = |name| instance.get_typed_func(&mut store, name).or(Err(Unfit::NotAGame));
        let (open, call, tick) =
            (export(exports::OPEN)?, export(exports::CALL)?, export(exports::TICK)?);
        let (autopilot, draw) = (export(exports::AUTOPILOT)?, export(exports::DRAW)?);
        let mut game = Instance { compiled: self, store, call, tick, autopilot, draw };

        let read = |memory: &[u8], [address, bytes, ..]: [u32; 4]| {
            Ok(read_untrusted_description(slice(memory, address, bytes)?))
        };
        let description = game.invoke(open, Callback::Load, [&[], &[]], read);
        let description = description.map_err(|fault| LoadError::Fault(fault.into()))??;
        Ok((Simulation::new(Box::new(Untrusted::new(game)), services), description))
    }
}

impl Instance {
    /// `read` is given the module's memory, and the address and the length of each result.
    fn invoke<T>(
        &mut self,
        export: Export,
        callback: Callback,
        arguments: [&[u8]; 2],
        read: impl FnOnce(&[u8], [u32; 4]) -> wasmtime::Result<T>,
    ) -> Result<T, Fault> {
        let host = self.store.data_mut();
        host.parcel = arguments.concat();
        host.callback = callback as u32;
        host.limiter.has_refused = false;
        host.services.note(Activity::Called(callback as u32));
        let returned = export.call(&mut self.store, arguments.map(|it| it.len() as u32).into());
        self.store.data().services.note(Activity::Returned);
        let memory = self.store.data().memory.map_or(&[][..], |memory| memory.data(&self.store));
        let places = returned
            .and_then(|address| Ok(bytemuck::pod_read_unaligned(slice(memory, address, 16)?)));
        places.and_then(|places| read(memory, places)).map_err(|error| self.fault(&error))
    }

    fn fault(&mut self, error: &Error) -> Fault {
        let trace = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
        let backtrace = self.compiled.frames_at(trace.iter().filter_map(|it| it.module_offset()));
        let Host { callback, panic, limiter, .. } = self.store.data_mut();
        if let Some(panic) = panic.take() {
            return Fault::of_panic(panic, Some(*callback), backtrace);
        }
        let cause = match error.downcast_ref::<Trap>() {
            _ if limiter.has_refused => causes::out_of_memory(causes::GROWING_LIST),
            Some(Trap::StackOverflow) => causes::STACK_OVERFLOW.into(),
            // Rust's stack comes first in the memory, so that it overflows to outside.
            Some(Trap::MemoryOutOfBounds) => format!(
                "it reached outside its memory, which in safe code is a {}",
                causes::STACK_OVERFLOW
            ),
            Some(Trap::UnreachableCodeReached) => {
                "it aborted, called `exit`, or asked for gigabytes of memory at once".into()
            }
            _ => error.root_cause().to_string(),
        };
        Fault::new(FaultKind::Crash, Some(*callback), cause).with_backtrace(backtrace)
    }
}

impl LoadedGame for Instance {
    fn call(&mut self, request: &[u8], state: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Fault> {
        self.invoke(self.call.clone(), Callback::Restore, [request, state], |memory, places| {
            let [response, response_bytes, state, state_bytes] = places;
            Ok((
                slice(memory, response, response_bytes)?.into(),
                slice(memory, state, state_bytes)?.into(),
            ))
        })
    }

    fn tick(&mut self, inputs: &[Input]) -> Result<Vec<u8>, Fault> {
        let arguments = [bytemuck::cast_slice(inputs), &[]];
        self.invoke(
            self.tick.clone(),
            Callback::Update,
            arguments,
            |memory, [address, bytes, ..]| Ok(slice(memory, address, bytes)?.into()),
        )
    }

    fn autopilot(&mut self, player: u32) -> Result<Option<Input>, Fault> {
        let arguments = [&player.to_le_bytes()[..], &[]];
        let export = self.autopilot.clone();
        self.invoke(export, Callback::Autopilot, arguments, |memory, [address, bytes, ..]| {
            match records(memory, address, bytes)? {
                [] => Ok(None),
                [input] => Ok(Some(*input)),
                _ => bail!("its autopilot gave one player several inputs"),
            }
        })
    }

    fn draw(&mut self, view: &[u8], replies: &mut dyn Replies) -> Result<(), Fault> {
        self.invoke(self.draw.clone(), Callback::Draw, [view, &[]], |memory, places| {
            let [drawing, drawing_bytes, objects, object_bytes] = places;
            let objects = records(memory, objects, object_bytes)?;
            replies.send_drawing(slice(memory, drawing, drawing_bytes)?, objects);
            Ok(())
        })
    }
}
