use egui::{RichText, Ui, vec2};

use super::{Action, dialog, offered, title};
use crate::director::Situation;
use crate::window::input::{HostAction, Nav};
use crate::window::menu::Menu;
use crate::window::preferences::Preferences;
use crate::window::theme::{FAINT, TEXT, heading};

const ROW: egui::Vec2 = vec2(380.0, 38.0);

pub fn pause(
    ui: &Ui,
    situation: &Situation,
    preferences: &Preferences,
    developing: bool,
    menu: &mut Menu,
    steps: &[Nav],
) -> Option<Action> {
    let has_changes = !situation.start_changes.is_empty();
    let items = [
        ("Resume", Action::Resume),
        ("Restart", Action::Restart),
        ("Back to the launcher", Action::Launcher),
        ("Rewind 5 seconds", Action::Host(HostAction::Rewind)),
        ("Controls", Action::Host(HostAction::Controls)),
        ("Settings", Action::Settings),
        ("Screenshot", Action::Host(HostAction::Screenshot)),
        ("Full screen", Action::Host(HostAction::FullScreen)),
        ("Developer tools", Action::Host(HostAction::Tools)),
        ("Apply start's changes", Action::Host(HostAction::ApplyStart)),
        ("Quit", Action::Quit),
    ];
    let items = items
        .into_iter()
        .filter(|(_, action)| has_changes || *action != Action::Host(HostAction::ApplyStart));
    let hint = |action: Action| {
        if let Action::Host(action) = action { preferences.hint(action) } else { None }
    };
    dialog(ui, "pause", ROW.x, |ui| {
        ui.label(heading("Paused", 36.0, TEXT));
        let mark = if situation.is_assisted { "  ·  assisted" } else { "" };
        let about = format!("{}  ·  seed {}{mark}", title(situation), situation.setup.seed);
        ui.label(RichText::new(about).size(16.0).color(FAINT));
        ui.add_space(10.0);
        menu.show_list(ui, ROW, &offered(items, developing), steps, hint)
    })
}
