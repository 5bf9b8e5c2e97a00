//! What the window needs that differs between systems. The runner's share is in `cabinet_native`.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "others.rs")]
mod system;

pub use system::{
    GETTING_A_LINKER, echoes_grabbed_motion, key_labels, missing_libraries, named_window,
};
