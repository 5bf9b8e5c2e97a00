//! Shows a game's controls and the host's, and lets the player change each.

use std::time::Duration;

use cabinet_protocol::same_name;
use cabinet_render::bold;
use cabinet_session::{Bindings, Button, key_control, key_of_control, options};
use egui::{Align2, Color32, FontId, Rect, RichText, Role, Sense, Stroke, StrokeKind, Ui, vec2};
use plugin_api::Key;
use plugin_api::wire::{ControlInfo, Description, Setup};

use super::dialog;
use super::rebinding::{Rebound, rebind};
use crate::Dial;
use crate::access::{announce, describe};
use crate::input::{HostAction, Nav, halves, nav};
use crate::menu::{button, is_pointed_at};
use crate::preferences::Preferences;
use crate::shape::Shape;
use crate::theme::{self, ACCENT, BAD, FAINT, NIGHT, RAISED, TEXT, heading};

const WIDTH: f32 = 1040.0;
const GAME_WIDTH: f32 = 610.0;
/// On an upright phone, one column is under the other.
const NARROW_WIDTH: f32 = 498.0;
const ROW_HEIGHT: f32 = 31.0;
/// A player who has only a pad has no Esc to give up with.
const LISTENING: Duration = Duration::from_secs(6);
/// What a game that names no controls most likely reads.
const USUAL_KEYS: [Key; 5] = [Key::W, Key::A, Key::S, Key::D, Key::Space];

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// One past the last control is the row that adds a key.
    Game(usize),
    Host(usize),
    Reset,
    Close,
}

pub struct Controls {
    game: Description,
    /// Whether the game's column has the two halves of the keyboard in place of its controls.
    has_halves: bool,
    /// The game's column, and the host's.
    rows: Vec<ControlInfo>,
    actions: Vec<ControlInfo>,
    selected: Place,
    first_row: usize,
    /// Until when the next button is the selected control's.
    listening: Option<Duration>,
    /// A mouse button that was pressed to be bound must not click as it is let go.
    ignores_click: bool,
    /// What the last change has done, or why it was refused.
    remark: Option<(String, Color32)>,
}

impl Controls {
    pub fn new(
        game: Description,
        setup: &Setup,
        preferences: &Preferences,
        developing: bool,
        has_halves: bool,
    ) -> Self {
        let (settings, mut rows) = (&preferences.settings, game.controls.clone());
        rows.retain(|control| options::is_read(&game, control, setup));
        let bindings = settings.bindings(Some(&game.id));
        let changed =
            bindings.keys().chain(settings.toggles(&game.id)).filter_map(|it| key_of_control(it));
        for key in USUAL_KEYS.into_iter().filter(|_| game.controls.is_empty()).chain(changed) {
            row_of_key(&mut rows, key);
        }
        if has_halves {
            rows = halves::controls(&game, bindings).into_iter().map(|it| it.control).collect();
        }
        let is_shown = |it: &HostAction| {
            developing || settings.is_on(Dial::Developer) || !it.is_for_developers()
        };
        let actions =
            HostAction::ALL.into_iter().filter(is_shown).map(HostAction::control).collect();
        let (first_row, listening, ignores_click, remark) = Default::default();
        Self {
            game,
            has_halves,
            rows,
            actions,
            selected: Place::Close,
            first_row,
            listening,
            ignores_click,
            remark,
        }
    }

    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    pub fn bind(&mut self, button: Button, preferences: &mut Preferences) {
        let until = self.listening.take();
        self.ignores_click = button.name().starts_with("Mouse");
        if button == Button::ESCAPE {
            return;
        }
        if self.selected == Place::Game(self.rows.len()) {
            match button.key().filter(|_| button.pad().is_none()) {
                Some(key) => {
                    self.selected = Place::Game(row_of_key(&mut self.rows, key));
                    self.listening = until.map(|_| preferences.front_end.clock().now() + LISTENING);
                }
                None => self.remark = Some(("That is no key that a game can read.".into(), BAD)),
            }
            return;
        }
        self.remark = match self.change(button, preferences) {
            Ok(remark) => remark.map(|it| (it, ACCENT)),
            Err(refusal) => Some((refusal, BAD)),
        };
    }

    /// Returns what the player is to be told.
    fn change(
        &self,
        button: Button,
        preferences: &mut Preferences,
    ) -> Result<Option<String>, String> {
        let label = preferences.labels.of(button);
        let all_actions = HostAction::ALL.map(HostAction::control);
        let (controls, row, is_needed) = match self.selected {
            Place::Game(row) => {
                (&self.rows[..], row, button.is_reserved() || preferences.action(button).is_some())
            }
            // Menus could not be worked without these.
            Place::Host(row) => (
                &all_actions[..],
                row,
                self.ignores_click
                    || matches!(nav(button, false), Some(step) if !matches!(step, Nav::Remove | Nav::Other)),
            ),
            Place::Reset | Place::Close => return Ok(None),
        };
        if is_needed {
            return Err(format!("Cabinet itself needs {label}."));
        }
        if let Place::Host(_) = self.selected
            && let Some(user) = self
                .rows
                .iter()
                .find(|it| self.buttons(it, Place::Game(0), preferences).contains(&button))
        {
            return Err(format!("The game needs {label} for \"{}\".", words(user)));
        }
        let owner = self.owner(self.selected);
        let Rebound { changes, loser } = rebind(
            controls,
            row,
            button,
            preferences.settings.bindings(owner),
        )
        .map_err(|other| {
            format!("\"{}\" has only {label}. Give it another first.", words(&controls[other]))
        })?;
        if !changes.is_empty() {
            preferences.bind(owner, changes);
        }
        Ok(loser.map(|(other, given)| match given.map(|it| preferences.labels.of(it)) {
            Some(given) => {
                format!("\"{}\" had {label}, and now has {given}.", words(&controls[other]))
            }
            None => {
                format!("\"{}\" had {label}, and keeps its other keys.", words(&controls[other]))
            }
        }))
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, preferences: &mut Preferences, steps: &[Nav]) -> bool {
        let now = preferences.front_end.clock().now();
        self.listening.take_if(|until| *until <= now);
        let (shape, count) = (Shape::of(ui), self.row_count());
        let in_view = count.min(shape.pick(15, 9, 14));
        steps.iter().for_each(|step| self.navigate(*step));
        if let Place::Game(row) = self.selected {
            self.first_row = self.first_row.clamp((row + 1).saturating_sub(in_view), row);
        }
        let mut step = steps.iter().copied().find(|step| matches!(step, Nav::Confirm | Nav::Other));
        dialog(ui, "Controls", shape.pick(WIDTH, 900.0, NARROW_WIDTH), |ui| {
            ui.label(heading(&self.game.title, 32.0, TEXT));
            ui.add(
                egui::Label::new(RichText::new(&self.game.about).size(15.0).color(FAINT))
                    .truncate(),
            );
            let width = ui.available_width();
            let mut room =
                |rows: usize| ui.allocate_space(vec2(width, 70.0 + ROW_HEIGHT * rows as f32)).1;
            let (left, right) = if shape == Shape::Narrow {
                (room(in_view), room(self.actions.len() + 3))
            } else {
                let body = room(in_view.max(self.actions.len() + 3));
                let edge = body.left() + GAME_WIDTH * width / WIDTH;
                (body.with_max_x(edge), body.with_min_x(edge + 30.0))
            };
            let is_free = !self.is_listening() && !self.ignores_click;
            let clicks = [
                self.game_column(ui, left, in_view, preferences),
                self.host_column(ui, right, preferences),
            ];
            step = step.or(clicks.into_iter().flatten().next().filter(|_| is_free));
            self.footer(ui, left, preferences);
        });
        self.ignores_click &= ui.input(|input| input.pointer.any_down());
        if let Some(until) = self.listening {
            ui.request_repaint_after(until - now);
        }
        step.inspect(|_| ui.request_repaint());
        match (step, self.selected) {
            (Some(Nav::Other), Place::Game(row)) if self.can_toggle(row) => {
                self.toggle(row, preferences)
            }
            (None | Some(Nav::Other), _) => {}
            (_, Place::Close) => return false,
            (_, Place::Reset) => {
                [None, Some(&*self.game.id)]
                    .into_iter()
                    .for_each(|it| preferences.bind(it, Bindings::new()));
                preferences.set_toggles(&self.game.id, Vec::new());
            }
            _ => (self.listening, self.remark) = (Some(now + LISTENING), None),
        }
        !steps.contains(&Nav::Back)
    }

    fn row_count(&self) -> usize {
        self.rows.len() + usize::from(!self.has_halves)
    }

    /// Whose bindings the controls of that column have.
    fn owner(&self, column: Place) -> Option<&str> {
        (matches!(column, Place::Game(_)) && !self.has_halves).then_some(&self.game.id)
    }

    fn buttons(
        &self,
        control: &ControlInfo,
        column: Place,
        preferences: &Preferences,
    ) -> Vec<Button> {
        Button::of(control, preferences.settings.bindings(self.owner(column)))
    }

    fn can_toggle(&self, row: usize) -> bool {
        row < self.rows.len() && !self.has_halves
    }

    fn is_toggle(&self, row: usize, preferences: &Preferences) -> bool {
        let toggles = preferences.settings.toggles(&self.game.id);
        self.can_toggle(row) && toggles.iter().any(|it| same_name(it, &self.rows[row].name))
    }

    fn toggle(&mut self, row: usize, preferences: &mut Preferences) {
        let (mut toggles, name) =
            (preferences.settings.toggles(&self.game.id).to_vec(), &self.rows[row].name);
        if toggles.extract_if(.., |it| same_name(it, name)).count() == 0 {
            toggles.push(name.clone());
        }
        preferences.set_toggles(&self.game.id, toggles);
        self.remark = None;
    }

    fn navigate(&mut self, step: Nav) {
        let host = Vec::from_iter(
            (0..self.actions.len()).map(Place::Host).chain([Place::Reset, Place::Close]),
        );
        let game = Vec::from_iter((0..self.row_count()).map(Place::Game));
        let column = if game.contains(&self.selected) { &game } else { &host };
        let index = column.iter().position(|it| *it == self.selected).unwrap_or_default();
        self.selected = match (step, self.selected) {
            (Nav::Up, _) => column[(index + column.len() - 1) % column.len()],
            (Nav::Down, _) => column[(index + 1) % column.len()],
            (Nav::Left, Place::Host(row)) => {
                Place::Game((self.first_row + row).min(game.len() - 1))
            }
            (Nav::Left, Place::Reset | Place::Close) => Place::Game(self.first_row),
            (Nav::Right, Place::Game(row)) => {
                host[row.saturating_sub(self.first_row).min(host.len() - 1)]
            }
            (_, place) => place,
        };
    }

    /// These two return what a click stands for.
    fn game_column(
        &mut self,
        ui: &Ui,
        area: Rect,
        in_view: usize,
        preferences: &Preferences,
    ) -> Option<Nav> {
        let (count, name) =
            (self.row_count(), if self.has_halves { "THE SHARED KEYBOARD" } else { "THE GAME" });
        if count > in_view && ui.rect_contains_pointer(area) {
            let rows = ui.input(|input| input.smooth_scroll_delta.y).clamp(-1.0, 1.0) as isize;
            self.first_row = self.first_row.saturating_add_signed(-rows).min(count - in_view);
            if rows != 0 {
                self.selected = Place::Game(self.first_row + in_view / 2);
            }
        }
        let more = Align2::RIGHT_TOP.anchor_size(area.right_top(), vec2(64.0, 32.0));
        if count > in_view
            && button(ui, more, if self.first_row + in_view < count { "▼" } else { "▲" }, false)
                .clicked()
        {
            let next = if self.first_row + in_view < count { self.first_row + in_view } else { 0 };
            self.first_row = next.min(count - in_view);
            self.selected = Place::Game(self.first_row);
        }
        let shown = self.first_row..self.first_row + in_view;
        let part = format!("  ·  {} TO {} OF {count}", shown.start + 1, shown.end);
        title(ui, area, &format!("{name}{}", if count > in_view { &part } else { "" }));
        let rows = shown
            .enumerate()
            .map(|(line, row)| self.row(ui, area, line, Place::Game(row), preferences));
        rows.fold(None, Option::or)
    }

    fn host_column(&mut self, ui: &Ui, area: Rect, preferences: &Preferences) -> Option<Nav> {
        title(ui, area, "EVERY GAME");
        let rows = (0..self.actions.len())
            .map(|row| self.row(ui, area, row, Place::Host(row), preferences));
        let mut clicked = rows.fold(None, Option::or);
        for (place, label, rise) in
            [(Place::Reset, "Reset all", 96.0), (Place::Close, "Close", 46.0)]
        {
            let rect =
                Rect::from_min_size(area.left_bottom() - vec2(0.0, rise), vec2(area.width(), 42.0));
            let response = button(ui, rect, label, self.selected == place);
            if !self.is_listening() && (is_pointed_at(ui, rect) || response.clicked()) {
                self.selected = place;
            }
            clicked = clicked.or(response.clicked().then_some(Nav::Confirm));
        }
        clicked
    }

    fn row(
        &mut self,
        ui: &Ui,
        area: Rect,
        line: usize,
        place: Place,
        preferences: &Preferences,
    ) -> Option<Nav> {
        let corner = area.min + vec2(0.0, 36.0 + ROW_HEIGHT * line as f32);
        let (painter, row) =
            (ui.painter(), Rect::from_min_size(corner, vec2(area.width(), ROW_HEIGHT)));
        let (control, toggle) = match place {
            Place::Game(row) => {
                (self.rows.get(row), self.can_toggle(row).then(|| self.is_toggle(row, preferences)))
            }
            _ => (self.actions.get(line), None),
        };
        let buttons = control.map(|it| self.buttons(it, place, preferences)).unwrap_or_default();
        let name = control.map_or("Change another key…".into(), words);
        let asks =
            if control.is_some() { "Press a key or a button" } else { "Press the game's own key" };
        let is_asking = self.selected == place && self.is_listening();
        let labels = buttons.iter().map(|it| preferences.labels.of(*it));
        let labels = Vec::from_iter(labels.chain((toggle == Some(true)).then(|| "toggle".into())));
        let spoken = format!("{name}: {}", if is_asking { asks.into() } else { labels.join(", ") });
        let response = ui.interact(row, ui.scope_id().with((line, &spoken)), Sense::CLICK);
        let color = if control.is_some() { TEXT } else { FAINT };
        if !self.is_listening() && (is_pointed_at(ui, row) || response.clicked()) {
            self.selected = place;
        }
        let is_selected = self.selected == place;
        describe(&response, Role::Button, &spoken, is_selected);
        if is_selected {
            painter.rect(
                row,
                8.0,
                RAISED.gamma_multiply(0.5),
                Stroke::new(2.0, ACCENT),
                StrokeKind::Inside,
            );
        }

        let inner = row.shrink2(vec2(10.0, 0.0));
        let width = (inner.width() - 270.0).clamp(150.0, 320.0);
        let chip = Align2::RIGHT_CENTER
            .anchor_size(inner.left_center() + vec2(width - 10.0, 0.0), vec2(62.0, 21.0));
        let toggle = toggle.filter(|is_on| *is_on || is_selected);
        let room = width - toggle.map_or(10.0, |_| 80.0);
        theme::fitted(painter, inner.left_center(), room, &name, FontId::proportional(16.0), color);
        let mut left = inner.left_center() + vec2(width, -1.0);
        if is_asking {
            painter.text(left, Align2::LEFT_CENTER, asks, bold(15.0), ACCENT);
            return None;
        }
        for button in &buttons {
            match (preferences.labels.of(*button), button.pad()) {
                (label, Some(_)) => theme::pad_cap(painter, inner.right_center(), &label),
                (label, None) => left.x += theme::keycap(painter, left, &label) + 5.0,
            }
        }
        let mut is_on_chip = false;
        if let Some(is_on) = toggle {
            let (fill, ink, words) =
                if is_on { (ACCENT, NIGHT, "TOGGLE") } else { (NIGHT, FAINT, "HOLD") };
            painter.rect_filled(chip, 10.0, fill);
            painter.text(chip.center(), Align2::CENTER_CENTER, words, bold(11.0), ink);
            is_on_chip =
                response.interact_pointer_pos().is_some_and(|at| chip.expand(5.0).contains(at));
        }
        response.clicked().then_some(if is_on_chip { Nav::Other } else { Nav::Confirm })
    }

    fn footer(&self, ui: &Ui, column: Rect, preferences: &Preferences) {
        let advice = match self.selected {
            Place::Game(row) if self.can_toggle(row) => {
                format!(
                    "{} makes it a toggle, which one press holds until the next.",
                    preferences.device.label(Nav::Other)
                )
            }
            Place::Game(row) if row == self.rows.len() => {
                "For a key that the game uses, but has not listed here.".into()
            }
            _ if self.game.mouse_look => {
                "The mouse or the right stick looks around. Choose a row to change it.".into()
            }
            _ => "Choose a row to change it.".into(),
        };
        self.remark.iter().for_each(|(remark, _)| announce(ui, remark));
        let (words, color) = self.remark.clone().unwrap_or((advice, FAINT));
        let left = column.left_bottom() + vec2(10.0, -12.0);
        theme::fitted(
            ui.painter(),
            left,
            column.width(),
            &words,
            FontId::proportional(15.0),
            color,
        );
    }
}

/// The row of a key that the game reads directly. It is added if there is none.
fn row_of_key(rows: &mut Vec<ControlInfo>, key: Key) -> usize {
    let control =
        ControlInfo { help: format!("The game's {} key", key.label()), ..key_control(key) };
    rows.iter().position(|it| it.name == control.name).unwrap_or_else(|| {
        rows.push(control);
        rows.len() - 1
    })
}

fn words(control: &ControlInfo) -> String {
    theme::capitalised(if control.help.is_empty() { &control.name } else { &control.help })
}

fn title(ui: &Ui, column: Rect, title: &str) {
    ui.painter().text(column.min + vec2(10.0, 12.0), Align2::LEFT_TOP, title, bold(13.0), ACCENT);
}
