use cabinet_render::bold;
use egui::{Align2, Rect, Response, Sense, Ui, Vec2};

use super::keys::Nav;
use super::theme::{ACCENT, NIGHT, RAISED, TEXT};

pub fn button(ui: &Ui, rect: Rect, label: &str, selected: bool) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(label), Sense::CLICK);
    let (fill, text) = if selected { (ACCENT, NIGHT) } else { (RAISED, TEXT) };
    ui.painter().rect_filled(
        rect,
        12.0,
        if response.hovered() { fill.lerp_to_gamma(TEXT, 0.15) } else { fill },
    );
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, bold(19.0), text);
    response
}

/// Buttons that work by keyboard or mouse.
#[derive(Default)]
pub struct Menu {
    selected: usize,
}

impl Menu {
    /// Lays the items out along the `ui`'s direction, and returns the one that was chosen.
    pub fn show<T: Copy>(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        items: &[(&str, T)],
        steps: &[Nav],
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
                Nav::Back => {}
            }
        }
        ui.spacing_mut().item_spacing = Vec2::splat(10.0);
        for (index, (label, item)) in items.iter().enumerate() {
            let (_, rect) = ui.allocate_space(size);
            let response = button(ui, rect, label, index == self.selected);
            // A mouse that merely lies there must not take the selection from the keys.
            if response.hovered() && ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
                self.selected = index;
            }
            chosen = chosen.or(response.clicked().then_some(*item));
        }
        chosen
    }
}
