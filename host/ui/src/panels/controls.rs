//! Shows a game's controls and the host's, and lets the player change each.

use std::time::Duration;

use cabinet_render::bold;
use cabinet_session::{Bindings, Button};
use egui::{Align2, FontId, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use plugin_api::wire::{ControlInfo, Description};

use super::dialog;
use crate::input::{HostAction, Nav, nav};
use crate::menu::{button, is_pointed_at};
use crate::preferences::Preferences;
use crate::shape::Shape;
use crate::theme::{self, ACCENT, BAD, FAINT, RAISED, TEXT, heading};

const WIDTH: f32 = 1040.0;
const GAME_WIDTH: f32 = 610.0;
/// On an upright phone, one column is under the other.
const NARROW_WIDTH: f32 = 498.0;
const ROW_HEIGHT: f32 = 31.0;
/// More of a game's controls than this scroll.
const ROWS: usize = 15;
/// A player who has only a pad has no Esc to give up with.
const LISTENING: Duration = Duration::from_secs(6);
/// In the host's column, these two come after its actions.
const RESET: usize = HostAction::ALL.len();
const CLOSE: usize = RESET + 1;

pub struct Controls {
    /// The column, of which the game's is 0, and the row.
    selected: (usize, usize),
    first_row: usize,
    /// Until when the next button is the selected control's.
    listening: Option<Duration>,
    /// A mouse button that was pressed to be bound must not click as it is let go.
    ignores_click: bool,
    refusal: Option<String>,
}

impl Default for Controls {
    fn default() -> Self {
        let (first_row, listening, ignores_click, refusal) = Default::default();
        Self { selected: (1, CLOSE), first_row, listening, ignores_click, refusal }
    }
}

/// A column's controls, and whose bindings they have.
fn column(game: &Description, column: usize) -> (Vec<ControlInfo>, Option<&str>) {
    match column {
        0 => (game.controls.clone(), Some(&game.id)),
        _ => (HostAction::ALL.map(HostAction::control).into(), None),
    }
}

impl Controls {
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    /// A key takes the place of the control's keys, and a pad's button that of its button.
    pub fn bind(&mut self, button: Button, game: &Description, preferences: &mut Preferences) {
        self.listening = None;
        self.ignores_click = button.name().starts_with("Mouse");
        let (controls, owner) = column(game, self.selected.0);
        let is_the_hosts = match owner {
            Some(_) => button.is_reserved() || preferences.action(button).is_some(),
            // Menus could not be worked without these.
            None => self.ignores_click || nav(button, false).is_some(),
        };
        if is_the_hosts || button == Button::ESCAPE {
            let label = preferences.labels.of(button);
            self.refusal =
                (button != Button::ESCAPE).then(|| format!("Cabinet itself needs {label}."));
            return;
        }
        let mut changes = Bindings::new();
        for (row, control) in controls.iter().enumerate() {
            let old = Button::of(control, preferences.settings.bindings(owner));
            let mut new = old.clone();
            if row == self.selected.1 {
                new.retain(|it| it.pad().is_some() != button.pad().is_some());
                new.push(button);
            } else {
                new.retain(|it| *it != button);
            }
            if new != old {
                changes.insert(control.name.clone(), new);
            }
        }
        if !changes.is_empty() {
            preferences.bind(owner, changes);
        }
    }

    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        ui: &Ui,
        game: &Description,
        preferences: &mut Preferences,
        steps: &[Nav],
    ) -> bool {
        let now = preferences.front_end.clock().now();
        self.listening.take_if(|until| *until <= now);
        let mut confirmed = steps.iter().any(|step| self.navigate(*step, game.controls.len()));
        let is_narrow = Shape::of(ui) == Shape::Narrow;
        dialog(ui, "controls", if is_narrow { NARROW_WIDTH } else { WIDTH }, |ui| {
            ui.label(heading(&game.title, 32.0, TEXT));
            ui.add(egui::Label::new(RichText::new(&game.about).size(15.0).color(FAINT)).truncate());
            let mut room = |width: f32, rows: usize| {
                ui.allocate_space(vec2(width, 70.0 + ROW_HEIGHT * rows as f32)).1
            };
            let (left, right) = if is_narrow {
                (room(NARROW_WIDTH, game.controls.len().min(ROWS)), room(NARROW_WIDTH, CLOSE + 2))
            } else {
                let body = room(WIDTH, game.controls.len().clamp(CLOSE + 3, ROWS));
                let edge = body.left() + GAME_WIDTH;
                (body.with_max_x(edge), body.with_min_x(edge + 30.0))
            };
            let is_free = !self.is_listening() && !self.ignores_click;
            confirmed |= is_free
                & (self.list(ui, left, game, 0, preferences)
                    | self.list(ui, right, game, 1, preferences)
                    | self.buttons(ui, right));
            self.footer(ui, left, game);
        });
        self.ignores_click &= ui.input(|input| input.pointer.any_down());
        if let Some(until) = self.listening {
            ui.request_repaint_after(until - now);
        }
        match self.selected {
            _ if !confirmed => {}
            (1, CLOSE) => return false,
            (1, RESET) => {
                for owner in [None, Some(&*game.id)] {
                    preferences.bind(owner, Bindings::new());
                }
            }
            _ => {
                self.listening = Some(now + LISTENING);
                self.refusal = None;
            }
        }
        if confirmed {
            ui.request_repaint();
        }
        !steps.contains(&Nav::Back)
    }

    /// Returns whether the step confirms.
    fn navigate(&mut self, step: Nav, controls: usize) -> bool {
        let (column, row) = self.selected;
        let rows = if column == 0 { controls } else { CLOSE + 1 };
        self.selected = match step {
            Nav::Up => (column, (row + rows - 1) % rows),
            Nav::Down => (column, (row + 1) % rows),
            Nav::Left if column == 1 && controls > 0 => {
                (0, self.first_row + if row < RESET { row.min(controls - 1) } else { 0 })
            }
            Nav::Right if column == 0 => (1, (row - self.first_row).min(CLOSE)),
            _ => self.selected,
        };
        if let (0, row) = self.selected {
            self.first_row = self.first_row.clamp((row + 1).saturating_sub(ROWS), row);
        }
        step == Nav::Confirm
    }

    /// Returns whether a row was clicked.
    fn list(
        &mut self,
        ui: &Ui,
        area: Rect,
        game: &Description,
        side: usize,
        preferences: &Preferences,
    ) -> bool {
        let (painter, (controls, owner)) = (ui.painter(), column(game, side));
        let hidden = controls.len().saturating_sub(ROWS);
        let (first, last) = (self.first_row + 1, self.first_row + ROWS);
        let title = match (side, hidden) {
            (0, 0) => "THE GAME".into(),
            (0, _) => format!("THE GAME  ·  {first} TO {last} OF {}", controls.len()),
            _ => "EVERY GAME".into(),
        };
        painter.text(area.min + vec2(10.0, 12.0), Align2::LEFT_TOP, title, bold(13.0), ACCENT);
        if hidden > 0 && ui.rect_contains_pointer(area) {
            let rows = ui.input(|input| input.smooth_scroll_delta.y).clamp(-1.0, 1.0) as isize;
            self.first_row = self.first_row.saturating_add_signed(-rows).min(hidden);
            if rows != 0 {
                self.selected =
                    (0, self.selected.1.clamp(self.first_row, self.first_row + ROWS - 1));
            }
        }

        let mut clicked = false;
        let shown = controls.iter().enumerate().skip(if side == 0 { self.first_row } else { 0 });
        for (line, (index, control)) in shown.take(ROWS).enumerate() {
            let corner = area.min + vec2(0.0, 36.0 + ROW_HEIGHT * line as f32);
            let row = Rect::from_min_size(corner, vec2(area.width(), ROW_HEIGHT));
            let response = ui.interact(row, ui.scope_id().with((side, index)), Sense::CLICK);
            if !self.is_listening() && (is_pointed_at(ui, row) || response.clicked()) {
                self.selected = (side, index);
            }
            clicked |= response.clicked();
            let is_selected = self.selected == (side, index);
            if is_selected {
                let (fill, rim) = (RAISED.gamma_multiply(0.5), Stroke::new(2.0, ACCENT));
                painter.rect(row, 8.0, fill, rim, StrokeKind::Inside);
            }
            let buttons = Button::of(control, preferences.settings.bindings(owner));
            let buttons = if is_selected && self.is_listening() { None } else { Some(&*buttons) };
            paint_row(ui, row.shrink2(vec2(10.0, 0.0)), control, buttons, preferences);
        }
        clicked
    }

    fn buttons(&mut self, ui: &Ui, area: Rect) -> bool {
        let mut clicked = false;
        for (index, label, rise) in [(RESET, "Reset all", 96.0), (CLOSE, "Close", 46.0)] {
            let rect =
                Rect::from_min_size(area.left_bottom() - vec2(0.0, rise), vec2(area.width(), 42.0));
            let response = button(ui, rect, label, self.selected == (1, index));
            if !self.is_listening() && (is_pointed_at(ui, rect) || response.clicked()) {
                self.selected = (1, index);
            }
            clicked |= response.clicked();
        }
        clicked
    }

    fn footer(&self, ui: &Ui, column: Rect, game: &Description) {
        let advice = match (game.controls.is_empty(), game.mouse_look) {
            (true, _) => "This game does not name its controls, so they cannot be changed.",
            (_, true) => "The mouse or the right stick looks around. Choose a row to change it.",
            _ => "Choose a row to change it.",
        };
        let (words, color) =
            self.refusal.as_deref().map_or((advice, FAINT), |refusal| (refusal, BAD));
        let left = column.left_bottom() + vec2(10.0, -12.0);
        theme::fitted(ui.painter(), left, column.width(), words, FontId::proportional(14.0), color);
    }
}

/// With no buttons, it asks for one.
fn paint_row(
    ui: &Ui,
    row: Rect,
    control: &ControlInfo,
    buttons: Option<&[Button]>,
    preferences: &Preferences,
) {
    let (painter, width) = (ui.painter(), (row.width() - 270.0).clamp(180.0, 320.0));
    let words =
        theme::capitalised(if control.help.is_empty() { &control.name } else { &control.help });
    let font = FontId::proportional(16.0);
    theme::fitted(painter, row.left_center(), width - 10.0, &words, font, TEXT);
    let mut left = row.left_center() + vec2(width, -1.0);
    let Some(buttons) = buttons else {
        painter.text(left, Align2::LEFT_CENTER, "Press a key or a button", bold(15.0), ACCENT);
        return;
    };
    let (pad, keys): (Vec<Button>, Vec<Button>) =
        buttons.iter().partition(|button| button.pad().is_some());
    for key in keys {
        left.x += theme::keycap(painter, left, &preferences.labels.of(key)) + 5.0;
    }
    if let Some(button) = pad.first() {
        theme::pad_cap(painter, row.right_center(), &preferences.labels.of(*button));
    }
}
