//! The player's settings as every screen needs them.

use cabinet_sim::Button;
use plugin_api::wire::{ControlInfo, Description};

use super::input::{HostAction, Labels};
use crate::home::Home;
use crate::stored::settings::{Dial, Settings};

pub struct Preferences {
    pub home: Home,
    pub settings: Settings,
    pub labels: Labels,
    /// Whether hints should name a pad's buttons.
    pub uses_pad: bool,
    as_last_read: Settings,
}

impl Preferences {
    pub fn new(home: &Home) -> Self {
        let settings = Settings::load(home);
        Self {
            home: home.clone(),
            as_last_read: settings.clone(),
            settings,
            labels: Labels::default(),
            uses_pad: false,
        }
    }

    /// Takes up an edited file or another keyboard layout. What could not be saved stays.
    pub fn refresh(&mut self) {
        self.labels.ask_system();
        let read = Settings::load(&self.home);
        if read != self.as_last_read {
            (self.settings, self.as_last_read) = (read.clone(), read);
        }
    }

    pub fn step(&mut self, dial: Dial, steps: i32) {
        let (old, scale) = (self.settings.get(dial), dial.about().scale);
        if scale.stepped(old, steps) != old {
            self.settings.set(&self.home, dial, scale.stepped(old, steps));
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
        self.label(&self.buttons(action), self.uses_pad)
    }

    fn label(&self, buttons: &[Button], on_pad: bool) -> Option<String> {
        buttons
            .iter()
            .find(|button| button.pad().is_some() == on_pad)
            .map(|button| self.labels.of(*button))
    }
}
