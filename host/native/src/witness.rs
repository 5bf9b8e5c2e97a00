//! Keeps track of which callback is running, so that a fault can be described.
//!
//! This is global because panics, signals and the watchdog have no other way to reach it.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use abi_stable::std_types::RSlice;
use cabinet_protocol::{Fault, FaultKind, StackFrame};
use cabinet_runner::Activity;
use plugin_api::wire::{self, Panic};

use crate::platform::{self, MAX_TRACE};

/// How many of the game's frames are kept.
const MAX_FRAMES: usize = 12;
const NO_CALLBACK: u32 = u32::MAX;

/// A count of callbacks in the upper half, and the one that is running in the lower.
static PROGRESS: AtomicU64 = AtomicU64::new(NO_CALLBACK as u64);
/// How many pieces of loading the callback is inside, and how many colliders are being paired.
static LOADING: AtomicUsize = AtomicUsize::new(0);
static COLLIDING: AtomicUsize = AtomicUsize::new(0);
static CRATE_NAME: Mutex<String> = Mutex::new(String::new());
/// A runner sends each panic on at once, in case the process does not outlive it.
pub static FORWARD: OnceLock<fn(Fault)> = OnceLock::new();

thread_local! {
    static CALLBACK: Cell<Option<u32>> = const { Cell::new(None) };
    static PANIC: RefCell<Option<Fault>> = const { RefCell::new(None) };
}

pub fn set_game(id: &str) {
    *CRATE_NAME.lock().unwrap_or_else(PoisonError::into_inner) = id.replace('-', "_") + "::";
}

pub fn note(activity: Activity) {
    let depth = || LOADING.load(Ordering::Relaxed);
    match activity {
        Activity::Callback(callback) => enter(callback),
        Activity::Loading(true) => LOADING.store(depth() + 1, Ordering::Relaxed),
        Activity::Loading(false) => LOADING.store(depth().saturating_sub(1), Ordering::Relaxed),
        Activity::Colliding(count) => COLLIDING.store(count, Ordering::Relaxed),
    }
}

pub fn enter(callback: u32) {
    LOADING.store(0, Ordering::Relaxed);
    CALLBACK.set(Some(callback).filter(|callback| *callback != NO_CALLBACK));
    let count = (PROGRESS.load(Ordering::Relaxed) >> 32) + 1;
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

/// What the game is doing.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// It changes with each callback.
    pub serial: u64,
    pub callback: Option<u32>,
    pub is_loading: bool,
    /// How many colliders the host is pairing for it.
    pub colliders: usize,
}

pub fn progress() -> Progress {
    let serial = PROGRESS.load(Ordering::Relaxed);
    Progress {
        serial,
        callback: Some(serial as u32).filter(|callback| *callback != NO_CALLBACK),
        is_loading: LOADING.load(Ordering::Relaxed) > 0,
        colliders: COLLIDING.load(Ordering::Relaxed),
    }
}

pub extern "C" fn on_panic(report: RSlice<'_, u8>) {
    let Panic { message, location } = wire::decode(&report).unwrap_or_default();
    let Some(callback) = CALLBACK.get() else {
        // One of the game's own threads. The game goes on without it, unless it aborts.
        eprintln!("a thread of the game panicked at {}: {message}", location.unwrap_or_default());
        return;
    };
    stop_clock();
    let backtrace = game_frames(&trace());
    // A panic inside a library is best shown at the line of the game that led to it.
    let location = location
        .filter(|location| is_own_file(location) || backtrace.iter().all(|f| f.file.is_none()));
    let fault = Fault { location, ..Fault::new(FaultKind::Panic, Some(callback), message) };
    let fault = with_backtrace(fault, backtrace);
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

/// Adds the game's frames to a fault, and the place and the source line of the innermost.
pub fn with_backtrace(fault: Fault, backtrace: Vec<StackFrame>) -> Fault {
    let source = backtrace.first().and_then(|frame| {
        let text = std::fs::read_to_string(frame.file.as_ref()?).ok()?;
        Some(text.lines().nth(frame.line?.checked_sub(1)? as usize)?.trim().into())
    });
    let location = fault.location.or_else(|| backtrace.first()?.location());
    Fault { location, source, backtrace, ..fault }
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

fn is_own_file(path: &str) -> bool {
    const OTHERS: [&str; 5] =
        ["/rustc/", "/rust/deps/", "/rustlib/", "/registry/src/", "plugin-api/src/"];
    // Any of these may be on the game's stack.
    const HOST: [&str; 8] = ["app", "driver", "native", "net", "runner", "session", "ui", "world"];
    let path = path.replace('\\', "/");
    let is_foreign = path.starts_with("library/")
        || OTHERS.iter().any(|part| path.contains(part))
        || HOST.iter().any(|name| path.contains(&format!("host/{name}/src/")));
    path.contains(".rs") && !is_foreign
}

/// Keeps the frames that are the game's own, with a recursion shown once.
pub fn game_frames(addresses: &[usize]) -> Vec<StackFrame> {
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
                frames.push(StackFrame { function: short_name(&frame.function), ..frame });
            }
        }
    }
    frames.dedup();
    frames.truncate(MAX_FRAMES);
    frames
}

/// `<racer::Racer as plugin_api::Game>::update` is `racer::Racer::update`.
fn short_name(function: &str) -> String {
    let parts = function
        .strip_prefix('<')
        .and_then(|rest| Some((rest.split_once(" as ")?.0, rest.rsplit_once(">::")?.1)));
    parts.map_or_else(|| function.into(), |(owner, method)| format!("{owner}::{method}"))
}
