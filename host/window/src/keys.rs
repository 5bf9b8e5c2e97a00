//! The buttons that the system's keys and mouse buttons are.

use cabinet_session::Button;
use plugin_api::Key;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// Both name keys as the W3C does.
pub fn key_button(code: KeyCode) -> Option<Button> {
    Button::named(&format!("{code:?}"))
}

pub fn mouse_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Key::MouseLeft.into()),
        MouseButton::Right => Some(Key::MouseRight.into()),
        MouseButton::Middle => Some(Key::MouseMiddle.into()),
        _ => None,
    }
}

#[test]
fn games_get_every_key_but_the_hosts() {
    use KeyCode::*;
    let given = [KeyK, Digit1, PageUp, ShiftLeft, Numpad5, F8].map(key_button);
    assert_eq!(
        given,
        [Key::K, Key::Digit1, Key::PageUp, Key::ShiftLeft, Key::Numpad5, Key::F8]
            .map(|key| Some(key.into()))
    );
    let kept = [Escape, F1, F9, F10, F11, F12, Backspace, Backquote];
    assert!(kept.into_iter().all(|code| key_button(code).unwrap().is_reserved()));
}
