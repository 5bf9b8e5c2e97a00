//! The player's settings as every screen needs them.

use std::rc::Rc;

use cabinet_session::{Bindings, Button};
use plugin_api::wire::{ControlInfo, Description};

use super::input::{Device, HostAction, Labels};
use crate::{Dial, FrontEnd, Settings};

pub struct Preferences {
    pub front_end: Rc<dyn FrontEnd>,
    pub settings: Settings,
    pub labels: Labels,
    /// Hints name its buttons.
    pub device: Device,
    as_last_read: Settings,
}

impl Preferences {
    pub fn new(front_end: Rc<dyn FrontEnd>) -> Self {
        let settings = front_end.storage().load_settings();
        let (labels, as_last_read) = (Labels::default(), settings.clone());
        Self { front_end, settings, labels, device: Device::default(), as_last_read }
    }

    /// Takes up settings that were changed from outside. What could not be saved stays.
    pub fn refresh(&mut self) {
        let read = self.front_end.storage().load_settings();
        if read != self.as_last_read {
            self.settings = read.clone();
            self.as_last_read = read;
        }
    }

    pub fn step(&mut self, dial: Dial, steps: i32) {
        let value = dial.about().scale.stepped(self.settings.get(dial), steps);
        if value != self.settings.get(dial) {
            self.front_end.storage().save_setting(dial, value);
            self.settings.set(dial, value);
        }
    }

    pub fn bind(&mut self, game: Option<&str>, changes: Bindings) {
        self.front_end.storage().save_bindings(game, &changes);
        self.settings.bind(game, changes);
    }

    /// With none, no control of the game is a toggle.
    pub fn set_toggles(&mut self, game: &str, controls: Vec<String>) {
        if controls != self.settings.toggles(game) {
            self.front_end.storage().save_toggles(game, &controls);
            self.settings.toggles.insert(game.to_lowercase(), controls);
        }
    }

    pub fn buttons(&self, action: HostAction) -> Vec<Button> {
        Button::of(&action.control(), self.settings.bindings(None))
    }

    /// Esc always pauses, so that no settings can lock a player in.
    pub fn action(&self, button: Button) -> Option<HostAction> {
        let bound =
            || HostAction::ALL.into_iter().find(|action| self.buttons(*action).contains(&button));
        if button == Button::ESCAPE { Some(HostAction::Pause) } else { bound() }
    }

    /// A label for each of a game's controls. One that has no button on a pad is taken to be
    /// what the game reads the sticks for.
    pub fn hints(&self, game: &Description, on_pad: bool) -> Vec<String> {
        let hint = |control: &ControlInfo| {
            let buttons = Button::of(control, self.settings.bindings(Some(&game.id)));
            let stick = || (on_pad && game.sticks).then(|| "Stick".into());
            self.label(&buttons, on_pad).or_else(stick).or_else(|| self.label(&buttons, !on_pad))
        };
        game.controls.iter().map(|control| hint(control).unwrap_or_else(|| "–".into())).collect()
    }

    /// The label of its button on what the player is holding.
    pub fn hint(&self, action: HostAction) -> Option<String> {
        match self.device {
            Device::Touch => (action == HostAction::Rewind).then(|| "◀◀".into()),
            device => self.label(&self.buttons(action), device == Device::Pad),
        }
    }

    fn label(&self, buttons: &[Button], on_pad: bool) -> Option<String> {
        let button = buttons.iter().find(|button| button.pad().is_some() == on_pad)?;
        Some(self.labels.of(*button))
    }
}
