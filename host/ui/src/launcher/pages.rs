//! What opens over the launcher for the selected game, from its button More.

use egui::{Ui, vec2};

use super::card::Card;
use super::lists::{self, Saves, Wish};
use super::record;
use crate::input::Nav;
use crate::list::List;
use crate::menu::{Answer, Menu};
use crate::panels::{Confirm, Controls, Prompt, clock_time, dialog};
use crate::preferences::Preferences;
use crate::shape::Shape;
use crate::theme::{TEXT, heading};
use crate::{MAX_SAVES, Selection};

const SEED_ADVICE: &str =
    "The same seed and options give the same game. The pause menu shows a run's seed.";
/// Those of the greatest seed.
const MAX_SEED_DIGITS: usize = 20;

pub enum Page {
    More(Menu),
    Saves(Saves),
    Achievements(List),
    Controls(Box<Controls>),
    Seed(Prompt),
    Asking(Confirm, Deed),
}

/// What waits for the player's yes.
pub enum Deed {
    RemoveSave(usize),
    RemoveGame,
    Start(Box<Selection>),
}

/// What the launcher is to do after a frame of a page.
pub enum Next {
    Stay,
    Close,
    Open(Page),
    Start(Box<Selection>),
    RemoveGame,
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Saves,
    Achievements,
    Controls,
    Seed,
    Remove,
    Back,
}

/// It asks first if the new game's save would take the place of another.
pub fn new_game(card: &Card, seed: Option<u64>) -> Next {
    let Some(selection) = card.new_game(seed).map(Box::new) else { return Next::Stay };
    let saves = &card.records.saves;
    let Some(shortest) = saves.iter().map(|it| it.ticks).min().filter(|_| saves.len() >= MAX_SAVES)
    else {
        return Next::Start(selection);
    };
    let remark = format!(
        "A game keeps {MAX_SAVES} saves. A new one takes the place of your shortest, which is at {}. To choose another, remove it under More.",
        clock_time(shortest)
    );
    Next::Open(Page::Asking(
        Confirm::new("Replace a save?", remark, "Replace"),
        Deed::Start(selection),
    ))
}

impl Page {
    /// For a test that cannot see it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::More(_) => "more",
            Self::Saves(_) => "saves",
            Self::Achievements(_) => "achievements",
            Self::Controls(_) => "controls",
            Self::Seed(_) => "seed",
            Self::Asking(..) => "asking",
        }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        card: &mut Card,
        preferences: &mut Preferences,
        steps: &[Nav],
    ) -> Next {
        let unless = |stays: bool| if stays { Next::Stay } else { Next::Close };
        match self {
            Self::More(menu) => more(ui, menu, card, preferences, steps),
            Self::Achievements(list) => unless(lists::achievements(ui, list, card, steps)),
            Self::Controls(controls) => unless(controls.show(ui, preferences, steps)),
            Self::Saves(saves) => match saves.show(ui, card, steps, preferences.device) {
                Answer::Done(Wish::Continue(index)) => card
                    .resume(&card.records.saves[index])
                    .map_or(Next::Stay, |it| Next::Start(it.into())),
                Answer::Done(Wish::Remove(index)) => {
                    let remark = format!(
                        "It is at {}, and cannot be brought back.",
                        clock_time(card.records.saves[index].ticks)
                    );
                    Next::Open(Self::Asking(
                        Confirm::new("Remove this save?", remark, "Remove"),
                        Deed::RemoveSave(index),
                    ))
                }
                answer => unless(matches!(answer, Answer::Open)),
            },
            Self::Seed(prompt) => match prompt.show(ui, steps, preferences.device) {
                Answer::Done(text) if let Ok(seed) = text.parse() => new_game(card, Some(seed)),
                Answer::Done(text) if !text.is_empty() => {
                    let advice =
                        format!("A seed is a whole number, such as 1234, and \"{text}\" is not.");
                    Next::Open(Self::Seed(seed_prompt(&advice).with_text(&text)))
                }
                answer => unless(matches!(answer, Answer::Open)),
            },
            Self::Asking(confirm, deed) => match (confirm.show(ui, steps), deed) {
                (Answer::Open, _) => Next::Stay,
                (answer, Deed::RemoveSave(index)) => {
                    if let (Answer::Done(()), Some(game), Some(save)) =
                        (answer, card.game(), card.records.saves.get(*index))
                    {
                        preferences.front_end.storage().remove_save(&game.id, save);
                        card.read_records(&*preferences.front_end, false);
                    }
                    if card.records.saves.is_empty() {
                        Next::Close
                    } else {
                        Next::Open(Self::Saves(Saves::new(card)))
                    }
                }
                (Answer::Closed, _) => Next::Close,
                (Answer::Done(()), Deed::RemoveGame) => Next::RemoveGame,
                (Answer::Done(()), Deed::Start(selection)) => Next::Start(selection.clone()),
            },
        }
    }
}

fn seed_prompt(advice: &str) -> Prompt {
    Prompt::new("Play a seed", "Play", advice, MAX_SEED_DIGITS)
}

fn more(ui: &Ui, menu: &mut Menu, card: &Card, preferences: &Preferences, steps: &[Nav]) -> Next {
    let (entry, saves, (earned, all)) =
        (&card.listing.entry, card.records.saves.len(), record::achievements(card));
    let items = [
        ("Saves", Item::Saves, saves > 0),
        ("Achievements", Item::Achievements, all > 0),
        ("Controls", Item::Controls, card.game().is_some()),
        ("Play a seed", Item::Seed, card.game().is_some()),
        (
            "Remove the game",
            Item::Remove,
            entry.is_added() && preferences.front_end.abilities().adds_games,
        ),
        ("Back", Item::Back, true),
    ];
    let items =
        Vec::from_iter(items.into_iter().filter(|it| it.2).map(|(label, item, _)| (label, item)));
    let count = |item: Item| match item {
        Item::Saves => Some(saves.to_string()),
        Item::Achievements => Some(format!("{earned} of {all}")),
        _ => None,
    };
    let row = vec2(420.0, Shape::of(ui).pick(44.0, 50.0, 54.0));
    let chosen = dialog(ui, entry.title(), row.x, |ui| {
        ui.add(egui::Label::new(heading(entry.title(), 36.0, TEXT)).truncate());
        ui.add_space(8.0);
        menu.show_list(ui, row, &items, steps, count)
    });
    Next::Open(match chosen.or(steps.contains(&Nav::Back).then_some(Item::Back)) {
        None => return Next::Stay,
        Some(Item::Back) => return Next::Close,
        Some(Item::Saves) => Page::Saves(Saves::new(card)),
        Some(Item::Achievements) => Page::Achievements(List::default()),
        Some(Item::Controls) => Page::Controls(
            Controls::new(
                card.game().cloned().unwrap_or_default(),
                &card.played_setup(),
                preferences,
                false,
                false,
            )
            .into(),
        ),
        Some(Item::Seed) => Page::Seed(seed_prompt(SEED_ADVICE)),
        Some(Item::Remove) => {
            let remark = "Its saves and results stay, in case you add it again.";
            Page::Asking(
                Confirm::new(format!("Remove {}?", entry.title()), remark, "Remove"),
                Deed::RemoveGame,
            )
        }
    })
}
