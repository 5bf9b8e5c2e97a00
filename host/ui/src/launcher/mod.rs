//! The screen where a game is picked. The selected one plays itself behind its title.

mod card;
mod details;
mod focus;
mod lists;
mod pages;
mod record;
mod shelf;
mod stages;

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use cabinet_driver::Pace;
use cabinet_protocol::same_name;
use cabinet_scene::Scene;
use cabinet_session::Button;
use egui::{Align, Ui, vec2};
use glam::Vec2;
use serde_json::json;

use crate::input::{Device, Nav};
use crate::list::List;
use crate::menu::{Answer, Menu};
use crate::notices::Notices;
use crate::panels::Prompt;
use crate::preferences::Preferences;
use crate::shape::Shape;
use crate::theme;
use crate::{Dial, Feed, FrontEnd, GameKind, Listing, Selection, Settings, Transition};
use card::Card;
use focus::Focus;
use pages::{Next, Page};

/// With fewer games than this, there is no need to search.
const SEARCHED_FROM: usize = 7;
const MAX_SEARCH_CHARS: usize = 24;
/// A card starts to play itself once it has been selected this long, so that running along the
/// shelf starts no games.
const PREVIEW_DELAY: Duration = Duration::from_millis(200);

pub struct Launcher {
    front_end: Rc<dyn FrontEnd>,
    cards: Vec<Card>,
    /// The numbers of the cards that are on the shelf, and of the one that is selected.
    shown: Vec<usize>,
    selected: usize,
    /// The id of a game to select, once it is among the cards.
    awaited: Option<String>,
    focus: Focus,
    page: Option<Page>,
    /// The words that a game must have to be shown, and the prompt for them while it is open.
    sought: String,
    search: Option<Prompt>,
    /// Whether games stand still, for a player who wants less motion.
    is_calm: bool,
    /// When the selected card is to start playing itself, and then its game.
    preview_due: Option<Duration>,
    preview: Option<Feed>,
    /// What is left of a turn of the wheel.
    notches: f32,
}

impl Launcher {
    pub fn new(front_end: Rc<dyn FrontEnd>) -> Self {
        Self {
            awaited: Some(front_end.storage().player().last_game),
            front_end,
            cards: Vec::new(),
            shown: Vec::new(),
            selected: 0,
            focus: Focus::Shelf,
            page: None,
            sought: String::new(),
            search: None,
            is_calm: false,
            preview_due: None,
            preview: None,
            notches: 0.0,
        }
    }

    /// Returns whether the picture is moving.
    pub fn advance(
        &mut self,
        settings: &Settings,
        focused: bool,
        pixels: Vec2,
        detail: f32,
    ) -> bool {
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
        self.fill_shelf(settings.is_on(Dial::Developer));
        self.is_calm = settings.is_on(Dial::Calm);
        if self.is_calm && !self.cards.is_empty() {
            (self.preview, self.preview_due) = (None, Some(Duration::ZERO));
            return false;
        }
        if self.preview_due.take_if(|due| *due <= self.front_end.clock().now()).is_some() {
            let selection = self.cards[self.selected].preview();
            self.preview = selection.and_then(|selection| self.front_end.start(selection).ok());
        }
        let Some(feed) = &mut self.preview else { return self.preview_due.is_some() };
        feed.resize(pixels, 1.0);
        feed.view.detail = detail;
        let moving = feed.info().failure.is_none() && (focused || feed.scenes().is_empty());
        feed.frame(if moving { Pace::Forward(1.0) } else { Pace::Paused }, &mut []);
        feed.latest.unread.sounds.clear();
        moving
    }

    pub fn show_game(&mut self, id: &str) {
        self.awaited = Some(id.into());
        self.focus = Focus::Shelf;
        if !self.cards.get(self.selected).is_some_and(|card| same_name(&card.listing.entry.id, id))
        {
            self.sought.clear();
        }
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
            "cards": self.shown.len(),
            "page": self.page.as_ref().map(Page::name),
            "selected": card.map(|card| &card.listing.entry.id),
            "is_native": card.map(|card| card.listing.entry.kind == GameKind::Native),
            "results": card.map(|card| card.best().len()),
            "saved": card.and_then(Card::save).map(|save| save.ticks),
            "saves": card.map(|card| card.records.saves.len()),
            "preview_failed": self.preview.as_ref().is_some_and(|it| it.info().failure.is_some()),
        })
    }

    /// Call it once a run that was left has been stored.
    pub fn come_back(&mut self) {
        if let Some(card) = self.cards.get_mut(self.selected) {
            card.read_records(&*self.front_end, true);
        }
    }

    /// Whether the next button is to be bound to a control, whatever else it means.
    pub fn is_listening(&self) -> bool {
        matches!(&self.page, Some(Page::Controls(controls)) if controls.is_listening())
    }

    pub fn bind(&mut self, button: Button, preferences: &mut Preferences) {
        if let Some(Page::Controls(controls)) = &mut self.page {
            controls.bind(button, preferences);
        }
    }

    pub fn scrolled(&mut self, notches: f32) {
        if self.page.is_none() {
            self.notches += notches;
            self.move_along(-self.notches as isize);
            self.notches = self.notches.fract();
        }
    }

    pub fn backdrop(&self, ui: &Ui) {
        let has_no_preview = self.preview.is_none() && self.preview_due.is_none() || self.is_calm;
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

    pub fn show(
        &mut self,
        ui: &Ui,
        steps: &[Nav],
        preferences: &mut Preferences,
        notices: &mut Notices,
    ) -> Option<Transition> {
        self.cards.first()?;
        if self.search.is_some() {
            self.show_shelf(ui);
            self.show_search(ui, steps, preferences.device);
            return None;
        }
        let next = match &mut self.page {
            Some(page) => page.show(ui, &mut self.cards[self.selected], preferences, steps),
            None => match self.show_front(ui, steps, preferences.device)? {
                Focus::AddGame => return Some(Transition::AddGame),
                Focus::Settings => return Some(Transition::Settings),
                Focus::Quit => return Some(Transition::Quit),
                Focus::Together => {
                    return Some(Transition::Together(
                        self.cards[self.selected].new_game(None)?.into(),
                    ));
                }
                item => self.choose(item),
            },
        };
        if matches!(next, Next::Stay) && self.search.is_none() {
            return None;
        }
        ui.request_repaint();
        self.page = None;
        match next {
            Next::Stay | Next::Close => {}
            Next::Open(page) => self.page = Some(page),
            Next::Start(selection) => return Some(self.start(selection)),
            Next::RemoveGame => {
                let entry = &self.cards[self.selected].listing.entry;
                self.preview = None;
                match self.front_end.remove(entry) {
                    Ok(()) => notices.say(format!("{} is removed", entry.title())),
                    Err(failure) => notices.warn(vec![failure.to_string()]),
                }
            }
        }
        None
    }

    /// Returns what was chosen.
    fn show_front(&mut self, ui: &Ui, steps: &[Nav], device: Device) -> Option<Focus> {
        let top = self.top_buttons();
        let items = Vec::from_iter(top.iter().map(|(item, _)| *item));
        let confirmed = steps.iter().find_map(|step| self.navigate(*step, &items));
        let clicked = details::show(ui, &mut self.cards[self.selected], &mut self.focus, &top);
        let is_picked = self.show_shelf(ui);
        if device != Device::Touch && Shape::of(ui) == Shape::Roomy {
            self.hints(ui, device, &items);
        }
        confirmed.or(clicked).or(is_picked.then_some(Focus::Shelf))
    }

    /// Returns whether the selected card was clicked.
    fn show_shelf(&mut self, ui: &Ui) -> bool {
        let (cards, place) =
            (Vec::from_iter(self.shown.iter().map(|it| &self.cards[*it])), self.place());
        let Some(clicked) = shelf::show(ui, &cards, place, self.focus == Focus::Shelf) else {
            return false;
        };
        self.move_along(clicked as isize - place as isize);
        clicked == place
    }

    /// The shelf follows the words as they are typed.
    fn show_search(&mut self, ui: &Ui, steps: &[Nav], device: Device) {
        let Some(prompt) = &mut self.search else { return };
        let found = self.cards.iter().filter(|card| card.has_words(&self.sought)).count();
        prompt.advice = match found {
            _ if self.sought.is_empty() => {
                "Type a word of a game's title or of its description.".into()
            }
            0 => "No game has that.".into(),
            1 => "One game has that.".into(),
            _ => format!("{found} games have that."),
        };
        let answer = prompt.show(ui, steps, device);
        let sought = prompt.text.trim().to_lowercase();
        if std::mem::replace(&mut self.sought, sought) != self.sought {
            ui.request_repaint();
        }
        if !matches!(answer, Answer::Open) {
            if matches!(answer, Answer::Closed)
                || !self.cards.iter().any(|it| it.has_words(&self.sought))
            {
                self.sought.clear();
            }
            (self.search, self.focus) = (None, Focus::Shelf);
        }
    }

    fn top_buttons(&self) -> Vec<(Focus, String)> {
        let (abilities, is_narrowed) = (self.front_end.abilities(), !self.sought.is_empty());
        let all = [
            (
                Focus::Search,
                if is_narrowed { "Show all" } else { "Search" },
                is_narrowed || self.shown.len() >= SEARCHED_FROM,
            ),
            (Focus::AddGame, "Add a game", abilities.adds_games),
            (Focus::Settings, "Settings", true),
            (Focus::Quit, "Quit", abilities.quits),
        ];
        all.into_iter().filter(|it| it.2).map(|(item, label, _)| (item, label.into())).collect()
    }

    fn choose(&mut self, item: Focus) -> Next {
        let card = &self.cards[self.selected];
        let start = |selection: Option<Selection>| {
            selection.map_or(Next::Stay, |it| Next::Start(it.into()))
        };
        match (item, card.save()) {
            (Focus::Search, _) => {
                let prompt = Prompt::new("Search", "Show", "", MAX_SEARCH_CHARS);
                self.search = std::mem::take(&mut self.sought).is_empty().then_some(prompt);
                Next::Close
            }
            (Focus::More, _) => Next::Open(Page::More(Menu::default())),
            (Focus::Achievements, _) => Next::Open(Page::Achievements(List::default())),
            (Focus::Result(place), _) => start(card.watch(&*self.front_end, place)),
            (Focus::Shelf | Focus::Continue, Some(save)) => start(card.resume(save)),
            _ => pages::new_game(card, None),
        }
    }

    fn start(&mut self, mut selection: Box<Selection>) -> Transition {
        if self.cards[self.selected].needs_several() {
            return Transition::Together(selection);
        }
        // The preview has loaded the files already. But a store gives each warning only once.
        if let Some(feed) = self.preview.take()
            && feed.latest.unread.warnings.is_empty()
            && !feed.scenes().is_empty()
        {
            selection.assets = Some(feed.assets.clone());
        }
        self.focus = Focus::Shelf;
        self.preview_due = Some(Duration::ZERO);
        Transition::Play(selection)
    }

    /// If nothing has the words that are sought, the shelf stays full.
    fn fill_shelf(&mut self, shows_templates: bool) {
        let is_offered = |it: &usize| {
            shows_templates || self.cards[*it].listing.entry.kind != GameKind::Template
        };
        let offered = Vec::from_iter((0..self.cards.len()).filter(is_offered));
        let is_found =
            |it: &usize| self.sought.is_empty() || self.cards[*it].has_words(&self.sought);
        let found = Vec::from_iter(offered.iter().copied().filter(is_found));
        self.shown = if found.is_empty() { offered } else { found };
        if !self.shown.contains(&self.selected) {
            let nearest =
                self.shown.iter().rfind(|it| self.sought.is_empty() && **it < self.selected);
            self.select(nearest.or(self.shown.first()).copied().unwrap_or_default());
        }
    }

    /// That of the selected card, on the shelf.
    fn place(&self) -> usize {
        self.shown.iter().position(|it| *it == self.selected).unwrap_or_default()
    }

    fn move_along(&mut self, cards: isize) {
        let next = self.shown.get(self.place().saturating_add_signed(cards)).or(self.shown.last());
        if let Some(card) = next.copied().filter(|_| cards != 0) {
            self.awaited = None;
            self.select(card);
        }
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
        self.page = None;
        if let Some(card) = self.cards.get_mut(self.selected) {
            card.read_records(&*self.front_end, false);
        }
    }

    /// Returns what the step confirms.
    fn navigate(&mut self, step: Nav, top: &[Focus]) -> Option<Focus> {
        let sideways = isize::from(step == Nav::Right) - isize::from(step == Nav::Left);
        let card = &mut self.cards[self.selected];
        match (self.focus, step) {
            (focus, Nav::Confirm) => return Some(focus),
            (_, Nav::Other) if top.contains(&Focus::Search) => return Some(Focus::Search),
            (Focus::Shelf, Nav::Back) if !self.sought.is_empty() => return Some(Focus::Search),
            (Focus::Shelf, Nav::Left | Nav::Right) => self.move_along(sideways),
            (Focus::Mode, Nav::Left | Nav::Right) => {
                card.choose_mode(card.mode_names().1.saturating_add_signed(sideways))
            }
            (Focus::Option(option), Nav::Left | Nav::Right) => card.change(option, sideways as i32),
            (focus, _) => self.focus = focus.after(step, card, top),
        }
        None
    }

    fn hints(&self, ui: &Ui, device: Device, top: &[Focus]) {
        let (card, is_on_shelf) = (&self.cards[self.selected], self.focus == Focus::Shelf);
        let confirms = match self.focus {
            Focus::Shelf | Focus::Continue if card.save().is_some() => "Continue",
            Focus::Shelf | Focus::Play | Focus::Option(_) | Focus::Mode => "Play",
            Focus::Result(_) => "Watch",
            _ => "Select",
        };
        let is_narrowed = !self.sought.is_empty();
        let back = if !is_on_shelf {
            "Back"
        } else if is_narrowed {
            "Show all"
        } else {
            "Quit"
        };
        let hints = [
            (
                Nav::Left,
                if matches!(self.focus, Focus::Option(_) | Focus::Mode) {
                    "Change"
                } else {
                    "Choose"
                },
                true,
            ),
            (Nav::Up, if is_on_shelf { "Options" } else { "Move" }, true),
            (Nav::Confirm, confirms, confirms != "Play" || card.game().is_some()),
            (Nav::Other, "Search", top.contains(&Focus::Search) && !is_narrowed),
            (Nav::Back, back, back != "Quit" || top.contains(&Focus::Quit)),
        ];
        let hints =
            hints.into_iter().filter(|it| it.2).map(|(step, words, _)| (device.label(step), words));
        let left = ui.max_rect().left_bottom() + vec2(Shape::Roomy.margin(), -32.0);
        theme::hints(ui.painter(), left, Align::LEFT, &Vec::from_iter(hints));
    }
}
