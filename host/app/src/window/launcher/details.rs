//! All that is above the shelf: the selected game's title, options, buttons and best results.

use cabinet_render::bold;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::{Focus, Launcher, MARGIN};
use crate::stored::results::Entry;
use crate::window::menu::{button, is_pointed_at, stepper};
use crate::window::panels::clock_time;
use crate::window::theme::{self, ACCENT, BAD, COOL, FAINT, GOOD, NIGHT, PANEL, TEXT};

const TEXT_WIDTH: f32 = 560.0;
const OPTION: egui::Vec2 = vec2(360.0, 34.0);
/// More options than this scroll.
const OPTION_ROWS: usize = 4;
const RESULT: egui::Vec2 = vec2(330.0, 34.0);

impl Launcher {
    pub fn backdrop(&self, ui: &Ui) {
        let (painter, screen, clear) = (ui.painter(), ui.max_rect(), Color32::TRANSPARENT);
        // The preview fades in, over the backdrop of a game that has none.
        let shown = ui.animate_bool_with_time(
            ui.scope_id().with("preview"),
            !self.scenes().is_empty(),
            0.3,
        );
        let mut veil = painter.clone();
        veil.set_opacity(if !self.scenes().is_empty() { 1.0 - shown } else { 1.0 });
        theme::backdrop(&veil, screen);

        let shade = NIGHT.gamma_multiply(0.88);
        let (words, rest) =
            screen.with_max_x(screen.left() + 1000.0).split_left_right_at_x(screen.left() + 560.0);
        let thinner = NIGHT.gamma_multiply(0.6);
        theme::gradient(painter, words, [shade, thinner, shade, thinner]);
        theme::gradient(painter, rest, [thinner, clear, thinner, clear]);
        theme::gradient(
            painter,
            screen.with_min_y(screen.bottom() - 330.0),
            [clear, clear, shade, shade],
        );

        // The mark is an arcade cabinet: a case, a screen and two buttons.
        let case = Rect::from_min_size(screen.min + vec2(MARGIN, 32.0), vec2(26.0, 34.0));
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

    /// Returns what was clicked.
    pub(super) fn details(&mut self, ui: &Ui) -> Option<Focus> {
        let corner = ui.max_rect().right_top() + vec2(-MARGIN, 30.0);
        let mut buttons = vec![
            (
                Focus::Settings,
                "Settings".to_owned(),
                Rect::from_min_size(corner - vec2(220.0, 0.0), vec2(124.0, 38.0)),
            ),
            (
                Focus::Quit,
                "Quit".into(),
                Rect::from_min_size(corner - vec2(86.0, 0.0), vec2(86.0, 38.0)),
            ),
        ];
        let below_words = self.words(ui);
        if self.cards[self.selected].game().is_some() {
            let mut at = self.options(ui, below_words) + vec2(0.0, 8.0);
            let saved = self.cards[self.selected].saved;
            let resume = saved
                .map(|tick| (Focus::Continue, format!("▶  Continue  {}", clock_time(tick)), 236.0));
            let play =
                (Focus::Play, if saved.is_some() { "New game" } else { "▶  Play" }.into(), 160.0);
            let together = self.cards[self.selected]
                .takes_several()
                .then(|| (Focus::Together, "Play together".into(), 186.0));
            for (focus, label, width) in resume.into_iter().chain([play]).chain(together) {
                buttons.push((focus, label, Rect::from_min_size(at, vec2(width, 46.0))));
                at.x += width + 10.0;
            }
        }
        let mut clicked = self.results(ui);
        for (index, (focus, label, rect)) in buttons.into_iter().enumerate() {
            if is_pointed_at(ui, rect) {
                self.focus = focus;
            }
            // From the shelf, a press goes to the game's first button.
            let is_lit = self.focus == focus || self.focus == Focus::Shelf && index == 2;
            clicked = clicked.or(button(ui, rect, &label, is_lit).clicked().then_some(focus));
        }
        clicked
    }

    /// Returns the corner below them.
    fn words(&self, ui: &Ui) -> Pos2 {
        let (entry, screen) = (&self.cards[self.selected].listing.entry, ui.max_rect());
        let mut at = screen.min + vec2(MARGIN, 84.0);
        let mut paragraph =
            |text: &str, font: FontId, color: Color32, width: f32, max_rows: usize| {
                let mut job = egui::text::LayoutJob::simple(text.into(), font, color, width);
                job.wrap.max_rows = max_rows;
                let galley = ui.painter().layout_job(job);
                ui.painter().galley(at, galley.clone(), color);
                at.y += galley.size().y + 8.0;
            };
        paragraph(entry.title(), bold(60.0), TEXT, screen.width() - 2.0 * MARGIN, 1);
        let body = FontId::proportional(18.0);
        match &entry.game {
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
                    &entry.library.to_string_lossy(),
                    FontId::proportional(14.0),
                    FAINT,
                    TEXT_WIDTH,
                    3,
                );
            }
        }
        at + vec2(0.0, 10.0)
    }

    /// Returns the corner below them.
    fn options(&mut self, ui: &Ui, mut at: Pos2) -> Pos2 {
        let card = &mut self.cards[self.selected];
        let (count, focused) =
            (card.options().len(), if let Focus::Option(index) = self.focus { index } else { 0 });
        let first = (focused + 1).saturating_sub(OPTION_ROWS);
        for (row, index) in (first..count).take(OPTION_ROWS).enumerate() {
            let (option, rect) = (&card.options()[index], Rect::from_min_size(at, OPTION));
            let steps = stepper(
                ui,
                rect,
                &option.name,
                &card.label(option),
                self.focus == Focus::Option(index),
            );
            card.change(index, steps);
            if steps != 0 && count <= OPTION_ROWS {
                self.focus = Focus::Option(index);
            }
            let beyond = [
                (row == 0 && first > 0, "▲", first.saturating_sub(1)),
                (row + 1 == OPTION_ROWS && index + 1 < count, "▼", index + 1),
            ];
            for (_, sign, next) in beyond.into_iter().filter(|(has_more, ..)| *has_more) {
                let arrow = Rect::from_min_size(rect.right_top(), vec2(34.0, OPTION.y));
                ui.painter().text(
                    arrow.center(),
                    Align2::CENTER_CENTER,
                    sign,
                    FontId::proportional(14.0),
                    FAINT,
                );
                if ui.interact(arrow, ui.scope_id().with(sign), Sense::CLICK).clicked() {
                    self.focus = Focus::Option(next);
                }
            }
            at.y += OPTION.y + 5.0;
        }
        at
    }

    fn results(&mut self, ui: &Ui) -> Option<Focus> {
        let (painter, screen, best) =
            (ui.painter(), ui.max_rect(), self.cards[self.selected].best());
        best.first()?;
        let size = RESULT * vec2(1.0, best.len() as f32) + vec2(20.0, 50.0);
        let panel =
            Align2::RIGHT_BOTTOM.anchor_size(screen.right_bottom() - vec2(MARGIN, 262.0), size);
        painter.rect_filled(panel, 14.0, PANEL.gamma_multiply(0.88));
        painter.text(
            panel.min + vec2(22.0, 15.0),
            Align2::LEFT_TOP,
            "YOUR BEST, WITH THESE OPTIONS",
            bold(12.0),
            ACCENT,
        );
        let mut clicked = None;
        for (place, entry) in best.into_iter().enumerate() {
            let row =
                Rect::from_min_size(panel.min + vec2(10.0, 40.0 + RESULT.y * place as f32), RESULT);
            if is_pointed_at(ui, row) {
                self.focus = Focus::Result(place);
            }
            paint_result(ui, row, place, entry, self.focus == Focus::Result(place));
            let response = ui.interact(row, ui.scope_id().with(("result", place)), Sense::CLICK);
            clicked = clicked.or(response.clicked().then_some(Focus::Result(place)));
        }
        clicked
    }
}

fn paint_result(ui: &Ui, row: Rect, place: usize, entry: &Entry, focused: bool) {
    if focused {
        ui.painter().rect_stroke(row, 9.0, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
    }
    let (small, (verdict, color)) =
        (FontId::proportional(14.0), if entry.won { ("Won", GOOD) } else { ("Lost", BAD) });
    let cells = [
        (12.0, Align2::LEFT_CENTER, (place + 1).to_string(), small.clone(), FAINT),
        (112.0, Align2::RIGHT_CENTER, entry.score.to_string(), bold(18.0), TEXT),
        (180.0, Align2::RIGHT_CENTER, clock_time(entry.ticks), small.clone(), FAINT),
        (196.0, Align2::LEFT_CENTER, verdict.into(), small.clone(), color),
        (
            236.0,
            Align2::LEFT_CENTER,
            if entry.assisted { "assisted" } else { "" }.into(),
            small.clone(),
            COOL,
        ),
        (
            318.0,
            Align2::RIGHT_CENTER,
            if entry.replay.is_some() { "▶" } else { "" }.into(),
            small,
            if focused { ACCENT } else { FAINT },
        ),
    ];
    for (x, align, words, font, color) in cells {
        ui.painter().text(pos2(row.left() + x, row.center().y), align, words, font, color);
    }
}
