macro_rules! keys {
    ($($name:ident)*) => {
        /// A key or mouse button. Keys are named by their position on a US keyboard, so `Key::W`
        /// is in the same place on every layout.
        ///
        /// The host keeps Esc, F1, F9 to F12, Backspace and backquote, so they are not here.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("`key:", stringify!($name), "` in a script.")] $name,)*
        }

        impl Key {
            /// Every key.
            #[doc(hidden)]
            pub const ALL: &[Key] = &[$(Key::$name,)*];

            /// The key's name in scripts.
            #[doc(hidden)]
            pub fn name(self) -> &'static str {
                [$(stringify!($name),)*][self as usize]
            }
        }
    };
}

// A key's place in this list is its bit in recordings, so new keys go at the end.
keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    ArrowUp ArrowDown ArrowLeft ArrowRight
    Space Enter Tab ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
    PageUp PageDown Home End Insert Delete
    Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
    F2 F3 F4 F5 F6 F7 F8
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
    MouseLeft MouseRight MouseMiddle
}

impl Key {
    /// What people call it, such as `↑` or `Left click`.
    pub fn label(self) -> String {
        let short = match self {
            Self::ArrowUp => "↑",
            Self::ArrowDown => "↓",
            Self::ArrowLeft => "←",
            Self::ArrowRight => "→",
            Self::MouseLeft => "Left click",
            Self::MouseRight => "Right click",
            Self::MouseMiddle => "Middle click",
            _ => {
                let letters = self.name().trim_start_matches("Digit").char_indices();
                let spaced = |(at, letter): (usize, char)| {
                    (at > 0 && letter.is_uppercase()).then_some(' ').into_iter().chain([letter])
                };
                return letters.flat_map(spaced).collect();
            }
        };
        short.into()
    }

    /// Finds a key by name, in any letter case. `1` will do for `Digit1`, `Up` for `ArrowUp`
    /// and `KeyW` for `W`.
    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Key> {
        let name = name.to_ascii_lowercase();
        let name = name.strip_prefix("key").unwrap_or(&name);
        Key::ALL.iter().copied().find(|key| {
            let full = key.name();
            let short = full.trim_start_matches("Digit").trim_start_matches("Arrow");
            full.eq_ignore_ascii_case(name) || short.eq_ignore_ascii_case(name)
        })
    }
}
