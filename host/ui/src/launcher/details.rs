//! What is above the shelf: the selected game's title, its modes, its options and its buttons.

use std::sync::Arc;

use cabinet_render::bold;
use cabinet_session::options;
use egui::{Align2, Color32, ColorImage, FontId, Pos2, Rect, Sense, Ui, pos2, vec2};

use super::card::Card;
use super::focus::{self, Focus};
use super::{record, stages};
use crate::calendar::until_tomorrow;
use crate::menu::{button, is_pointed_at, stepper, tabs};
use crate::panels::clock_time;
use crate::shape::Shape;
use crate::theme::{self, ACCENT, BAD, FAINT, NIGHT, TEXT};
use crate::{GameEntry, GameKind, cover};

const TEXT_WIDTH: f32 = 560.0;
const ROW_GAP: f32 = 5.0;

/// `still` stands in for a preview that cannot be had.
pub fn backdrop(ui: &Ui, has_preview: bool, still: Option<&Arc<ColorImage>>) {
    let (painter, screen, clear) = (ui.painter(), ui.max_rect(), Color32::TRANSPARENT);
    // The preview fades in, over the backdrop of a game that has none.
    let shown = ui.animate_bool_with_time(ui.scope_id().with("preview"), has_preview, 0.3);
    let mut veil = painter.clone();
    veil.set_opacity(if has_preview { 1.0 - shown } else { 1.0 });
    theme::backdrop(&veil, screen);
    if let Some(still) = still {
        let size = cover::CARD_SIZE * (screen.size() / cover::CARD_SIZE).max_elem();
        cover::image(ui, still).paint_at(ui, Rect::from_center_size(screen.center(), size));
    }

    let (shade, thinner) = (NIGHT.gamma_multiply(0.88), NIGHT.gamma_multiply(0.6));
    let (words, rest) =
        screen.with_max_x(screen.left() + 1000.0).split_left_right_at_x(screen.left() + 560.0);
    theme::gradient(painter, words, [shade, thinner, shade, thinner]);
    theme::gradient(painter, rest, [thinner, clear, thinner, clear]);
    let foot = screen.with_min_y(screen.bottom() - Shape::of(ui).pick(330.0, 200.0, 330.0));
    theme::gradient(painter, foot, [clear, clear, shade, shade]);
}

/// The mark is an arcade cabinet: a case, a screen and two buttons.
pub fn mark(ui: &Ui) {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    let case =
        Rect::from_min_size(screen.min + vec2(Shape::of(ui).margin(), 32.0), vec2(26.0, 34.0));
    painter.rect_filled(case, 6.0, ACCENT);
    let display = Rect::from_min_size(case.min + vec2(4.0, 4.0), vec2(18.0, 15.0));
    painter.rect_filled(display, 3.0, NIGHT);
    for x in [8.5, 17.5] {
        painter.circle_filled(case.min + vec2(x, 26.0), 2.6, NIGHT);
    }
    let beside = case.right_center() + vec2(14.0, 0.0);
    painter.text(beside, Align2::LEFT_CENTER, "C A B I N E T", bold(18.0), TEXT);
}

/// `top` are the buttons at the top, each with its label. Returns what was clicked.
pub fn show(ui: &Ui, card: &mut Card, focus: &mut Focus, top: &[(Focus, String)]) -> Option<Focus> {
    let shape = Shape::of(ui);
    let room = ui.max_rect().shrink2(vec2(shape.margin(), 0.0));
    let width_of =
        |label: &str| ui.painter().layout_no_wrap(label.into(), bold(19.0), TEXT).size().x;
    let mut corner = room.right_top() + vec2(0.0, shape.pick(30.0, 14.0, 26.0));
    let mut buttons = Vec::new();
    for (item, label) in top.iter().rev() {
        let size =
            vec2(width_of(label) + shape.pick(44.0, 24.0, 30.0), shape.pick(38.0, 46.0, 46.0));
        buttons.push((*item, label.clone(), Align2::RIGHT_TOP.anchor_size(corner, size)));
        corner.x -= size.x + 10.0;
    }
    let first_of_game = buttons.len();
    let (mut clicked, record) = record::show(ui, card, focus);
    let note = match *focus {
        Focus::Option(index) => card.options().get(index).map_or("", |it| &it.about),
        _ => "",
    };
    let (mut at, height) = (words(ui, &card.listing.entry, note), shape.pick(46.0, 50.0, 56.0));
    if card.game().is_some() {
        let bottom =
            shape.pick(room.bottom() - 232.0, room.bottom() - 142.0, record.top() - height - 20.0);
        at = choices(ui, card, focus, at, bottom - height - 8.0) + vec2(0.0, 8.0);
    }
    // On a low screen a long row of buttons reaches the results, and goes below them.
    if shape == Shape::Low && card.save().is_some() {
        at.y = at.y.max(record.bottom() + 6.0);
    }
    for item in focus::buttons(card) {
        let (label, width) = match (item, card.save()) {
            (Focus::Continue, Some(save)) => {
                (format!("▶  Continue  {}", clock_time(save.ticks)), 226.0)
            }
            (Focus::Play, save) => (save.map_or("▶  Play", |_| "New game").into(), 150.0),
            (Focus::Together, _) => ("Play together".into(), 170.0),
            _ => ("More".into(), 90.0),
        };
        if at.x + width > room.right() {
            at = pos2(room.left(), at.y + height + 10.0);
        }
        buttons.push((item, label, Rect::from_min_size(at, vec2(width, height))));
        at.x += width + 10.0;
    }
    for (index, (item, label, rect)) in buttons.into_iter().enumerate() {
        if is_pointed_at(ui, rect) {
            *focus = item;
        }
        // From the shelf, a press goes to the game's first button.
        let is_lit = *focus == item
            || *focus == Focus::Shelf && index == first_of_game && item != Focus::More;
        clicked = clicked.or(button(ui, rect, &label, is_lit).clicked().then_some(item));
    }
    clicked
}

/// A `note` on an option takes the place of what the game is about. Returns the corner below them.
fn words(ui: &Ui, entry: &GameEntry, note: &str) -> Pos2 {
    let shape = Shape::of(ui);
    let mut at = ui.max_rect().min + vec2(shape.margin(), shape.pick(84.0, 12.0, 100.0));
    let room = ui.max_rect().width() - 2.0 * shape.margin();
    let width = shape.pick(TEXT_WIDTH, room - record::WIDTH - 20.0, room);
    let lay_out = |text: &str, font: FontId, color: Color32, width: f32, max_rows: usize| {
        let mut job = egui::text::LayoutJob::simple(text.into(), font, color, width);
        job.wrap.max_rows = max_rows;
        ui.painter().layout_job(job)
    };
    let mut paragraph = |text: &str, font: FontId, color: Color32, width: f32, max_rows: usize| {
        let galley = lay_out(text, font, color, width, max_rows);
        ui.painter().galley(at, galley.clone(), color);
        at.y += galley.size().y + 8.0;
    };
    paragraph(
        entry.title(),
        bold(shape.pick(60.0, 36.0, 46.0)),
        TEXT,
        shape.pick(room, width, room),
        1,
    );
    let (body, small) =
        (FontId::proportional(shape.pick(18.0, 15.0, 18.0)), FontId::proportional(14.0));
    match &entry.game {
        Ok(game) if note.is_empty() => {
            paragraph(&game.about, body, TEXT.lerp_to_gamma(FAINT, 0.4), width, shape.pick(3, 2, 4))
        }
        Ok(game) => {
            // It fills as many rows, so that the options stay where they are.
            let rows =
                lay_out(&game.about, body.clone(), TEXT, width, shape.pick(3, 2, 4)).rows.len();
            let note_rows = lay_out(note, body.clone(), ACCENT, width, rows).rows.len();
            paragraph(
                &(note.to_string() + &"\n".repeat(rows - note_rows)),
                body,
                ACCENT,
                width,
                rows,
            )
        }
        Err(problem) => {
            paragraph(&format!("This game cannot be played: {problem}."), body, BAD, width, 5);
            paragraph(&entry.library.to_string_lossy(), small, FAINT, width, 3);
        }
    }
    if entry.kind == GameKind::Native && entry.game.is_ok() {
        let words = "Native code: it runs with all of your rights, outside the sandbox.";
        paragraph(words, FontId::proportional(14.0), ACCENT, width, 1);
    }
    at + vec2(0.0, shape.pick(10.0, 0.0, 10.0))
}

/// The modes, and as many options as fit above `bottom`. The rest scroll. Returns the corner below them.
fn choices(ui: &Ui, card: &mut Card, focus: &mut Focus, mut at: Pos2, bottom: f32) -> Pos2 {
    let size = Shape::of(ui).pick(vec2(420.0, 34.0), vec2(420.0, 36.0), vec2(470.0, 50.0));
    let pitch = size.y + ROW_GAP;
    let (modes, mode) = card.mode_names();
    if modes.len() > 1 {
        if let Some(mode) =
            tabs(ui, Rect::from_min_size(at, size), &modes, mode, *focus == Focus::Mode)
        {
            card.choose_mode(mode);
            *focus = Focus::Mode;
            ui.request_repaint();
        }
        at.y += pitch;
    }
    if card.day().is_some() {
        let words =
            format!("The same run for everyone today. The next is in {}.", until_tomorrow());
        theme::fitted(
            ui.painter(),
            at + vec2(4.0, size.y / 2.0),
            size.x + 30.0,
            &words,
            FontId::proportional(15.0),
            TEXT,
        );
        return at + vec2(0.0, pitch);
    }

    let count = card.options().len();
    // The stages take a second row.
    let rows = (((bottom - at.y + ROW_GAP) / pitch) as usize)
        .saturating_sub(usize::from(card.stages().is_some()))
        .max(1);
    let focused = if let Focus::Option(index) = *focus { index } else { 0 };
    let first = (focused + 1).saturating_sub(rows);
    for (row, index) in (first..count).take(rows).enumerate() {
        let (option, rect) = (card.options()[index], Rect::from_min_size(at, size));
        let has_focus = *focus == Focus::Option(index);
        let steps = if card.stages() == Some(option) {
            at.y += pitch;
            stages::show(ui, [rect, Rect::from_min_size(at, size)], card, option, has_focus)
        } else {
            stepper(ui, rect, &option.name, &options::label(option, card.value(option)), has_focus)
        };
        card.change(index, steps);
        if steps != 0 && count <= rows {
            *focus = Focus::Option(index);
        }
        let beyond = [
            (row + 1 == rows && index + 1 < count, "▼", index + 1),
            (row == 0 && first > 0, "▲", first.saturating_sub(1)),
        ];
        for (place, (_, sign, next)) in
            beyond.into_iter().filter(|(has_more, ..)| *has_more).enumerate()
        {
            let arrow = Rect::from_min_size(
                rect.right_top() + vec2(34.0 * place as f32, 0.0),
                vec2(34.0, size.y),
            );
            let font = FontId::proportional(14.0);
            ui.painter().text(arrow.center(), Align2::CENTER_CENTER, sign, font, FAINT);
            if ui.interact(arrow, ui.scope_id().with(sign), Sense::CLICK).clicked() {
                *focus = Focus::Option(next);
            }
        }
        at.y += pitch;
    }
    at
}
