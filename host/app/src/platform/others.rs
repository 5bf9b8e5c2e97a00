//! Windows and macOS.

use winit::keyboard::KeyCode;
use winit::window::WindowAttributes;

pub const GETTING_A_LINKER: &str = if cfg!(windows) {
    "install Visual Studio's Build Tools, with \"Desktop development with C++\""
} else {
    "run `xcode-select --install`"
};

/// All that a window needs comes with the system.
pub fn missing_libraries() -> Option<String> {
    None
}

/// These systems tell a key's label as it is pressed.
pub fn key_labels() -> Vec<(KeyCode, char)> {
    Vec::new()
}

pub fn echoes_grabbed_motion() -> bool {
    false
}

pub fn named_window(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}
