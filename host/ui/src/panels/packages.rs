//! Asks which package to install. A file cannot be dropped on a Wayland window, nor with a pad.

use std::path::{Path, PathBuf};

use egui::{RichText, Ui, vec2};

use super::dialog;
use super::prompt::Prompt;
use crate::input::{Device, Nav};
use crate::menu::{Answer, Menu};
use crate::theme::{FAINT, TEXT, heading};

const TITLE: &str = "Add a game";
const ROW: egui::Vec2 = vec2(620.0, 44.0);
const MAX_LISTED: usize = 6;
const MAX_NAME_CHARS: usize = 42;
const MAX_PATH_CHARS: usize = 4096;

#[derive(Clone, Copy)]
enum Item {
    Found(usize),
    Elsewhere,
    Back,
}

pub struct Packages {
    /// The newest first.
    found: Vec<PathBuf>,
    /// The path, while one is being typed.
    typed: Option<Prompt>,
    menu: Menu,
}

impl Packages {
    pub fn new(mut found: Vec<PathBuf>) -> Self {
        found.truncate(MAX_LISTED);
        Self { found, typed: None, menu: Menu::default() }
    }

    pub fn show(&mut self, ui: &Ui, steps: &[Nav], device: Device) -> Answer<PathBuf> {
        match self.typed.as_mut().map(|prompt| prompt.show(ui, steps, device)) {
            None if steps.contains(&Nav::Back) => return Answer::Closed,
            None => return dialog(ui, TITLE, ROW.x, |ui| self.list(ui, steps)),
            // File managers copy a path with quotes round it.
            Some(Answer::Done(path)) if !path.is_empty() => {
                return Answer::Done(path.trim_matches(['"', '\'']).into());
            }
            Some(Answer::Open) => {}
            Some(_) => self.typed = None,
        }
        Answer::Open
    }

    fn list(&mut self, ui: &mut Ui, steps: &[Nav]) -> Answer<PathBuf> {
        ui.label(heading(TITLE, 36.0, TEXT));
        advise(
            ui,
            match self.found.len() {
                0 => "No .cabinet file is in your downloads or on your desktop.",
                _ => "These are in your downloads, on your desktop or in your home folder.",
            },
        );
        let names: Vec<String> = self.found.iter().map(|file| short_name(file)).collect();
        let found = names.iter().enumerate().map(|(index, name)| (&**name, Item::Found(index)));
        let items: Vec<(&str, Item)> = found
            .chain([("Type or paste a path", Item::Elsewhere), ("Back", Item::Back)])
            .collect();
        let folder = |item| match item {
            Item::Found(index) => self.found[index].parent().map(short_name),
            Item::Elsewhere | Item::Back => None,
        };
        match self.menu.show_list(ui, ROW, &items, steps, folder) {
            Some(Item::Found(index)) => return Answer::Done(self.found[index].clone()),
            Some(Item::Back) => return Answer::Closed,
            Some(Item::Elsewhere) => {
                self.typed = Some(Prompt::new(
                    TITLE,
                    "Add",
                    "Type or paste the path of a .cabinet file.",
                    MAX_PATH_CHARS,
                ));
                ui.request_repaint();
            }
            None => {}
        }
        Answer::Open
    }
}

fn advise(ui: &mut Ui, advice: &str) {
    ui.label(RichText::new(advice).size(17.0).color(FAINT));
    ui.add_space(10.0);
}

fn short_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name.into(),
    }
}
