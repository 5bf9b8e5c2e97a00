//! What is shown over the game, and what the player chooses there.

use std::time::Duration;

use cabinet_driver::{Command, Network};
use cabinet_render::hud;
use egui::Ui;

use super::{Cover, Play};
use crate::input::{Device, HostAction, Nav};
use crate::menu::Answer;
use crate::panels::{self, Action, PanelInput, Prompt};
use crate::preferences::Preferences;
use crate::touch::Offer;
use crate::{Dial, Splash, Transition};

impl Play {
    /// The game's own HUD.
    pub fn show_game(&mut self, ui: &Ui) {
        match self.feed.scenes() {
            [] => {
                panels::waiting(ui, self.feed.info());
                self.shown_splash().inspect(|splash| splash.show(ui));
            }
            scenes => {
                let mut hotspots = hud::paint(ui.painter(), ui.max_rect(), scenes);
                hotspots.retain(|_| !self.wants_mouse() || ui.input(|it| it.has_touch_screen()));
                self.game_menus.set_hotspots(hotspots);
            }
        }
    }

    /// What the host shows over that.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        frame_time: Option<Duration>,
    ) -> Option<Transition> {
        self.overlay.show(ui, &mut self.feed, &mut self.seats.devices, frame_time);
        self.show_touch_controls(ui, preferences.device);
        if self.is_in_game() {
            self.pointers.paint(ui, self.feed.scenes().len());
        }
        if preferences.settings.is_on(Dial::Captions) && self.is_in_game() {
            self.captions.show(ui, self.feed.scenes(), self.feed.info().progress.viewers.start);
        }
        self.game_menus.show(ui);
        if std::mem::take(&mut self.quits) {
            // A project is not in the launcher.
            if !self.developing {
                return Some(Transition::Launcher);
            }
            self.feed
                .latest
                .unread
                .notices
                .push("The game has quit. A player would now be in the launcher.".into());
            self.pause();
        }
        let action = self.show_panel(ui, preferences)?;
        if self.cover.is_none()
            && self.stopped.as_ref().is_some_and(|it| it.is_up(self.feed.clock.now()))
        {
            return None;
        }
        ui.request_repaint();
        match action {
            Action::Resume => self.set_cover(None),
            Action::Restart => self.restart(Command::Restart),
            Action::NextLevel => self.restart(Command::NextLevel),
            Action::SaveReplay => self.feed.send(Command::Record),
            Action::Sign => self.set_cover(Some(Cover::Name(Prompt::for_name(&self.name)))),
            Action::ShareKeyboard(shares) => {
                self.share_keyboard(shares, preferences);
                self.set_cover(None);
            }
            Action::Host(HostAction::Screenshot) => return Some(Transition::Screenshot),
            Action::Host(HostAction::FullScreen) => preferences.step(Dial::FullScreen, 1),
            Action::Host(action @ (HostAction::Tools | HostAction::ApplyStart)) => {
                self.act(action, preferences);
                self.set_cover(None);
            }
            Action::Host(action) => self.act(action, preferences),
            Action::Settings => return Some(Transition::Settings),
            Action::Launcher => return Some(Transition::Launcher),
            Action::Quit => return Some(Transition::Quit),
        }
        None
    }

    /// They are laid out for any device, so that the first touch finds them.
    fn show_touch_controls(&mut self, ui: &Ui, device: Device) {
        let (info, is_clear) =
            (self.feed.info(), self.cover.is_none() && !self.game_menus.has_keyboard());
        let offer = Offer {
            plays: self.is_in_game()
                && info.progress.is_live
                && !self.overlay.is_open()
                && !self.game_menus.is_open(0),
            pauses: is_clear && !self.is_in_lobby(),
            rewinds: is_clear && !self.is_online() && info.build.is_some(),
        };
        self.touches.lay_out(info, ui.max_rect(), offer);
        self.touches.make_way(&self.game_menus.rects());
        if device == Device::Touch {
            self.touches.paint(ui.painter());
        }
    }

    fn show_panel(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Option<Action> {
        let (steps, info) = (std::mem::take(&mut self.steps), self.feed.info());
        match &mut self.cover {
            Some(Cover::Controls { panel, .. }) => {
                return (!panel.show(ui, preferences, &steps))
                    .then_some(Action::Host(HostAction::Controls));
            }
            Some(Cover::Name(prompt)) => match prompt.show(ui, &steps, preferences.device) {
                Answer::Open => return None,
                Answer::Closed => return Some(Action::Resume),
                Answer::Done(name) => {
                    self.feed.send(Command::Sign(name.clone()));
                    self.name = name;
                    return Some(Action::Resume);
                }
            },
            Some(Cover::Pause) => {}
            None if self.overlay.is_open()
                || self.rewinding.is_some()
                || info.failure.is_some() => {}
            None => self.replay.show(
                ui,
                &self.feed,
                if self.stopped.is_some() { &[] } else { &steps },
                preferences.device,
            ),
        }
        let (developing, shares_keyboard) = (self.developing, self.seats.shares_keyboard());
        let input = PanelInput {
            info,
            preferences,
            developing,
            steps: &steps,
            shares_keyboard,
            has_own_clock: self.feed.scenes().first().is_some_and(|scene| scene.has_own_clock),
            name: &self.name,
        };
        match (&self.cover, &info.failure, &info.network) {
            (Some(_), ..) if steps.contains(&Nav::Back) => return Some(Action::Resume),
            (Some(_), ..) => return panels::pause(ui, input, &mut self.menu),
            _ if self.rewinding.is_some() => panels::rewinding(ui, info),
            (_, Some(failure), _) => {
                let is_narrow = self.overlay.is_open();
                return panels::failure(ui, failure, input, is_narrow, &mut self.menu);
            }
            (.., Some(Network::Lobby(status))) => {
                return panels::lobby(ui, status, &mut self.menu, &steps);
            }
            _ if self.is_waiting() => panels::away(ui),
            _ if self.overlay.is_open() => {}
            _ if self.stopped.is_some() => return panels::ending(ui, input, &mut self.menu),
            _ if let Some(number) = self.countdown.number(self.feed.clock.now()) => {
                panels::countdown(ui, number)
            }
            _ => {
                if !self.game_menus.is_open(0) && !self.is_replay() {
                    panels::first_hints(ui, input);
                }
                panels::other_players(ui, info, &self.seats);
            }
        }
        None
    }

    pub(super) fn shown_splash(&self) -> Option<&Splash> {
        let info = self.feed.info();
        self.splash
            .as_ref()
            .filter(|_| info.build.is_none() && info.failure.is_none() && info.network.is_none())
    }
}
