//! A game's module under the browser's own engine.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use bytemuck::Pod;
use cabinet_protocol::{LoadError, MAX_MEMORY_BYTES, Unfit};
use cabinet_runner::{Activity, HostServices, Simulation};
use cabinet_sandbox::{Export, Host, Instance, Lines, Memory, Stop, Trap, unknown_import};
use js_sys::{Array, Uint8Array, WebAssembly};
use plugin_api::abi::exports::IMPORTS;
use plugin_api::wire::{Callback, Description};
use wasm_bindgen::prelude::*;

use super::outbox;
use crate::page;

/// An import is known by its place here.
const NAMES: [&str; 10] = [
    "enter",
    "store_colliders",
    "set_colliders",
    "contacts",
    "cast",
    "detours",
    "request",
    "fetch",
    "print",
    "panicked",
];

/// Takes an import's number and its arguments, and gives nothing if the module is to stop.
type Answer = Closure<dyn Fn(usize, u32, u32, u32, u32) -> Option<u32>>;

// These are in `worker.js`.
#[wasm_bindgen(js_namespace = cabinetModule)]
extern "C" {
    /// The module's and the name's of its first import that is not among these.
    #[wasm_bindgen(js_name = unknownImport)]
    fn find_unknown_import(
        module: &WebAssembly::Module,
        owner: &str,
        names: Vec<String>,
    ) -> Option<Vec<String>>;

    /// Returns whether it has a memory and these exports.
    #[wasm_bindgen(catch)]
    fn instantiate(
        module: &WebAssembly::Module,
        owner: &str,
        imports: Vec<String>,
        exports: Vec<String>,
        answer: &Answer,
    ) -> Result<bool, JsValue>;

    #[wasm_bindgen(catch)]
    fn call(export: usize, first_length: u32, second_length: u32) -> Result<u32, JsValue>;

    fn size() -> f64;
    /// These two copy between the module's memory and a place in the host's.
    fn read(address: usize, to: *mut u8, length: usize);
    fn write(address: usize, from: *const u8, length: usize);

    /// Where in the module each frame of an error's stack is, innermost first.
    #[wasm_bindgen(js_name = stackOffsets)]
    fn stack_offsets(error: &JsValue) -> Vec<u32>;
}

/// A worker has one module, so this needs no handle.
struct GameMemory;

impl Memory for GameMemory {
    fn size(&self) -> u64 {
        size() as u64
    }

    fn read<T: Pod>(&self, range: Range<usize>) -> Cow<'_, [T]> {
        let mut records: Vec<T> = bytemuck::zeroed_vec(range.len() / size_of::<T>());
        read(range.start, records.as_mut_ptr().cast(), size_of_val(&records[..]));
        records.into()
    }

    fn write(&mut self, address: usize, bytes: &[u8]) {
        write(address, bytes.as_ptr(), bytes.len());
    }
}

struct Running {
    module: WebAssembly::Module,
    /// With why the host has stopped the module, if it has.
    host: Rc<RefCell<(Host, Option<Stop>)>>,
    _answer: Answer,
    lines: OnceCell<Lines>,
}

pub fn start(
    module: &WebAssembly::Module,
    services: Rc<HostServices>,
) -> Result<(Simulation, Description), LoadError> {
    let owned = |names: &[&str]| names.iter().copied().map(String::from).collect();
    if let Some([owner, name]) = find_unknown_import(module, IMPORTS, owned(&NAMES)).as_deref() {
        return Err(unknown_import(owner, name).into());
    }
    let host = Rc::new(RefCell::new((Host::new(services.clone(), outbox::print), None)));
    let own = host.clone();
    let on_import = Answer::new(move |import: usize, a, b, c, d| {
        let (host, stop) = &mut *own.borrow_mut();
        answer(host, NAMES[import], [a, b, c, d]).map_err(|cause| *stop = Some(cause)).ok()
    });
    // A module may have code that runs as it is set up.
    services.note(Activity::Called(Callback::Load as u32));
    let is_game = instantiate(module, IMPORTS, owned(&NAMES), owned(&Export::NAMES), &on_import);
    services.note(Activity::Returned);
    if !is_game.map_err(|error| Unfit::BadModule(page::words(&error)))? {
        return Err(Unfit::NotAGame.into());
    }
    cabinet_sandbox::start(Running {
        module: module.clone(),
        host,
        _answer: on_import,
        lines: OnceCell::new(),
    })
}

/// A number of 64 bits comes as two arguments, the lower half first.
fn answer(host: &mut Host, import: &str, [a, b, c, d]: [u32; 4]) -> Result<u32, Stop> {
    let memory = &mut GameMemory;
    match import {
        "enter" => host.enter(a),
        "store_colliders" => {
            host.store_colliders(memory, u64::from(b) << 32 | u64::from(a), [c, d])?
        }
        "set_colliders" => host.set_colliders(memory, [a, b, c, d])?,
        "contacts" => return host.contacts(),
        "cast" => return host.cast(memory, [a, b]),
        "detours" => return host.detours(),
        "request" => return host.request(memory, [a, b]),
        "fetch" => host.fetch(memory, [a, b])?,
        "print" => host.print(memory, [a, b])?,
        _ => host.panicked(memory, [a, b])?,
    }
    Ok(0)
}

impl Instance for Running {
    type Memory = GameMemory;

    /// A browser says nothing as a memory grows, so its size is checked after each call.
    fn call(&mut self, export: Export, [first, second]: [u32; 2]) -> Result<u32, Trap> {
        let returned = call(export as usize, first, second);
        if GameMemory.size() > MAX_MEMORY_BYTES {
            return Err(Trap { stop: Stop::OutOfMemory, backtrace: Vec::new() });
        }
        returned.map_err(|error| self.trap(&error))
    }

    fn memory(&self) -> &GameMemory {
        &GameMemory
    }

    fn with_host<T>(&mut self, work: impl FnOnce(&mut Host) -> T) -> T {
        work(&mut self.host.borrow_mut().0)
    }
}

impl Running {
    /// Browsers tell a trap's kind only in words, which differ between them.
    fn trap(&self, error: &JsValue) -> Trap {
        let words = page::words(error);
        let says = |phrases: &[&str]| phrases.iter().any(|it| words.to_lowercase().contains(it));
        let stop = match self.host.borrow_mut().1.take() {
            Some(stop) => stop,
            None if says(&["call stack", "too much recursion"]) => Stop::StackOverflow,
            None if says(&["out of bounds"]) => Stop::OutOfBounds,
            None if says(&["unreachable"]) => Stop::Unreachable,
            None => Stop::Other(words),
        };
        let lines = self.lines.get_or_init(|| {
            let sections: Array =
                WebAssembly::Module::custom_sections(&self.module, Lines::SECTION);
            let section = sections.iter().next().map(|it| Uint8Array::new(&it).to_vec());
            Lines::from_section(section.as_deref())
        });
        let offsets = stack_offsets(error).into_iter();
        Trap { stop, backtrace: offsets.flat_map(|it| lines.frames_at(it as usize)).collect() }
    }
}
