use cabinet_sim::Fault;
use egui::{RichText, ScrollArea, Ui};

use super::{Action, BUTTON, Setting, clock_time, dialog};
use crate::failure::Failure;
use crate::window::input::HostAction;
use crate::window::menu::Menu;

use crate::window::theme::{self, ACCENT, BAD, FAINT, GOOD, NIGHT, heading};

pub fn failure(
    ui: &Ui,
    failure: &Failure,
    setting: Setting,
    narrow: bool,
    menu: &mut Menu,
) -> Option<Action> {
    let Setting { situation, preferences, developing, steps } = setting;
    dialog(ui, "failure", if narrow { 470.0 } else { 720.0 }, |ui| {
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| match failure {
            Failure::Fault(fault) => describe(ui, fault, 26.0),
            other => {
                _ = ui.label(
                    RichText::new(theme::capitalised(&other.to_string())).size(18.0).color(BAD),
                )
            }
        });
        if let (Failure::Fault(fault), None) = (failure, &situation.network) {
            let way_back = preferences
                .hint(HostAction::Rewind)
                .map_or("use the menu".into(), |it| format!("hold {it}"));
            let advice = if developing {
                format!("Save a fix and play goes on from there, or {way_back} to rewind.")
            } else {
                format!("To play on, {way_back} to rewind.")
            };
            ui.add_space(10.0);
            let advice = if fault.tick > 0 {
                format!("Your game is kept at {}. {advice}", clock_time(fault.tick))
            } else {
                "The game did not get going.".into()
            };
            ui.label(RichText::new(advice).size(16.0).color(GOOD));
        }
        ui.add_space(14.0);
        // Nothing that loses the game is one stray key away.
        let items = [("Menu", Action::Host(HostAction::Pause))];
        ui.horizontal(|ui| menu.show(ui, BUTTON, &items, steps)).inner
    })
}

/// The cause, the line of source and the backtrace.
pub fn describe(ui: &mut Ui, fault: &Fault, size: f32) {
    const MAX_MESSAGE_CHARS: usize = 1500;
    ui.label(heading(
        theme::capitalised(&fault.summary).replacen('`', "", 1).replace('`', "()"),
        size,
        BAD,
    ));
    ui.label(
        RichText::new(fault.message.chars().take(MAX_MESSAGE_CHARS).collect::<String>())
            .size(size * 0.7),
    );
    let Some(location) = &fault.location else { return };
    ui.add_space(8.0);
    egui::Frame::new().fill(NIGHT).corner_radius(8).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(location).monospace().color(ACCENT));
        if let Some(source) = &fault.source {
            ui.label(RichText::new(&**source).monospace().size(15.0));
        }
        for frame in &fault.backtrace {
            let place = frame
                .location()
                .map(|place| place.rsplit(['/', '\\']).next().unwrap_or_default().to_owned());
            ui.label(
                RichText::new(format!("in {}  {}", frame.function, place.unwrap_or_default()))
                    .monospace()
                    .color(FAINT),
            );
        }
    });
}
