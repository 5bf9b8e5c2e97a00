//! What the command and its window need that differs between systems. The runner's share is in
//! `cabinet_native`. Each function does nothing on a system that it does not name.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(windows)]
mod windows;

use winit::dpi::PhysicalPosition;
use winit::keyboard::KeyCode;
use winit::window::{Window, WindowAttributes};

pub const GETTING_A_LINKER: &str = cfg_select! {
    windows => { "install Visual Studio's Build Tools, with \"Desktop development with C++\"" }
    target_os = "macos" => { "run `xcode-select --install`" }
    _ => { "install build-essential, or your system's package of gcc" }
};

/// Makes sure that output goes to the terminal if there is one, and that none is opened otherwise.
pub fn settle_console() {
    #[cfg(windows)]
    windows::settle_console();
}

/// Shows an error in a message box, if nobody would see standard error.
pub fn show_unseen_error(_message: &str) {
    #[cfg(windows)]
    windows::show_unseen_error(_message);
}

/// Calls `leave` on another thread when the program is asked to end: by Ctrl-C, by a signal, or as
/// its terminal closes or its user logs off. It is then given time to do so.
pub fn on_interruption(leave: impl Fn() + Send + Sync + 'static) {
    cfg_select! {
        windows => { windows::on_interruption(Box::new(leave)) }
        _ => { let _ = ctrlc::set_handler(leave); }
    }
}

pub fn is_wayland() -> bool {
    cfg_select! {
        target_os = "linux" => { linux::is_wayland() }
        _ => { false }
    }
}

/// Says which libraries a window lacks, and what to install.
pub fn missing_libraries() -> Option<String> {
    cfg_select! {
        target_os = "linux" => { linux::missing_libraries() }
        _ => { None }
    }
}

/// What each key types with no modifier. All but X11 tell only as a key is pressed.
pub fn key_labels() -> Vec<(KeyCode, char)> {
    cfg_select! {
        target_os = "linux" => { linux::key_labels() }
        _ => { Vec::new() }
    }
}

/// An X server reports each motion twice to a program that has grabbed the pointer: once for the
/// grab, and once as it does to all.
pub fn echoes_grabbed_motion() -> bool {
    cfg!(target_os = "linux") && !is_wayland()
}

/// macOS locks the cursor where it is. Were that outside the window, a click would leave the game.
pub fn prepare_to_lock_cursor(window: &Window) {
    if cfg!(target_os = "macos") {
        let size = window.inner_size();
        let _ = window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
    }
}

/// macOS takes the icon from the bundle.
pub fn with_icon(attributes: WindowAttributes) -> WindowAttributes {
    cfg_select! {
        target_os = "linux" => { linux::named_window(attributes) }
        windows => { windows::with_icon(attributes) }
        _ => { attributes }
    }
}

/// On Windows a program's name does that.
pub fn make_executable(_program: &std::path::Path) -> std::io::Result<()> {
    cfg_select! {
        unix => { std::fs::set_permissions(_program, std::os::unix::fs::PermissionsExt::from_mode(0o755)) }
        _ => { Ok(()) }
    }
}

pub fn set_icon(window: &winit::window::Window, icon: Option<winit::window::Icon>) {
    #[cfg(windows)]
    winit::platform::windows::WindowExtWindows::set_taskbar_icon(window, icon.clone());
    window.set_window_icon(icon);
}
