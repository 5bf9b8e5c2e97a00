//! Crashes are not trapped here, so they are reported by exit code, with no source line.

use std::io;
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};

use super::{ABORT, BAD_MEMORY, STACK_OVERFLOW, Trapped};

pub struct Traps;

impl Traps {
    pub fn install(_stack_bytes: usize, _at_exit: extern "C" fn()) -> Self {
        Self
    }

    pub fn interrupt(&self) {}

    pub fn sprung(&self) -> Option<Trapped> {
        None
    }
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

pub fn end_now() -> ! {
    std::process::exit(0)
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}
