//! Asks for a line of text: from the keyboard or, with a pad or a finger, from one on the screen.

use egui::{Align2, FontId, Key, RichText, Ui, vec2};
use plugin_api::wire::{MenuEvent, Step};

use super::{BUTTON, dialog};
use crate::input::{Device, Nav};
use crate::keyboard::Keyboard;
use crate::menu::{Answer, button, text_field};
use crate::theme::{self, FAINT, PANEL, TEXT, heading};

const MAX_NAME_CHARS: usize = 16;

pub struct Prompt {
    title: &'static str,
    verb: &'static str,
    max_chars: usize,
    pub advice: String,
    pub text: String,
    keyboard: Option<Keyboard>,
}

impl Prompt {
    pub fn new(title: &'static str, verb: &'static str, advice: &str, max_chars: usize) -> Self {
        Self { title, verb, max_chars, advice: advice.into(), text: String::new(), keyboard: None }
    }

    pub fn for_name(name: &str) -> Self {
        Self::new("Your name", "Done", "It goes on your results from now on.", MAX_NAME_CHARS)
            .with_text(name)
    }

    pub fn with_text(self, text: &str) -> Self {
        Self { text: text.into(), ..self }
    }

    /// The answer has no spaces at its ends.
    pub fn show(&mut self, ui: &Ui, steps: &[Nav], device: Device) -> Answer<String> {
        let is_done = match device {
            Device::Keyboard => self.by_keys(ui),
            _ => self.on_screen(ui, steps, device),
        };
        let Some(is_done) = is_done else { return Answer::Open };
        ui.request_repaint();
        if is_done { Answer::Done(self.text.trim().into()) } else { Answer::Closed }
    }

    /// While a field has the keyboard, its keys make no steps.
    fn by_keys(&mut self, ui: &Ui) -> Option<bool> {
        self.keyboard = None;
        dialog(ui, self.title, 500.0, |ui| {
            ui.label(heading(self.title, 36.0, TEXT));
            ui.label(RichText::new(&self.advice).size(17.0).color(FAINT));
            ui.add_space(10.0);
            text_field(ui, self.title, &mut self.text, self.max_chars);
            ui.add_space(14.0);
            let (_, row) = ui.allocate_space(BUTTON);
            let choices = [(self.verb, Key::Enter, true), ("Back", Key::Escape, false)];
            let chosen = choices.map(|(label, key, is_done)| {
                let rect = row.translate(vec2(f32::from(!is_done) * (BUTTON.x + 10.0), 0.0));
                (button(ui, rect, label, false).clicked() || ui.input(|it| it.key_pressed(key)))
                    .then_some(is_done)
            });
            chosen.into_iter().flatten().next()
        })
    }

    fn on_screen(&mut self, ui: &Ui, steps: &[Nav], device: Device) -> Option<bool> {
        // The press that has brought it up types nothing.
        let is_new = self.keyboard.is_none();
        let keyboard = self.keyboard.get_or_insert_with(|| Keyboard::new(device == Device::Pad));
        let tap = ui.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.primary_pressed()));
        let mut events = Vec::new();
        if !is_new {
            events.extend(steps.iter().filter_map(|step| keyboard.step(*step)));
            events.extend(tap.and_then(|at| keyboard.tap(at)));
        }
        for event in &events {
            match event {
                MenuEvent::Letter(letter) if self.text.chars().count() < self.max_chars => {
                    self.text.push(*letter)
                }
                MenuEvent::Step(Step::Backspace) => _ = self.text.pop(),
                _ => {}
            }
            ui.request_repaint();
        }
        let has_closed = keyboard.follow(Some(&(self.title.into(), self.text.clone())));
        keyboard.show(ui);
        let (screen, font) = (ui.max_rect(), FontId::proportional(17.0));
        let advice = theme::line(ui.painter(), screen.width() - 60.0, &self.advice, font, TEXT);
        let rect =
            Align2::CENTER_TOP.anchor_size(screen.center_top() + vec2(0.0, 70.0), advice.size());
        ui.painter().rect_filled(rect.expand2(vec2(18.0, 9.0)), 18.0, PANEL);
        ui.painter().galley(rect.min, advice, TEXT);
        has_closed.then(|| events.contains(&MenuEvent::Step(Step::Confirm)))
    }
}
