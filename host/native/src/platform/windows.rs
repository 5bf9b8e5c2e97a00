//! Crashes are not trapped here, so they are reported by exit code, with no source line.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, GetProcessTimes, GetThreadTimes, TerminateProcess,
};

use super::{ABORT, BAD_MEMORY, STACK_OVERFLOW, Trapped};

pub struct Traps;

impl Traps {
    pub fn install(_stack_bytes: usize, _at_exit: extern "C" fn()) -> Self {
        Self
    }

    pub fn interrupt(&self) -> bool {
        false
    }

    pub fn sprung(&self) -> Option<Trapped> {
        None
    }
}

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
    Some(match status.code()? as u32 {
        0xc000_00fd => STACK_OVERFLOW.into(),
        0xc000_0005 => BAD_MEMORY.into(),
        0xc000_0409 => ABORT.into(),
        code @ 0xc000_0000.. => format!("exception {code:#x}"),
        _ => return None,
    })
}

pub fn detach(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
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
