use std::env;

use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::platform::x11::WindowAttributesExtX11;
use winit::window::WindowAttributes;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use xkeysym::Keysym;

/// What winit loads as it opens a window, each with its Debian package. It panics without some.
const X11_LIBRARIES: &[(&str, &str)] = &[
    ("libX11.so.6", "libx11-6"),
    ("libX11-xcb.so.1", "libx11-xcb1"),
    ("libXcursor.so.1", "libxcursor1"),
    ("libXi.so.6", "libxi6"),
    ("libxkbcommon.so.0", "libxkbcommon0"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
];
const WAYLAND_LIBRARIES: &[(&str, &str)] = &[
    ("libwayland-client.so.0", "libwayland-client0"),
    ("libwayland-egl.so.1", "libwayland-egl1"),
    ("libxkbcommon.so.0", "libxkbcommon0"),
];
/// An X11 key code is the kernel's plus this.
const X11_OFFSET: u32 = 8;

pub fn is_wayland() -> bool {
    ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| env::var_os(name).is_some_and(|it| !it.is_empty()))
}

#[allow(unsafe_code)]
pub fn missing_libraries() -> Option<String> {
    let is_missing = |(name, _): &(&str, &str)| {
        // SAFETY: these are system libraries, which winit is about to load in the same way.
        unsafe { libloading::Library::new(name) }.map(std::mem::forget).is_err()
    };
    let needed = if is_wayland() { WAYLAND_LIBRARIES } else { X11_LIBRARIES };
    let (names, packages): (Vec<&str>, Vec<&str>) =
        needed.iter().copied().filter(is_missing).unzip();
    (!names.is_empty()).then(|| {
        let (names, packages) = (names.join(", "), packages.join(" "));
        format!("{names} cannot be loaded\n  on Debian and Ubuntu, install: {packages}")
    })
}

pub fn key_labels() -> Vec<(KeyCode, char)> {
    let ask = || {
        let (server, _) = x11rb::connect(None).ok().filter(|_| !is_wayland())?;
        let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
        let map = server.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
        let keys =
            (u32::from(first)..).zip(map.keysyms.chunks(map.keysyms_per_keycode.max(1).into()));
        let label = |(code, symbols): (u32, &[u32])| match PhysicalKey::from_scancode(
            code.checked_sub(X11_OFFSET)?,
        ) {
            PhysicalKey::Code(code) => Some((code, Keysym::new(symbols[0]).key_char()?)),
            PhysicalKey::Unidentified(_) => None,
        };
        Some(keys.filter_map(label).collect())
    };
    ask().unwrap_or_default()
}

/// By this name the desktop finds `cabinet.desktop`, and so the icon. It serves Wayland too.
pub fn named_window(attributes: WindowAttributes) -> WindowAttributes {
    attributes.with_name("cabinet", "cabinet")
}
