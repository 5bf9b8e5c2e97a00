//! Asks before a package that was dropped on the window is installed.

use std::path::Path;
use std::thread::{self, JoinHandle};

use egui::{RichText, Ui};

use super::{BUTTON, dialog};
use crate::failure::Failure;
use crate::games::Entry;
use crate::home::Home;
use crate::package::{self, NATIVE_CODE, Package};
use crate::window::input::Nav;
use crate::window::menu::Menu;
use crate::window::theme::{self, ACCENT, BAD, FAINT, GOOD, TEXT, heading};

pub struct Install {
    home: Home,
    stage: Stage,
    menu: Menu,
}

enum Stage {
    /// Reading and unpacking take a thread, which ends with the next stage.
    Working(JoinHandle<Stage>),
    /// With the game that it would replace.
    Asking(Box<(Package, Option<Entry>)>),
    Over(Result<String, Failure>),
    Closed,
}

impl Install {
    pub fn new(home: &Home, file: &Path) -> Self {
        let (searched, file) = (home.clone(), file.to_owned());
        let read = move || match Package::open(&file) {
            Ok(package) => {
                let old = package::installed(&searched, &package.manifest.id);
                log::debug!("asking to install {}", package.manifest.id);
                Stage::Asking((package, old).into())
            }
            Err(failure) => Stage::Over(Err(failure)),
        };
        Self {
            home: home.clone(),
            stage: Stage::Working(thread::spawn(read)),
            menu: Menu::default(),
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, steps: &[Nav]) -> bool {
        let answer = dialog(ui, "install", 560.0, |ui| self.ask(ui, steps));
        let answer = answer.or(steps.contains(&Nav::Back).then_some(false));
        self.stage = match (std::mem::replace(&mut self.stage, Stage::Closed), answer) {
            (Stage::Working(work), _) => {
                ui.request_repaint();
                if work.is_finished() {
                    work.join().unwrap_or(Stage::Closed)
                } else {
                    Stage::Working(work)
                }
            }
            (Stage::Asking(offer), Some(true)) => {
                let (home, (package, old)) = (self.home.clone(), *offer);
                let title = package.manifest.title.clone();
                ui.request_repaint();
                Stage::Working(thread::spawn(move || {
                    Stage::Over(package.install(&home, old.as_ref()).map(|()| title))
                }))
            }
            (_, Some(_)) => Stage::Closed,
            (stage, None) => stage,
        };
        !matches!(self.stage, Stage::Closed)
    }

    fn ask(&mut self, ui: &mut Ui, steps: &[Nav]) -> Option<bool> {
        let body = |words: &str| RichText::new(words).size(17.0);
        let buttons = match &self.stage {
            Stage::Working(_) | Stage::Closed => {
                ui.label(heading("One moment…", 30.0, TEXT));
                return None;
            }
            Stage::Asking(offer) => {
                ui.label(heading(format!("Install {}?", offer.0.manifest.title), 30.0, TEXT));
                ui.label(body(NATIVE_CODE).color(ACCENT));
                if let Some(old) = &offer.1 {
                    let clash = format!(
                        "It replaces {}, which has the same id. Your saves and results stay.",
                        old.title()
                    );
                    ui.label(body(&clash).color(FAINT));
                }
                vec![
                    ("Cancel", false),
                    (if offer.1.is_some() { "Replace" } else { "Install" }, true),
                ]
            }
            Stage::Over(Ok(title)) => {
                ui.label(heading(format!("{title} is in the launcher"), 30.0, GOOD));
                vec![("Close", false)]
            }
            Stage::Over(Err(failure)) => {
                ui.label(heading("Not installed", 30.0, BAD));
                ui.label(body(&theme::capitalised(&failure.to_string())));
                vec![("Close", false)]
            }
        };
        ui.add_space(14.0);
        ui.horizontal(|ui| self.menu.show(ui, BUTTON, &buttons, steps)).inner
    }
}
