//! Asks before a package is installed.

use egui::{RichText, Sense, Ui, vec2};

use super::{BUTTON, dialog};
use crate::input::Nav;
use crate::menu::Menu;
use crate::theme::{self, ACCENT, BAD, FAINT, GOOD, TEXT, heading};
use crate::{InstallStep, Installation};

pub const NATIVE_CODE: &str = "This game is native code. It runs with all of your rights, and can read, \
    change or send any of your files. Install it only if you trust whoever made it.";

pub struct Install {
    package: Installation,
    step: InstallStep,
    has_asked: bool,
    menu: Menu,
}

impl Install {
    pub fn new(package: Installation) -> Self {
        Self { package, step: InstallStep::Working, has_asked: false, menu: Menu::default() }
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.step, InstallStep::Asking { .. })
    }

    /// The game's id, once it is in the launcher.
    pub fn installed(&self) -> Option<&str> {
        if let InstallStep::Done { id, .. } = &self.step { Some(id) } else { None }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, steps: &[Nav]) -> bool {
        if let Ok(step) = self.package.steps.try_recv() {
            self.step = step;
        }
        self.has_asked |= self.is_asking();
        if self.installed().is_some() && !self.has_asked {
            return false;
        }
        let answer = dialog(ui, "Install a game", 560.0, |ui| self.ask(ui, steps));
        if answer == Some(true) {
            self.step = InstallStep::Working;
            let _ = self.package.consent.send(());
        }
        if matches!(self.step, InstallStep::Working) {
            return true;
        }
        answer.is_none() && !steps.contains(&Nav::Back)
    }

    fn ask(&mut self, ui: &mut Ui, steps: &[Nav]) -> Option<bool> {
        let body = |words: &str| RichText::new(words).size(17.0);
        let mut buttons = vec![("Close", false)];
        match &self.step {
            InstallStep::Working => {
                ui.label(heading("Getting the game ready", 30.0, TEXT));
                ui.add_space(12.0);
                let (bar, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::empty());
                theme::progress_bar(ui, bar, None);
                return None;
            }
            InstallStep::Asking { title, replaced, is_native } => {
                ui.label(heading(format!("Install {title}?"), 30.0, TEXT));
                if *is_native {
                    ui.label(body(NATIVE_CODE).color(ACCENT));
                }
                if let Some(old) = replaced {
                    let clash = format!("It replaces {old}, which has the same id.");
                    ui.label(body(&format!("{clash} Your saves and results stay.")).color(FAINT));
                }
                let verb = if replaced.is_some() { "Replace" } else { "Install" };
                buttons = vec![("Cancel", false), (verb, true)];
            }
            InstallStep::Done { title, .. } => {
                ui.label(heading(format!("{title} is in the launcher"), 30.0, GOOD));
            }
            InstallStep::Failed(failure) => {
                ui.label(heading("Not installed", 30.0, BAD));
                ui.label(body(&theme::capitalised(&failure.to_string())));
            }
        }
        ui.add_space(14.0);
        ui.horizontal(|ui| self.menu.show(ui, BUTTON, &buttons, steps)).inner
    }
}
