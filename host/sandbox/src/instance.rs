//! A module that is running under wasmtime.

use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;

use cabinet_protocol::{LoadError, MAX_MEMORY_BYTES, Unfit};
use cabinet_runner::{Activity, HostServices, Simulation};
use plugin_api::abi::exports::IMPORTS;
use plugin_api::wire::{Callback, Description};
use wasmtime::{
    Caller, Engine, Error, Linker, ResourceLimiter, Result, Store, TypedFunc, WasmBacktrace, bail,
};

use crate::compiled::{Compiled, bad_module};
use crate::{Export, Host, Instance, Stop, Trap, unknown_import};

const MAX_TABLE_ENTRIES: usize = 1_000_000;

struct Running {
    compiled: Arc<Compiled>,
    store: Store<State>,
    exports: Vec<TypedFunc<(u32, u32), u32>>,
}

struct State {
    host: Host,
    /// Absent while the module is being set up.
    memory: Option<wasmtime::Memory>,
    limiter: Limiter,
}

#[derive(Default)]
struct Limiter {
    /// Whether the module has asked for more memory than it may have, in the present call.
    has_refused: bool,
}

impl ResourceLimiter for Limiter {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        let fits = desired as u64 <= MAX_MEMORY_BYTES;
        self.has_refused |= !fits;
        Ok(fits)
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        Ok(desired <= MAX_TABLE_ENTRIES)
    }

    fn tables(&self) -> usize {
        1
    }
}

impl Compiled {
    /// Starts the module on this thread.
    pub fn start(
        self: Arc<Self>,
        services: Rc<HostServices>,
    ) -> Result<(Simulation, Description), LoadError> {
        let engine = self.module.engine();
        let host = Host::new(services.clone(), |text| _ = io::stderr().write_all(text.as_bytes()));
        let mut store =
            Store::new(engine, State { host, memory: None, limiter: Limiter::default() });
        store.limiter(|state| &mut state.limiter);
        let linker = linker(engine).map_err(bad_module)?;
        if let Some(import) =
            self.module.imports().find(|it| linker.get_by_import(&mut store, it).is_none())
        {
            return Err(unknown_import(import.module(), import.name()).into());
        }

        // A module may have code that runs as it is set up.
        services.note(Activity::Called(Callback::Load as u32));
        let instance = linker.instantiate(&mut store, &self.module);
        services.note(Activity::Returned);
        let instance = instance.map_err(bad_module)?;
        let memory = instance.get_memory(&mut store, "memory").ok_or(Unfit::NotAGame)?;
        store.data_mut().memory = Some(memory);
        let exports = Export::NAMES.iter().map(|name| instance.get_typed_func(&mut store, name));
        let exports = exports.collect::<Result<_>>().or(Err(Unfit::NotAGame))?;
        crate::start(Running { compiled: self, store, exports })
    }
}

impl Instance for Running {
    type Memory = [u8];

    fn call(&mut self, export: Export, lengths: [u32; 2]) -> Result<u32, Trap> {
        self.store.data_mut().limiter.has_refused = false;
        let returned = self.exports[export as usize].call(&mut self.store, lengths.into());
        returned.map_err(|error| self.trap(&error))
    }

    fn memory(&self) -> &[u8] {
        self.store.data().memory.map_or(&[], |memory| memory.data(&self.store))
    }

    fn with_host<T>(&mut self, work: impl FnOnce(&mut Host) -> T) -> T {
        work(&mut self.store.data_mut().host)
    }
}

impl Running {
    fn trap(&self, error: &Error) -> Trap {
        let trace = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
        let backtrace = self.compiled.frames_at(trace.iter().filter_map(|it| it.module_offset()));
        let stop = match (error.downcast_ref::<Stop>(), error.downcast_ref::<wasmtime::Trap>()) {
            (Some(panic @ Stop::Panicked(_)), _) => panic.clone(),
            _ if self.store.data().limiter.has_refused => Stop::OutOfMemory,
            (_, Some(wasmtime::Trap::StackOverflow)) => Stop::StackOverflow,
            (_, Some(wasmtime::Trap::MemoryOutOfBounds)) => Stop::OutOfBounds,
            (_, Some(wasmtime::Trap::UnreachableCodeReached)) => Stop::Unreachable,
            _ => Stop::Other(error.root_cause().to_string()),
        };
        Trap { stop, backtrace }
    }
}

type Call<'a> = Caller<'a, State>;

/// Has the host answer a call, with the module's memory.
fn answer<T>(
    mut call: Call<'_>,
    import: impl FnOnce(&mut Host, &mut [u8]) -> Result<T, Stop>,
) -> Result<T> {
    let Some(memory) = call.data().memory else { bail!("it called the host before it was opened") };
    let (memory, state) = memory.data_and_store_mut(&mut call);
    Ok(import(&mut state.host, memory)?)
}

fn linker(engine: &Engine) -> Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    linker
        .func_wrap(IMPORTS, "enter", |mut call: Call, callback| {
            call.data_mut().host.enter(callback)
        })?
        .func_wrap(IMPORTS, "store_colliders", |call: Call, key, address, bytes| {
            answer(call, |host, memory| host.store_colliders(memory, key, [address, bytes]))
        })?
        .func_wrap(IMPORTS, "set_colliders", |call: Call, address, bytes, groups, length| {
            answer(call, |host, memory| {
                host.set_colliders(memory, [address, bytes, groups, length])
            })
        })?
        .func_wrap(IMPORTS, "contacts", |call: Call| answer(call, |host, _| host.contacts()))?
        .func_wrap(IMPORTS, "cast", |call: Call, address, bytes| {
            answer(call, |host, memory| host.cast(memory, [address, bytes]))
        })?
        .func_wrap(IMPORTS, "detours", |call: Call| answer(call, |host, _| host.detours()))?
        .func_wrap(IMPORTS, "request", |call: Call, address, bytes| {
            answer(call, |host, memory| host.request(memory, [address, bytes]))
        })?
        .func_wrap(IMPORTS, "fetch", |call: Call, address, bytes| {
            answer(call, |host, memory| host.fetch(memory, [address, bytes]))
        })?
        .func_wrap(IMPORTS, "print", |call: Call, address, bytes| {
            answer(call, |host, memory| host.print(memory, [address, bytes]))
        })?
        .func_wrap(IMPORTS, "panicked", |call: Call, address, bytes| {
            answer(call, |host, memory| host.panicked(memory, [address, bytes]))
        })?;
    Ok(linker)
}
