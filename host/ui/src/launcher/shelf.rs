//! The row of cards.

use cabinet_render::bold;
use egui::{Align2, Color32, FontId, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::card::Card;
use crate::GameKind;
use crate::access::describe;
use crate::cover::{self, CARD_SIZE};
use crate::shape::Shape;
use crate::theme::{self, ACCENT, BAD, FAINT, NIGHT, RAISED, TEXT};

/// Returns the card that was clicked.
pub fn show(ui: &Ui, cards: &[&Card], selected: usize, has_focus: bool) -> Option<usize> {
    let (painter, screen, count) = (ui.painter(), ui.max_rect(), cards.len());
    let shape = Shape::of(ui);
    let (margin, size) = (shape.margin(), CARD_SIZE * shape.pick(1.0, 0.75, 0.7));
    let (pitch, rise) = (size.x + shape.pick(24.0, 20.0, 16.0), shape.pick(218.0, 130.0, 150.0));
    let room = screen.width() - 2.0 * margin + pitch - size.x;
    let in_view = (room / pitch).floor().max(1.0) as usize;
    let first = selected.saturating_sub(in_view / 2).min(count.saturating_sub(in_view));
    let scroll =
        ui.animate_value_with_time(ui.scope_id().with("shelf"), first as f32 * pitch, 0.12);
    if count > in_view && shape == Shape::Roomy {
        let corner = screen.right_bottom() - vec2(margin, 32.0);
        let words = format!("{} of {count}", selected + 1);
        painter.text(corner, Align2::RIGHT_CENTER, words, FontId::proportional(15.0), FAINT);
    }

    let mut clicked = None;
    for (index, card) in cards.iter().enumerate() {
        let corner = screen.left_bottom() + vec2(margin + index as f32 * pitch - scroll, -rise);
        let rect = Rect::from_min_size(corner, size);
        if !screen.intersects(rect) {
            continue;
        }
        let id = ui.scope_id().with(("card", &card.listing.entry.library, &card.listing.entry.id));
        let lift = ui.animate_bool_with_time(id, index == selected, 0.12);
        let with_title = rect.with_max_y(rect.bottom() + 36.0);
        let response = ui.interact(with_title, id, Sense::CLICK);
        let about =
            card.listing.entry.game.as_ref().map_or_else(String::as_str, |game| &game.about);
        let name = format!("{}, {} of {count}. {about}", card.listing.entry.title(), index + 1);
        describe(&response, egui::Role::ListItem, &name, has_focus && index == selected);
        clicked = clicked.or(response.clicked().then_some(index));

        let rect = rect.translate(vec2(0.0, -6.0 * lift));
        let brightness = if response.hovered() { 255 } else { 175 + (80.0 * lift) as u8 };
        paint_cover(ui, rect, card, Color32::from_gray(brightness));
        if card.listing.entry.kind == GameKind::Native {
            let tag = Rect::from_min_size(rect.right_top() + vec2(-70.0, 8.0), vec2(62.0, 20.0));
            painter.rect_filled(tag, 10.0, NIGHT.gamma_multiply(0.85));
            painter.text(tag.center(), Align2::CENTER_CENTER, "NATIVE", bold(11.0), ACCENT);
        }
        let rim = Stroke::new(3.0, if has_focus { ACCENT } else { FAINT }.gamma_multiply(lift));
        painter.rect_stroke(rect.expand(3.0), 15.0, rim, StrokeKind::Outside);
        let (left, color) = (rect.left_bottom() + vec2(2.0, 25.0), FAINT.lerp_to_gamma(TEXT, lift));
        theme::fitted(painter, left, size.x, card.listing.entry.title(), bold(16.0), color);
    }
    clicked
}

/// A game with no cover gets its initial, on a colour of its own.
fn paint_cover(ui: &Ui, rect: Rect, card: &Card, tint: Color32) {
    if let Some(cover) = &card.listing.cover {
        return cover::image(ui, cover).corner_radius(12).tint(tint).paint_at(ui, rect);
    }
    let entry = &card.listing.entry;
    let hue = (cabinet_protocol::hash(entry.id.as_bytes()) % 360) as f32 / 360.0;
    let initial = entry.title().chars().take(1).flat_map(char::to_uppercase).collect();
    let (fill, sign, color) = match entry.game {
        Ok(_) => (egui::ecolor::Hsva::new(hue, 0.85, 0.35, 1.0).into(), initial, TEXT),
        Err(_) => (RAISED, String::from("!"), BAD),
    };
    ui.painter().rect_filled(rect, 12.0, fill * tint);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign, bold(64.0), color * tint);
}
