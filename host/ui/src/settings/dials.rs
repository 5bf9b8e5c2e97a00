//! Each setting: its name, and the values that it takes.

use cabinet_protocol::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Volume,
    Music,
    Effects,
    Sensitivity,
    InvertLook,
    DeadZone,
    Shake,
    Quality,
    FullScreen,
    Vsync,
    FrameCap,
    FieldOfView,
    TextSize,
    GameSpeed,
    ColorBlindness,
    Calm,
    Captions,
    Developer,
}

/// Every value is held as a number: a percentage, 0 or 1, or an index.
pub enum Scale {
    Percent { min: i32, max: i32, step: i32 },
    Switch,
    Choice(&'static [&'static str]),
}

pub struct About {
    pub key: &'static str,
    pub label: &'static str,
    pub scale: Scale,
    pub default: i32,
}

impl Dial {
    pub const ALL: [Self; 18] = [
        Self::Volume,
        Self::Music,
        Self::Effects,
        Self::Sensitivity,
        Self::InvertLook,
        Self::DeadZone,
        Self::Shake,
        Self::Quality,
        Self::FullScreen,
        Self::Vsync,
        Self::FrameCap,
        Self::FieldOfView,
        Self::TextSize,
        Self::GameSpeed,
        Self::ColorBlindness,
        Self::Calm,
        Self::Captions,
        Self::Developer,
    ];

    pub fn about(self) -> About {
        let percent = |min, max, step| Scale::Percent { min, max, step };
        let (key, label, scale, default) = match self {
            Self::Volume => ("volume", "Volume", percent(0, 100, 10), 100),
            Self::Music => ("music", "Music", percent(0, 100, 10), 100),
            Self::Effects => ("effects", "Sound effects", percent(0, 100, 10), 100),
            Self::Sensitivity => {
                ("mouse_sensitivity", "Mouse sensitivity", percent(10, 400, 10), 100)
            }
            Self::InvertLook => ("invert_look", "Invert look", Scale::Switch, 0),
            Self::DeadZone => ("dead_zone", "Stick dead zone", percent(0, 50, 5), 15),
            Self::Shake => ("camera_shake", "Camera shake", percent(0, 100, 25), 100),
            Self::Quality => {
                ("quality", "Quality", Scale::Choice(&["auto", "low", "medium", "high"]), 0)
            }
            Self::FullScreen => ("full_screen", "Full screen", Scale::Switch, 0),
            Self::Vsync => ("vsync", "Vsync", Scale::Switch, 1),
            Self::FrameCap => (
                "frame_cap",
                "Frame cap",
                Scale::Choice(&["display", "30", "60", "120", "144", "240", "none"]),
                0,
            ),
            Self::FieldOfView => ("field_of_view", "Field of view", percent(70, 140, 10), 100),
            Self::TextSize => ("text_size", "Text and HUD size", percent(100, 150, 25), 100),
            Self::GameSpeed => ("game_speed", "Game speed", percent(30, 100, 10), 100),
            Self::ColorBlindness => (
                "color_blindness",
                "Colour blindness",
                Scale::Choice(&["off", "red", "green", "blue"]),
                0,
            ),
            Self::Calm => ("less_flashing", "Less flashing and motion", Scale::Switch, 0),
            Self::Captions => ("captions", "Captions", Scale::Switch, 0),
            Self::Developer => ("developer", "Developer tools", Scale::Switch, 0),
        };
        About { key, label, scale, default }
    }
}

impl Scale {
    /// The value so many steps on. A percentage stops at its ends, and the others go round.
    pub fn stepped(&self, value: i32, steps: i32) -> i32 {
        match self {
            Self::Percent { min, max, step } => (value + steps * step).clamp(*min, *max),
            Self::Switch => (value + steps).rem_euclid(2),
            Self::Choice(names) => (value + steps).rem_euclid(names.len() as i32),
        }
    }

    pub fn label(&self, value: i32) -> String {
        match self {
            Self::Percent { .. } => format!("{value}%"),
            Self::Switch => ["off", "on"][value as usize].into(),
            Self::Choice(names) => names[value as usize].into(),
        }
    }

    pub fn allowed(&self) -> String {
        match self {
            Self::Percent { min, max, .. } => format!("a whole number from {min} to {max}"),
            Self::Switch => "true or false".into(),
            Self::Choice(names) => {
                format!("one of: {}", listed(names.iter().map(|name| format!("{name:?}"))))
            }
        }
    }
}
