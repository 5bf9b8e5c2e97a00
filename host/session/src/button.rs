use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use cabinet_protocol::same_name;
use plugin_api::Key;
use plugin_api::wire::ControlInfo;

const HOST_KEYS: [&str; 8] = ["Escape", "F1", "F9", "F10", "F11", "F12", "Backspace", "Backquote"];
const PAD: &str = "pad:";
/// With a key's name after it, this names a key that a game reads directly.
const KEY: &str = "key:";
/// Each with the key that it stands for in a game that gives it no control.
const PAD_BUTTONS: [(&str, Option<Key>); 16] = [
    ("pad:South", Some(Key::Space)),
    ("pad:East", Some(Key::Enter)),
    ("pad:West", None),
    ("pad:North", None),
    ("pad:Up", Some(Key::ArrowUp)),
    ("pad:Down", Some(Key::ArrowDown)),
    ("pad:Left", Some(Key::ArrowLeft)),
    ("pad:Right", Some(Key::ArrowRight)),
    ("pad:LeftBumper", None),
    ("pad:RightBumper", None),
    ("pad:LeftTrigger", Some(Key::MouseRight)),
    ("pad:RightTrigger", Some(Key::MouseLeft)),
    ("pad:LeftStick", None),
    ("pad:RightStick", None),
    ("pad:Start", None),
    ("pad:Select", None),
];

/// Anything that a player can press: a key, a mouse button or a pad's button. It is its name in
/// the settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Button(&'static str);

/// The buttons that a player has chosen, by the control's name.
pub type Bindings = BTreeMap<String, Vec<Button>>;

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self(key.name())
    }
}

impl Button {
    pub const ESCAPE: Self = Self(HOST_KEYS[0]);

    pub fn named(name: &str) -> Option<Self> {
        // Games give the exact names, and those are asked for in every frame.
        static EXACT: LazyLock<HashMap<&str, Button>> = LazyLock::new(|| {
            let keys = Key::ALL.iter().map(|key| key.name());
            let names = keys.chain(HOST_KEYS).chain(PAD_BUTTONS.map(|(name, _)| name));
            names.map(|name| (name, Button(name))).collect()
        });
        let in_any_case = || EXACT.values().copied().find(|known| same_name(known.0, name));
        EXACT.get(name).copied().or_else(|| Key::named(name).map(Self::from)).or_else(in_any_case)
    }

    /// Those that work a control: the player's choice, or else the game's.
    pub fn of(control: &ControlInfo, bindings: &Bindings) -> Vec<Self> {
        let chosen = bindings.iter().find(|(name, _)| same_name(name, &control.name));
        chosen.map(|(_, buttons)| buttons.clone()).unwrap_or_else(|| {
            let pad = control.pad.iter().map(|name| format!("{PAD}{name}"));
            control.keys.iter().cloned().chain(pad).filter_map(|name| Self::named(&name)).collect()
        })
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// Its name on a pad, if that is where it is.
    pub fn pad(self) -> Option<&'static str> {
        self.0.strip_prefix(PAD)
    }

    /// Whether it is one of the keys that games never get.
    pub fn is_reserved(self) -> bool {
        HOST_KEYS.contains(&self.0)
    }

    /// The key that it is, or that it can stand for.
    pub fn key(self) -> Option<Key> {
        let stand_in = || PAD_BUTTONS.iter().find(|(name, _)| *name == self.0)?.1;
        Key::ALL.iter().copied().find(|key| key.name() == self.0).or_else(stand_in)
    }
}

/// A key that a game reads directly, as a control that can be bound like any other.
pub fn key_control(key: Key) -> ControlInfo {
    let (name, keys) = (format!("{KEY}{}", key.name()), vec![key.name().into()]);
    ControlInfo { name, keys, ..ControlInfo::default() }
}

/// The key that such a control is.
pub fn key_of_control(name: &str) -> Option<Key> {
    let (prefix, key) = name.split_at_checked(KEY.len())?;
    Key::named(key).filter(|_| same_name(prefix, KEY))
}
