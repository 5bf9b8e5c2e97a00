//! What a player has done in the selected game: the time played, the achievements and the best results.

use cabinet_render::bold;
use egui::{Align2, Color32, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::card::Card;
use super::focus::Focus;
use crate::RunResult;
use crate::access::describe;
use crate::calendar::time_played;
use crate::menu::is_pointed_at;
use crate::panels::clock_time;
use crate::shape::Shape;
use crate::theme::{self, ACCENT, BAD, COOL, FAINT, GOOD, PANEL, TEXT};

pub const WIDTH: f32 = 410.0;
const PADDING: f32 = 10.0;
const TITLE_HEIGHT: f32 = 26.0;

/// Returns what was clicked, and where it is.
pub fn show(ui: &Ui, card: &Card, focus: &mut Focus) -> (Option<Focus>, Rect) {
    let (shape, best, (earned, all)) = (Shape::of(ui), card.best(), achievements(card));
    let (ticks, height) = (card.records.stats.ticks, shape.pick(34.0, 29.0, 34.0));
    let has_summary = ticks > 0 || all > 0;
    let corner =
        ui.max_rect().right_bottom() - vec2(shape.margin(), shape.pick(250.0, 200.0, 180.0));
    let rows = best.len() + usize::from(has_summary);
    if rows == 0 {
        return (None, Rect::from_pos(corner));
    }
    let size = vec2(
        WIDTH,
        height * rows as f32 + TITLE_HEIGHT * f32::from(!best.is_empty()) + 2.0 * PADDING,
    );
    let panel = Align2::RIGHT_BOTTOM.anchor_size(corner, size);
    ui.painter().rect_filled(panel, 14.0, PANEL.gamma_multiply(0.88));
    let mut row = Rect::from_min_size(
        panel.min + vec2(PADDING, PADDING),
        vec2(WIDTH - 2.0 * PADDING, height),
    );
    let mut clicked = None;
    let mut offer = |row: Rect, item: Focus, name: String| {
        *focus = if is_pointed_at(ui, row) { item } else { *focus };
        if *focus == item {
            ui.painter().rect_stroke(row, 9.0, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
        }
        let response = ui.interact(row, ui.scope_id().with(&name), Sense::CLICK);
        describe(&response, Role::Button, &name, *focus == item);
        clicked = clicked.or(response.clicked().then_some(item));
    };
    if has_summary {
        let played = if ticks > 0 {
            format!("Played {}", time_played(ticks))
        } else {
            "Not played yet".into()
        };
        cell(ui, row, 12.0, Align2::LEFT_CENTER, &played, FontId::proportional(15.0), FAINT);
        if all > 0 {
            let words = format!("★ {earned} of {all} achievements");
            cell(
                ui,
                row,
                row.width() - 12.0,
                Align2::RIGHT_CENTER,
                &words,
                bold(15.0),
                if earned > 0 { ACCENT } else { TEXT },
            );
            offer(row, Focus::Achievements, format!("{earned} of {all} achievements. {played}"));
        }
        row = row.translate(vec2(0.0, height));
    }
    if !best.is_empty() {
        let title =
            if card.day().is_some() { "TODAY'S RESULTS" } else { "RESULTS WITH THESE OPTIONS" };
        ui.painter().text(row.min + vec2(12.0, 6.0), Align2::LEFT_TOP, title, bold(12.0), ACCENT);
        row = row.translate(vec2(0.0, TITLE_HEIGHT));
    }
    for (place, result) in best.into_iter().enumerate() {
        offer(row, Focus::Result(place), paint_result(ui, row, place, result));
        row = row.translate(vec2(0.0, height));
    }
    (clicked, panel)
}

/// How many have been earned, and how many there are.
pub fn achievements(card: &Card) -> (usize, usize) {
    let all = card.game().map_or(&[][..], |game| &game.achievements);
    (all.iter().filter(|it| card.records.stats.achievements.contains(&it.title)).count(), all.len())
}

fn cell(ui: &Ui, row: Rect, x: f32, align: Align2, words: &str, font: FontId, color: Color32) {
    ui.painter().text(pos2(row.left() + x, row.center().y), align, words, font, color);
}

/// Returns it in words.
fn paint_result(ui: &Ui, row: Rect, place: usize, result: &RunResult) -> String {
    let small = || FontId::proportional(14.0);
    let (place, score, time) =
        ((place + 1).to_string(), result.score.to_string(), clock_time(result.ticks));
    cell(ui, row, 12.0, Align2::LEFT_CENTER, &place, small(), FAINT);
    let room = 164.0 - ui.painter().layout_no_wrap(score.clone(), bold(18.0), TEXT).size().x;
    theme::fitted(
        ui.painter(),
        row.left_center() + vec2(30.0, 0.0),
        room,
        &result.name,
        FontId::proportional(15.0),
        TEXT,
    );
    cell(ui, row, 202.0, Align2::RIGHT_CENTER, &score, bold(18.0), TEXT);
    cell(ui, row, 262.0, Align2::RIGHT_CENTER, &time, small(), FAINT);
    let (verdict, color) = if result.won { ("Won", GOOD) } else { ("Lost", BAD) };
    cell(ui, row, 273.0, Align2::LEFT_CENTER, verdict, small(), color);
    let mark = if result.assisted { "assisted" } else { "" };
    cell(ui, row, 309.0, Align2::LEFT_CENTER, mark, FontId::proportional(13.0), COOL);
    if result.replay.is_some() {
        cell(ui, row, 380.0, Align2::RIGHT_CENTER, "▶", small(), FAINT);
    }
    format!("{place}. {} {score} points, {time}, {verdict} {mark}", result.name)
}
