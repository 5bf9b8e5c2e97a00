//! The screen where a game is picked. The selected one plays itself behind its title.

mod card;
mod details;
mod focus;
mod shelf;

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use cabinet_driver::Pace;
use cabinet_protocol::same_name;
use cabinet_scene::Scene;
use egui::{Align, Ui, vec2};
use glam::Vec2;
use serde_json::json;

use crate::input::{Device, Nav};
use crate::shape::Shape;
use crate::theme;
use crate::{Feed, FrontEnd, GameKind, Listing, Transition};
use card::Card;
use focus::Focus;

/// A card starts to play itself once it has been selected this long, so that running along the
/// shelf starts no games.
const PREVIEW_DELAY: Duration = Duration::from_millis(200);

pub struct Launcher {
    front_end: Rc<dyn FrontEnd>,
    cards: Vec<Card>,
    selected: usize,
    /// The id of a game to select, once it is among the cards.
    awaited: Option<String>,
    focus: Focus,
    /// When the selected card is to start playing itself, and then its game.
    preview_due: Option<Duration>,
    preview: Option<Feed>,
    /// What is left of a turn of the wheel.
    notches: f32,
}

impl Launcher {
    pub fn new(front_end: Rc<dyn FrontEnd>) -> Self {
        let (cards, selected, awaited, preview_due, preview, notches) = Default::default();
        Self {
            front_end,
            cards,
            selected,
            awaited,
            focus: Focus::Shelf,
            preview_due,
            preview,
            notches,
        }
    }

    /// Returns whether the picture is moving.
    pub fn advance(&mut self, focused: bool, hud_size: Vec2, detail: f32) -> bool {
        if let Some(list) = self.front_end.poll_games() {
            self.restock(list);
        }
        if let Some(id) = &self.awaited {
            let is_it = |card: &Card| card.game().is_some_and(|game| same_name(&game.id, id));
            if let Some(card) = self.cards.iter().position(is_it) {
                self.awaited = None;
                self.select(card);
            }
        }
        if self.preview_due.take_if(|due| *due <= self.front_end.clock().now()).is_some() {
            let selection = self.cards[self.selected].preview();
            self.preview = selection.and_then(|selection| self.front_end.start(selection).ok());
        }
        let Some(feed) = &mut self.preview else { return self.preview_due.is_some() };
        feed.resize(hud_size);
        feed.view.detail = detail;
        let moving = feed.info().failure.is_none() && (focused || feed.scenes().is_empty());
        feed.frame(if moving { Pace::Forward(1.0) } else { Pace::Paused }, &mut []);
        feed.latest.unread.sounds.clear();
        moving
    }

    pub fn show_game(&mut self, id: &str) {
        self.awaited = Some(id.into());
    }

    pub fn has_cards(&self) -> bool {
        !self.cards.is_empty()
    }

    pub fn scenes(&self) -> &[Scene] {
        self.preview.as_ref().map_or(&[], Feed::scenes)
    }

    /// Its part of [`Screens::status`](crate::Screens::status).
    pub fn status(&self) -> serde_json::Value {
        let card = self.cards.get(self.selected);
        json!({
            "cards": self.cards.len(),
            "selected": card.map(|card| &card.listing.entry.id),
            "is_native": card.map(|card| card.listing.entry.kind == GameKind::Native),
            "results": card.map(|card| card.best().len()),
            "saved": card.and_then(|card| card.records.saved),
            "preview_failed": self.preview.as_ref().is_some_and(|it| it.info().failure.is_some()),
        })
    }

    pub fn read_records(&mut self) {
        if let Some(card) = self.cards.get_mut(self.selected)
            && let Some(game) = card.game()
        {
            card.records = self.front_end.storage().records(&game.id);
        }
    }

    pub fn scrolled(&mut self, notches: f32) {
        self.notches += notches;
        let cards = self.notches as isize;
        self.notches = self.notches.fract();
        self.select(self.selected.saturating_add_signed(-cards));
    }

    pub fn backdrop(&self, ui: &Ui) {
        let has_no_preview = self.preview.is_none() && self.preview_due.is_none();
        let card = self.cards.get(self.selected).filter(|_| has_no_preview);
        details::backdrop(
            ui,
            !self.scenes().is_empty(),
            card.and_then(|it| it.listing.cover.as_ref()),
        );
        if self.front_end.standalone_title().is_none() && Shape::of(ui) != Shape::Low {
            details::mark(ui);
        }
    }

    pub fn show(&mut self, ui: &Ui, steps: &[Nav], device: Device) -> Option<Transition> {
        self.cards.first()?;
        let confirmed = steps.iter().find_map(|step| self.navigate(*step));
        let abilities = self.front_end.abilities();
        let clicked = details::show(ui, &mut self.cards[self.selected], &mut self.focus, abilities);
        let mut chosen = confirmed.or(clicked);
        match shelf::show(ui, &self.cards, self.selected, self.focus == Focus::Shelf) {
            Some(card) if card == self.selected => chosen = chosen.or(Some(Focus::Shelf)),
            Some(card) => self.select(card),
            None => {}
        }
        if device != Device::Touch && Shape::of(ui) == Shape::Roomy {
            self.hints(ui, device == Device::Pad);
        }

        let card = &self.cards[self.selected];
        let mut selection = match chosen? {
            Focus::AddGame => return Some(Transition::AddGame),
            Focus::Settings => return Some(Transition::Settings),
            Focus::Quit => return Some(Transition::Quit),
            Focus::Together => return Some(Transition::Together(card.play(false)?.into())),
            Focus::Shelf | Focus::Play | Focus::Option(_) if card.needs_several() => {
                return Some(Transition::Together(card.play(false)?.into()));
            }
            Focus::Shelf => card.play(card.records.saved.is_some()),
            Focus::Continue => card.play(true),
            Focus::Play | Focus::Option(_) => card.play(false),
            Focus::Result(place) => card.watch(&*self.front_end, place),
        }?;
        // The preview has loaded the files already. But a store gives each warning only once.
        if let Some(feed) = self.preview.take()
            && feed.latest.unread.warnings.is_empty()
            && !feed.scenes().is_empty()
        {
            selection.assets = Some(feed.assets.clone());
        }
        self.focus = Focus::Shelf;
        self.preview_due = Some(Duration::ZERO);
        Some(Transition::Play(selection.into()))
    }

    /// The selection stays on its game, and a card that is unchanged keeps its options.
    fn restock(&mut self, list: Vec<Listing>) {
        let shown = self.cards.get(self.selected).map(|card| card.listing.clone());
        let mut old: HashMap<_, Card> =
            self.cards.drain(..).map(|card| (card.listing.entry.library.clone(), card)).collect();
        let is_same = |a: &Listing, b: &Listing| a.entry == b.entry && a.version == b.version;
        for listing in list {
            let kept =
                old.remove(&listing.entry.library).filter(|card| is_same(&card.listing, &listing));
            self.cards.push(kept.unwrap_or_else(|| Card::new(listing)));
        }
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
        self.focus = Focus::Shelf;
        self.preview = None;
        self.preview_due = Some(self.front_end.clock().now() + PREVIEW_DELAY);
        self.read_records();
    }

    /// Returns what the step confirms.
    fn navigate(&mut self, step: Nav) -> Option<Focus> {
        let sideways = isize::from(step == Nav::Right) - isize::from(step == Nav::Left);
        match (self.focus, step) {
            (focus, Nav::Confirm) => return Some(focus),
            (Focus::Shelf, Nav::Left | Nav::Right) => {
                self.select(self.selected.saturating_add_signed(sideways))
            }
            (Focus::Option(option), Nav::Left | Nav::Right) => {
                self.cards[self.selected].change(option, sideways as i32)
            }
            (focus, _) => {
                let next = Some(focus.after(step, &self.cards[self.selected]));
                self.focus =
                    next.filter(|it| it.is_offered(self.front_end.abilities())).unwrap_or(focus);
            }
        }
        None
    }

    fn hints(&self, ui: &Ui, uses_pad: bool) {
        let card = &self.cards[self.selected];
        let (confirm, back) = if uses_pad { ("A", "B") } else { ("Enter", "Esc") };
        let confirms = match self.focus {
            Focus::Shelf if card.records.saved.is_some() => "Continue",
            Focus::Continue => "Continue",
            Focus::Shelf | Focus::Play | Focus::Option(_) => "Play",
            Focus::Result(_) => "Watch",
            Focus::Together | Focus::AddGame | Focus::Settings | Focus::Quit => "Select",
        };
        let mut hints = vec![
            ("←\t→", if matches!(self.focus, Focus::Option(_)) { "Change" } else { "Choose" }),
            ("↑\t↓", if self.focus == Focus::Shelf { "Options" } else { "Move" }),
            (confirm, confirms),
            (back, if self.focus == Focus::Shelf { "Quit" } else { "Back" }),
        ];
        hints.retain(|(_, words)| *words != "Play" || card.game().is_some());
        hints.retain(|(_, words)| *words != "Quit" || self.front_end.abilities().quits);
        let left = ui.max_rect().left_bottom() + vec2(Shape::Roomy.margin(), -32.0);
        theme::hints(ui.painter(), left, Align::LEFT, &hints);
    }
}
