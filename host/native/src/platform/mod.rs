//! What differs between systems: catching a crash in the act, and naming it afterwards.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

pub use system::{Traps, cause_of_death, detach, end_now, kill_detached, own_executable};

pub const STACK_OVERFLOW: &str =
    "stack overflow: a function calls itself without end, or a local value is huge";
pub const BAD_MEMORY: &str = "segmentation fault: it used memory that is not its own";
pub const ABORT: &str = "it aborted";

/// The system and processor that this program is for, such as `Linux on x86_64`.
pub fn machine() -> String {
    let system = match std::env::consts::OS {
        "windows" => "Windows",
        "macos" => "macOS",
        _ => "Linux",
    };
    format!("{system} on {}", std::env::consts::ARCH)
}

/// A thread that was stopped by a crash or by [`Traps::interrupt`].
pub struct Trapped {
    /// `None` for an interruption.
    pub cause: Option<String>,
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
