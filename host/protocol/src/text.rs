//! Makes a game's words fit to show.

use std::borrow::Cow;

/// Spells out the letters that a terminal would obey. In a JSON string they keep their meaning.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_order = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    if !text.contains(is_order) {
        return text.into();
    }
    let mut shown = String::new();
    for letter in text.replace("\r\n", "\n").chars() {
        if is_order(letter) {
            shown += &format!("\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown.into()
}

pub fn cut_short(text: &str, most_letters: usize) -> String {
    match text.char_indices().nth(most_letters) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

#[test]
fn no_order_to_a_terminal_is_left() {
    assert_eq!(printable("é\t\x1b[2J\r\u{9b}\r\n"), "é\t\\u001b[2J\\u000d\\u009b\n");
}
