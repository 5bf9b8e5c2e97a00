use egui::{FontId, Ui, vec2};

use super::{BUTTON, dialog, width_for_rows};
use crate::input::Nav;
use crate::menu::{button, is_pointed_at, stepper};
use crate::preferences::Preferences;
use crate::settings::{Dial, Scale};
use crate::shape::Shape;
use crate::theme::{self, FAINT, TEXT, heading};

const ROW: egui::Vec2 = vec2(480.0, 40.0);

#[derive(Default)]
pub struct SettingsPanel {
    /// After the dials comes the button that closes it.
    selected: usize,
}

impl SettingsPanel {
    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, preferences: &mut Preferences, steps: &[Nav]) -> bool {
        let rows = Dial::ALL.len() + 1;
        for step in steps {
            match (step, Dial::ALL.get(self.selected).copied()) {
                (Nav::Back, _) | (Nav::Confirm, None) => return false,
                (Nav::Up, _) => self.selected = (self.selected + rows - 1) % rows,
                (Nav::Down, _) => self.selected = (self.selected + 1) % rows,
                (Nav::Left, Some(dial)) => preferences.step(dial, -1),
                (Nav::Confirm, Some(dial))
                    if matches!(dial.about().scale, Scale::Percent { .. }) => {}
                (Nav::Right | Nav::Confirm, Some(dial)) => preferences.step(dial, 1),
                (_, None) => {}
            }
        }
        let row = Shape::of(ui).pick(ROW, vec2(440.0, 54.0), vec2(ROW.x, 54.0));
        dialog(ui, "settings", width_for_rows(ui, row.x), |ui| {
            ui.label(heading("Settings", 36.0, TEXT));
            ui.add_space(10.0);
            super::rows(ui, |ui| self.show_rows(ui, row, preferences))
        })
    }

    fn show_rows(&mut self, ui: &mut Ui, size: egui::Vec2, preferences: &mut Preferences) -> bool {
        for (index, dial) in Dial::ALL.into_iter().enumerate() {
            let ((_, row), about) = (ui.allocate_space(size), dial.about());
            if is_pointed_at(ui, row) {
                self.selected = index;
            }
            let value = about.scale.label(preferences.settings.get(dial));
            preferences.step(dial, stepper(ui, row, about.label, &value, index == self.selected));
        }
        let is_roomy = Shape::of(ui) == Shape::Roomy;
        ui.add_space(if is_roomy { 12.0 } else { 0.0 });
        let (_, done) = ui.allocate_space(if is_roomy { BUTTON } else { size });
        if is_roomy {
            let (left, font) = (done.right_center() + vec2(20.0, 0.0), FontId::proportional(14.0));
            let advice = "To remap, pause a game: Controls.";
            theme::fitted(ui.painter(), left, 270.0, advice, font, FAINT);
        }
        !button(ui, done, "Done", self.selected == Dial::ALL.len()).clicked()
    }
}
