#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::{PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};
use std::time::Duration;
use std::{io, mem, ptr};

use cabinet_protocol::StackFrame;

use super::{ABORT, BAD_MEMORY, MAX_TRACE, STACK_OVERFLOW, Trapped};

const CRASHES: [c_int; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, libc::SIGABRT];
const INTERRUPT: c_int = libc::SIGUSR2;
const HANDLER_STACK_BYTES: usize = 256 << 10;
/// A bad address this near the end of the stack is taken for an overflow.
const GUARD_BYTES: usize = 1 << 20;

static CLAIMED: AtomicBool = AtomicBool::new(false);
/// Set last, once the rest has been written.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
static BAD_ADDRESS: AtomicUsize = AtomicUsize::new(0);
static TRACE: [AtomicUsize; MAX_TRACE] = [const { AtomicUsize::new(0) }; MAX_TRACE];

/// Signal handlers that freeze a crashing thread and note its stack, for another thread to report.
pub struct Traps {
    thread: usize,
    stack_end: usize,
}

impl Traps {
    /// Call this near the top of the thread that will run the game, which has `stack_bytes`.
    pub fn install(stack_bytes: usize, at_exit: extern "C" fn()) -> Self {
        let spare = Vec::leak(vec![0_u8; HANDLER_STACK_BYTES]);
        let stack =
            libc::stack_t { ss_sp: spare.as_mut_ptr().cast(), ss_flags: 0, ss_size: spare.len() };
        // SAFETY: the spare stack is leaked, so it stays valid. An all-zero `sigaction` is valid,
        // and the handler has the signature that `SA_SIGINFO` asks for.
        let thread = unsafe {
            libc::sigaltstack(&stack, ptr::null_mut());
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = on_signal as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            for signal in CRASHES.into_iter().chain([INTERRUPT]) {
                libc::sigaction(signal, &action, ptr::null_mut());
            }
            libc::atexit(at_exit);
            libc::pthread_self()
        };
        let stack_end = (&raw const stack as usize).saturating_sub(stack_bytes);
        Self { thread: thread as usize, stack_end }
    }

    /// Springs the trap on the game's thread, wherever it is. Returns whether it will.
    pub fn interrupt(&self) -> bool {
        // SAFETY: the game's thread lives as long as the process.
        unsafe { libc::pthread_kill(self.thread as libc::pthread_t, INTERRUPT) == 0 }
    }

    pub fn sprung(&self) -> Option<Trapped> {
        let overflowed = || BAD_ADDRESS.load(SeqCst).abs_diff(self.stack_end) < GUARD_BYTES;
        let cause = match SIGNAL.load(SeqCst) {
            0 => return None,
            libc::SIGSEGV | libc::SIGBUS if overflowed() => STACK_OVERFLOW.into(),
            signal => describe(signal),
        };
        let addresses = TRACE.iter().map(|slot| slot.load(SeqCst)).take_while(|ip| *ip != 0);
        Some(Trapped { cause, addresses: addresses.collect() })
    }
}

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    if !CLAIMED.swap(true, SeqCst) {
        let (mut slots, mut past_handler) = (TRACE.iter(), None);
        // SAFETY: the kernel passes a valid `info`. `CLAIMED` keeps other handlers out of the walk,
        // which allocates nothing. Should it crash or hang, the host still sees the runner end.
        unsafe {
            BAD_ADDRESS.store((*info).si_addr() as usize, SeqCst);
            for (address, slot) in missed_by_the_walk(context).into_iter().zip(slots.by_ref()) {
                slot.store(address + 1, SeqCst);
            }
            backtrace::trace_unsynchronized(|frame| {
                let is_handler = frame.symbol_address() == on_signal as *mut c_void;
                past_handler = past_handler.map(|frames| frames + 1).or(is_handler.then_some(0));
                // Past the system's trampoline is the interrupted instruction. Each address is looked
                // up as a return address, a byte earlier, which here could be on the line before.
                let address = frame.ip() as usize + usize::from(past_handler == Some(2));
                slots.next().map(|slot| slot.store(address, SeqCst)).is_some()
            });
        }
        SIGNAL.store(signal, SeqCst);
    }
    // The watchdog reports and ends the process. If it cannot, die of the signal after all.
    // SAFETY: all three calls may be made in a signal handler.
    unsafe {
        libc::sleep(3);
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

/// On macOS a walk from a signal handler follows frame pointers, which lead past the interrupted
/// function. Its instruction is in the handler's context.
///
/// # Safety
/// `_context` must be the one that the handler was given.
unsafe fn missed_by_the_walk(_context: *mut c_void) -> Option<usize> {
    cfg_select! {
        target_os = "macos" => {
            // SAFETY: the caller's promise.
            let registers = unsafe { &(*(*_context.cast::<libc::ucontext_t>()).uc_mcontext).__ss };
            #[cfg(target_arch = "aarch64")]
            let address = registers.__pc;
            #[cfg(not(target_arch = "aarch64"))]
            let address = registers.__rip;
            Some(address as usize)
        }
        _ => { None }
    }
}

fn describe(signal: c_int) -> String {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => BAD_MEMORY.into(),
        libc::SIGABRT => ABORT.into(),
        libc::SIGILL | libc::SIGTRAP => "it ran an illegal instruction".into(),
        libc::SIGFPE => "it made an arithmetic error".into(),
        libc::SIGKILL => "it was killed, perhaps for using too much memory".into(),
        other => format!("it was ended by signal {other}"),
    }
}

/// The standard input that a game sees: a pipe with one byte in it, whose going shows a read.
pub struct Stdin(PipeReader, #[expect(dead_code, reason = "a read must wait")] PipeWriter);

impl Stdin {
    /// Also returns the standard input that the process had.
    pub fn take() -> io::Result<(File, Self)> {
        let original = io::stdin().as_fd().try_clone_to_owned()?;
        let (reader, mut writer) = io::pipe()?;
        writer.write_all(b" ")?;
        // SAFETY: both descriptors are open, and no other thread has started.
        if unsafe { libc::dup2(reader.as_raw_fd(), libc::STDIN_FILENO) } < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((original.into(), Self(reader, writer)))
    }

    pub fn was_read(&self) -> bool {
        let mut left: c_int = 1;
        // SAFETY: `FIONREAD` writes one `int`.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::FIONREAD, &raw mut left) };
        left == 0
    }
}

/// The processor time of this process, but for the calling thread's.
pub fn work_of_other_threads() -> Duration {
    let [own, all] = [libc::CLOCK_THREAD_CPUTIME_ID, libc::CLOCK_PROCESS_CPUTIME_ID].map(|clock| {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: it writes one `timespec`.
        unsafe { libc::clock_gettime(clock, &raw mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    });
    all.saturating_sub(own)
}

/// What this process holds in memory and in swap.
#[cfg(not(target_os = "macos"))]
pub fn memory_bytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().filter_map(|line| {
        let amount = line.strip_prefix("VmRSS:").or(line.strip_prefix("VmSwap:"))?;
        amount.split_whitespace().next()?.parse::<u64>().ok()
    });
    kilobytes.sum::<u64>() << 10
}

/// This process's footprint, which counts memory that has been compressed too.
#[cfg(target_os = "macos")]
pub fn memory_bytes() -> u64 {
    // SAFETY: all zeros is a valid record, and it is the one that this flavour fills.
    unsafe {
        let mut usage: libc::rusage_info_v2 = mem::zeroed();
        libc::proc_pid_rusage(libc::getpid(), libc::RUSAGE_INFO_V2, (&raw mut usage).cast());
        usage.ri_phys_footprint
    }
}

/// `None` if the process ended by calling `exit`.
pub fn cause_of_death(status: ExitStatus) -> Option<String> {
    status.signal().map(describe)
}

/// Gives a process a group of its own, which the terminal's Ctrl-C does not reach.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

pub use detach as detach_runner;

/// Here an open file can be read, replaced and removed.
pub fn is_file_busy(_: &io::Error) -> bool {
    false
}

/// Here `backtrace` reads all debug information.
pub fn frame_from_pdb(_: usize) -> Option<StackFrame> {
    None
}

/// Ends a detached process, and those that it started.
pub fn kill_detached(child: &mut Child) {
    // SAFETY: `killpg` has no preconditions. The child has not been waited for, so its id is its own.
    unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    let _ = child.wait();
}

/// Ends the process without running a game's or a driver's exit handlers, which could hang.
pub fn end_now(status: u8) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status.into()) }
}

/// Still this very program after it has been upgraded or rebuilt on disk, where the system allows.
pub fn own_executable() -> io::Result<PathBuf> {
    let path = std::env::current_exe()?;
    Ok(if cfg!(target_os = "linux") && !path.exists() { "/proc/self/exe".into() } else { path })
}
