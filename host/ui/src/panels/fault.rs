use cabinet_driver::Failure;
use cabinet_protocol::Fault;
use egui::{RichText, ScrollArea, Ui};

use super::{Action, BUTTON, PanelInput, clock_time, dialog};
use crate::input::HostAction;
use crate::menu::Menu;
use crate::shape::Shape;
use crate::theme::{self, ACCENT, BAD, FAINT, GOOD, NIGHT, heading};

pub fn failure(
    ui: &Ui,
    failure: &Failure,
    input: PanelInput,
    narrow: bool,
    menu: &mut Menu,
) -> Option<Action> {
    let PanelInput { info, preferences, developing, steps, .. } = input;
    let shape = Shape::of(ui);
    dialog(
        ui,
        "The game has stopped",
        if narrow || shape == Shape::Narrow { 470.0 } else { 720.0 },
        |ui| {
            ScrollArea::vertical().max_height(shape.pick(420.0, 290.0, 420.0)).show(ui, |ui| {
                match failure {
                    Failure::Fault(fault) => describe(ui, fault, 26.0),
                    other => {
                        let words = theme::capitalised(&other.to_string());
                        ui.label(RichText::new(words).size(18.0).color(BAD));
                    }
                }
            });
            if let (Failure::Fault(_), None) = (failure, &info.network) {
                let button = preferences.hint(HostAction::Rewind);
                let way_back = button.map_or("use the menu".into(), |it| format!("hold {it}"));
                let advice = if developing {
                    format!("Save a fix and play goes on from there, or {way_back} to rewind.")
                } else {
                    format!("To play on, {way_back} to rewind.")
                };
                ui.add_space(10.0);
                let advice = if info.tick() > 0 {
                    format!("Your game is kept at {}. {advice}", clock_time(info.tick()))
                } else {
                    "The game did not get going.".into()
                };
                ui.label(RichText::new(advice).size(16.0).color(GOOD));
            }
            ui.add_space(14.0);
            // Nothing that loses the game is one stray key away.
            let items = [("Menu", Action::Host(HostAction::Pause))];
            ui.horizontal(|ui| menu.show(ui, BUTTON, &items, steps)).inner
        },
    )
}

/// The cause, the line of source and the backtrace.
pub fn describe(ui: &mut Ui, fault: &Fault, size: f32) {
    const MAX_MESSAGE_CHARS: usize = 1500;
    let summary = theme::capitalised(&fault.summary).replacen('`', "", 1).replace('`', "()");
    ui.label(heading(summary, size, BAD));
    let message: String = fault.message.chars().take(MAX_MESSAGE_CHARS).collect();
    ui.label(RichText::new(message).size(size * 0.7));
    let Some(location) = &fault.location else { return };
    ui.add_space(8.0);
    egui::Frame::new().fill(NIGHT).corner_radius(8).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(location).monospace().color(ACCENT));
        if let Some(source) = &fault.source {
            ui.label(RichText::new(&**source).monospace().size(15.0));
        }
        for frame in &fault.backtrace {
            let place = frame.location().unwrap_or_default();
            let place = place.rsplit(['/', '\\']).next().unwrap_or_default();
            let line = format!("in {}  {place}", frame.function);
            ui.label(RichText::new(line).monospace().color(FAINT));
        }
    });
}
