use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;

use glam::Vec2;

use super::board::Board;
use crate::api::context::checked;
use crate::math::powi;
use crate::wire::{Item, Kind, MAX_MENU_DEPTH, MenuEvent, Step};
use crate::{Context, Spot};

const USUAL_WIDTH: f32 = 440.0;
/// A slider takes so many steps from one end to the other, by keys or a pad.
const SLIDER_STEPS: f32 = 20.0;
const LIST_ROWS: u32 = 5;
const CONFIRM: MenuEvent = MenuEvent::Step(Step::Confirm);

/// A menu, or a row or a column in one, from [`Context::menu`]. Each call adds an item to it.
///
/// An item that holds a value changes that value, and returns whether it has.
pub struct Menu {
    board: Rc<RefCell<Board>>,
    /// These two are among the board's items.
    root: usize,
    container: u32,
    depth: usize,
    owner: Option<u32>,
}

/// # Menus
impl Context {
    /// Begins a [menu](crate::menu) that every player sees and can work. It lasts for this tick.
    #[track_caller]
    pub fn menu(&self, spot: impl Into<Spot>) -> Menu {
        self.begin_menu(spot.into(), None)
    }

    /// Begins a menu of one player's own.
    #[track_caller]
    pub fn menu_for(&self, player: usize, spot: impl Into<Spot>) -> Menu {
        self.begin_menu(spot.into(), Some(checked(player, self.players()) as u32))
    }

    /// Goes back to the launcher. Nobody has lost, and the run is saved to be continued.
    pub fn quit(&mut self) {
        let quits = &mut self.board.borrow_mut().now.quits;
        *quits = quits.wrapping_add(1);
    }

    #[track_caller]
    fn begin_menu(&self, spot: Spot, player: Option<u32>) -> Menu {
        let kind = Kind::Menu { spot, width: USUAL_WIDTH, player, is_aside: false };
        let container = self.board.borrow_mut().add(Item { kind, ..Item::default() });
        Menu {
            board: self.board.clone(),
            root: container as usize,
            container,
            depth: 1,
            owner: player,
        }
    }
}

/// # Its shape
impl Menu {
    /// Sets the menu's width. The default is 440. A narrow window makes it less.
    pub fn width(self, units: f32) -> Self {
        if let Kind::Menu { width, .. } = &mut self.board.borrow_mut().now.items[self.root].kind {
            *width = units;
        }
        self
    }

    /// Leaves the keys, the pad and a captured mouse to the game, for buttons that show during play.
    /// It is worked by mouse and touch alone.
    pub fn aside(self) -> Self {
        if let Kind::Menu { is_aside, .. } = &mut self.board.borrow_mut().now.items[self.root].kind
        {
            *is_aside = true;
        }
        self
    }

    /// Adds a row, whose items share its width evenly.
    #[track_caller]
    pub fn row(&self) -> Self {
        self.nested("", Kind::Row)
    }

    /// Adds a column, for use in a row.
    #[track_caller]
    pub fn column(&self) -> Self {
        self.nested("", Kind::Column)
    }

    /// Adds a gap to a column, or an empty cell to a row.
    #[track_caller]
    pub fn space(&self) {
        self.add(0, "", Kind::Space);
    }
}

/// # What is read
impl Menu {
    /// Adds large, bold text.
    #[track_caller]
    pub fn heading(&self, text: impl Display) {
        self.add(0, &text.to_string(), Kind::Heading);
    }

    /// Adds text, which wraps.
    #[track_caller]
    pub fn text(&self, text: impl Display) {
        self.add(0, &text.to_string(), Kind::Text);
    }

    /// Adds what someone says, of which so many letters show. See also [`Dialogue`](super::Dialogue).
    #[track_caller]
    pub fn speech(&self, speaker: &str, text: &str, letters: usize) {
        let letters = letters.min(text.chars().count()) as u32;
        self.add(0, speaker, Kind::Speech { text: text.into(), letters });
    }

    /// Adds a picture, which shrinks if there is no room.
    #[track_caller]
    pub fn image(&self, file: &str, width: f32, height: f32) {
        self.add(0, file, Kind::Image(Vec2::new(width, height)));
    }
}

/// # What is worked
impl Menu {
    /// Adds a button, and returns whether it has been pressed.
    #[track_caller]
    pub fn button(&self, label: &str) -> bool {
        self.button_if(true, label)
    }

    /// Adds a button that is greyed out unless it is enabled.
    #[track_caller]
    pub fn button_if(&self, is_enabled: bool, label: &str) -> bool {
        let (id, events) = self.claim(label);
        self.add(if is_enabled { id } else { 0 }, label, Kind::Button);
        is_enabled && events.contains(&CONFIRM)
    }

    /// Adds a switch.
    #[track_caller]
    pub fn toggle(&self, label: &str, is_on: &mut bool) -> bool {
        let (id, events) = self.claim(label);
        let is_flipped = events.contains(&CONFIRM);
        *is_on ^= is_flipped;
        self.add(id, label, Kind::Toggle(*is_on));
        is_flipped
    }

    /// Adds a slider. It sets the value that it shows, which is a whole number if the range is 20 or more.
    #[track_caller]
    pub fn slider(&self, label: &str, value: &mut f32, range: RangeInclusive<f32>) -> bool {
        let ((least, most), (id, events), before) = (range.into_inner(), self.claim(label), *value);
        assert!(least < most, "the slider \"{label}\" has an empty range, {least}..={most}");
        // A step always changes what is shown.
        let decimals =
            (0..6).find(|it| (most - least) * powi(10.0, *it) >= SLIDER_STEPS).unwrap_or(6);
        let (unit, decimals) = (powi(10.0, decimals), decimals as usize);
        let share = |value: f32| ((value - least) / (most - least)).clamp(0.0, 1.0);
        for event in events {
            let steps = (share(*value) * SLIDER_STEPS).round();
            let share = match event {
                MenuEvent::Step(Step::Left) => (steps - 1.0).max(0.0) / SLIDER_STEPS,
                MenuEvent::Step(Step::Right) => (steps + 1.0).min(SLIDER_STEPS) / SLIDER_STEPS,
                MenuEvent::Slide(share) => f32::from(share) / f32::from(u16::MAX),
                _ => continue,
            };
            *value =
                (((least * (1.0 - share) + most * share) * unit).round() / unit).clamp(least, most);
        }
        self.add(
            id,
            label,
            Kind::Slider { share: share(*value), value: format!("{value:.decimals$}") },
        );
        value.to_bits() != before.to_bits()
    }

    /// Adds one line that steps through some names. `chosen` is an index into them.
    #[track_caller]
    pub fn choice(&self, label: &str, chosen: &mut usize, names: &[impl AsRef<str>]) -> bool {
        let ((id, events), before, count) = (self.claim(label), *chosen, names.len().max(1));
        for event in events {
            *chosen = match event {
                MenuEvent::Step(Step::Left) => (*chosen % count + count - 1) % count,
                MenuEvent::Step(Step::Right | Step::Confirm) => (*chosen % count + 1) % count,
                _ => continue,
            };
        }
        self.add(id, label, Kind::Choice(names.get(*chosen).map_or("", AsRef::as_ref).into()));
        *chosen != before
    }

    /// Adds a list of names, which scrolls if there are over five. It returns whether one has been
    /// picked, also if that was the chosen one already.
    #[track_caller]
    pub fn list(&self, label: &str, chosen: &mut usize, names: &[impl AsRef<str>]) -> bool {
        self.list_of(label, chosen, &Vec::from_iter(names.iter().map(AsRef::as_ref)))
    }

    /// Adds a line of text for the player to type, of at most so many letters. A pad and a touch
    /// screen get a keyboard on the screen.
    #[track_caller]
    pub fn field(&self, label: &str, text: &mut String, most_letters: usize) -> bool {
        let (id, events) = self.claim(label);
        let mut letters: Vec<char> = text.chars().collect();
        let mut at = match self.board.borrow().earlier(self.owner, &|it| it.id == id) {
            Some(Kind::Field { caret, .. }) => letters.len().saturating_sub(*caret as usize),
            _ => letters.len(),
        };
        for event in events {
            at = edit(&mut letters, at, event, most_letters);
        }
        let edited = String::from_iter(&letters);
        self.add(
            id,
            label,
            Kind::Field { text: edited.clone(), caret: (letters.len() - at) as u32 },
        );
        std::mem::replace(text, edited) != *text
    }

    #[track_caller]
    fn list_of(&self, label: &str, chosen: &mut usize, names: &[&str]) -> bool {
        let is_it = |it: &Item| it.label == label && matches!(it.kind, Kind::List { .. });
        let first = match self.board.borrow().earlier(self.owner, &is_it) {
            Some(Kind::List { first, .. }) => *first,
            _ => (*chosen as u32).saturating_sub(LIST_ROWS / 2),
        };
        let first = first.min((names.len() as u32).saturating_sub(LIST_ROWS));
        let list = self.nested(label, Kind::List { first, rows: LIST_ROWS });
        let claims = Vec::from_iter(names.iter().map(|name| self.claim(name)));
        let picked = claims.iter().position(|(_, events)| events.contains(&CONFIRM));
        *chosen = picked.unwrap_or(*chosen);
        for (number, (name, (id, _))) in names.iter().zip(claims).enumerate() {
            list.add(id, name, Kind::Entry { is_chosen: number == *chosen });
        }
        picked.is_some()
    }

    fn claim(&self, label: &str) -> (u32, Vec<MenuEvent>) {
        self.board.borrow_mut().claim(self.owner, label)
    }

    #[track_caller]
    fn add(&self, id: u32, label: &str, kind: Kind) -> u32 {
        self.board.borrow_mut().add(Item {
            id,
            parent: Some(self.container),
            label: label.into(),
            kind,
        })
    }

    #[track_caller]
    fn nested(&self, label: &str, kind: Kind) -> Self {
        assert!(
            self.depth < MAX_MENU_DEPTH,
            "rows and columns can lie at most {MAX_MENU_DEPTH} deep"
        );
        let container = self.add(0, label, kind);
        Self { board: self.board.clone(), container, depth: self.depth + 1, ..*self }
    }
}

/// `at` is how many letters are before the caret. Returns that as it is afterwards.
fn edit(letters: &mut Vec<char>, at: usize, event: MenuEvent, most_letters: usize) -> usize {
    match event {
        MenuEvent::Letter(letter) if letters.len() < most_letters && !letter.is_control() => {
            letters.insert(at, letter);
            at + 1
        }
        MenuEvent::Step(Step::Backspace) if at > 0 => {
            letters.remove(at - 1);
            at - 1
        }
        MenuEvent::Step(Step::Delete) if at < letters.len() => {
            letters.remove(at);
            at
        }
        MenuEvent::Step(Step::Left) => at.saturating_sub(1),
        MenuEvent::Step(Step::Right) => letters.len().min(at + 1),
        MenuEvent::Step(Step::Home) => 0,
        MenuEvent::Step(Step::End) => letters.len(),
        _ => at,
    }
}
