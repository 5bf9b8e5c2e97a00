//! Asks before something is lost.

use egui::{RichText, Ui};

use super::{BUTTON, dialog};
use crate::input::Nav;
use crate::menu::{Answer, Menu};
use crate::theme::{FAINT, TEXT, heading};

pub struct Confirm {
    question: String,
    remark: String,
    verb: &'static str,
    menu: Menu,
}

impl Confirm {
    pub fn new(question: impl Into<String>, remark: impl Into<String>, verb: &'static str) -> Self {
        Self { question: question.into(), remark: remark.into(), verb, menu: Menu::default() }
    }

    pub fn show(&mut self, ui: &Ui, steps: &[Nav]) -> Answer<()> {
        let agrees = dialog(ui, &self.question, 500.0, |ui| {
            ui.label(heading(&self.question, 30.0, TEXT));
            ui.label(RichText::new(&self.remark).size(17.0).color(FAINT));
            ui.add_space(14.0);
            ui.horizontal(|ui| {
                self.menu.show(ui, BUTTON, &[("Cancel", false), (self.verb, true)], steps)
            })
            .inner
        });
        match agrees.or(steps.contains(&Nav::Back).then_some(false)) {
            None => Answer::Open,
            Some(false) => Answer::Closed,
            Some(true) => Answer::Done(()),
        }
    }
}
