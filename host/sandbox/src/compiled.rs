//! Turns a module into this processor's code, once.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::OnceLock;
use std::{error::Error, fs};

use cabinet_protocol::{MAX_MODULE_BYTES, StackFrame, Unfit, cut_short};
use sha2::{Digest, Sha256};
use wasmparser::{Parser, Payload};
use wasmtime::{Config, Engine, Module, WasmFeatures};

use crate::lines::Lines;

/// For a module's calls, out of the stack of the thread that runs it.
const CALL_STACK_BYTES: usize = 8 << 20;
const MAX_TRACE: usize = 128;
const MAX_CAUSE_LETTERS: usize = 300;

pub struct Compiled {
    pub(crate) module: Module,
    source: Vec<u8>,
    /// They are read at the first fault.
    lines: OnceLock<Lines>,
}

/// The file to keep a module's code in. No other module can be made to have the same name.
pub fn cache_name(module: &[u8]) -> String {
    format!("{:x}-{}", Sha256::digest(module), env!("CARGO_PKG_VERSION"))
}

impl Compiled {
    /// Takes its code from `cache` if that has it, and otherwise leaves it there. Only Cabinet may
    /// write to that file, whose code is run unchecked.
    #[allow(unsafe_code)]
    pub fn open(source: Vec<u8>, cache: &Path) -> Result<Self, Unfit> {
        if source.len() as u64 > MAX_MODULE_BYTES {
            return Err(Unfit::ModuleTooLarge);
        }
        let engine = engine().map_err(bad_module)?;
        // SAFETY: `keep` wrote the file whole, from this module. wasmtime refuses one that is from
        // another version of itself, for other settings or for another processor.
        let kept =
            fs::read(cache).ok().and_then(|it| unsafe { Module::deserialize(&engine, it) }.ok());
        let module = match kept {
            Some(module) => module,
            // If it cannot be kept, the next start is only as slow as this one.
            None => Module::from_binary(&engine, &source)
                .inspect(|module| _ = keep(module, cache))
                .map_err(bad_module)?,
        };
        Ok(Self { module, source, lines: OnceLock::new() })
    }

    /// The game's frames at a return address in this process, if that is in its code.
    pub fn frames_at_address(&self, address: usize) -> Vec<StackFrame> {
        let text = self.module.text();
        let place = address.checked_sub(text.as_ptr().addr() + 1).filter(|it| *it < text.len());
        let offset = place.and_then(|place| {
            self.module
                .address_map()?
                .take_while(|(start, _)| *start <= place)
                .filter_map(|it| it.1)
                .last()
        });
        self.frames_at(offset.map(|offset| offset as usize))
    }

    /// The game's frames at these places in the module.
    pub(crate) fn frames_at(&self, offsets: impl IntoIterator<Item = usize>) -> Vec<StackFrame> {
        let lines = self.lines.get_or_init(|| Lines::from_section(lines_section(&self.source)));
        offsets.into_iter().flat_map(|offset| lines.frames_at(offset)).collect()
    }
}

fn lines_section(module: &[u8]) -> Option<&[u8]> {
    Parser::new(0).parse_all(module).map_while(Result::ok).find_map(|payload| match payload {
        Payload::CustomSection(section) if section.name() == Lines::SECTION => Some(section.data()),
        _ => None,
    })
}

/// A module gets only the features that give the same results on every processor.
fn engine() -> wasmtime::Result<Engine> {
    let features = WasmFeatures::WASM2 | WasmFeatures::EXTENDED_CONST | WasmFeatures::TAIL_CALL;
    Engine::new(
        Config::new()
            .wasm_features(WasmFeatures::all(), false)
            .wasm_features(features - WasmFeatures::GC_TYPES, true)
            // Processors differ in the bits of a NaN, which a game could save or compare.
            .cranelift_nan_canonicalization(true)
            .async_stack_size(CALL_STACK_BYTES)
            .max_wasm_stack(CALL_STACK_BYTES)
            .wasm_backtrace_max_frames(NonZeroUsize::new(MAX_TRACE)),
    )
}

fn keep(module: &Module, cache: &Path) -> Result<(), Box<dyn Error>> {
    let folder = cache.parent().ok_or(io::Error::from(io::ErrorKind::NotFound))?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&module.serialize().map_err(|error| error.to_string())?)?;
    file.as_file().sync_all()?;
    file.persist(cache)?;
    Ok(())
}

pub(crate) fn bad_module(error: wasmtime::Error) -> Unfit {
    let cause = error.root_cause().to_string();
    Unfit::BadModule(cut_short(cause.lines().next().unwrap_or_default(), MAX_CAUSE_LETTERS))
}
