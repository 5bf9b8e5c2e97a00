use egui::{RichText, Ui, vec2};

use super::{Action, PanelInput, dialog, offered, rows, title, width_for_rows};
use crate::input::{Device, HostAction};
use crate::menu::Menu;
use crate::shape::Shape;
use crate::theme::{FAINT, TEXT, heading};

const ROW: egui::Vec2 = vec2(380.0, 38.0);

pub fn pause(ui: &Ui, input: PanelInput, menu: &mut Menu) -> Option<Action> {
    let PanelInput { info, preferences, steps, developing, shares_keyboard, .. } = input;
    let is_online = info.network.is_some();
    let is_developer = developing || preferences.settings.is_on(crate::Dial::Developer);
    let has_changes = !info.start_changes.is_empty();
    let items = [
        ("Resume", Action::Resume),
        ("Restart", Action::Restart),
        ("Back to the launcher", Action::Launcher),
        ("Rewind 5 seconds", Action::Host(HostAction::Rewind)),
        ("Controls", Action::Host(HostAction::Controls)),
        (
            if shares_keyboard { "Stop sharing the keyboard" } else { "Share the keyboard" },
            Action::ShareKeyboard(!shares_keyboard),
        ),
        ("Settings", Action::Settings),
        ("Screenshot", Action::Host(HostAction::Screenshot)),
        ("Save the replay", Action::SaveReplay),
        ("Full screen", Action::Host(HostAction::FullScreen)),
        ("Developer tools", Action::Host(HostAction::Tools)),
        ("Apply start's changes", Action::Host(HostAction::ApplyStart)),
        ("Quit", Action::Quit),
    ];
    let items = items.into_iter().filter(|(_, action)| match action {
        Action::Host(HostAction::ApplyStart) => has_changes,
        Action::ShareKeyboard(_) => info.progress.viewers.len() > 1 && info.progress.is_live,
        // They are laid out for a mouse.
        Action::Host(HostAction::Tools) => {
            is_developer && !is_online && preferences.device != Device::Touch
        }
        Action::Restart | Action::Host(HostAction::Rewind) => !is_online,
        _ => true,
    });
    let hint = |action: Action| {
        if let Action::Host(action) = action { preferences.hint(action) } else { None }
    };
    let row = vec2(ROW.x, Shape::of(ui).pick(ROW.y, 52.0, 54.0));
    dialog(ui, "Pause menu", width_for_rows(ui, ROW.x), |ui| {
        ui.label(heading(if is_online { "The game goes on" } else { "Paused" }, 36.0, TEXT));
        let mark = if info.progress.is_assisted { "  ·  assisted" } else { "" };
        let about = format!("{}  ·  seed {}{mark}", title(info), info.progress.setup.seed);
        ui.label(RichText::new(about).size(16.0).color(FAINT));
        ui.add_space(10.0);
        rows(ui, |ui| menu.show_list(ui, row, &offered(items, input), steps, hint))
    })
}
