//! What a window needs that differs between systems. Each function does nothing on a system that it
//! does not name.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(windows)]
mod windows;

use winit::dpi::PhysicalPosition;
use winit::event::KeyEvent;
use winit::keyboard::KeyCode;
use winit::window::{Window, WindowAttributes};

pub const IS_PAGE: bool = cfg!(target_family = "wasm");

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

pub fn set_icon(window: &Window, icon: Option<winit::window::Icon>) {
    #[cfg(windows)]
    winit::platform::windows::WindowExtWindows::set_taskbar_icon(window, icon.clone());
    window.set_window_icon(icon);
}

/// What a key types with no modifier. A browser tells only what it has typed, so there only a
/// letter can be trusted.
pub fn plain_letter(event: &KeyEvent) -> Option<char> {
    cfg_select! {
        target_family = "wasm" => {
            event.logical_key.to_text()?.parse().ok().filter(|letter: &char| letter.is_alphabetic())
        }
        _ => {
            use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
            event.key_without_modifiers().to_text()?.parse().ok()
        }
    }
}

/// Whether the cursor is locked, where that is granted later and can be taken back.
pub fn is_cursor_locked() -> Option<bool> {
    cfg_select! {
        target_family = "wasm" => { Some(page::is_cursor_locked()) }
        _ => { None }
    }
}

/// A browser gives the cursor or the full screen only for a few seconds after a click or a key.
pub fn may_take_over() -> bool {
    cfg_select! {
        target_family = "wasm" => { page::is_user_active() }
        _ => { true }
    }
}
