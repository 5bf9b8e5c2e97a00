use super::card::Card;
use crate::Abilities;
use crate::input::Nav;

/// What the keys work in the launcher, from the bottom of the screen up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Shelf,
    Continue,
    Play,
    Together,
    Result(usize),
    Option(usize),
    AddGame,
    Settings,
    Quit,
}

impl Focus {
    pub fn is_offered(self, abilities: Abilities) -> bool {
        match self {
            Self::AddGame => abilities.adds_games,
            Self::Quit => abilities.quits,
            _ => true,
        }
    }

    /// Where a step leads, while this card is selected.
    pub fn after(self, step: Nav, card: &Card) -> Self {
        let last_option = card.options().len().checked_sub(1).map(Self::Option);
        let results = card.best().len();
        let first_button = card
            .game()
            .map(|_| if card.records.saved.is_some() { Self::Continue } else { Self::Play });
        let last_button = if card.takes_several() { Self::Together } else { Self::Play };
        match (self, step) {
            (Self::Shelf, Nav::Back) => Self::Quit,
            (_, Nav::Back) => Self::Shelf,

            (Self::Shelf, Nav::Up) => first_button.unwrap_or(Self::Settings),
            (Self::Continue | Self::Play | Self::Together, Nav::Down) => Self::Shelf,
            (Self::Continue | Self::Play | Self::Together, Nav::Up) => {
                last_option.unwrap_or(Self::Settings)
            }
            (focus, Nav::Right) if focus == last_button && results > 0 => Self::Result(0),
            (Self::Play | Self::Together, Nav::Right) | (Self::Result(_), Nav::Left) => last_button,
            (Self::Continue, Nav::Right) | (Self::Together, Nav::Left) => Self::Play,
            (Self::Continue | Self::Play, Nav::Left) => first_button.unwrap_or(self),

            (Self::Result(0) | Self::Option(0), Nav::Up) => Self::Settings,
            (Self::Result(place), Nav::Up) => Self::Result(place - 1),
            (Self::Result(place), Nav::Down) if place + 1 < results => Self::Result(place + 1),
            (Self::Result(_), Nav::Down) => Self::Shelf,

            (Self::Option(option), Nav::Up) => Self::Option(option - 1),
            (focus @ Self::Option(_), Nav::Down) if Some(focus) == last_option => Self::Play,
            (Self::Option(option), Nav::Down) => Self::Option(option + 1),

            (Self::AddGame | Self::Settings | Self::Quit, Nav::Down) => {
                last_option.map(|_| Self::Option(0)).or(first_button).unwrap_or(Self::Shelf)
            }
            (Self::Settings, Nav::Left) => Self::AddGame,
            (Self::AddGame, Nav::Right) | (Self::Quit, Nav::Left) => Self::Settings,
            (Self::Settings, Nav::Right) => Self::Quit,
            _ => self,
        }
    }
}
