use egui::{Align2, FontId, Ui, vec2};

use super::prompt::Prompt;
use super::{BUTTON, dialog, width_for_rows};
use crate::input::Nav;
use crate::menu::{Answer, button, is_pointed_at, stepper, tabs, value_button};
use crate::preferences::Preferences;
use crate::settings::{Dial, Scale};
use crate::shape::Shape;
use crate::theme::{self, FAINT, TEXT, heading};

const ROW: egui::Vec2 = vec2(520.0, 44.0);
const MOST_ROWS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Tabs,
    Name,
    Dial(Dial),
    Done,
}

const TABS: [&str; 4] = ["General", "Controls", "Picture", "Accessibility"];

pub struct SettingsPanel {
    tab: usize,
    selected: Row,
    name: String,
    naming: Option<Prompt>,
}

impl SettingsPanel {
    pub fn new(preferences: &Preferences) -> Self {
        let name = preferences.front_end.storage().player().name;
        Self { tab: 0, selected: Row::Dial(Dial::Volume), name, naming: None }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, preferences: &mut Preferences, steps: &[Nav]) -> bool {
        if let Some(prompt) = &mut self.naming {
            match prompt.show(ui, steps, preferences.device) {
                Answer::Open => return true,
                Answer::Closed => {}
                Answer::Done(name) => {
                    preferences.front_end.storage().save_name(&name);
                    self.name = name;
                }
            }
            self.naming = None;
            return true;
        }
        if !steps.iter().all(|step| self.navigate(*step, preferences)) {
            return false;
        }
        let size = Shape::of(ui).pick(ROW, vec2(440.0, 54.0), vec2(480.0, 54.0));
        let stays = dialog(ui, "Settings", width_for_rows(ui, size.x), |ui| {
            self.show_rows(ui, size, preferences)
        });
        if self.naming.is_some() {
            ui.request_repaint();
        }
        stays
    }

    fn rows(&self, preferences: &Preferences) -> Vec<Row> {
        use Dial::*;
        let dials: &[Dial] = match self.tab {
            0 => &[Volume, Music, Effects, Developer],
            1 => &[Sensitivity, InvertLook, DeadZone],
            2 => &[Quality, FullScreen, FieldOfView, Vsync, FrameCap],
            _ => &[TextSize, GameSpeed, ColorBlindness, Calm, Shake, Captions],
        };
        let is_offered =
            |dial: &&Dial| **dial != Vsync || preferences.front_end.abilities().sets_vsync;
        let mut rows = Vec::from_iter(dials.iter().filter(is_offered).map(|dial| Row::Dial(*dial)));
        if self.tab == 0 {
            rows.insert(3, Row::Name);
        }
        rows
    }

    /// Returns whether it stays open.
    fn navigate(&mut self, step: Nav, preferences: &mut Preferences) -> bool {
        let rows = [vec![Row::Tabs], self.rows(preferences), vec![Row::Done]].concat();
        let index = rows.iter().position(|row| *row == self.selected).unwrap_or_default();
        match (step, self.selected) {
            (Nav::Back, _) | (Nav::Confirm, Row::Done) => return false,
            (Nav::Up, _) => self.selected = rows[(index + rows.len() - 1) % rows.len()],
            (Nav::Down, _) => self.selected = rows[(index + 1) % rows.len()],
            (Nav::Left, Row::Tabs) => self.open(self.tab + TABS.len() - 1),
            (Nav::Right | Nav::Confirm, Row::Tabs) | (Nav::Other, _) => self.open(self.tab + 1),
            (Nav::Confirm, Row::Name) => self.naming = Some(Prompt::for_name(&self.name)),
            (Nav::Left, Row::Dial(dial)) => preferences.step(dial, -1),
            (Nav::Confirm, Row::Dial(dial))
                if matches!(dial.about().scale, Scale::Percent { .. }) => {}
            (Nav::Right | Nav::Confirm, Row::Dial(dial)) => preferences.step(dial, 1),
            _ => {}
        }
        true
    }

    fn open(&mut self, tab: usize) {
        self.tab = tab % TABS.len();
        self.selected = Row::Tabs;
    }

    fn show_rows(&mut self, ui: &mut Ui, size: egui::Vec2, preferences: &mut Preferences) -> bool {
        ui.label(heading("Settings", 36.0, TEXT));
        ui.add_space(6.0);
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), size.y));
        if let Some(tab) = tabs(ui, row, &TABS, self.tab, self.selected == Row::Tabs) {
            self.open(tab);
            ui.request_repaint();
        }
        ui.add_space(8.0);
        let rows = self.rows(preferences);
        // Every tab is as high as the highest, so that the tabs stay under the mouse.
        super::rows(ui, |ui| {
            for row in rows.into_iter().map(Some).chain([None; MOST_ROWS]).take(MOST_ROWS) {
                let (_, rect) = ui.allocate_space(size);
                self.selected = row.filter(|_| is_pointed_at(ui, rect)).unwrap_or(self.selected);
                let has_focus = row == Some(self.selected);
                match row {
                    Some(Row::Dial(dial)) => {
                        let about = dial.about();
                        let value = about.scale.label(preferences.settings.get(dial));
                        preferences.step(dial, stepper(ui, rect, about.label, &value, has_focus));
                    }
                    Some(_) if value_button(ui, rect, "Your name", &self.name, has_focus) => {
                        self.naming = Some(Prompt::for_name(&self.name))
                    }
                    _ => {}
                }
            }
        });
        let (_, line) = ui.allocate_space(vec2(ui.available_width(), 30.0));
        let font = FontId::proportional(15.0);
        theme::fitted(
            ui.painter(),
            line.left_center() + vec2(4.0, 0.0),
            line.width(),
            self.advice(),
            font,
            FAINT,
        );
        let (_, foot) = ui.allocate_space(vec2(ui.available_width(), BUTTON.y));
        let done = Align2::LEFT_TOP.anchor_size(foot.min, BUTTON);
        !button(ui, done, "Done", self.selected == Row::Done).clicked()
    }

    fn advice(&self) -> &'static str {
        match self.selected {
            Row::Name => "It goes on your results.",
            Row::Dial(Dial::Developer) => {
                "Shows the Starter template, and the tools in the pause menu."
            }
            Row::Dial(Dial::Vsync) => "Off, the picture may tear, and answers a little sooner.",
            Row::Dial(Dial::FrameCap) => "The most frames in a second. Fewer save the battery.",
            Row::Dial(Dial::FieldOfView) => "How wide you see, beside the game's own choice.",
            Row::Dial(Dial::GameSpeed) => {
                "A slower run is marked as assisted. It still earns medals."
            }
            Row::Dial(Dial::ColorBlindness) => {
                "The colour that you see weakly. The picture makes up for it."
            }
            Row::Dial(Dial::Calm) => {
                "Dims flashes, and stops camera shake and the launcher's previews."
            }
            Row::Dial(Dial::Captions) => {
                "Names a game's sounds, and points to where they come from."
            }
            _ if self.tab % 2 == 1 => "Keys, buttons and toggles are under each game's Controls.",
            _ => "",
        }
    }
}
