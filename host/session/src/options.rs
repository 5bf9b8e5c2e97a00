//! Turns `KEY=VALUE` choices into a game's setup.

use std::str::FromStr;

use cabinet_protocol::{listed, same_name};
use plugin_api::wire::{ControlInfo, Description, OptionInfo, Setup};
use serde::{Deserialize, Serialize};

/// The option that the win screen raises.
pub const LEVEL: &str = "level";
/// The choice between ways to play, and the one in which levels are stages.
pub const MODE: &str = "mode";
pub const CAMPAIGN: &str = "campaign";

/// One option and its value, as typed.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Choice {
    pub name: String,
    pub value: String,
}

#[derive(thiserror::Error, Debug, PartialEq)]
pub enum OptionError {
    #[error("{0:?} should be KEY=VALUE, such as laps=1")]
    Malformed(String),
    #[error("the game has no option {name:?}; its options are: {known}")]
    Unknown { name: String, known: String },
    #[error("the option {name} cannot be {value:?}; it takes {allowed}")]
    OutOfRange { name: String, value: String, allowed: String },
    #[error("{0} is for one player; a game that takes more says so with `.players(N)` in its INFO")]
    OnePlayer(String),
    #[error("{0} takes at most {1} players")]
    TooManyPlayers(String, u32),
    #[error("{0} takes at least {1} players")]
    TooFewPlayers(String, u32),
}

impl FromStr for Choice {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let (name, value) =
            text.split_once('=').ok_or_else(|| OptionError::Malformed(text.into()))?;
        Ok(Self { name: name.trim().into(), value: value.trim().into() })
    }
}

/// Later choices win, and options that are not chosen take their defaults.
pub fn setup(game: &Description, seed: u64, choices: &[Choice]) -> Result<Setup, OptionError> {
    let options = game.options.iter().map(|option| (option.name.clone(), option.default)).collect();
    let mut setup = Setup { seed, players: 1, options, ..Setup::default() };
    for Choice { name, value } in choices {
        let unknown = || OptionError::Unknown {
            name: name.clone(),
            known: listed(game.options.iter().map(|o| &o.name)),
        };
        let option =
            game.options.iter().find(|option| same_name(&option.name, name)).ok_or_else(unknown)?;
        setup.options.insert(option.name.clone(), parse(option, value)?);
    }
    Ok(setup)
}

pub fn check_players(game: &Description, players: u32) -> Result<u32, OptionError> {
    let (least, most) = game.players().into_inner();
    match most {
        _ if players < least && least > 1 => {
            Err(OptionError::TooFewPlayers(game.title.clone(), least))
        }
        most if players <= most => Ok(players),
        1 => Err(OptionError::OnePlayer(game.title.clone())),
        most => Err(OptionError::TooManyPlayers(game.title.clone(), most)),
    }
}

/// The choices that give this setup, for those of its options that the game still offers.
pub fn choices(game: &Description, setup: &Setup) -> Vec<Choice> {
    let choice = |option: &OptionInfo| {
        let value = *setup.options.get(&option.name)?;
        let value = (option.min..=option.max).contains(&value).then(|| label(option, value))?;
        Some(Choice { name: option.name.clone(), value })
    };
    game.options.iter().filter_map(choice).collect()
}

/// An option that a game has gained since the setup was made has its default.
pub fn value(option: &OptionInfo, setup: &Setup) -> i32 {
    setup.options.get(&option.name).copied().unwrap_or(option.default)
}

pub fn mode(game: &Description) -> Option<&OptionInfo> {
    game.options.iter().find(|option| option.name == MODE && !option.choices.is_empty())
}

/// The option whose values are stages, if this setup plays them.
pub fn stages<'a>(game: &'a Description, setup: &Setup) -> Option<&'a OptionInfo> {
    // A stranger's game may say anything.
    let has_stages = |it: &&OptionInfo| {
        it.min == 1 && (1..=it.max).contains(&it.default) && it.max as usize == it.stages.len()
    };
    game.options.iter().find(has_stages).filter(|_| is_in_mode(game, setup, CAMPAIGN))
}

/// Whether the player is offered this option, in the setup's mode.
pub fn is_offered(game: &Description, option: &OptionInfo, setup: &Setup) -> bool {
    !option.is_hidden && option.mode.as_ref().is_none_or(|name| is_in_mode(game, setup, name))
}

/// Whether the setup's mode reads this control.
pub fn is_read(game: &Description, control: &ControlInfo, setup: &Setup) -> bool {
    control.mode.as_ref().is_none_or(|name| is_in_mode(game, setup, name))
}

/// A game that has no modes is in every one.
fn is_in_mode(game: &Description, setup: &Setup, name: &str) -> bool {
    mode(game).is_none_or(|it| same_name(&label(it, value(it, setup)), name))
}

/// A value as people see and type it.
pub fn label(option: &OptionInfo, value: i32) -> String {
    let choice = usize::try_from(value).ok().and_then(|index| option.choices.get(index));
    choice.cloned().unwrap_or_else(|| value.to_string())
}

fn parse(option: &OptionInfo, value: &str) -> Result<i32, OptionError> {
    let (parsed, allowed) = if option.choices.is_empty() {
        let number = value.parse().ok().filter(|number| (option.min..=option.max).contains(number));
        (number, format!("a whole number from {} to {}", option.min, option.max))
    } else {
        let index = option.choices.iter().position(|choice| same_name(choice, value));
        (index.map(|index| index as i32), format!("one of: {}", listed(&option.choices)))
    };
    parsed.ok_or_else(|| OptionError::OutOfRange {
        name: option.name.clone(),
        value: value.into(),
        allowed,
    })
}
