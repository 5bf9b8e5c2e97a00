use crate::Key;
use crate::wire::ControlInfo;

/// A named action with its default keys. The help screen, scripts and replays use the name.
///
/// ```
/// # use plugin_api::prelude::*;
/// const FIRE: Control = Control::new("fire").key(Key::Space).key(Key::MouseLeft).pad(Pad::South);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Control {
    name: &'static str,
    help: &'static str,
    keys: [Option<Key>; 4],
    pad: Option<Pad>,
    mode: Option<&'static str>,
}

impl Control {
    /// A control with no keys yet. List it in [`Info::controls`](crate::Info::controls).
    pub const fn new(name: &'static str) -> Self {
        Self { name, help: "", keys: [None; 4], pad: None, mode: None }
    }

    /// Adds a key, up to four.
    pub const fn key(mut self, key: Key) -> Self {
        assert!(self.keys[3].is_none(), "a control can have at most four keys");
        let mut free = 0;
        while self.keys[free].is_some() {
            free += 1;
        }
        self.keys[free] = Some(key);
        self
    }

    /// Sets the gamepad button.
    pub const fn pad(self, button: Pad) -> Self {
        Self { pad: Some(button), ..self }
    }

    /// What the help screen says, where the name is not enough.
    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Says that only this one of the choices of the option `mode` reads it. In the others it has no
    /// button on a touch screen, and the help screen leaves it out.
    pub const fn only_in(self, mode: &'static str) -> Self {
        Self { mode: Some(mode), ..self }
    }

    pub(crate) fn has_key(&self, key: Key) -> bool {
        self.keys.contains(&Some(key))
    }

    pub(crate) fn has_pad(&self, button: Pad) -> bool {
        self.pad == Some(button)
    }

    pub(crate) fn default_label(&self) -> String {
        self.keys[0].map_or_else(|| self.name.into(), Key::label)
    }

    pub(crate) fn describe(&self) -> ControlInfo {
        ControlInfo {
            name: self.name.into(),
            help: self.help.into(),
            keys: self.keys.iter().flatten().map(|key| key.name().into()).collect(),
            pad: self.pad.map(|button| format!("{button:?}")),
            mode: self.mode.map(Into::into),
        }
    }
}

/// A gamepad button, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pad {
    /// The bottom face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// Up on the direction pad.
    Up,
    /// Down on the direction pad.
    Down,
    /// Left on the direction pad.
    Left,
    /// Right on the direction pad.
    Right,
    /// The left shoulder button.
    LeftBumper,
    /// The right shoulder button.
    RightBumper,
    /// The left trigger.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
}

/// Something that can be pressed: a [`Control`] or a plain [`Key`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be pressed",
    label = "expected a `Key`, such as `Key::Space`, or a `Control`",
    note = "to use a pad button, give it to a control: `Control::new(\"jump\").pad(Pad::South)`"
)]
pub trait Button: Copy {
    #[doc(hidden)]
    fn bit(self, declared: &[Control]) -> usize;

    #[doc(hidden)]
    fn as_key(self) -> Option<Key>;
}

impl Button for Key {
    fn bit(self, _: &[Control]) -> usize {
        crate::abi::Input::key_bit(self)
    }

    fn as_key(self) -> Option<Key> {
        Some(self)
    }
}

impl Button for Control {
    #[track_caller]
    fn bit(self, declared: &[Control]) -> usize {
        let Some(index) = declared.iter().position(|known| known.name == self.name) else {
            panic!(
                "the control \"{}\" is not declared: add it to `.controls(&[..])` in the game's INFO",
                self.name
            );
        };
        index
    }

    fn as_key(self) -> Option<Key> {
        None
    }
}
