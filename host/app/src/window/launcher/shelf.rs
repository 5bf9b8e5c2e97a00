//! The row of cards.

use cabinet_render::bold;
use egui::{Align2, Color32, FontId, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::{Card, Focus, Launcher, MARGIN};
use crate::window::theme::{self, ACCENT, BAD, FAINT, RAISED, TEXT};

pub const CARD: egui::Vec2 = vec2(208.0, 117.0);
const PITCH: f32 = CARD.x + 24.0;

impl Launcher {
    /// Returns itself if the selected card was clicked.
    pub(super) fn shelf(&mut self, ui: &Ui) -> Option<Focus> {
        let (painter, screen, count) = (ui.painter(), ui.max_rect(), self.cards.len());
        let in_view =
            ((screen.width() - 2.0 * MARGIN + PITCH - CARD.x) / PITCH).floor().max(1.0) as usize;
        let first = self.selected.saturating_sub(in_view / 2).min(count.saturating_sub(in_view));
        let scroll =
            ui.animate_value_with_time(ui.scope_id().with("shelf"), first as f32 * PITCH, 0.12);
        if count > in_view {
            let (corner, words) = (
                screen.right_bottom() - vec2(MARGIN, 32.0),
                format!("{} of {count}", self.selected + 1),
            );
            painter.text(corner, Align2::RIGHT_CENTER, words, FontId::proportional(15.0), FAINT);
        }

        let mut clicked = None;
        for (index, card) in self.cards.iter().enumerate() {
            let rect = Rect::from_min_size(
                screen.left_bottom() + vec2(MARGIN + index as f32 * PITCH - scroll, -218.0),
                CARD,
            );
            if !screen.intersects(rect) {
                continue;
            }
            let id = ui.scope_id().with(("card", index));
            let focus = ui.animate_bool_with_time(id, index == self.selected, 0.12);
            let (rect, response) =
                (rect.translate(vec2(0.0, -6.0 * focus)), ui.interact(rect, id, Sense::CLICK));
            clicked = clicked.or(response.clicked().then_some(index));
            paint_cover(
                ui,
                rect,
                card,
                Color32::from_gray(if response.hovered() {
                    255
                } else {
                    175 + (80.0 * focus) as u8
                }),
            );
            let rim = if self.focus == Focus::Shelf { ACCENT } else { FAINT };
            painter.rect_stroke(
                rect.expand(3.0),
                15.0,
                Stroke::new(3.0, rim.gamma_multiply(focus)),
                StrokeKind::Outside,
            );
            let (left, color) =
                (rect.left_bottom() + vec2(2.0, 25.0), FAINT.lerp_to_gamma(TEXT, focus));
            theme::fitted(painter, left, CARD.x, card.listing.entry.title(), bold(16.0), color);
        }
        let was_selected = clicked? == self.selected;
        self.select(clicked?);
        was_selected.then_some(Focus::Shelf)
    }
}

/// A game with no cover gets its initial, on a colour of its own.
fn paint_cover(ui: &Ui, rect: Rect, card: &Card, tint: Color32) {
    if let Some(cover) = &card.cover {
        return egui::Image::new(cover).corner_radius(12).tint(tint).paint_at(ui, rect);
    }
    let entry = &card.listing.entry;
    let hue = (cabinet_sim::hash(entry.id.as_bytes()) % 360) as f32 / 360.0;
    let (fill, sign, color) = match entry.game {
        Ok(_) => (
            egui::ecolor::Hsva::new(hue, 0.85, 0.35, 1.0).into(),
            entry.title().chars().take(1).collect(),
            TEXT,
        ),
        Err(_) => (RAISED, String::from("!"), BAD),
    };
    ui.painter().rect_filled(rect, 12.0, fill * tint);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        sign.to_uppercase(),
        bold(64.0),
        color * tint,
    );
}
