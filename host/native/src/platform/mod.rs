//! What differs between systems: catching a crash in the act, naming it afterwards, and sharing memory.

mod sharing;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows/mod.rs")]
mod system;

use std::time::Duration;
use std::{io, thread};

use cabinet_protocol::causes::STACK_OVERFLOW;
pub use sharing::shareable_file;
pub use system::{
    Stdin, Traps, cause_of_death, detach, detach_runner, end_now, frame_from_pdb, kill_detached,
    memory_bytes, own_executable, work_of_other_threads,
};

/// How much of a stack is looked at.
pub const MAX_TRACE: usize = 128;
pub const BAD_MEMORY: &str = "segmentation fault: it used memory that is not its own";
pub const ABORT: &str = "it aborted";

/// Does something to a file, and tries again for up to two seconds while another program holds it.
pub fn patiently<T>(mut act: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const TRIES: u32 = 40;
    for _ in 0..TRIES {
        match act() {
            Err(error) if system::is_file_busy(&error) => {
                thread::sleep(Duration::from_secs(2) / TRIES)
            }
            result => return result,
        }
    }
    act()
}

/// The system and processor that this program is for, such as `Linux on x86_64`.
pub fn machine() -> String {
    let system = match std::env::consts::OS {
        "windows" => "Windows",
        "macos" => "macOS",
        _ => "Linux",
    };
    format!("{system} on {}", std::env::consts::ARCH)
}

/// The same with the version of its maths library, where that is not the system's own.
#[allow(unsafe_code)]
pub fn system() -> String {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: glibc returns a static string.
    let library = unsafe { std::ffi::CStr::from_ptr(libc::gnu_get_libc_version()) }.to_str().ok();
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    let library = None::<&str>;
    library.map_or_else(machine, |version| format!("{} with glibc {version}", machine()))
}

/// A thread that was stopped by a crash or by [`Traps::interrupt`].
#[derive(Default)]
pub struct Trapped {
    pub cause: String,
    pub addresses: Vec<usize>,
}

/// Has the allocator keep what each frame frees for the next. Otherwise glibc hands it back to the
/// system, and a software renderer spends a fifth of its time in page faults.
#[allow(unsafe_code)]
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these only set two of the allocator's thresholds, under its own lock.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 256 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
    }
}
