//! The parts that menus are made of. Each works by keyboard, mouse and pad.

use cabinet_render::bold;
use egui::{
    Align2, Color32, FontId, Margin, Rect, Response, Role, Sense, Stroke, StrokeKind, TextEdit, Ui,
    Vec2, vec2,
};

use crate::access::describe;
use crate::input::Nav;
use crate::theme::{self, ACCENT, FAINT, NIGHT, PANEL, RAISED, TEXT};

/// How a dialog stands after a frame.
pub enum Answer<T> {
    Open,
    Closed,
    Done(T),
}

pub fn button(ui: &Ui, rect: Rect, label: &str, selected: bool) -> Response {
    let (response, text) = plate(ui, rect, label, selected);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, bold(19.0), text);
    response
}

/// Also returns the colour for words on it.
fn plate(ui: &Ui, rect: Rect, name: &str, selected: bool) -> (Response, Color32) {
    let response = ui.interact(rect, ui.scope_id().with((name, rect.min.y as i32)), Sense::CLICK);
    describe(&response, Role::Button, name.trim_start_matches(['▶', ' ']), selected);
    let (fill, text) = if selected { (ACCENT, NIGHT) } else { (RAISED, TEXT) };
    let fill = if response.hovered() { fill.lerp_to_gamma(TEXT, 0.15) } else { fill };
    ui.painter().rect_filled(rect, 11.0, fill);
    (response, text)
}

/// A mouse that merely lies there must not take the selection from the keys.
pub fn is_pointed_at(ui: &Ui, rect: Rect) -> bool {
    ui.rect_contains_pointer(rect) && ui.input(|input| input.pointer.delta() != Vec2::ZERO)
}

/// A name, and a value between two arrows. Returns the step that was clicked, or 0.
pub fn stepper(ui: &Ui, row: Rect, name: &str, value: &str, focused: bool) -> i32 {
    let (painter, rim) = (ui.painter(), Stroke::new(2.0, if focused { ACCENT } else { RAISED }));
    painter.rect(row, 10.0, PANEL.gamma_multiply(0.85), rim, StrokeKind::Inside);
    let (left, font) = (row.left_center() + vec2(16.0, 0.0), FontId::proportional(17.0));
    theme::fitted(painter, left, row.width() - 190.0, &theme::capitalised(name), font, TEXT);
    let middle = row.right_center() - vec2(92.0, 0.0);
    painter.text(middle, Align2::CENTER_CENTER, theme::capitalised(value), bold(17.0), TEXT);
    let whole = ui.interact(row, ui.scope_id().with((name, value)), Sense::empty());
    describe(&whole, Role::SpinButton, &format!("{}: {value}", theme::capitalised(name)), focused);
    let arrow = |(step, sign): (i32, &str)| {
        let centre = middle + vec2(70.0 * step as f32, 0.0);
        let rect = Rect::from_center_size(centre, vec2(40.0, row.height()));
        let response = ui.interact(rect, ui.scope_id().with((name, step)), Sense::CLICK);
        describe(
            &response,
            Role::Button,
            &format!("{} {name}", if step < 0 { "Lower" } else { "Raise" }),
            false,
        );
        let color = if focused || response.hovered() { ACCENT } else { FAINT };
        painter.text(rect.center(), Align2::CENTER_CENTER, sign, FontId::proportional(13.0), color);
        step * i32::from(response.clicked())
    };
    [(-1, "◀"), (1, "▶")].into_iter().map(arrow).sum()
}

/// A name, and a value that is typed. Returns whether it was clicked.
pub fn value_button(ui: &Ui, row: Rect, name: &str, value: &str, focused: bool) -> bool {
    let (painter, rim) = (ui.painter(), Stroke::new(2.0, if focused { ACCENT } else { RAISED }));
    painter.rect(row, 10.0, PANEL.gamma_multiply(0.85), rim, StrokeKind::Inside);
    painter.text(
        row.left_center() + vec2(16.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(17.0),
        TEXT,
    );
    let (value, color) = if value.is_empty() { ("None yet", FAINT) } else { (value, TEXT) };
    let words = theme::line(painter, 170.0, value, bold(17.0), color);
    painter.galley(row.right_center() - vec2(92.0, 0.0) - words.size() / 2.0, words, color);
    let response = ui.interact(row, ui.scope_id().with((name, value)), Sense::CLICK);
    describe(&response, Role::Button, &format!("{name}: {value}"), focused);
    response.clicked()
}

/// Names side by side, of which one is chosen. Returns the one that was clicked.
pub fn tabs(
    ui: &Ui,
    row: Rect,
    names: &[impl AsRef<str>],
    chosen: usize,
    focused: bool,
) -> Option<usize> {
    let (painter, rim) = (ui.painter(), Stroke::new(2.0, if focused { ACCENT } else { RAISED }));
    painter.rect(row, 10.0, NIGHT.gamma_multiply(0.85), rim, StrokeKind::Inside);
    let names = Vec::from_iter(names.iter().map(|name| theme::capitalised(name.as_ref())));
    let weight = |name: &String| name.chars().count().min(20) as f32 + 5.0;
    let (inner, mut clicked) = (row.shrink(4.0), None);
    let (unit, mut left) = (inner.width() / names.iter().map(weight).sum::<f32>(), inner.left());
    for (index, name) in names.iter().enumerate() {
        let rect = inner.with_min_x(left).with_max_x(left + unit * weight(name));
        let response = ui.interact(rect, ui.scope_id().with(("tab", index)), Sense::CLICK);
        describe(&response, Role::Tab, name, focused && index == chosen);
        if index == chosen {
            painter.rect_filled(rect, 7.0, RAISED.lerp_to_gamma(TEXT, 0.1));
        }
        let color = if index == chosen || response.hovered() { TEXT } else { FAINT };
        let words = theme::line(painter, rect.width() - 10.0, name, bold(15.0), color);
        painter.galley(rect.center() - words.size() / 2.0, words, color);
        clicked = clicked.or(response.clicked().then_some(index));
        left = rect.right();
    }
    clicked
}

/// A line of text that has the keyboard.
pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, max_chars: usize) {
    let field = TextEdit::singleline(text)
        .font(FontId::proportional(24.0))
        .margin(Margin::symmetric(14, 10));
    let response = ui.add(field.char_limit(max_chars).desired_width(f32::INFINITY));
    response.request_focus();
    describe(&response, Role::TextInput, name, true);
}

#[derive(Default)]
pub struct Menu {
    selected: usize,
}

impl Menu {
    /// Lays buttons out along the `ui`'s direction, and returns the item that was chosen.
    pub fn show<T: Copy>(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        items: &[(&str, T)],
        steps: &[Nav],
    ) -> Option<T> {
        ui.spacing_mut().item_spacing = Vec2::splat(10.0);
        self.choose(ui, size, items, steps, |ui, rect, (label, _), selected| {
            button(ui, rect, label, selected)
        })
    }

    /// The same as rows, each with the label of a button that does it too.
    pub fn show_list<T: Copy>(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        items: &[(&str, T)],
        steps: &[Nav],
        hint: impl Fn(T) -> Option<String>,
    ) -> Option<T> {
        ui.spacing_mut().item_spacing = Vec2::splat(6.0);
        self.choose(ui, size, items, steps, |ui, rect, (label, item), selected| {
            let ((response, text), inner) =
                (plate(ui, rect, label, selected), rect.shrink2(vec2(18.0, 0.0)));
            ui.painter().text(inner.left_center(), Align2::LEFT_CENTER, label, bold(18.0), text);
            let (hint, font) = (hint(item).unwrap_or_default(), FontId::proportional(15.0));
            let faint = text.gamma_multiply(0.65);
            ui.painter().text(inner.right_center(), Align2::RIGHT_CENTER, hint, font, faint);
            response
        })
    }

    fn choose<T: Copy>(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        items: &[(&str, T)],
        steps: &[Nav],
        paint: impl Fn(&Ui, Rect, (&str, T), bool) -> Response,
    ) -> Option<T> {
        let mut chosen = None;
        self.selected = self.selected.min(items.len() - 1);
        for step in steps {
            match step {
                Nav::Up | Nav::Left => {
                    self.selected = (self.selected + items.len() - 1) % items.len()
                }
                Nav::Down | Nav::Right => self.selected = (self.selected + 1) % items.len(),
                Nav::Confirm => chosen = chosen.or(Some(items[self.selected].1)),
                _ => {}
            }
        }
        for (index, item) in items.iter().enumerate() {
            let (_, rect) = ui.allocate_space(size);
            if is_pointed_at(ui, rect) {
                self.selected = index;
            }
            if paint(ui, rect, *item, index == self.selected).clicked() {
                chosen.get_or_insert(item.1);
            }
        }
        chosen
    }
}
