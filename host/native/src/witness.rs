//! Keeps track of which callback is running, so that a fault can be described.
//!
//! This is global because panics, signals and the watchdog have no other way to reach it.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use abi_stable::std_types::RSlice;
use cabinet_protocol::{Fault, FaultKind, StackFrame, is_own_file};
use cabinet_runner::{Activity, Progress};
use cabinet_sandbox::Compiled;
use plugin_api::wire::{self, Callback, Panic};

use crate::platform::{self, MAX_TRACE};

const NO_CALLBACK: u32 = u32::MAX;

/// A count of callbacks in the upper half, and the one that is running in the lower.
static PROGRESS: AtomicU64 = AtomicU64::new(NO_CALLBACK as u64);
/// How many pieces of loading the callback is inside, and how many colliders are being paired.
static LOADING: AtomicUsize = AtomicUsize::new(0);
static COLLIDING: AtomicUsize = AtomicUsize::new(0);
static COMPILING: AtomicBool = AtomicBool::new(false);
/// The game, if it is a module.
pub static MODULE: OnceLock<Arc<Compiled>> = OnceLock::new();
static CRATE_NAME: Mutex<String> = Mutex::new(String::new());
/// A runner sends each panic on at once, in case the process does not outlive it.
pub static FORWARD: OnceLock<fn(Fault)> = OnceLock::new();

thread_local! {
    static CALLBACK: Cell<Option<u32>> = const { Cell::new(None) };
    /// Whether a sandboxed game is being called.
    static IN_ONE_CALL: Cell<bool> = const { Cell::new(false) };
    static PANIC: RefCell<Option<Fault>> = const { RefCell::new(None) };
}

pub fn set_game(id: &str) {
    *CRATE_NAME.lock().unwrap_or_else(PoisonError::into_inner) = id.replace('-', "_") + "::";
}

pub fn note(activity: Activity) {
    let depth = || LOADING.load(Ordering::Relaxed);
    match activity {
        Activity::Compiling => {
            enter(Callback::Load as u32);
            COMPILING.store(true, Ordering::Relaxed);
        }
        Activity::Called(callback) => {
            enter(callback);
            IN_ONE_CALL.set(true);
        }
        Activity::Returned => {
            IN_ONE_CALL.set(false);
            leave();
            COMPILING.store(false, Ordering::Relaxed);
        }
        Activity::Callback(callback) => enter(callback),
        Activity::Loading(true) => LOADING.store(depth() + 1, Ordering::Relaxed),
        Activity::Loading(false) => LOADING.store(depth().saturating_sub(1), Ordering::Relaxed),
        Activity::Colliding(count) => COLLIDING.store(count, Ordering::Relaxed),
    }
}

pub fn enter(callback: u32) {
    LOADING.store(0, Ordering::Relaxed);
    CALLBACK.set(Some(callback).filter(|callback| *callback != NO_CALLBACK));
    let count = (PROGRESS.load(Ordering::Relaxed) >> 32) + u64::from(!IN_ONE_CALL.get());
    PROGRESS.store(count << 32 | u64::from(callback), Ordering::Relaxed);
}

/// Call it before reading debug information, which takes a while and is not the game's doing.
pub fn stop_clock() {
    enter(NO_CALLBACK);
}

/// Notes that the game has returned.
pub fn leave() {
    stop_clock();
    PANIC.take();
}

pub fn progress() -> Progress {
    let progress = PROGRESS.load(Ordering::Relaxed);
    Progress {
        serial: progress >> 32,
        is_compiling: COMPILING.load(Ordering::Relaxed),
        callback: Some(progress as u32).filter(|callback| *callback != NO_CALLBACK),
        is_loading: LOADING.load(Ordering::Relaxed) > 0,
        colliders: COLLIDING.load(Ordering::Relaxed),
    }
}

pub extern "C" fn on_panic(report: RSlice<'_, u8>) {
    let panic: Panic = wire::decode(&report).unwrap_or_default();
    let Some(callback) = CALLBACK.get() else {
        // One of the game's own threads. The game goes on without it, unless it aborts.
        let Panic { message, location } = panic;
        eprintln!("a thread of the game panicked at {}: {message}", location.unwrap_or_default());
        return;
    };
    stop_clock();
    let fault = with_source(Fault::of_panic(panic, Some(callback), game_frames(&trace())));
    if let Some(forward) = FORWARD.get() {
        forward(fault.clone());
    }
    PANIC.set(Some(fault));
    enter(callback);
}

/// The panic that has just ended a callback.
pub fn take_panic() -> Fault {
    PANIC.take().unwrap_or_else(|| {
        Fault::new(FaultKind::Panic, CALLBACK.get(), "the game's own panic hook took the message")
    })
}

/// Adds the game's frames among these addresses to a fault.
pub fn with_stack(fault: Fault, addresses: &[usize]) -> Fault {
    match MODULE.get() {
        // The files that a module names are never opened.
        Some(module) => fault.with_backtrace(
            addresses.iter().flat_map(|it| module.frames_at_address(*it)).collect(),
        ),
        None => with_source(fault.with_backtrace(game_frames(addresses))),
    }
}

/// Adds the source line of the innermost frame.
fn with_source(fault: Fault) -> Fault {
    let source = fault.backtrace.first().and_then(|frame| {
        let text = std::fs::read_to_string(frame.file.as_ref()?).ok()?;
        Some(text.lines().nth(frame.line?.checked_sub(1)? as usize)?.trim().into())
    });
    Fault { source, ..fault }
}

/// The return addresses on this thread's stack.
pub fn trace() -> Vec<usize> {
    let mut addresses = Vec::new();
    backtrace::trace(|frame| {
        addresses.push(frame.ip() as usize);
        addresses.len() < MAX_TRACE
    });
    addresses
}

/// Keeps the frames that are the game's own.
fn game_frames(addresses: &[usize]) -> Vec<StackFrame> {
    let crate_name = CRATE_NAME.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let mut frames = Vec::new();
    for address in addresses {
        let mut found = Vec::new();
        backtrace::resolve(*address as *mut c_void, |symbol| {
            let function = symbol.name().map(|name| format!("{name:#}")).unwrap_or_default();
            let file = symbol.filename().map(|file| file.display().to_string());
            found.push(StackFrame { function, file, line: symbol.lineno() });
        });
        if found.iter().all(|frame| frame.file.is_none()) {
            found = platform::frame_from_pdb(*address).map_or(found, |frame| vec![frame]);
        }
        for frame in found {
            let by_name = || {
                !crate_name.is_empty()
                    && frame.function.trim_start_matches('<').starts_with(&crate_name)
            };
            if frame.file.as_deref().map_or_else(by_name, is_own_file) {
                frames.push(frame.shortened());
            }
        }
    }
    frames
}
