//! All that is above the shelf: the selected game's title, options, buttons and best results.

use std::sync::Arc;

use cabinet_render::bold;
use egui::{
    Align2, Color32, ColorImage, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2,
};

use super::card::Card;
use super::focus::Focus;
use crate::menu::{button, is_pointed_at, stepper};
use crate::panels::clock_time;
use crate::shape::Shape;
use crate::theme::{self, ACCENT, BAD, COOL, FAINT, GOOD, NIGHT, PANEL, TEXT};
use crate::{Abilities, GameEntry, GameKind, RunResult, cover};

const TEXT_WIDTH: f32 = 560.0;
const OPTION: egui::Vec2 = vec2(360.0, 34.0);
/// More options than this scroll.
const OPTION_ROWS: usize = 4;
const RESULT: egui::Vec2 = vec2(330.0, 34.0);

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

/// Returns what was clicked.
pub fn show(ui: &Ui, card: &mut Card, focus: &mut Focus, abilities: Abilities) -> Option<Focus> {
    let shape = Shape::of(ui);
    let room = ui.max_rect().shrink2(vec2(shape.margin(), 0.0));
    let mut corner = room.right_top() + vec2(0.0, shape.pick(30.0, 14.0, 26.0));
    let mut buttons = Vec::new();
    for (item, label, width) in [
        (Focus::Quit, "Quit", 86.0),
        (Focus::Settings, "Settings", 124.0),
        (Focus::AddGame, "Add a game", 150.0),
    ] {
        if item.is_offered(abilities) {
            let size = vec2(width, shape.pick(38.0, 46.0, 46.0));
            buttons.push((item, label.to_owned(), Align2::RIGHT_TOP.anchor_size(corner, size)));
            corner.x -= width + 10.0;
        }
    }
    let first_of_game = buttons.len();
    let below_words = words(ui, &card.listing.entry);
    if card.game().is_some() {
        let mut at = options(ui, card, focus, below_words) + vec2(0.0, 8.0);
        let mut add = |item: Focus, label: String, width: f32| {
            let height = shape.pick(46.0, 50.0, 56.0);
            if at.x + width > room.right() {
                at = pos2(room.left(), at.y + height + 10.0);
            }
            buttons.push((item, label, Rect::from_min_size(at, vec2(width, height))));
            at.x += width + 10.0;
        };
        if let Some(tick) = card.records.saved {
            add(Focus::Continue, format!("▶  Continue  {}", clock_time(tick)), 236.0);
        }
        add(Focus::Play, card.records.saved.map_or("▶  Play", |_| "New game").into(), 160.0);
        if card.takes_several() {
            add(Focus::Together, "Play together".into(), 186.0);
        }
    }
    let mut clicked = results(ui, card, focus);
    for (index, (item, label, rect)) in buttons.into_iter().enumerate() {
        if is_pointed_at(ui, rect) {
            *focus = item;
        }
        // From the shelf, a press goes to the game's first button.
        let is_lit = *focus == item || *focus == Focus::Shelf && index == first_of_game;
        clicked = clicked.or(button(ui, rect, &label, is_lit).clicked().then_some(item));
    }
    clicked
}

/// Returns the corner below them.
fn words(ui: &Ui, entry: &GameEntry) -> Pos2 {
    let shape = Shape::of(ui);
    let mut at = ui.max_rect().min + vec2(shape.margin(), shape.pick(84.0, 12.0, 100.0));
    let room = ui.max_rect().width() - 2.0 * shape.margin();
    let width = shape.pick(TEXT_WIDTH, room - RESULT.x - 36.0, room);
    let mut paragraph = |text: &str, font: FontId, color: Color32, width: f32, max_rows: usize| {
        let mut job = egui::text::LayoutJob::simple(text.into(), font, color, width);
        job.wrap.max_rows = max_rows;
        let galley = ui.painter().layout_job(job);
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
        Ok(game) => {
            paragraph(&game.about, body, TEXT.lerp_to_gamma(FAINT, 0.4), width, shape.pick(3, 2, 4))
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

/// Returns the corner below them.
fn options(ui: &Ui, card: &mut Card, focus: &mut Focus, mut at: Pos2) -> Pos2 {
    let count = card.options().len();
    let size = Shape::of(ui).pick(OPTION, vec2(OPTION.x, 36.0), vec2(470.0, 50.0));
    let focused = if let Focus::Option(index) = *focus { index } else { 0 };
    let first = (focused + 1).saturating_sub(OPTION_ROWS);
    for (row, index) in (first..count).take(OPTION_ROWS).enumerate() {
        let (option, rect) = (&card.options()[index], Rect::from_min_size(at, size));
        let has_focus = *focus == Focus::Option(index);
        let steps = stepper(ui, rect, &option.name, &card.label(option), has_focus);
        card.change(index, steps);
        if steps != 0 && count <= OPTION_ROWS {
            *focus = Focus::Option(index);
        }
        let beyond = [
            (row == 0 && first > 0, "▲", first.saturating_sub(1)),
            (row + 1 == OPTION_ROWS && index + 1 < count, "▼", index + 1),
        ];
        for (_, sign, next) in beyond.into_iter().filter(|(has_more, ..)| *has_more) {
            let arrow = Rect::from_min_size(rect.right_top(), vec2(34.0, size.y));
            let font = FontId::proportional(14.0);
            ui.painter().text(arrow.center(), Align2::CENTER_CENTER, sign, font, FAINT);
            if ui.interact(arrow, ui.scope_id().with(sign), Sense::CLICK).clicked() {
                *focus = Focus::Option(next);
            }
        }
        at.y += size.y + 5.0;
    }
    at
}

/// Returns the one that was clicked.
fn results(ui: &Ui, card: &Card, focus: &mut Focus) -> Option<Focus> {
    let best = card.best();
    best.first()?;
    let size = RESULT * vec2(1.0, best.len() as f32) + vec2(20.0, 50.0);
    let shape = Shape::of(ui);
    let corner =
        ui.max_rect().right_bottom() - vec2(shape.margin(), shape.pick(262.0, 196.0, 180.0));
    let panel = Align2::RIGHT_BOTTOM.anchor_size(corner, size);
    ui.painter().rect_filled(panel, 14.0, PANEL.gamma_multiply(0.88));
    let title = "YOUR BEST, WITH THESE OPTIONS";
    ui.painter().text(panel.min + vec2(22.0, 15.0), Align2::LEFT_TOP, title, bold(12.0), ACCENT);
    let mut clicked = None;
    for (place, result) in best.into_iter().enumerate() {
        let corner = panel.min + vec2(10.0, 40.0 + RESULT.y * place as f32);
        let row = Rect::from_min_size(corner, RESULT);
        if is_pointed_at(ui, row) {
            *focus = Focus::Result(place);
        }
        paint_result(ui, row, place, result, *focus == Focus::Result(place));
        let response = ui.interact(row, ui.scope_id().with(("result", place)), Sense::CLICK);
        clicked = clicked.or(response.clicked().then_some(Focus::Result(place)));
    }
    clicked
}

fn paint_result(ui: &Ui, row: Rect, place: usize, result: &RunResult, focused: bool) {
    if focused {
        ui.painter().rect_stroke(row, 9.0, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
    }
    let cell = |x: f32, align: Align2, words: &str, font: FontId, color: Color32| {
        ui.painter().text(pos2(row.left() + x, row.center().y), align, words, font, color);
    };
    let small = || FontId::proportional(14.0);
    cell(12.0, Align2::LEFT_CENTER, &(place + 1).to_string(), small(), FAINT);
    cell(112.0, Align2::RIGHT_CENTER, &result.score.to_string(), bold(18.0), TEXT);
    cell(180.0, Align2::RIGHT_CENTER, &clock_time(result.ticks), small(), FAINT);
    let (verdict, color) = if result.won { ("Won", GOOD) } else { ("Lost", BAD) };
    cell(196.0, Align2::LEFT_CENTER, verdict, small(), color);
    if result.assisted {
        cell(236.0, Align2::LEFT_CENTER, "assisted", small(), COOL);
    }
    if result.replay.is_some() {
        cell(318.0, Align2::RIGHT_CENTER, "▶", small(), if focused { ACCENT } else { FAINT });
    }
}
