use std::ops::RangeInclusive;

use crate::Control;
use crate::awards::Achievement;
use crate::wire::{Description, FEATURE_LEVEL, OptionInfo, Setup};

/// What the host knows of a game before it starts.
///
/// ```
/// # use plugin_api::prelude::*;
/// const HOP: Control = Control::new("hop").key(Key::Space);
/// const LIVES: GameOption = GameOption::number("lives", 1..=9, 3);
/// const INFO: Info = Info::new("Hopper").about("Mind the gap.").controls(&[HOP]).options(&[LIVES]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Info {
    title: &'static str,
    about: &'static str,
    pub(crate) controls: &'static [Control],
    pub(crate) options: &'static [GameOption],
    pub(crate) achievements: &'static [Achievement],
    max_players: usize,
    least_players: usize,
    shared_camera: bool,
    pub(crate) mouse_look: bool,
    pub(crate) pointer: bool,
    sticks: bool,
}

impl Info {
    /// A one-player game with this title.
    pub const fn new(title: &'static str) -> Self {
        Self {
            title,
            about: "",
            controls: &[],
            options: &[],
            achievements: &[],
            max_players: 1,
            least_players: 1,
            shared_camera: false,
            mouse_look: false,
            pointer: false,
            sticks: false,
        }
    }

    /// A sentence or two for the launcher.
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// The game's controls, at most 64, in the order that the help screen shows them.
    pub const fn controls(self, controls: &'static [Control]) -> Self {
        assert!(controls.len() <= 64, "a game can have at most 64 controls");
        Self { controls, ..self }
    }

    /// The options that the launcher and `--set` offer.
    pub const fn options(self, options: &'static [GameOption]) -> Self {
        Self { options, ..self }
    }

    /// The game's [achievements](crate::awards), at most 200, in the order that the launcher shows them.
    pub const fn achievements(self, achievements: &'static [Achievement]) -> Self {
        assert!(achievements.len() <= 200, "a game can have at most 200 achievements");
        Self { achievements, ..self }
    }

    /// The most players that the game takes, up to 4. It can also be started with fewer.
    pub const fn players(self, max_players: usize) -> Self {
        assert!(matches!(max_players, 1..=4), "a game takes 1 to 4 players");
        Self { max_players, ..self }
    }

    /// The fewest players that the game takes. The default is 1.
    pub const fn least_players(self, least_players: usize) -> Self {
        assert!(matches!(least_players, 1..=4), "a game takes 1 to 4 players");
        Self { least_players, ..self }
    }

    /// Gives the players at one computer a single picture, and not a split screen. Its
    /// [viewer](crate::Frame::viewer) is the first of them.
    pub const fn shared_camera(self) -> Self {
        Self { shared_camera: true, ..self }
    }

    /// Captures the mouse, so that moving it gives [`Context::look`](crate::Context::look).
    pub const fn mouse_look(self) -> Self {
        Self { mouse_look: true, ..self }
    }

    /// Makes the mouse give [`Context::pointer`](crate::Context::pointer).
    pub const fn pointer(self) -> Self {
        Self { pointer: true, ..self }
    }

    /// Says that the game reads a gamepad's sticks itself. Otherwise the left one also works as
    /// WASD, and the right one as the mouse or the arrows.
    pub const fn sticks(self) -> Self {
        Self { sticks: true, ..self }
    }

    pub(crate) fn describe(&self, id: &str) -> Description {
        Description {
            feature_level: FEATURE_LEVEL,
            id: id.into(),
            title: if self.title.is_empty() { id } else { self.title }.into(),
            about: self.about.into(),
            controls: self.controls.iter().map(Control::describe).collect(),
            options: self.options.iter().map(GameOption::describe).collect(),
            achievements: self.achievements.iter().map(Achievement::describe).collect(),
            max_players: self.max_players.max(self.least_players) as u32,
            least_players: self.least_players as u32,
            shared_camera: self.shared_camera,
            mouse_look: self.mouse_look,
            pointer: self.pointer,
            sticks: self.sticks,
        }
    }

    #[track_caller]
    pub(crate) fn value_of(&self, option: GameOption, setup: &Setup) -> i32 {
        assert!(
            self.options.iter().any(|known| known.name == option.name),
            "the option \"{}\" is not declared: add it to `.options(&[..])` in the game's INFO",
            option.name
        );
        let chosen = setup.options.get(option.name);
        chosen.map_or(option.default, |value| (*value).clamp(option.min, option.max))
    }
}

/// Something that the player chooses before a run, such as the number of laps.
///
/// If one is named `level`, the win screen offers the next level. A choice named `mode` is shown as tabs.
#[derive(Clone, Copy, Debug)]
pub struct GameOption {
    name: &'static str,
    min: i32,
    max: i32,
    default: i32,
    choices: &'static [&'static str],
    stages: &'static [&'static str],
    mode: Option<&'static str>,
    is_hidden: bool,
    about: &'static str,
}

impl GameOption {
    /// A whole number in a range.
    pub const fn number(name: &'static str, range: RangeInclusive<i32>, default: i32) -> Self {
        let (min, max) = (*range.start(), *range.end());
        assert!(min <= default && default <= max, "an option's default must lie in its range");
        Self {
            name,
            min,
            max,
            default,
            choices: &[],
            stages: &[],
            mode: None,
            is_hidden: false,
            about: "",
        }
    }

    /// One of several names. Its value, like `default`, is an index into `choices`.
    pub const fn choice(
        name: &'static str,
        choices: &'static [&'static str],
        default: i32,
    ) -> Self {
        Self { choices, ..Self::number(name, 0..=choices.len() as i32 - 1, default) }
    }

    /// The option `level`, from 1, with a name for each. The launcher opens a stage once the one before
    /// is won, and shows its [medal](crate::awards::Medal). If the game has a `mode`, that is so only in
    /// the mode `campaign`.
    pub const fn stages(stages: &'static [&'static str]) -> Self {
        Self { stages, ..Self::number("level", 1..=stages.len() as i32, 1) }
    }

    /// Offers the option only in this one of the choices of `mode`. In the others the launcher plays its default.
    pub const fn only_in(self, mode: &'static str) -> Self {
        Self { mode: Some(mode), ..self }
    }

    /// Keeps the option out of the launcher, so that only `--set` changes it.
    pub const fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    /// A short sentence, which the launcher shows while the option is being chosen.
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    fn describe(&self) -> OptionInfo {
        OptionInfo {
            name: self.name.into(),
            min: self.min,
            max: self.max,
            default: self.default,
            choices: self.choices.iter().map(ToString::to_string).collect(),
            stages: self.stages.iter().map(ToString::to_string).collect(),
            mode: self.mode.map(Into::into),
            is_hidden: self.is_hidden,
            about: self.about.into(),
        }
    }
}
