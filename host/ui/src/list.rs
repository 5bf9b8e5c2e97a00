//! A list in a dialog that scrolls, with a button to go back.

use egui::{Align2, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::access::describe;
use crate::input::Nav;
use crate::menu::{Answer, button, is_pointed_at};
use crate::shape::Shape;
use crate::theme::{ACCENT, FAINT, RAISED};

const GAP: f32 = 6.0;
/// The wheel turns so many points for each row.
const POINTS_PER_ROW: f32 = 40.0;

#[derive(Default)]
pub struct List {
    /// After the rows comes the button.
    pub selected: usize,
    first: usize,
    scrolled: f32,
}

impl List {
    /// `paint` is given a row's place, its number and whether it is selected, and returns its words.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (count, height): (usize, f32),
        steps: &[Nav],
        mut paint: impl FnMut(&Ui, Rect, usize, bool) -> String,
    ) -> Answer<usize> {
        let room = Shape::of(ui).pick(440.0, 290.0, 620.0);
        let in_view = count.min((room / (height + GAP)) as usize);
        let mut chosen = None;
        for step in steps {
            match step {
                Nav::Up => self.selected = (self.selected + count) % (count + 1),
                Nav::Down => self.selected = (self.selected + 1) % (count + 1),
                Nav::Confirm => chosen = chosen.or(Some(self.selected)),
                Nav::Back => chosen = Some(count),
                _ => {}
            }
            if self.selected < count {
                self.first =
                    self.first.clamp((self.selected + 1).saturating_sub(in_view), self.selected);
            }
        }
        self.scrolled -= ui.input(|it| it.smooth_scroll_delta.y) / POINTS_PER_ROW;
        self.first = self.first.saturating_add_signed(self.scrolled as isize).min(count - in_view);
        self.scrolled = self.scrolled.fract();
        self.selected = self.selected.min(count);

        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for index in self.first..self.first + in_view {
            let (_, row) = ui.allocate_space(vec2(ui.available_width(), height));
            let response = ui.interact(row, ui.scope_id().with(("row", index)), Sense::CLICK);
            self.selected = if is_pointed_at(ui, row) { index } else { self.selected };
            let is_selected = self.selected == index;
            let rim = Stroke::new(if is_selected { 2.0 } else { 0.0 }, ACCENT);
            ui.painter().rect(row, 11.0, RAISED.gamma_multiply(0.55), rim, StrokeKind::Inside);
            describe(&response, Role::ListItem, &paint(ui, row, index, is_selected), is_selected);
            chosen = chosen.or(response.clicked().then_some(index));
        }
        ui.add_space(8.0);
        let (_, foot) = ui.allocate_space(vec2(ui.available_width(), 46.0));
        let back = foot.with_max_x(foot.left() + 160.0);
        self.selected = if is_pointed_at(ui, back) { count } else { self.selected };
        chosen =
            chosen.or(button(ui, back, "Back", self.selected == count).clicked().then_some(count));
        if in_view < count {
            self.pager(ui, foot, in_view, count);
        }
        match chosen {
            None => Answer::Open,
            Some(index) if index < count => Answer::Done(index),
            Some(_) => Answer::Closed,
        }
    }

    fn pager(&mut self, ui: &Ui, foot: Rect, in_view: usize, count: usize) {
        let words = format!("{} to {} of {count}", self.first + 1, self.first + in_view);
        let beside = foot.right_center() - vec2(126.0, 0.0);
        ui.painter().text(beside, Align2::RIGHT_CENTER, words, FontId::proportional(15.0), FAINT);
        for (sign, right, pages) in [("▲", 58.0, -1), ("▼", 0.0, 1)] {
            let rect = Align2::RIGHT_TOP
                .anchor_size(foot.right_top() - vec2(right, 0.0), vec2(52.0, foot.height()));
            if button(ui, rect, sign, false).clicked() {
                self.first = self.first.saturating_add_signed(pages * in_view as isize);
                ui.request_repaint();
            }
        }
    }
}
