//! What each physical key means, to a game and to the host.

use std::collections::HashMap;
use std::sync::LazyLock;

use plugin_api::Key;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// A step in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

pub fn nav(code: KeyCode) -> Option<Nav> {
    Some(match code {
        KeyCode::ArrowUp | KeyCode::KeyW => Nav::Up,
        KeyCode::ArrowDown | KeyCode::KeyS => Nav::Down,
        KeyCode::ArrowLeft | KeyCode::KeyA => Nav::Left,
        KeyCode::ArrowRight | KeyCode::KeyD => Nav::Right,
        KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Nav::Confirm,
        KeyCode::Escape => Nav::Back,
        _ => return None,
    })
}

/// Both name keys as the W3C does, but for the "Key" before a letter.
pub fn game_key(code: KeyCode) -> Option<Key> {
    static BY_NAME: LazyLock<HashMap<&str, Key>> =
        LazyLock::new(|| Key::ALL.iter().map(|key| (key.name(), *key)).collect());
    BY_NAME.get(format!("{code:?}").trim_start_matches("Key")).copied()
}

pub fn mouse_key(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MouseLeft),
        MouseButton::Right => Some(Key::MouseRight),
        MouseButton::Middle => Some(Key::MouseMiddle),
        _ => None,
    }
}

/// What is printed on the key.
pub fn label(name: &str) -> String {
    let short = match name {
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "MouseLeft" => "Left click",
        "MouseRight" => "Right click",
        "MouseMiddle" => "Middle click",
        _ if name.starts_with("Digit") => name.trim_start_matches("Digit"),
        _ => {
            let spaced = |(index, letter): (usize, char)| {
                if index > 0 && letter.is_uppercase() {
                    format!(" {letter}")
                } else {
                    letter.into()
                }
            };
            return name.char_indices().map(spaced).collect();
        }
    };
    short.into()
}

#[test]
fn games_get_every_key_but_the_hosts() {
    use KeyCode::*;
    let given = [KeyK, Digit1, PageUp, ShiftLeft, Numpad5, F8].map(game_key);
    assert_eq!(
        given,
        [Key::K, Key::Digit1, Key::PageUp, Key::ShiftLeft, Key::Numpad5, Key::F8].map(Some)
    );
    assert_eq!([Escape, F1, F9, F10, F11, F12, Backspace, Backquote].map(game_key), [None; 8]);
}
