//! Asks which package to install. A file cannot be dropped on a Wayland window, nor with a pad.

use std::path::{Path, PathBuf};

use egui::{Key, RichText, Ui, vec2};

use super::dialog;
use crate::input::Nav;
use crate::menu::{Menu, text_field};
use crate::theme::{FAINT, TEXT, heading};

const ROW: egui::Vec2 = vec2(620.0, 44.0);
const MAX_LISTED: usize = 6;
const MAX_NAME_CHARS: usize = 42;
const MAX_PATH_CHARS: usize = 4096;

pub enum Pick {
    Open,
    Closed,
    File(PathBuf),
}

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
    typed: Option<String>,
    menu: Menu,
}

impl Packages {
    pub fn new(mut found: Vec<PathBuf>) -> Self {
        found.truncate(MAX_LISTED);
        Self { found, typed: None, menu: Menu::default() }
    }

    pub fn show(&mut self, ui: &Ui, steps: &[Nav]) -> Pick {
        dialog(ui, "packages", ROW.x, |ui| {
            ui.label(heading("Add a game", 36.0, TEXT));
            match self.typed.take() {
                Some(path) => self.ask_path(ui, path, steps),
                None if steps.contains(&Nav::Back) => Pick::Closed,
                None => self.list(ui, steps),
            }
        })
    }

    fn list(&mut self, ui: &mut Ui, steps: &[Nav]) -> Pick {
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
            Some(Item::Found(index)) => return Pick::File(self.found[index].clone()),
            Some(Item::Back) => return Pick::Closed,
            Some(Item::Elsewhere) => {
                self.typed = Some(String::new());
                ui.request_repaint();
            }
            None => {}
        }
        Pick::Open
    }

    fn ask_path(&mut self, ui: &mut Ui, mut typed: String, steps: &[Nav]) -> Pick {
        advise(ui, "Type or paste the path of a .cabinet file, and press Enter.");
        text_field(ui, &mut typed, MAX_PATH_CHARS);
        let pressed = |key, step| steps.contains(&step) || ui.input(|input| input.key_pressed(key));
        // File managers copy a path with quotes round it.
        let path = typed.trim().trim_matches(['"', '\'']);
        if pressed(Key::Enter, Nav::Confirm) && !path.is_empty() {
            return Pick::File(path.into());
        }
        if pressed(Key::Escape, Nav::Back) {
            ui.request_repaint();
        } else {
            self.typed = Some(typed);
        }
        Pick::Open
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
