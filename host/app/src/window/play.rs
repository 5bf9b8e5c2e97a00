//! The screen where a game is played: who gets each key, and what covers the game.

use std::time::{Duration, Instant};

use cabinet_render::{View, hud};
use cabinet_sim::{Devices, Launch};
use cabinet_sound::Phase;
use egui::Ui;
use glam::{UVec2, Vec2};
use plugin_api::Key;
use winit::keyboard::KeyCode;

use super::keys::{self, Nav};
use super::menu::Menu;
use super::notices::Notices;
use super::overlay::Overlay;
use super::panels::{self, Action};
use super::sound::Sound;
use crate::director::{Command, Feed, Pace};

const DEGREES_PER_MOUSE_COUNT: f32 = 0.12;
/// A key that was meant for the game must not answer a menu that has just appeared.
const MENU_GUARD: Duration = Duration::from_millis(600);
/// Rewinding starts at twice the speed of play, and gains this much each second.
const REWIND_GAIN: f32 = 3.0;
const MAX_REWIND_SPEED: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cover {
    Pause,
    Help { from_pause: bool },
}

pub enum Leave {
    Launcher,
    Quit,
}

pub struct Play {
    pub feed: Feed,
    devices: Devices,
    cover: Option<Cover>,
    menu: Menu,
    steps: Vec<Nav>,
    rewinding: Option<Instant>,
    /// Since when the game has been over, or stopped by a fault.
    stopped: Option<Instant>,
    overlay: Overlay,
    notices: Notices,
    sound: Sound,
    /// Whether new code may arrive.
    developing: bool,
    /// Whether the player has gone to another window.
    away: bool,
}

impl Play {
    pub fn new(feed: Feed, launch: Launch, developing: bool) -> Self {
        let (devices, menu, notices) = Default::default();
        Self {
            feed,
            devices,
            cover: None,
            menu,
            steps: Vec::new(),
            rewinding: None,
            stopped: None,
            overlay: Overlay::new(launch.log),
            sound: Sound::new(launch.assets),
            notices,
            developing,
            away: false,
        }
    }

    pub fn key(&mut self, code: KeyCode, down: bool, repeat: bool) {
        match code {
            _ if repeat && self.is_in_game() => {}
            KeyCode::Backspace if !down => self.rewinding = None,
            KeyCode::Backspace if self.cover.is_none() => {
                _ = self.rewinding.get_or_insert_with(Instant::now)
            }
            KeyCode::Escape | KeyCode::F1 | KeyCode::Backquote | KeyCode::F9 if !down || repeat => {
            }
            KeyCode::Escape => self.set_cover(match self.cover {
                None | Some(Cover::Help { from_pause: true }) => Some(Cover::Pause),
                Some(_) => None,
            }),
            KeyCode::F1 => self.set_cover(match self.cover {
                Some(Cover::Help { from_pause }) => from_pause.then_some(Cover::Pause),
                other => Some(Cover::Help { from_pause: other.is_some() }),
            }),
            KeyCode::Backquote => self.overlay.toggle(&self.feed),
            KeyCode::F9 if !self.feed.situation.start_changes.is_empty() => {
                self.feed.send(Command::SettleStartChanges { apply: true })
            }
            _ if self.is_in_game() || !down => {
                keys::game_key(code).into_iter().for_each(|key| self.button(key, down))
            }
            _ if self.cover.is_none()
                && self.stopped.is_some_and(|since| since.elapsed() < MENU_GUARD) => {}
            _ => self.steps.extend(keys::nav(code).filter(|step| !repeat || *step != Nav::Confirm)),
        }
    }

    pub fn button(&mut self, key: Key, down: bool) {
        if !down {
            self.devices.release(key);
        } else if self.is_in_game() {
            self.devices.press(key);
        }
    }

    pub fn mouse_moved(&mut self, counts: Vec2) {
        if self.wants_mouse() && self.pace() != Pace::Paused && self.rewinding.is_none() {
            self.devices.turn(counts * Vec2::new(1.0, -1.0) * DEGREES_PER_MOUSE_COUNT);
        }
    }

    pub fn scrolled(&mut self, notches: f32) {
        if self.is_in_game() {
            self.devices.scroll(notches);
        }
    }

    pub fn point(&mut self, pixel: Vec2, size: UVec2) {
        if let Some(scene) = &self.feed.scene {
            let view = View::new(&scene.stage.eye, size);
            let position =
                (pixel - size.as_vec2() / 2.0) / cabinet_scene::hud_scale(size.as_vec2());
            let (origin, direction) = view.ray_through(pixel);
            self.devices.point(position, origin, direction);
        }
    }

    pub fn set_focus(&mut self, focused: bool) {
        log::debug!(
            "the focus {} at tick {}",
            if focused { "came" } else { "went" },
            self.feed.situation.status.tick
        );
        self.away = !focused;
        self.let_go();
    }

    /// A game that needs its player must not be lost while they are in their editor.
    fn is_waiting(&self) -> bool {
        self.away && self.feed.situation.by_player && self.is_in_game()
    }

    fn let_go(&mut self) {
        self.devices.clear();
        self.rewinding = None;
    }

    /// Whether the mouse should be captured for looking.
    pub fn wants_mouse(&self) -> bool {
        self.is_in_game()
            && !self.overlay.is_open()
            && self.feed.situation.build.as_ref().is_some_and(|build| build.description.mouse_look)
    }

    /// Returns whether the picture is moving.
    pub fn advance(&mut self) -> bool {
        let pace = self.pace();
        self.feed.frame(pace, &mut self.devices, u64::MAX);
        let situation = &self.feed.situation;
        let over =
            (situation.status.is_over() || situation.replay_ended) && situation.looping.is_none();
        match (over || situation.failure.is_some(), self.stopped) {
            (true, None) => {
                (self.stopped, self.menu, self.devices) =
                    (Some(Instant::now()), Menu::default(), Devices::default())
            }
            (true, Some(_)) => {}
            (false, _) => self.stopped = None,
        }
        let phase = self.phase();
        self.sound.follow(&mut self.feed, phase);
        pace != Pace::Paused || self.pace() != Pace::Paused
    }

    pub fn show(&mut self, ui: &mut Ui, frame_time: Option<Duration>) -> Option<Leave> {
        let steps = std::mem::take(&mut self.steps);
        match &self.feed.scene {
            Some(scene) => hud::paint(ui.painter(), ui.max_rect(), scene),
            None => panels::waiting(ui, &self.feed.situation),
        }
        self.overlay.show(ui, &mut self.feed, &mut self.devices, frame_time);
        self.notices.show(ui, &mut self.feed, self.overlay.is_open());

        let situation = &self.feed.situation;
        let action = match (self.cover, &situation.failure) {
            (Some(Cover::Pause), _) => {
                panels::pause(ui, situation, self.developing, &mut self.menu, &steps)
            }
            (Some(Cover::Help { from_pause }), _) => panels::help(ui, situation, &steps)
                .then_some(if from_pause { Action::Pause } else { Action::Resume }),
            _ if self.rewinding.is_some() => {
                panels::rewinding(ui, situation);
                None
            }
            (None, Some(failure)) => panels::failure(
                ui,
                failure,
                self.developing,
                self.overlay.is_open(),
                &mut self.menu,
                &steps,
            ),
            _ if self.is_waiting() => {
                panels::away(ui);
                None
            }
            _ if self.overlay.is_open() => None,
            _ if self.stopped.is_some() => {
                panels::ending(ui, situation, self.developing, &mut self.menu, &steps)
            }
            _ => {
                panels::first_hints(ui, situation, self.developing);
                None
            }
        };
        match action? {
            Action::Resume => self.set_cover(None),
            Action::Pause => self.set_cover(Some(Cover::Pause)),
            Action::Help => self.set_cover(Some(Cover::Help { from_pause: true })),
            Action::Restart => self.restart(Command::Restart),
            Action::NextLevel => self.restart(Command::NextLevel),
            Action::Launcher => return Some(Leave::Launcher),
            Action::Quit => return Some(Leave::Quit),
        }
        ui.request_repaint();
        None
    }

    fn restart(&mut self, command: Command) {
        self.feed.send(command);
        self.set_cover(None);
    }

    fn is_in_game(&self) -> bool {
        self.cover.is_none() && self.stopped.is_none()
    }

    fn pace(&self) -> Pace {
        match self.rewinding {
            Some(since) => Pace::Backward(
                (2 + (since.elapsed().as_secs_f32() * REWIND_GAIN) as u32).min(MAX_REWIND_SPEED),
            ),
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
        (self.cover, self.menu) = (cover, Menu::default());
        self.let_go();
    }
}
