//! Tells a screen reader what the menus show. They are painted by hand, so egui cannot.

use egui::accesskit::Live;
use egui::{Context, Id, Response, Role, Ui};

/// What the keys would work. Cabinet keeps that itself, as egui's own focus would take the keys.
#[derive(Clone)]
pub struct Focused {
    pub id: Id,
    pub name: String,
}

impl Focused {
    /// That of the frame which has just been laid out.
    pub fn take(context: &Context) -> Option<Self> {
        context.data_mut(|data| data.remove_temp::<Option<Self>>(Id::NULL)).flatten()
    }
}

/// Not every reader says that a name has changed. So what has a value gets a new id with each.
pub fn describe(response: &Response, role: Role, name: &str, has_focus: bool) {
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_role(role);
        node.set_label(name);
        node.add_action(egui::accesskit::Action::Focus);
        if response.sense.senses_click() {
            node.add_action(egui::accesskit::Action::Click);
        }
        let [[x0, y0], [x1, y1]] =
            [response.rect.min, response.rect.max].map(|it| [it.x.into(), it.y.into()]);
        node.set_bounds(egui::accesskit::Rect { x0, y0, x1, y1 });
    });
    if has_focus {
        let focused = Focused { id: response.id, name: name.into() };
        response.ctx.data_mut(|data| data.insert_temp(Id::NULL, Some(focused)));
    }
}

/// Has these words said as they appear, wherever the focus is.
pub fn announce(ui: &Ui, words: &str) {
    ui.ctx().accesskit_node_builder(Id::unique(("announced", words)), |node| {
        node.set_role(Role::Status);
        node.set_label(words);
        node.set_live(Live::Polite);
    });
}
