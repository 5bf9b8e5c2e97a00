//! The screen where a game is picked. The selected one plays itself behind its title.

mod card;
mod catalogue;
mod details;
mod shelf;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use cabinet_media::Store;
use cabinet_scene::Scene;

use egui::{Align, Ui, vec2};
use glam::Vec2;

use super::input::Nav;
use super::{Request, Waker, theme};
use crate::director::{Brief, Feed, Pace};
use crate::home::Home;
use card::Card;
use catalogue::Listing;

const MARGIN: f32 = 72.0;
/// A card starts to play itself once it has been selected this long, so that running along the
/// shelf starts no games.
const PREVIEW_DELAY: Duration = Duration::from_millis(200);

/// From the bottom of the screen up.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Focus {
    Shelf,
    Continue,
    Play,
    Together,
    Result(usize),
    Option(usize),
    Settings,
    Quit,
}

pub struct Launcher {
    home: Home,
    lists: Receiver<Vec<Listing>>,
    cards: Vec<Card>,
    selected: usize,
    focus: Focus,
    preview: Preview,
    /// What is left of a turn of the wheel.
    notches: f32,
}

enum Preview {
    Due(Instant),
    Playing(Box<Feed>, Arc<Store>),
    None,
}

impl Launcher {
    pub fn new(home: &Home, waker: &Waker) -> Self {
        let lists = catalogue::watch(home, waker);
        Self {
            home: home.clone(),
            lists,
            cards: Vec::new(),
            selected: 0,
            focus: Focus::Shelf,
            preview: Preview::None,
            notches: 0.0,
        }
    }

    /// Returns whether the picture is moving.
    pub fn advance(
        &mut self,
        context: &egui::Context,
        focused: bool,
        hud_size: Vec2,
        detail: f32,
    ) -> bool {
        if let Some(list) = self.lists.try_iter().last() {
            self.restock(list, context);
        }
        if matches!(self.preview, Preview::Due(due) if due <= Instant::now()) {
            let brief = self.cards.get(self.selected).and_then(Card::preview);
            let start = |brief: Brief| {
                let assets = brief.launch.assets.clone();
                Some(Preview::Playing(Feed::start(&self.home, brief, || {}).ok()?.into(), assets))
            };
            self.preview = brief.and_then(start).unwrap_or(Preview::None);
        }
        let Preview::Playing(feed, _) = &mut self.preview else {
            return matches!(self.preview, Preview::Due(_));
        };
        feed.resize(hud_size);
        feed.detail = detail;
        let moving = feed.situation.failure.is_none() && (focused || feed.scenes.is_empty());
        feed.frame(if moving { Pace::Forward(1.0) } else { Pace::Paused }, &mut [], u64::MAX);
        moving
    }

    pub fn has_cards(&self) -> bool {
        !self.cards.is_empty()
    }

    pub fn scenes(&self) -> &[Scene] {
        if let Preview::Playing(feed, _) = &self.preview { &feed.scenes } else { &[] }
    }

    pub fn read_records(&mut self) {
        let Some(card) = self.cards.get_mut(self.selected) else { return };
        card.read_records(&self.home);
        log::debug!(
            "{} has {} results, and a save at {:?}",
            card.listing.entry.id,
            card.best().len(),
            card.saved
        );
    }

    pub fn scrolled(&mut self, notches: f32) {
        self.notches += notches;
        let cards = self.notches as isize;
        self.notches = self.notches.fract();
        self.select(self.selected.saturating_add_signed(-cards));
    }

    pub fn show(&mut self, ui: &Ui, steps: &[Nav], uses_pad: bool) -> Option<Request> {
        self.cards.first()?;
        let stepped = steps.iter().find_map(|step| self.navigate(*step));
        let chosen = stepped.or(self.details(ui)).or(self.shelf(ui));
        self.hints(ui, uses_pad);
        let card = &self.cards[self.selected];
        let mut brief = match chosen? {
            Focus::Settings => return Some(Request::Settings),
            Focus::Quit => return Some(Request::Quit),
            Focus::Shelf => card.play(&self.home, card.saved.is_some()),
            Focus::Continue => card.play(&self.home, true),
            Focus::Together => {
                return card
                    .play(&self.home, false)
                    .zip(card.game())
                    .map(|(brief, game)| Request::Together(brief.into(), game.max_players));
            }
            Focus::Play | Focus::Option(_) => card.play(&self.home, false),
            Focus::Result(place) => card.watch(&self.home, place),
        }?;
        // The preview has loaded the files already. But a store gives each warning only once.
        if let Preview::Playing(feed, assets) = &self.preview
            && feed.warnings.is_empty()
            && !feed.scenes.is_empty()
        {
            brief.launch.assets = assets.clone();
        }
        (self.focus, self.preview) = (Focus::Shelf, Preview::Due(Instant::now()));
        Some(Request::Play(brief.into()))
    }

    /// The selection stays on its game, and a card that is unchanged keeps its options.
    fn restock(&mut self, list: Vec<Listing>, context: &egui::Context) {
        let shown = self.cards.get(self.selected).map(|card| card.listing.clone());
        let mut old: HashMap<_, Card> =
            self.cards.drain(..).map(|card| (card.listing.entry.library.clone(), card)).collect();
        let is_same = |a: &Listing, b: &Listing| a.entry == b.entry && a.stamp == b.stamp;
        for listing in list {
            let kept =
                old.remove(&listing.entry.library).filter(|card| is_same(&card.listing, &listing));
            self.cards.push(kept.unwrap_or_else(|| Card::new(listing, context)));
        }
        log::debug!("there are {} games", self.cards.len());
        let is_shown = |card: &Card| {
            shown.as_ref().is_some_and(|it| it.entry.library == card.listing.entry.library)
        };
        self.selected =
            self.cards.iter().position(is_shown).unwrap_or(self.selected.min(self.cards.len() - 1));
        if shown.is_none_or(|shown| !is_same(&shown, &self.cards[self.selected].listing)) {
            self.present();
        }
    }

    fn select(&mut self, card: usize) {
        let card = card.min(self.cards.len().saturating_sub(1));
        if std::mem::replace(&mut self.selected, card) != card {
            self.present();
        }
    }

    fn present(&mut self) {
        log::debug!("selected {}", self.cards[self.selected].listing.entry.id);
        (self.focus, self.preview) = (Focus::Shelf, Preview::Due(Instant::now() + PREVIEW_DELAY));
        self.read_records();
    }

    /// Returns what the step confirms.
    fn navigate(&mut self, step: Nav) -> Option<Focus> {
        let card = &mut self.cards[self.selected];
        let last_option = card.options().len().checked_sub(1).map(Focus::Option);
        let results = card.best().len();
        let first_button =
            card.game().map(|_| if card.saved.is_some() { Focus::Continue } else { Focus::Play });
        let last_button = if card.takes_several() { Focus::Together } else { Focus::Play };
        let sideways = isize::from(step == Nav::Right) - isize::from(step == Nav::Left);
        self.focus = match (self.focus, step) {
            (focus, Nav::Confirm) => return Some(focus),
            (Focus::Shelf, Nav::Back) => Focus::Quit,
            (_, Nav::Back) => Focus::Shelf,

            (Focus::Shelf, Nav::Up) => first_button.unwrap_or(Focus::Settings),
            (Focus::Shelf, _) => {
                self.select(self.selected.saturating_add_signed(sideways));
                Focus::Shelf
            }
            (Focus::Continue | Focus::Play | Focus::Together, Nav::Down) => Focus::Shelf,
            (Focus::Continue | Focus::Play | Focus::Together, Nav::Up) => {
                last_option.unwrap_or(Focus::Settings)
            }
            (focus, Nav::Right) if focus == last_button && results > 0 => Focus::Result(0),
            (Focus::Play | Focus::Together, Nav::Right) | (Focus::Result(_), Nav::Left) => {
                last_button
            }
            (Focus::Continue, Nav::Right) | (Focus::Together, Nav::Left) => Focus::Play,
            (Focus::Continue | Focus::Play, Nav::Left) => first_button?,

            (Focus::Result(0) | Focus::Option(0), Nav::Up) => Focus::Settings,
            (Focus::Result(place), Nav::Up) => Focus::Result(place - 1),
            (Focus::Result(place), Nav::Down) if place + 1 < results => Focus::Result(place + 1),
            (Focus::Result(_), Nav::Down) => Focus::Shelf,
            (focus @ Focus::Result(_), Nav::Right) => focus,

            (Focus::Option(option), Nav::Up) => Focus::Option(option - 1),
            (focus @ Focus::Option(_), Nav::Down) if Some(focus) == last_option => Focus::Play,
            (Focus::Option(option), Nav::Down) => Focus::Option(option + 1),
            (Focus::Option(option), _) => {
                card.change(option, sideways as i32);
                self.focus
            }

            (Focus::Settings | Focus::Quit, Nav::Down) => {
                last_option.map(|_| Focus::Option(0)).or(first_button).unwrap_or(Focus::Shelf)
            }
            (Focus::Settings | Focus::Quit, Nav::Left) => Focus::Settings,
            (Focus::Settings | Focus::Quit, Nav::Right) => Focus::Quit,
            (focus, Nav::Up) => focus,
        };
        None
    }

    fn hints(&self, ui: &Ui, uses_pad: bool) {
        let card = &self.cards[self.selected];
        let (confirm, back) = if uses_pad { ("A", "B") } else { ("Enter", "Esc") };
        let confirms = match self.focus {
            Focus::Shelf if card.saved.is_some() => "Continue",
            Focus::Continue => "Continue",
            Focus::Shelf | Focus::Play | Focus::Option(_) => "Play",
            Focus::Result(_) => "Watch",
            Focus::Together | Focus::Settings | Focus::Quit => "Select",
        };
        let mut hints = vec![
            ("←\t→", if matches!(self.focus, Focus::Option(_)) { "Change" } else { "Choose" }),
            ("↑\t↓", if self.focus == Focus::Shelf { "Options" } else { "Move" }),
            (confirm, confirms),
            (back, if self.focus == Focus::Shelf { "Quit" } else { "Back" }),
        ];
        hints.retain(|(_, words)| *words != "Play" || card.game().is_some());
        theme::hints(
            ui.painter(),
            ui.max_rect().left_bottom() + vec2(MARGIN, -32.0),
            Align::LEFT,
            &hints,
        );
    }
}
