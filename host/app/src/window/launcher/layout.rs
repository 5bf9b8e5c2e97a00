//! Where the launcher's parts go, and how they look.

use cabinet_render::bold;
use cabinet_sim::options;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::{Card, Launcher};
use crate::window::menu::button;
use crate::window::theme::{self, ACCENT, BAD, FAINT, NIGHT, PANEL, RAISED, TEXT};

pub const MARGIN: f32 = 72.0;
pub const CARD: egui::Vec2 = vec2(224.0, 126.0);
const CARD_GAP: f32 = 24.0;
const TEXT_WIDTH: f32 = 480.0;
/// More options than this scroll.
const OPTION_ROWS: usize = 3;

impl Launcher {
    pub(super) fn backdrop(&self, ui: &Ui, screen: Rect) {
        let (painter, clear) = (ui.painter(), Color32::TRANSPARENT);
        if self.scene().is_none() {
            theme::backdrop(painter, screen);
        }
        let shade = NIGHT.gamma_multiply(0.88);
        theme::gradient(
            painter,
            screen.with_max_x(screen.left() + 860.0),
            [shade, clear, shade, clear],
        );
        theme::gradient(
            painter,
            screen.with_min_y(screen.bottom() - 330.0),
            [clear, clear, shade, shade],
        );

        // The mark is an arcade cabinet: a case, a screen and two buttons.
        let case = Rect::from_min_size(screen.min + vec2(MARGIN, 44.0), vec2(26.0, 34.0));
        painter.rect_filled(case, 6.0, ACCENT);
        painter.rect_filled(
            Rect::from_min_size(case.min + vec2(4.0, 4.0), vec2(18.0, 15.0)),
            3.0,
            NIGHT,
        );
        for x in [8.5, 17.5] {
            painter.circle_filled(case.min + vec2(x, 26.0), 2.6, NIGHT);
        }
        painter.text(
            case.right_center() + vec2(14.0, 0.0),
            Align2::LEFT_CENTER,
            "C A B I N E T",
            bold(18.0),
            TEXT,
        );
    }

    /// The title, description and options. Returns whether Play was clicked.
    pub(super) fn details(&mut self, ui: &Ui, screen: Rect) -> bool {
        let (painter, card) = (ui.painter(), &mut self.cards[self.selected]);
        let mut at = screen.min + vec2(MARGIN, 118.0);
        let mut paragraph =
            |text: &str, font: FontId, color: Color32, width: f32, max_rows: usize| {
                let mut job = egui::text::LayoutJob::simple(text.into(), font, color, width);
                job.wrap.max_rows = max_rows;
                let galley = painter.layout_job(job);
                painter.galley(at, galley.clone(), color);
                at.y += galley.size().y + 10.0;
            };
        paragraph(card.entry.title(), bold(64.0), TEXT, screen.width() - 2.0 * MARGIN, 1);
        let body = FontId::proportional(19.0);
        match &card.entry.game {
            Ok(game) => paragraph(&game.about, body, TEXT.lerp_to_gamma(FAINT, 0.4), TEXT_WIDTH, 3),
            Err(problem) => {
                paragraph(
                    &format!("This game cannot be played: {problem}."),
                    body,
                    BAD,
                    TEXT_WIDTH,
                    5,
                );
                paragraph(
                    &card.entry.library.to_string_lossy(),
                    FontId::proportional(14.0),
                    FAINT,
                    TEXT_WIDTH,
                    3,
                );
                return false;
            }
        }
        at.y += 8.0;
        let first = (self.option.unwrap_or(0) + 1).saturating_sub(OPTION_ROWS);
        for index in (first..card.options().len()).take(OPTION_ROWS) {
            let option = &card.options()[index];
            let row = Rect::from_min_size(at, vec2(320.0, 36.0));
            let by = option_row(
                ui,
                row,
                &option.name,
                &options::label(option, card.values[index]),
                self.option == Some(index),
            );
            card.change(index, by);
            at.y += 42.0;
        }
        button(ui, Rect::from_min_size(at + vec2(0.0, 8.0), vec2(170.0, 48.0)), "▶  Play", true)
            .clicked()
    }

    /// The row of cards. Returns whether the selected one was clicked.
    pub(super) fn shelf(&mut self, ui: &Ui, screen: Rect) -> bool {
        let (painter, pitch) = (ui.painter(), CARD.x + CARD_GAP);
        let in_view = ((screen.width() - 2.0 * MARGIN) / pitch).floor().max(1.0);
        let scroll = ui.animate_value_with_time(
            ui.scope_id().with("shelf"),
            (self.selected as f32 + 1.0 - in_view).max(0.0) * pitch,
            0.12,
        );
        let mut clicked = None;
        for (index, card) in self.cards.iter().enumerate() {
            let id = ui.scope_id().with(("card", index));
            let focus = ui.animate_bool_with_time(id, index == self.selected, 0.12);
            let corner = screen.left_bottom()
                + vec2(MARGIN + index as f32 * pitch - scroll, -226.0 - 6.0 * focus);
            let rect = Rect::from_min_size(corner, CARD);
            if !screen.intersects(rect) {
                continue;
            }
            let response = ui.interact(rect, id, Sense::CLICK);
            clicked = clicked.or(response.clicked().then_some(index));
            paint_cover(
                ui,
                rect,
                card,
                Color32::from_gray(if response.hovered() {
                    255
                } else {
                    165 + (90.0 * focus) as u8
                }),
            );
            let rim = if self.option.is_some() { FAINT } else { ACCENT };
            painter.rect_stroke(
                rect.expand(3.0),
                15.0,
                Stroke::new(3.0, rim.gamma_multiply(focus)),
                StrokeKind::Outside,
            );
            let label = painter.with_clip_rect(rect.with_max_y(rect.bottom() + 60.0));
            label.text(
                pos2(rect.left() + 2.0, rect.bottom() + 16.0),
                Align2::LEFT_TOP,
                card.entry.title(),
                bold(16.0),
                FAINT.lerp_to_gamma(TEXT, focus),
            );
        }
        clicked.is_some_and(|index| {
            self.option = None;
            std::mem::replace(&mut self.selected, index) == index
        })
    }
}

/// A game with no cover gets its initial, on a colour of its own.
fn paint_cover(ui: &Ui, rect: Rect, card: &Card, tint: Color32) {
    if let Some(cover) = &card.cover {
        return egui::Image::new(cover).corner_radius(12).tint(tint).paint_at(ui, rect);
    }
    let hue = (cabinet_sim::hash(card.entry.id.as_bytes()) % 360) as f32 / 360.0;
    let (fill, sign, color) = match card.entry.game {
        Ok(_) => (
            egui::ecolor::Hsva::new(hue, 0.85, 0.35, 1.0).into(),
            card.entry.title().chars().take(1).collect(),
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

/// Returns the step that was clicked, or 0.
fn option_row(ui: &Ui, row: Rect, name: &str, value: &str, focused: bool) -> i32 {
    let painter = ui.painter();
    painter.rect(
        row,
        10.0,
        PANEL.gamma_multiply(0.85),
        Stroke::new(2.0, if focused { ACCENT } else { RAISED }),
        StrokeKind::Inside,
    );
    painter.text(
        row.left_center() + vec2(16.0, 0.0),
        Align2::LEFT_CENTER,
        theme::capitalised(name),
        FontId::proportional(17.0),
        TEXT,
    );
    let middle: Pos2 = row.right_center() - vec2(80.0, 0.0);
    painter.text(middle, Align2::CENTER_CENTER, value, bold(17.0), TEXT);
    let arrow = |(step, sign): (i32, &str)| {
        let rect = Rect::from_center_size(middle + vec2(58.0 * step as f32, 0.0), vec2(36.0, 36.0));
        let response = ui.interact(rect, ui.scope_id().with((name, step)), Sense::CLICK);
        let color = if focused || response.hovered() { ACCENT } else { FAINT };
        painter.text(rect.center(), Align2::CENTER_CENTER, sign, FontId::proportional(13.0), color);
        step * i32::from(response.clicked())
    };
    [(-1, "◀"), (1, "▶")].into_iter().map(arrow).sum()
}
