//! The screen where a game is played: who gets each button, and what covers the game.

use std::time::{Duration, Instant};

use cabinet_render::{View, hud};
use cabinet_sim::{Button, Launch};
use cabinet_sound::Phase;
use egui::Ui;
use glam::{UVec2, Vec2};
use plugin_api::TICKS_PER_SECOND;
use plugin_api::wire::Description;

use super::Request;
use super::input::{HostAction, Nav, PadId, Seats, nav};
use super::menu::Menu;
use super::overlay::Overlay;
use super::panels::{self, Action, Controls, Setting};
use super::preferences::Preferences;
use super::sound::Sound;
use crate::director::{Command, Feed, Network, Pace};
use crate::stored::settings::Dial;

const DEGREES_PER_MOUSE_COUNT: f32 = 0.12;
/// A key that was meant for the game must not answer a menu that has just appeared.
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
    cover: Option<Cover>,
    menu: Menu,
    controls: Controls,
    steps: Vec<Nav>,
    rewinding: Option<Instant>,
    /// Since when the game has been over, or stopped by a fault.
    stopped: Option<Instant>,
    sound: Sound,
    /// Whether new code may arrive.
    developing: bool,
    /// Whether the player has gone to another window.
    away: bool,
}

impl Play {
    pub fn new(feed: Feed, launch: Launch, developing: bool) -> Self {
        let (seats, menu, controls) = Default::default();
        Self {
            feed,
            seats,
            overlay: Overlay::new(launch.log),
            cover: None,
            menu,
            controls,
            steps: Vec::new(),
            rewinding: None,
            stopped: None,
            sound: Sound::new(launch.assets),
            developing,
            away: false,
        }
    }

    pub fn game(&self) -> Option<&Description> {
        self.feed.situation.build.as_ref().map(|build| &build.description)
    }

    /// Whether the next button is to be bound to a control, whatever else it means.
    pub fn is_listening(&self) -> bool {
        matches!(self.cover, Some(Cover::Help { .. })) && self.controls.is_listening()
    }

    pub fn press(
        &mut self,
        button: Button,
        pad: Option<PadId>,
        repeat: bool,
        preferences: &mut Preferences,
    ) {
        match preferences.action(button) {
            _ if repeat && (self.is_in_game() || self.is_listening()) => {}
            _ if self.is_listening() => {
                self.controls.bind(button, &self.game().cloned().unwrap_or_default(), preferences);
            }
            Some(_) if repeat => {}
            Some(HostAction::Rewind) if !self.is_online() => {
                self.rewinding = self.cover.is_none().then(Instant::now)
            }
            Some(action) => self.act(action),
            None if self.is_in_game() => self.seats.press(button, pad),
            None => nav(button, repeat).into_iter().for_each(|step| self.step(step)),
        }
    }

    pub fn release(&mut self, button: Button, pad: Option<PadId>, preferences: &Preferences) {
        self.seats.release(button, pad);
        if preferences.action(button) == Some(HostAction::Rewind) {
            self.rewinding = None;
        }
    }

    pub fn step(&mut self, step: Nav) {
        let is_ready = self.stopped.is_some_and(|since| since.elapsed() >= MENU_GUARD);
        if (self.cover.is_some() || is_ready || self.is_gathering()) && !self.is_listening() {
            self.steps.push(step);
        }
    }

    pub fn mouse_moved(&mut self, counts: Vec2) {
        if self.wants_mouse() && self.pace() != Pace::Paused && self.rewinding.is_none() {
            self.seats.first().turn(counts * Vec2::new(1.0, -1.0) * DEGREES_PER_MOUSE_COUNT);
        }
    }

    pub fn scrolled(&mut self, notches: f32) {
        if self.is_in_game() {
            self.seats.first().scroll(notches);
        }
    }

    pub fn point(&mut self, pixel: Vec2, size: UVec2) {
        if let Some(scene) = self.feed.scenes.first() {
            let size =
                cabinet_scene::pane_size(size.as_vec2(), self.feed.scenes.len()).ceil().as_uvec2();
            let view = View::new(&scene.stage.eye, size);
            let position =
                (pixel - size.as_vec2() / 2.0) / cabinet_scene::hud_scale(size.as_vec2());
            let (origin, direction) = view.ray_through(pixel);
            self.seats.first().point(position, origin, direction);
        }
    }

    pub fn set_focus(&mut self, focused: bool) {
        let tick = self.feed.situation.status.tick;
        log::debug!("the focus {} at tick {tick}", if focused { "came" } else { "went" });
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
    }

    /// Returns whether the picture is moving.
    pub fn advance(&mut self, preferences: &Preferences) -> bool {
        let settings = &preferences.settings;
        let players = self.feed.situation.viewers.len();
        self.seats.resize(players, preferences.uses_pad);
        if let Some(build) = &self.feed.situation.build {
            for devices in &mut self.seats.devices {
                devices.bindings.clone_from(settings.bindings(Some(&build.description.id)));
                devices.inverted = settings.is_on(Dial::InvertLook);
            }
            let on_pad = |seat| {
                if players > 1 {
                    self.seats.has_pad(seat) != Some(false)
                } else {
                    preferences.uses_pad
                }
            };
            self.feed.labels = (0..players)
                .map(|seat| preferences.hints(&build.description, on_pad(seat)))
                .collect();
        }
        self.feed.shake = settings.share(Dial::Shake);
        let pace = self.pace();
        self.feed.frame(pace, &mut self.seats.devices, u64::MAX);

        let situation = &self.feed.situation;
        let over = (situation.is_over || situation.replay_ended) && situation.looping.is_none();
        match (over || situation.failure.is_some(), self.stopped) {
            (true, None) => {
                log::debug!("stopped at tick {}", situation.status.tick);
                (self.stopped, self.menu) = (Some(Instant::now()), Menu::default());
                self.seats.clear();
            }
            (true, Some(_)) => {}
            (false, _) => self.stopped = None,
        }
        let phase = self.phase();
        self.sound.follow(&mut self.feed, phase, settings);
        pace != Pace::Paused || self.pace() != Pace::Paused
    }

    /// The game's own HUD.
    pub fn show_game(&self, ui: &Ui) {
        match &self.feed.scenes[..] {
            [] => panels::waiting(ui, &self.feed.situation),
            scenes => hud::paint(ui.painter(), ui.max_rect(), scenes),
        }
    }

    /// What the host shows over that.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        frame_time: Option<Duration>,
    ) -> Option<Request> {
        self.overlay.show(ui, &mut self.feed, &mut self.seats.devices, frame_time);
        let action = self.show_panel(ui, preferences)?;
        ui.request_repaint();
        match action {
            Action::Resume => self.set_cover(None),
            Action::Restart => self.restart(Command::Restart),
            Action::NextLevel => self.restart(Command::NextLevel),
            Action::Host(HostAction::Screenshot) => return Some(Request::Portrait),
            Action::Host(HostAction::FullScreen) => preferences.step(Dial::FullScreen, 1),
            Action::Host(action @ (HostAction::Tools | HostAction::ApplyStart)) => {
                self.act(action);
                self.set_cover(None);
            }
            Action::Host(action) => self.act(action),
            Action::Settings => return Some(Request::Settings),
            Action::Launcher => return Some(Request::Launcher),
            Action::Quit => return Some(Request::Quit),
        }
        None
    }

    fn show_panel(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Option<Action> {
        let (steps, situation) = (std::mem::take(&mut self.steps), &self.feed.situation);
        if let Some(Cover::Help { .. }) = self.cover {
            let game = self.game().cloned().unwrap_or_default();
            let stays = self.controls.show(ui, &game, preferences, &steps);
            return (!stays).then_some(Action::Host(HostAction::Controls));
        }
        let setting =
            Setting { situation, preferences, developing: self.developing, steps: &steps };
        match (self.cover, &situation.failure, &situation.network) {
            (Some(_), ..) if steps.contains(&Nav::Back) => return Some(Action::Resume),
            (Some(_), ..) => return panels::pause(ui, setting, &mut self.menu),
            _ if self.rewinding.is_some() => panels::rewinding(ui, situation),
            (_, Some(failure), _) => {
                return panels::failure(
                    ui,
                    failure,
                    setting,
                    self.overlay.is_open(),
                    &mut self.menu,
                );
            }
            (.., Some(Network::Gathering(gathering))) => {
                return panels::lobby(ui, gathering, &mut self.menu, &steps);
            }
            _ if self.is_waiting() => panels::away(ui),
            _ if self.overlay.is_open() => {}
            _ if self.stopped.is_some() => return panels::ending(ui, setting, &mut self.menu),
            _ => {
                panels::first_hints(ui, setting);
                panels::company(ui, situation, &self.seats);
            }
        }
        None
    }

    fn act(&mut self, action: HostAction) {
        let situation = &self.feed.situation;
        match action {
            HostAction::Rewind | HostAction::Tools if self.is_online() => {
                self.feed.notices.push("A network game cannot be rewound or changed".into())
            }
            HostAction::Pause => self.set_cover(match self.cover {
                None | Some(Cover::Help { from_pause: true }) => Some(Cover::Pause),
                Some(_) => None,
            }),
            HostAction::Controls => self.set_cover(match self.cover {
                Some(Cover::Help { from_pause }) => from_pause.then_some(Cover::Pause),
                other => Some(Cover::Help { from_pause: other.is_some() }),
            }),
            HostAction::Rewind => self
                .feed
                .send(Command::Seek(situation.status.tick.saturating_sub(MENU_REWIND_TICKS))),
            HostAction::Tools => self.overlay.toggle(&self.feed),
            HostAction::ApplyStart if !situation.start_changes.is_empty() => {
                self.feed.send(Command::SettleStartChanges { apply: true });
            }
            // The window does these, as they work in the launcher too.
            HostAction::ApplyStart | HostAction::Screenshot | HostAction::FullScreen => {}
        }
    }

    fn restart(&mut self, command: Command) {
        self.feed.send(command);
        self.set_cover(None);
    }

    fn is_in_game(&self) -> bool {
        self.cover.is_none() && self.stopped.is_none() && !self.is_gathering()
    }

    fn is_online(&self) -> bool {
        self.feed.situation.network.is_some()
    }

    fn is_gathering(&self) -> bool {
        matches!(self.feed.situation.network, Some(Network::Gathering(_)))
    }

    /// A game that needs its player must not be lost while they are in another window.
    fn is_waiting(&self) -> bool {
        self.away && self.feed.situation.by_player && self.is_in_game() && !self.is_online()
    }

    fn let_go(&mut self) {
        self.seats.clear();
        self.rewinding = None;
    }

    fn pace(&self) -> Pace {
        match self.rewinding {
            Some(since) => Pace::Backward(
                (2 + (since.elapsed().as_secs_f32() * REWIND_GAIN) as u32).min(MAX_REWIND_SPEED),
            ),
            // The others play on, whatever this player has open.
            None if self.is_online() && self.stopped.is_none() && !self.is_gathering() => {
                Pace::Forward(1.0)
            }
            None if self.is_waiting() => Pace::Paused,
            None if self.is_in_game() && self.feed.situation.build.is_some() => self.overlay.pace(),
            None => Pace::Paused,
        }
    }

    fn phase(&self) -> Phase {
        let is_attended = self.cover.is_none() && !self.away && self.rewinding.is_none();
        match self.pace() {
            _ if self.feed.situation.failure.is_some() => Phase::Paused,
            Pace::Forward(_) => Phase::Playing,
            _ if self.stopped.is_some() && is_attended => Phase::Ended,
            _ => Phase::Paused,
        }
    }

    fn set_cover(&mut self, cover: Option<Cover>) {
        log::debug!("covered by {cover:?} at tick {}", self.feed.situation.status.tick);
        (self.cover, self.menu, self.controls) = (cover, Menu::default(), Controls::default());
        self.let_go();
    }
}
