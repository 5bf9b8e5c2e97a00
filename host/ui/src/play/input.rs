//! Who gets each button, touch and move of the mouse: the game, its own menus or the host.

use cabinet_driver::Pace;
use cabinet_render::View;
use cabinet_session::Button;
use egui::{Pos2, TouchPhase};
use glam::{UVec2, Vec2};

use super::{Cover, Play};
use crate::Dial;
use crate::input::{Device, HostAction, Nav, PadId, nav};
use crate::preferences::Preferences;

const DEGREES_PER_MOUSE_COUNT: f32 = 0.12;

impl Play {
    /// Whether the next button is to be bound to a control, whatever else it means.
    pub fn is_listening(&self) -> bool {
        matches!(&self.cover, Some(Cover::Controls { panel, .. }) if panel.is_listening())
    }

    /// Whether a field in the game's own menu has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.game_menus.is_typing()
    }

    /// Whether a button is for that field, whatever else it means.
    pub fn types_with(&self, button: Button) -> bool {
        self.game_menus.types_with(button)
    }

    pub fn type_text(&mut self, text: &str) {
        self.game_menus.type_text(text, self.seats.first());
    }

    pub fn press(
        &mut self,
        button: Button,
        pad: Option<PadId>,
        repeat: bool,
        preferences: &mut Preferences,
    ) {
        let action = preferences.action(button).filter(|_| !self.types_with(button));
        let is_played = self.is_in_game() && !self.is_replay();
        if action.is_none() && is_played {
            let in_menus = if self.types_with(button) {
                Some((0, button))
            } else {
                self.seats.in_menus(button, pad)
            };
            let is_taken = in_menus.is_some_and(|(seat, button)| {
                self.game_menus.press(seat, button, repeat, &mut self.seats.devices[seat])
            });
            if !is_taken && !repeat {
                self.seats.press(button, pad);
                self.feed.lag.press(self.feed.clock.now());
            }
            return;
        }
        match (&mut self.cover, action) {
            (Some(Cover::Controls { panel, .. }), _) if panel.is_listening() && !repeat => {
                panel.bind(button, preferences)
            }
            (_, Some(action)) if !repeat => self.hold(action, preferences),
            (_, Some(_)) => {}
            (_, None) => {
                let step = nav(button, repeat);
                // What answers a menu is not for the game.
                if !repeat
                    && !matches!(step, Some(Nav::Confirm | Nav::Back))
                    && !button.name().starts_with("Mouse")
                {
                    self.seats.note(button, pad);
                }
                step.into_iter().for_each(|step| self.step(step, repeat));
            }
        }
    }

    pub fn release(&mut self, button: Button, pad: Option<PadId>, preferences: &Preferences) {
        self.seats.release(button, pad);
        self.game_menus.release(button);
        if preferences.action(button) == Some(HostAction::Rewind) {
            self.rewinding = None;
        }
    }

    pub fn touch(&mut self, finger: u64, phase: TouchPhase, at: Pos2, preferences: &Preferences) {
        if self.is_in_game() && self.game_menus.touch(finger, phase, at, self.seats.first()) {
            return;
        }
        self.pointers.give_up_first();
        let speed = preferences.settings.share(Dial::Sensitivity);
        match self.touches.take(finger, phase, at, speed, self.seats.first()) {
            Some((action, true)) => self.hold(action, preferences),
            Some((HostAction::Rewind, false)) => self.rewinding = None,
            _ => {}
        }
    }

    /// A step of a pad's stick or direction pad.
    pub fn steer(&mut self, step: Nav, pad: PadId, repeat: bool) {
        match self.seats.seat(Some(pad), false).filter(|_| self.is_in_game() && !self.is_replay()) {
            Some(seat) => self.game_menus.step(seat, step, &mut self.seats.devices[seat]),
            None => self.step(step, repeat),
        }
    }

    /// `at` is in the menus' units.
    pub fn cursor_moved(&mut self, at: Pos2) {
        let at = Some(at).filter(|_| self.is_in_game() && !self.wants_mouse());
        self.pointers.give_up_first();
        self.game_menus.point(at, self.seats.first());
    }

    fn step(&mut self, step: Nav, repeat: bool) {
        let now = self.feed.clock.now();
        let counts = match &mut self.stopped {
            _ if repeat => self.is_menu_begun,
            Some(guard) if self.cover.is_none() => guard.admits(now),
            _ => self.cover.is_some() || self.is_in_lobby() || self.is_replay(),
        };
        if counts && !self.is_listening() {
            self.is_menu_begun = true;
            self.steps.push(step);
        }
    }

    pub fn mouse_moved(&mut self, counts: Vec2) {
        if self.wants_mouse() && self.pace() != Pace::Paused && self.rewinding.is_none() {
            self.seats.first().turn(counts * Vec2::new(1.0, -1.0) * DEGREES_PER_MOUSE_COUNT);
        }
    }

    pub fn scrolled(&mut self, notches: f32) {
        if self.is_in_game() && !self.game_menus.scroll(notches, self.seats.first()) {
            self.seats.first().scroll(notches);
        }
    }

    /// `mouse` is in pixels.
    pub fn point(&mut self, mouse: Option<Vec2>, size: UVec2, device: Device) {
        let (scenes, now) = (self.feed.scenes(), self.feed.clock.now());
        let pane = cabinet_scene::pane_size(size.as_vec2(), scenes.len()).ceil();
        if let Some(build) = self.feed.info().build.as_ref().filter(|_| self.cover.is_none()) {
            self.pointers.follow(&build.description, &self.seats.devices, pane, now);
        }
        let by_hand =
            if device == Device::Touch { self.touches.pointer(size.as_vec2()) } else { mouse };
        for (seat, (devices, scene)) in
            self.seats.devices.iter_mut().zip(scenes.iter().cycle()).enumerate()
        {
            let by_pad = self.pointers.of(seat).map(|share| share * pane);
            if let Some(pixel) = by_pad.or(by_hand.filter(|_| seat == 0)) {
                let (origin, direction) =
                    View::new(&scene.stage.eye, pane.as_uvec2()).ray_through(pixel);
                devices.point((pixel - pane / 2.0) / scene.hud_scale(pane), origin, direction);
            }
        }
    }

    pub fn set_focus(&mut self, focused: bool) {
        self.away = !focused;
        self.seats.forget();
        self.let_go();
    }

    /// Whether the mouse should be captured for looking.
    pub fn wants_mouse(&self) -> bool {
        self.is_in_game()
            && !self.overlay.is_open()
            && !self.is_replay()
            && self.game().is_some_and(|game| game.mouse_look)
            && !self.game_menus.is_open(0)
            && !self.feed.scenes().first().is_some_and(|scene| scene.frees_mouse)
    }

    /// Its button has gone down.
    fn hold(&mut self, action: HostAction, preferences: &Preferences) {
        match action {
            HostAction::Rewind if !self.is_online() => {
                self.rewinding = self.cover.is_none().then(|| self.feed.clock.now())
            }
            _ => self.act(action, preferences),
        }
    }
}
