//! What the command needs that differs between systems. The runner's share is in
//! `cabinet_native`. Each function does nothing on a system that it does not name.

#[cfg(windows)]
mod windows;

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

/// On Windows a program's name does that.
pub fn make_executable(_program: &std::path::Path) -> std::io::Result<()> {
    cfg_select! {
        unix => { std::fs::set_permissions(_program, std::os::unix::fs::PermissionsExt::from_mode(0o755)) }
        _ => { Ok(()) }
    }
}
