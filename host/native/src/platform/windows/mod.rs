#![allow(unsafe_code)]

mod pdb;
mod traps;

use std::io;
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION, FILETIME,
};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, DETACHED_PROCESS, GetCurrentProcess,
    GetCurrentThread, GetProcessTimes, GetThreadTimes, TerminateProcess,
};

use super::{ABORT, BAD_MEMORY, STACK_OVERFLOW};
pub use pdb::frame_from_pdb;
pub use traps::Traps;

const BREAKPOINT: u32 = 0x8000_0003;

/// A game that reads standard input waits behind the runner's own read, and cannot be told from one
/// that waits for anything else.
pub struct Stdin;

impl Stdin {
    pub fn take() -> io::Result<(io::Stdin, Self)> {
        Ok((io::stdin(), Self))
    }

    pub fn was_read(&self) -> bool {
        false
    }
}

/// The processor time of this process, but for the calling thread's.
pub fn work_of_other_threads() -> Duration {
    let [own, all] = [false, true].map(|is_process| {
        let mut times = [FILETIME::default(); 4];
        let [created, ended, kernel, user] = &mut times;
        // SAFETY: the handles stand for the caller itself, and each call writes four records.
        unsafe {
            if is_process {
                GetProcessTimes(GetCurrentProcess(), created, ended, kernel, user);
            } else {
                GetThreadTimes(GetCurrentThread(), created, ended, kernel, user);
            }
        }
        let units =
            |it: &FILETIME| u64::from(it.dwHighDateTime) << 32 | u64::from(it.dwLowDateTime);
        Duration::from_nanos(100 * (units(kernel) + units(user)))
    });
    all.saturating_sub(own)
}

/// The memory that this process has committed.
pub fn memory_bytes() -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle stands for this process, and `size` is that of the record.
    unsafe { GetProcessMemoryInfo(GetCurrentProcess(), &raw mut counters, size) };
    counters.PagefileUsage as u64
}

/// `None` if the process ended by calling `exit`.
pub fn cause_of_death(status: ExitStatus) -> Option<String> {
    // An exception's code has this form. That of `exit(-1)` does not.
    Some(status.code()? as u32)
        .filter(|code| code >> 28 == 0xc || *code == BREAKPOINT)
        .map(describe)
}

fn describe(exception: u32) -> String {
    match exception {
        0xc000_00fd => STACK_OVERFLOW.into(),
        0xc000_0005 => BAD_MEMORY.into(),
        0xc000_0409 => ABORT.into(),
        0xc000_001d | BREAKPOINT => "it ran an illegal instruction".into(),
        0xc000_0094 => "it made an arithmetic error".into(),
        code => format!("exception {code:#x}"),
    }
}

/// Takes a process away from the console, so that neither Ctrl-C nor closing that reaches it. It
/// gets a hidden one, or else each program that it starts would open a window.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);
}

/// The same with no console at all, which starts sooner.
pub fn detach_runner(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | DETACHED_PROCESS);
}

/// Whether another program, such as a virus scanner, may be holding the file for a moment.
pub fn is_file_busy(error: &io::Error) -> bool {
    let codes = [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION];
    error.raw_os_error().is_some_and(|code| codes.contains(&(code as u32)))
}

/// Cargo puts what it starts in a job, which ends with it.
pub fn kill_detached(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}

pub fn end_now(status: u8) -> ! {
    // SAFETY: the handle stands for this process.
    unsafe { TerminateProcess(GetCurrentProcess(), status.into()) };
    std::process::abort()
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}
