//! A keyboard on the screen, for typing with a pad or a finger.

use cabinet_render::bold;
use egui::{Align2, FontId, Pos2, Rect, Role, Sense, Ui, vec2};
use plugin_api::wire::{MenuEvent, Step};

use crate::access;
use crate::input::Nav;
use crate::theme::{self, ACCENT, FAINT, NIGHT, PANEL, RAISED, TEXT};

const COLUMNS: usize = 10;
const PAGES: [[&str; 4]; 2] = [
    ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"],
    ["áàâäãåæçéè", "êëíìîïñóòô", "öõøúùûüßœý", "!?:_@#&+/\\"],
];
/// The last row's, each two columns wide.
const COMMANDS: [(&str, Key); 5] = [
    ("Shift", Key::Shift),
    ("äé?", Key::Page),
    ("Space", Key::Letter(' ')),
    ("Erase", Key::Erase),
    ("Done", Key::Done),
];
const ROWS: usize = PAGES[0].len() + 1;
const KEY_SIZE: egui::Vec2 = vec2(72.0, 52.0);
const HEADER: f32 = 56.0;
const MARGIN: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Letter(char),
    Shift,
    Page,
    Erase,
    Done,
}

pub struct Keyboard {
    /// The column and the row that a pad is on.
    cursor: Option<(usize, usize)>,
    page: usize,
    is_shifted: bool,
    is_done: bool,
    /// The field's label and text, once it has the focus.
    field: Option<(String, String)>,
    /// Where the keys were last shown.
    keys: Rect,
}

impl Keyboard {
    pub fn new(by_pad: bool) -> Self {
        let cursor = by_pad.then_some((0, 1));
        Self {
            cursor,
            page: 0,
            is_shifted: false,
            is_done: false,
            field: None,
            keys: Rect::NOTHING,
        }
    }

    /// Returns whether it is to close. An empty field starts with a capital.
    pub fn follow(&mut self, field: Option<&(String, String)>) -> bool {
        let is_gone = self.field.is_some() && field.is_none();
        self.is_shifted |= self.field.is_none() && field.is_some_and(|(_, text)| text.is_empty());
        self.field = field.cloned();
        self.is_done || is_gone
    }

    /// These two return what is typed.
    pub fn step(&mut self, step: Nav) -> Option<MenuEvent> {
        let (column, row) = self.cursor.unwrap_or((0, 1));
        let stride = if row == ROWS - 1 { COLUMNS / COMMANDS.len() } else { 1 };
        self.cursor = Some(match step {
            Nav::Left => ((column + COLUMNS - stride) % COLUMNS, row),
            Nav::Right => ((column + stride) % COLUMNS, row),
            Nav::Up => (column, (row + ROWS - 1) % ROWS),
            Nav::Down => (column, (row + 1) % ROWS),
            Nav::Confirm => return self.strike(self.key(column, row)),
            Nav::Remove => return self.strike(Key::Erase),
            Nav::Other => return self.strike(Key::Shift),
            Nav::Back => return self.strike(Key::Done),
        });
        None
    }

    pub fn tap(&mut self, at: Pos2) -> Option<MenuEvent> {
        let share = (at - self.keys.min) / self.keys.size();
        if self.keys.contains(at) {
            let (column, row) =
                ((share.x * COLUMNS as f32) as usize, (share.y * ROWS as f32) as usize);
            return self.strike(self.key(column.min(COLUMNS - 1), row.min(ROWS - 1)));
        }
        // A tap above it closes it.
        self.is_done |= at.y < self.keys.top() - HEADER;
        None
    }

    pub fn show(&mut self, ui: &Ui) {
        let (painter, screen) = (ui.painter(), ui.max_rect());
        let size = vec2(KEY_SIZE.x * COLUMNS as f32, KEY_SIZE.y * ROWS as f32)
            .min(screen.size() - vec2(2.0 * MARGIN, HEADER));
        self.keys = Align2::CENTER_BOTTOM
            .anchor_size(screen.center_bottom() - vec2(0.0, 2.0 * MARGIN), size);
        painter.rect_filled(screen, 0.0, NIGHT.gamma_multiply(0.45));
        painter.rect_filled(
            self.keys.with_min_y(self.keys.top() - HEADER).expand(MARGIN),
            16.0,
            PANEL,
        );
        let ((label, text), left) = (
            self.field.clone().unwrap_or_default(),
            self.keys.left_top() + vec2(10.0, -HEADER / 2.0),
        );
        let label =
            painter.text(left, Align2::LEFT_CENTER, label, FontId::proportional(19.0), FAINT);
        let at = label.right_center() + vec2(18.0, 0.0);
        let hint = self.cursor.map_or("", |_| "X  Erase     Y  Shift     B  Done");
        let hint = painter.text(
            egui::pos2(self.keys.right() - 10.0, at.y),
            Align2::RIGHT_CENTER,
            hint,
            FontId::proportional(15.0),
            FAINT,
        );
        theme::fitted(painter, at, hint.left() - at.x, &format!("{text}_"), bold(26.0), TEXT);

        let cell = size / vec2(COLUMNS as f32, ROWS as f32);
        for row in 0..ROWS {
            let span = if row == ROWS - 1 { COLUMNS / COMMANDS.len() } else { 1 };
            for column in (0..COLUMNS).step_by(span) {
                let corner = self.keys.min + cell * vec2(column as f32, row as f32);
                let (rect, key) = (
                    Rect::from_min_size(corner, cell * vec2(span as f32, 1.0)),
                    self.key(column, row),
                );
                let is_lit =
                    self.cursor.is_some_and(|it| (it.0 / span, it.1) == (column / span, row));
                let is_on =
                    key == Key::Shift && self.is_shifted || key == Key::Page && self.page > 0;
                let (fill, ink) = if is_lit {
                    (ACCENT, NIGHT)
                } else {
                    (RAISED, if is_on { ACCENT } else { TEXT })
                };
                let words = match key {
                    Key::Letter(letter) if span == 1 => letter.into(),
                    _ => COMMANDS[column / span].0.to_owned(),
                };
                let response =
                    ui.interact(rect, ui.scope_id().with((row, column, &words)), Sense::empty());
                access::describe(&response, Role::Button, &words, is_lit);
                painter.rect_filled(rect.shrink(2.5), 9.0, fill);
                painter.text(rect.center(), Align2::CENTER_CENTER, words, bold(21.0), ink);
            }
        }
    }

    fn key(&self, column: usize, row: usize) -> Key {
        let Some(letter) = PAGES[self.page].get(row).and_then(|it| it.chars().nth(column)) else {
            return COMMANDS[column * COMMANDS.len() / COLUMNS].1;
        };
        let capital = letter.to_uppercase().to_string().parse().ok();
        Key::Letter(capital.filter(|_| self.is_shifted).unwrap_or(letter))
    }

    fn strike(&mut self, key: Key) -> Option<MenuEvent> {
        self.is_shifted = if key == Key::Shift {
            !self.is_shifted
        } else {
            self.is_shifted && matches!(key, Key::Erase | Key::Page)
        };
        self.page = (self.page + usize::from(key == Key::Page)) % PAGES.len();
        self.is_done = key == Key::Done;
        match key {
            Key::Shift | Key::Page => None,
            Key::Letter(letter) => Some(MenuEvent::Letter(letter)),
            Key::Erase => Some(MenuEvent::Step(Step::Backspace)),
            Key::Done => Some(MenuEvent::Step(Step::Confirm)),
        }
    }
}
