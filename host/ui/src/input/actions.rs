use plugin_api::wire::ControlInfo;

/// What the host itself does at the press of a button, in any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostAction {
    Pause,
    Controls,
    Rewind,
    Screenshot,
    FullScreen,
    Tools,
    ApplyStart,
}

impl HostAction {
    pub const ALL: [Self; 7] = [
        Self::Pause,
        Self::Controls,
        Self::Rewind,
        Self::Screenshot,
        Self::FullScreen,
        Self::Tools,
        Self::ApplyStart,
    ];

    /// A player is not shown it, though its button works.
    pub fn is_for_developers(self) -> bool {
        matches!(self, Self::Tools | Self::ApplyStart)
    }

    /// It is remapped just as a game's control is.
    pub fn control(self) -> ControlInfo {
        let (name, help, key, pad) = match self {
            Self::Pause => ("pause", "Pause", "Escape", Some("Start")),
            Self::Controls => ("controls", "These controls", "F1", None),
            Self::Rewind => ("rewind", "Hold to rewind", "Backspace", Some("Select")),
            Self::Screenshot => ("screenshot", "Screenshot", "F12", None),
            Self::FullScreen => ("full-screen", "Full screen", "F11", None),
            Self::Tools => ("tools", "Developer tools", "Backquote", None),
            Self::ApplyStart => ("apply-start", "Apply start's changes", "F9", None),
        };
        let (keys, pad) = (vec![key.into()], pad.map(String::from));
        ControlInfo { name: name.into(), help: help.into(), keys, pad, mode: None }
    }
}
