//! The screen where a game is played: who gets each button, and what covers the game.

use std::time::Duration;

use cabinet_driver::{Command, NOT_ONLINE, Network, Pace, Progress};
use cabinet_render::{View, hud};
use cabinet_session::Button;
use cabinet_sound::Phase;
use egui::{Pos2, TouchPhase, Ui};
use glam::{UVec2, Vec2};
use plugin_api::TICKS_PER_SECOND;
use plugin_api::wire::Description;
use serde_json::json;

use crate::game_menus::GameMenus;
use crate::input::{Device, HostAction, Nav, PadId, Seats, nav};
use crate::menu::Menu;
use crate::overlay::Overlay;
use crate::panels::{self, Action, Controls, PanelInput};
use crate::preferences::Preferences;
use crate::sound::Sound;
use crate::touch::{self, Offer, Touches};
use crate::{Dial, Feed, Splash, Transition};

const DEGREES_PER_MOUSE_COUNT: f32 = 0.12;
/// A key or a tap that was meant for the game must not answer a menu that has just appeared.
const MENU_GUARD: Duration = Duration::from_millis(600);
/// Rewinding starts at twice the speed of play, and gains this much each second.
const REWIND_GAIN: f32 = 3.0;
const MAX_REWIND_SPEED: u32 = 40;
const MENU_REWIND_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cover {
    Pause,
    Help { from_pause: bool },
}

pub struct Play {
    pub feed: Feed,
    pub seats: Seats,
    pub overlay: Overlay,
    /// It is shown until the game has loaded.
    pub splash: Option<Splash>,
    cover: Option<Cover>,
    menu: Menu,
    controls: Controls,
    touches: Touches,
    game_menus: GameMenus,
    /// Whether the game has asked to be left.
    quits: bool,
    steps: Vec<Nav>,
    rewinding: Option<Duration>,
    /// Since when the game has been over, or stopped by a fault.
    stopped: Option<Duration>,
    sound: Sound,
    /// Whether new code may arrive.
    developing: bool,
    /// Whether the player has gone to another window.
    away: bool,
}

impl Play {
    pub fn new(feed: Feed, developing: bool) -> Self {
        Self {
            sound: Sound::new(feed.assets.clone()),
            feed,
            seats: Seats::default(),
            overlay: Overlay::default(),
            splash: None,
            cover: None,
            menu: Menu::default(),
            controls: Controls::default(),
            touches: Touches::default(),
            game_menus: GameMenus::default(),
            quits: false,
            steps: Vec::new(),
            rewinding: None,
            stopped: None,
            developing,
            away: false,
        }
    }

    /// Its part of [`Screens::status`](crate::Screens::status).
    pub fn status(&self) -> serde_json::Value {
        json!({
            "tick": self.feed.info().tick(),
            "cover": self.cover.map(|cover| if cover == Cover::Pause { "pause" } else { "controls" }),
            "outcome": self.feed.info().progress.status.first().outcome,
            "is_preparing": self.shown_splash().is_some(),
            "touch": self.touches.status(),
            "is_typing": self.is_typing(),
            "wants_mouse": self.wants_mouse(),
            "is_idle": self.feed.is_idle(),
            "is_stopped": self.stopped.is_some(),
            "is_looping": self.feed.info().history.looping.is_some(),
        })
    }

    pub fn game(&self) -> Option<&Description> {
        self.feed.info().build.as_ref().map(|build| &build.description)
    }

    /// Whether the next button is to be bound to a control, whatever else it means.
    pub fn is_listening(&self) -> bool {
        matches!(self.cover, Some(Cover::Help { .. })) && self.controls.is_listening()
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
        if action.is_none()
            && self.is_in_game()
            && let Some(seat) = self.seats.seat(pad, true)
            && self.game_menus.press(seat, button, repeat, &mut self.seats.devices[seat])
        {
            return;
        }
        match action {
            _ if repeat && (self.is_in_game() || self.is_listening()) => {}
            _ if self.is_listening() => {
                self.controls.bind(button, &self.game().cloned().unwrap_or_default(), preferences);
            }
            Some(_) if repeat => {}
            Some(action) => self.hold(action),
            None if self.is_in_game() => self.seats.press(button, pad),
            None => nav(button, repeat).into_iter().for_each(|step| self.step(step)),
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
        let speed = preferences.settings.share(Dial::Sensitivity);
        match self.touches.take(finger, phase, at, speed, self.seats.first()) {
            Some((action, true)) => self.hold(action),
            Some((HostAction::Rewind, false)) => self.rewinding = None,
            _ => {}
        }
    }

    /// A step of a pad's stick or direction pad.
    pub fn steer(&mut self, step: Nav, pad: PadId) {
        match self.seats.seat(Some(pad), false).filter(|_| self.is_in_game()) {
            Some(seat) => self.game_menus.step(seat, step, &mut self.seats.devices[seat]),
            None => self.step(step),
        }
    }

    /// `at` is in the menus' units.
    pub fn cursor_moved(&mut self, at: Pos2) {
        let at = Some(at).filter(|_| self.is_in_game() && !self.wants_mouse());
        self.game_menus.point(at, self.seats.first());
    }

    fn step(&mut self, step: Nav) {
        let is_ready = self.stopped.is_some() && !self.has_just_stopped();
        if (self.cover.is_some() || is_ready || self.is_in_lobby()) && !self.is_listening() {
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
        let pixel =
            if device == Device::Touch { self.touches.pointer(size.as_vec2()) } else { mouse };
        if let Some((scene, pixel)) = self.feed.scenes().first().zip(pixel) {
            let size = cabinet_scene::pane_size(size.as_vec2(), self.feed.scenes().len()).ceil();
            let view = View::new(&scene.stage.eye, size.as_uvec2());
            let position = (pixel - size / 2.0) / cabinet_scene::hud_scale(size);
            let (origin, direction) = view.ray_through(pixel);
            self.seats.first().point(position, origin, direction);
        }
    }

    pub fn set_focus(&mut self, focused: bool) {
        self.away = !focused;
        self.let_go();
    }

    pub fn pause(&mut self) {
        self.set_cover(Some(Cover::Pause));
    }

    /// Whether the mouse should be captured for looking.
    pub fn wants_mouse(&self) -> bool {
        self.is_in_game()
            && !self.overlay.is_open()
            && self.game().is_some_and(|game| game.mouse_look)
            && !self.game_menus.is_open(0)
            && !self.feed.scenes().first().is_some_and(|scene| scene.frees_mouse)
    }

    /// Returns whether the picture is moving.
    pub fn advance(&mut self, preferences: &Preferences) -> bool {
        let settings = &preferences.settings;
        let players = self.feed.info().progress.viewers.len();
        self.seats.resize(players, preferences.device == Device::Pad);
        if let Some(build) = &self.feed.latest.info.build {
            for devices in &mut self.seats.devices {
                devices.bindings.clone_from(settings.bindings(Some(&build.description.id)));
                devices.inverted = settings.is_on(Dial::InvertLook);
            }
            let on_pad = |seat| match players {
                1 => preferences.device == Device::Pad,
                _ => self.seats.has_pad(seat) != Some(false),
            };
            let labels = |seat| match (seat, preferences.device) {
                (0, Device::Touch) => touch::hints(&build.description),
                _ => preferences.hints(&build.description, on_pad(seat)),
            };
            self.feed.labels = (0..players).map(labels).collect();
        }
        self.feed.view.shake = settings.share(Dial::Shake);
        let pace = self.pace();
        self.feed.frame(pace, &mut self.seats.devices);

        if !self.feed.info().is_stopped() {
            self.stopped = None;
        } else if self.stopped.is_none() {
            self.stopped = Some(self.feed.clock.now());
            self.menu = Menu::default();
            self.touches.let_go(self.seats.first());
            self.seats.clear();
        }
        let Progress { viewers, takes_input, .. } = self.feed.info().progress.clone();
        let is_attended = takes_input && self.is_in_game() && self.rewinding.is_none();
        self.quits |= self.game_menus.follow(self.feed.scenes(), viewers, is_attended);
        let phase = self.phase();
        self.sound.follow(&mut self.feed, phase, settings);
        pace != Pace::Paused || self.pace() != Pace::Paused
    }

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
        if preferences.device == Device::Touch && self.cover.is_none() && self.has_just_stopped() {
            return None;
        }
        ui.request_repaint();
        match action {
            Action::Resume => self.set_cover(None),
            Action::Restart => self.restart(Command::Restart),
            Action::NextLevel => self.restart(Command::NextLevel),
            Action::SaveReplay => self.feed.send(Command::Record),
            Action::Host(HostAction::Screenshot) => return Some(Transition::Screenshot),
            Action::Host(HostAction::FullScreen) => preferences.step(Dial::FullScreen, 1),
            Action::Host(action @ (HostAction::Tools | HostAction::ApplyStart)) => {
                self.act(action);
                self.set_cover(None);
            }
            Action::Host(action) => self.act(action),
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
        self.touches.lay_out(info.build.as_ref(), ui.max_rect(), offer);
        if device == Device::Touch {
            self.touches.paint(ui.painter());
        }
    }

    fn show_panel(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Option<Action> {
        let (steps, info) = (std::mem::take(&mut self.steps), self.feed.info());
        if let Some(Cover::Help { .. }) = self.cover {
            let game = self.game().cloned().unwrap_or_default();
            let stays = self.controls.show(ui, &game, preferences, &steps);
            return (!stays).then_some(Action::Host(HostAction::Controls));
        }
        let input = PanelInput { info, preferences, developing: self.developing, steps: &steps };
        match (self.cover, &info.failure, &info.network) {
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
            _ => {
                if !self.game_menus.is_open(0) {
                    panels::first_hints(ui, input);
                }
                panels::other_players(ui, info, &self.seats);
            }
        }
        None
    }

    /// Its button has gone down.
    fn hold(&mut self, action: HostAction) {
        match action {
            HostAction::Rewind if !self.is_online() => {
                self.rewinding = self.cover.is_none().then(|| self.feed.clock.now())
            }
            _ => self.act(action),
        }
    }

    fn act(&mut self, action: HostAction) {
        let info = self.feed.info();
        match action {
            HostAction::Rewind | HostAction::Tools if self.is_online() => {
                self.feed.latest.unread.notices.push(NOT_ONLINE.into())
            }
            HostAction::Pause => self.set_cover(match self.cover {
                None | Some(Cover::Help { from_pause: true }) => Some(Cover::Pause),
                Some(_) => None,
            }),
            HostAction::Controls => self.set_cover(match self.cover {
                Some(Cover::Help { from_pause }) => from_pause.then_some(Cover::Pause),
                other => Some(Cover::Help { from_pause: other.is_some() }),
            }),
            HostAction::Rewind => {
                self.feed.send(Command::Seek(info.tick().saturating_sub(MENU_REWIND_TICKS)))
            }
            HostAction::Tools => self.overlay.toggle(&self.feed),
            HostAction::ApplyStart if !info.start_changes.is_empty() => {
                self.feed.send(Command::SettleStartChanges(true));
            }
            // The window does these, as they work in the launcher too.
            HostAction::ApplyStart | HostAction::Screenshot | HostAction::FullScreen => {}
        }
    }

    fn restart(&mut self, command: Command) {
        self.feed.send(command);
        self.set_cover(None);
    }

    fn shown_splash(&self) -> Option<&Splash> {
        let info = self.feed.info();
        self.splash
            .as_ref()
            .filter(|_| info.build.is_none() && info.failure.is_none() && info.network.is_none())
    }

    fn is_in_game(&self) -> bool {
        self.cover.is_none() && self.stopped.is_none() && !self.is_in_lobby()
    }

    fn has_just_stopped(&self) -> bool {
        self.stopped.is_some_and(|since| self.feed.clock.since(since) < MENU_GUARD)
    }

    fn is_online(&self) -> bool {
        self.feed.info().network.is_some()
    }

    fn is_in_lobby(&self) -> bool {
        matches!(self.feed.info().network, Some(Network::Lobby(_)))
    }

    /// A game that needs its player must not be lost while they are in another window.
    fn is_waiting(&self) -> bool {
        self.away && self.feed.info().progress.is_live && self.is_in_game() && !self.is_online()
    }

    fn let_go(&mut self) {
        self.game_menus.let_go();
        self.touches.let_go(self.seats.first());
        self.seats.clear();
        self.rewinding = None;
    }

    fn pace(&self) -> Pace {
        match self.rewinding {
            Some(since) => {
                let gained = self.feed.clock.since(since).as_secs_f32() * REWIND_GAIN;
                Pace::Backward((2 + gained as u32).min(MAX_REWIND_SPEED))
            }
            // The others play on, whatever this player has open.
            None if self.is_online() && self.stopped.is_none() && !self.is_in_lobby() => {
                Pace::Forward(1.0)
            }
            None if self.is_waiting() => Pace::Paused,
            None if self.is_in_game() && self.feed.info().build.is_some() => self.overlay.pace(),
            None => Pace::Paused,
        }
    }

    fn phase(&self) -> Phase {
        let is_attended = self.cover.is_none() && !self.away && self.rewinding.is_none();
        match self.pace() {
            _ if self.feed.info().failure.is_some() => Phase::Paused,
            Pace::Forward(_) => Phase::Playing,
            _ if self.stopped.is_some() && is_attended => Phase::Ended,
            _ => Phase::Paused,
        }
    }

    fn set_cover(&mut self, cover: Option<Cover>) {
        self.cover = cover;
        self.menu = Menu::default();
        self.controls = Controls::default();
        self.let_go();
    }
}
