//! The lists of a game's saves and of its achievements.

use std::io::Cursor;
use std::sync::Arc;

use cabinet_render::bold;
use cabinet_session::options;
use egui::{Align2, ColorImage, FontId, Rect, Ui, vec2};
use plugin_api::wire::Description;

use super::card::Card;
use super::record;
use crate::calendar::{ago, today};
use crate::input::{Device, Nav};
use crate::list::List;
use crate::menu::{Answer, button};
use crate::panels::{clock_time, dialog};
use crate::shape::Shape;
use crate::theme::{self, ACCENT, FAINT, NIGHT, RAISED, TEXT, heading};
use crate::{Save, cover, read_cover};

pub struct Saves {
    list: List,
    pictures: Vec<Option<Arc<ColorImage>>>,
}

/// What is to be done with the save of this number.
pub enum Wish {
    Continue(usize),
    Remove(usize),
}

impl Saves {
    /// A save from before there were pictures has the game's cover.
    pub fn new(card: &Card) -> Self {
        let picture = |save: &Save| {
            read_cover(Cursor::new(&save.label.picture)).or(card.listing.cover.clone())
        };
        Self { list: List::default(), pictures: card.records.saves.iter().map(picture).collect() }
    }

    pub fn show(&mut self, ui: &Ui, card: &Card, steps: &[Nav], device: Device) -> Answer<Wish> {
        let (Some(game), saves) = (card.game(), &card.records.saves) else { return Answer::Closed };
        let mut removed = None;
        let answer = dialog(ui, "Saves", Shape::of(ui).pick(680.0, 680.0, 498.0), |ui| {
            let title = ui.label(heading("Saves", 36.0, TEXT)).rect;
            if device != Device::Touch {
                let hints = [
                    (device.label(Nav::Confirm), "Continue"),
                    (device.label(Nav::Remove), "Remove"),
                ];
                theme::hints(
                    ui.painter(),
                    egui::pos2(ui.max_rect().right(), title.center().y),
                    egui::Align::RIGHT,
                    &hints,
                );
            }
            ui.add_space(6.0);
            self.list.show(ui, (saves.len(), 82.0), steps, |ui, row, index, is_selected| {
                let remove = Align2::RIGHT_CENTER
                    .anchor_size(row.right_center() - vec2(14.0, 0.0), vec2(104.0, 40.0));
                let offers = is_selected || device == Device::Touch;
                if offers && button(ui, remove, "Remove", false).clicked() {
                    removed = Some(index);
                }
                let room = if offers { row.with_max_x(remove.left()) } else { row };
                paint_save(
                    ui,
                    room,
                    game,
                    &saves[index],
                    self.pictures.get(index).and_then(Option::as_ref),
                )
            })
        });
        let by_key =
            Some(self.list.selected).filter(|it| *it < saves.len() && steps.contains(&Nav::Remove));
        match (removed.or(by_key), answer) {
            (Some(index), _) => Answer::Done(Wish::Remove(index)),
            (_, Answer::Done(index)) => Answer::Done(Wish::Continue(index)),
            (_, Answer::Open) => Answer::Open,
            (_, Answer::Closed) => Answer::Closed,
        }
    }
}

/// Returns it in words.
fn paint_save(
    ui: &Ui,
    row: Rect,
    game: &Description,
    save: &Save,
    picture: Option<&Arc<ColorImage>>,
) -> String {
    let frame = Align2::LEFT_CENTER.anchor_size(
        row.left_center() + vec2(8.0, 0.0),
        cover::CARD_SIZE * 66.0 / cover::CARD_SIZE.y,
    );
    ui.painter().rect_filled(frame, 7.0, NIGHT);
    picture.inspect(|it| cover::image(ui, it).corner_radius(7).paint_at(ui, frame));
    let when =
        if save.label.time > 0 { format!("  ·  {}", ago(save.label.time)) } else { String::new() };
    let first = format!("{}  ·  score {}{when}", clock_time(save.ticks), save.score);
    let choices = options::choices(game, &save.setup)
        .into_iter()
        .map(|it| format!("{} {}", it.name, it.value));
    let second = match save.label.day {
        Some(day) if day == today() => "Today's challenge".into(),
        Some(_) => "An earlier day's challenge".into(),
        None => theme::capitalised(
            &Vec::from_iter(choices.chain([format!("seed {}", save.setup.seed)])).join(", "),
        ),
    };
    two_lines(ui, row.with_min_x(frame.right() + 16.0), [&first, &second], TEXT)
}

/// Returns whether it stays open.
pub fn achievements(ui: &Ui, list: &mut List, card: &Card, steps: &[Nav]) -> bool {
    let (Some(game), (earned, all)) = (card.game(), record::achievements(card)) else {
        return false;
    };
    let answer = dialog(ui, "Achievements", Shape::of(ui).pick(600.0, 600.0, 498.0), |ui| {
        ui.label(heading(format!("{earned} of {all} achievements"), 36.0, TEXT));
        ui.add_space(6.0);
        list.show(ui, (all, 64.0), steps, |ui, row, index, _| {
            let (achievement, middle) =
                (&game.achievements[index], row.left_center() + vec2(36.0, 0.0));
            let is_earned = card.records.stats.achievements.contains(&achievement.title);
            let (fill, ink, sign) = if is_earned {
                (ACCENT, NIGHT, "★")
            } else {
                (NIGHT, RAISED.lerp_to_gamma(FAINT, 0.5), "?")
            };
            ui.painter().circle_filled(middle, 21.0, fill);
            ui.painter().text(middle, Align2::CENTER_CENTER, sign, bold(22.0), ink);
            let lines = [&*achievement.title, &achievement.about];
            let words = two_lines(
                ui,
                row.with_min_x(middle.x + 36.0),
                lines,
                if is_earned { ACCENT } else { TEXT },
            );
            format!("{words}. {}", if is_earned { "Earned" } else { "Not earned" })
        })
    });
    !matches!(answer, Answer::Closed)
}

/// Returns them as one.
fn two_lines(ui: &Ui, room: Rect, [first, second]: [&str; 2], color: egui::Color32) -> String {
    let (painter, left, width) = (ui.painter(), room.left_center(), room.width() - 12.0);
    theme::fitted(painter, left - vec2(0.0, 12.0), width, first, bold(18.0), color);
    theme::fitted(
        painter,
        left + vec2(0.0, 13.0),
        width,
        second,
        FontId::proportional(15.0),
        FAINT,
    );
    format!("{first}. {second}")
}
