//! A game's own menus. A tick lists their items, the host lays those out, and what a player then
//! does with them comes back as events in the input. So no tick knows the window's size.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Color, Spot};

pub const MAX_MENU_ITEMS: usize = 2000;
/// Of rows and columns within each other.
pub const MAX_MENU_DEPTH: usize = 8;
/// An event has so many bits for a letter, an id or a share.
const PAYLOAD_BITS: u32 = 21;
const PAYLOAD_MASK: u32 = (1 << PAYLOAD_BITS) - 1;

named! {
    /// What the last tick listed.
    pub struct Menus {
        /// A parent comes before its children.
        pub items: Vec<Item>,
        /// For each player, the id of the item that has their focus.
        pub focus: Vec<Option<u32>>,
        /// How many times the game has asked to be left.
        pub quits: u32,
    }

    pub struct Item {
        /// Made from its label. It is 0 if the item cannot be worked.
        pub id: u32,
        /// Among the items. Only a `Kind::Menu` has none.
        pub parent: Option<u32>,
        pub label: String,
        pub kind: Kind,
    }

    /// How menus look. A name that is empty stands for no file.
    pub struct Theme {
        pub panel: Color,
        pub button: Color,
        pub text: Color,
        pub accent: Color,
        pub rounding: f32,
        pub font: String,
        pub panel_image: String,
        pub button_image: String,
    }

    /// The menus of a frame.
    pub struct ShownMenus {
        pub menus: Menus,
        pub theme: Theme,
        /// The first player whose view it is, and one past the last.
        pub viewers: [u32; 2],
    }
}

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub enum Kind {
    Menu {
        spot: Spot,
        width: f32,
        player: Option<u32>,
        is_aside: bool,
    },
    Row,
    Column,
    /// It shows so many of its `Entry`s, from the first on.
    List {
        first: u32,
        rows: u32,
    },
    #[default]
    Space,
    Heading,
    Text,
    /// The label is who speaks. So many of the letters are shown.
    Speech {
        text: String,
        letters: u32,
    },
    /// The label is the file.
    Image(Vec2),
    Button,
    Toggle(bool),
    Slider {
        share: f32,
        value: String,
    },
    Choice(String),
    /// The caret counts the letters after it.
    Field {
        text: String,
        caret: u32,
    },
    Entry {
        is_chosen: bool,
    },
}

impl Item {
    /// The id of the first item with this label. Others with the same label count on from it.
    /// Recordings hold ids, so this can never change.
    pub fn id_of(label: &str, earlier: u32) -> u32 {
        let letters = label.trim().chars().flat_map(char::to_lowercase);
        let hash =
            letters.fold(0x811c_9dc5_u32, |hash, it| (hash ^ it as u32).wrapping_mul(0x0100_0193));
        (hash % PAYLOAD_MASK + earlier % PAYLOAD_MASK) % PAYLOAD_MASK + 1
    }

    pub fn is_field(&self) -> bool {
        matches!(self.kind, Kind::Field { .. })
    }
}

impl Menus {
    /// The menu that an item is in.
    pub fn root(&self, mut index: usize) -> usize {
        while let Some(parent) = self.items[index].parent {
            index = parent as usize;
        }
        index
    }

    /// Whose menu an item is in, unless it is everyone's, and whether that menu is set aside.
    pub fn owner(&self, index: usize) -> (Option<u32>, bool) {
        match self.items[self.root(index)].kind {
            Kind::Menu { player, is_aside, .. } => (player, is_aside),
            _ => (None, false),
        }
    }

    /// The items that a player can work, in order.
    pub fn workable(&self, player: u32) -> impl Iterator<Item = usize> {
        let is_theirs = move |index: usize| self.owner(index).0.is_none_or(|it| it == player);
        (0..self.items.len()).filter(move |index| self.items[*index].id != 0 && is_theirs(*index))
    }

    /// Those among them that keys and pads reach.
    pub fn reachable(&self, player: u32) -> impl Iterator<Item = usize> {
        self.workable(player).filter(|index| !self.owner(*index).1)
    }

    pub fn find(&self, player: u32, id: u32) -> Option<usize> {
        self.workable(player).find(|index| self.items[*index].id == id)
    }

    pub fn focused(&self, player: u32) -> Option<usize> {
        self.find(player, (*self.focus.get(player as usize)?)?)
    }
}

/// What a player does with a menu in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuEvent {
    Letter(char),
    Step(Step),
    /// A step by a key that also types, such as W. A field that has the focus ignores it.
    LetterStep(Step),
    Focus(u32),
    Click(u32),
    /// A click from a script, which is warned of if there is no such item.
    NamedClick(u32),
    /// Sets the slider that has the focus, from 0 to `u16::MAX`.
    Slide(u16),
}

/// A step's place in the list is its number in recordings, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Next,
    Home,
    End,
    Backspace,
    Delete,
}

impl Step {
    pub const ALL: [Self; 10] = {
        use Step::*;
        [Up, Down, Left, Right, Confirm, Next, Home, End, Backspace, Delete]
    };
}

impl MenuEvent {
    /// In 24 bits, of which some are set.
    pub fn to_bits(self) -> u32 {
        let (kind, payload) = match self {
            Self::Letter(letter) => (1, letter as u32),
            Self::Step(step) => (2, step as u32),
            Self::LetterStep(step) => (3, step as u32),
            Self::Focus(id) => (4, id),
            Self::Click(id) => (5, id),
            Self::NamedClick(id) => (6, id),
            Self::Slide(share) => (7, share.into()),
        };
        kind << PAYLOAD_BITS | payload & PAYLOAD_MASK
    }

    pub fn from_bits(bits: u32) -> Option<Self> {
        let payload = bits & PAYLOAD_MASK;
        let step = Step::ALL.get(payload as usize).copied();
        match bits >> PAYLOAD_BITS {
            1 => char::from_u32(payload).map(Self::Letter),
            2 => step.map(Self::Step),
            3 => step.map(Self::LetterStep),
            4 => Some(Self::Focus(payload)),
            5 => Some(Self::Click(payload)),
            6 => Some(Self::NamedClick(payload)),
            7 => payload.try_into().ok().map(Self::Slide),
            _ => None,
        }
    }
}
