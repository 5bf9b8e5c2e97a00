//! What the window shows: the launcher or a game, and perhaps a dialog over either.

use std::mem;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use cabinet_driver::Failure;
use cabinet_scene::Scene;
use cabinet_session::Button;
use egui::{Pos2, TouchPhase, Ui};
use glam::{UVec2, Vec2};
use plugin_api::wire::Description;
use serde_json::json;

use crate::input::{Device, HostAction, Nav, PadId, nav};
use crate::launcher::Launcher;
use crate::menu::Answer;
use crate::notices::{Notices, Under};
use crate::panels::{Install, Packages, SettingsPanel, Together};
use crate::play::Play;
use crate::preferences::Preferences;
use crate::{Dial, Feed, FrontEnd, Transition, shape};

enum Dialog {
    Settings(SettingsPanel),
    Packages(Packages),
    Install(Install),
    Together(Together),
}

/// What a screenshot shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Screenshot {
    All,
    GameAlone,
}

/// How the window stands as a frame begins.
pub struct WindowState<'a> {
    pub context: &'a egui::Context,
    pub size: UVec2,
    /// In pixels.
    pub pointer: Option<Vec2>,
    pub has_focus: bool,
    /// As in a game's `View`.
    pub detail: f32,
}

pub struct Screens {
    pub preferences: Preferences,
    pub play: Option<Play>,
    pub notices: Notices,
    /// What the next frame is to be saved as, if it is.
    pub screenshot: Option<Screenshot>,
    /// Whether the window is known to be on a touch screen.
    pub is_touch_screen: bool,
    /// It is shown while no game is played.
    launcher: Option<Launcher>,
    dialog: Option<Dialog>,
    /// For the dialog, or else for the launcher.
    steps: Vec<Nav>,
    /// Whether a game that was left may still be saving.
    is_storing: bool,
}

impl Screens {
    pub fn new(front_end: Rc<dyn FrontEnd>) -> Self {
        let (notices, preferences) = (Notices::new(front_end.clock()), Preferences::new(front_end));
        let (play, screenshot, launcher, dialog, steps, is_storing) = Default::default();
        Self {
            preferences,
            play,
            notices,
            screenshot,
            is_touch_screen: false,
            launcher,
            dialog,
            steps,
            is_storing,
        }
    }

    /// `developing` is whether new code may arrive.
    pub fn play(&mut self, feed: Feed, developing: bool) -> &mut Play {
        self.play.insert(Play::new(feed, developing))
    }

    pub fn game(&self) -> Option<&Description> {
        self.play.as_ref()?.game()
    }

    pub fn scenes(&self) -> &[Scene] {
        match (&self.play, &self.launcher) {
            (Some(play), _) => play.feed.scenes(),
            (None, launcher) => launcher.as_ref().map_or(&[], Launcher::scenes),
        }
    }

    /// Whether what was asked for is on screen: a game's picture, or the launcher's cards.
    pub fn is_whole(&self) -> bool {
        match &self.play {
            Some(play) => !play.feed.scenes().is_empty(),
            None => self.launcher.as_ref().is_some_and(Launcher::has_cards),
        }
    }

    /// What is on screen, for a test that cannot see it.
    pub fn status(&self) -> serde_json::Value {
        let dialog = self.dialog.as_ref().map(|dialog| match dialog {
            Dialog::Settings(_) => "settings",
            Dialog::Install(install) if install.is_asking() => "install?",
            Dialog::Install(_) => "install",
            Dialog::Packages(_) => "packages",
            Dialog::Together(_) => "together",
        });
        let launcher = self.launcher.as_ref().filter(|_| self.play.is_none()).map(Launcher::status);
        json!({"game": self.play.as_ref().map(Play::status), "launcher": launcher, "dialog": dialog, "is_storing": self.is_storing, "is_whole": self.is_whole()})
    }

    pub fn is_listening(&self) -> bool {
        match &self.play {
            Some(play) => play.is_listening(),
            None => self.launcher.as_ref().is_some_and(Launcher::is_listening),
        }
    }

    /// `pad` is the gamepad that the button is on.
    pub fn press(&mut self, button: Button, pad: Option<PadId>, repeat: bool) {
        self.preferences.device = if pad.is_some() { Device::Pad } else { Device::Keyboard };
        let is_taken =
            self.is_listening() || self.play.as_ref().is_some_and(|it| it.types_with(button));
        let action = self.preferences.action(button).filter(|_| !repeat && !is_taken);
        match (action, &mut self.play) {
            (Some(HostAction::Screenshot), _) => self.screenshot = Some(Screenshot::All),
            (Some(HostAction::FullScreen), _) => self.preferences.step(Dial::FullScreen, 1),
            (_, Some(play)) if self.dialog.is_none() => {
                play.press(button, pad, repeat, &mut self.preferences)
            }
            _ if let Some(launcher) = self.launcher.as_mut().filter(|it| it.is_listening()) => {
                if !repeat {
                    launcher.bind(button, &mut self.preferences);
                }
            }
            _ => self.steps.extend(nav(button, repeat)),
        }
    }

    pub fn release(&mut self, button: Button, pad: Option<PadId>) {
        if let Some(play) = &mut self.play {
            play.release(button, pad, &self.preferences);
        }
    }

    /// `at` is in the menus' units. They get each touch from egui.
    pub fn touch(&mut self, finger: u64, phase: TouchPhase, at: Pos2) {
        self.preferences.device = Device::Touch;
        self.is_touch_screen = true;
        if let Some(play) = self.play.as_mut().filter(|_| self.dialog.is_none()) {
            play.touch(finger, phase, at, &self.preferences);
        }
    }

    /// Pixels for each unit of the menus. `density` is the pixels for each of the system's points.
    pub fn menu_scale(&self, pixels: UVec2, density: f32) -> f32 {
        shape::menu_scale(
            pixels.as_vec2(),
            density,
            self.is_touch_screen,
            self.preferences.settings.share(Dial::TextSize),
        )
    }

    pub fn step(&mut self, step: Nav, pad: PadId, repeat: bool) {
        match self.play.as_mut().filter(|_| self.dialog.is_none()) {
            Some(play) => play.steer(step, pad, repeat),
            None if self.launcher.as_ref().is_some_and(Launcher::is_listening) => {}
            None => self.steps.push(step),
        }
    }

    pub fn scrolled(&mut self, notches: f32) {
        match (&mut self.play, &mut self.launcher) {
            (Some(play), _) => play.scrolled(notches),
            (None, Some(launcher)) if self.dialog.is_none() => launcher.scrolled(notches),
            _ => {}
        }
    }

    pub fn install(&mut self, package: PathBuf) {
        if matches!(self.dialog, Some(Dialog::Install(_))) {
            return self.say(format!("Drop \"{}\" again when this is closed", package.display()));
        }
        if let Some(installation) = self.preferences.front_end.install(package) {
            self.play.iter_mut().for_each(Play::pause);
            self.dialog = Some(Dialog::Install(Install::new(installation)));
        }
    }

    pub fn say(&mut self, notice: String) {
        log::info!("{notice}");
        self.notices.say(notice);
    }

    /// Begins a frame. Returns whether the picture is moving.
    pub fn advance(&mut self, window: &WindowState) -> bool {
        if let Some(play) = &mut self.play {
            play.point(window.pointer, window.size, self.preferences.device);
            play.feed
                .resize(window.size.as_vec2(), self.preferences.settings.share(Dial::TextSize));
            play.feed.view.detail = window.detail;
            return play.advance(&self.preferences);
        }
        let front_end = &self.preferences.front_end;
        let launcher = self.launcher.get_or_insert_with(|| Launcher::new(front_end.clone()));
        if self.is_storing && front_end.has_stored_all() {
            self.is_storing = false;
            launcher.come_back();
        } else if self.is_storing {
            window.context.request_repaint();
        }
        launcher.advance(
            &self.preferences.settings,
            window.has_focus,
            window.size.as_vec2(),
            window.detail,
        )
    }

    /// Lays a frame out. `shot` is what it is being saved as, and `frame_time` how long the last
    /// frame of a moving picture took.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shot: Option<Screenshot>,
        frame_time: Option<Duration>,
    ) -> Option<Transition> {
        match (&mut self.play, &self.launcher) {
            (Some(play), _) => play.show_game(ui),
            (None, launcher) => launcher.as_ref()?.backdrop(ui),
        }
        if shot == Some(Screenshot::GameAlone) {
            return None;
        }
        let under = match &self.play {
            Some(play) if play.overlay.is_open() => Under::Overlay,
            Some(play) if !play.is_covered() && !play.feed.scenes().is_empty() => Under::Game,
            _ => Under::Menu,
        };
        self.notices.show(ui, self.play.as_mut().map(|play| &mut play.feed), under);

        let steps = mem::take(&mut self.steps);
        let stays = match (&mut self.dialog, &mut self.play) {
            (Some(Dialog::Settings(panel)), _) => panel.show(ui, &mut self.preferences, &steps),
            (Some(Dialog::Install(install)), _) => {
                let stays = install.show(ui, &steps);
                if let (Some(id), Some(launcher)) = (install.installed(), &mut self.launcher) {
                    launcher.show_game(id);
                }
                stays
            }
            (Some(Dialog::Packages(packages)), _) => {
                match packages.show(ui, &steps, self.preferences.device) {
                    Answer::Done(package) => {
                        self.install(package);
                        ui.request_repaint();
                        true
                    }
                    answer => matches!(answer, Answer::Open),
                }
            }
            (Some(Dialog::Together(together)), _) => {
                match together.show(ui, &steps, self.preferences.device) {
                    Answer::Done(selection) => {
                        self.dialog = None;
                        return Some(Transition::Play(selection));
                    }
                    answer => matches!(answer, Answer::Open),
                }
            }
            (None, Some(play)) => return play.show(ui, &mut self.preferences, frame_time),
            (None, None) => {
                return self.launcher.as_mut()?.show(
                    ui,
                    &steps,
                    &mut self.preferences,
                    &mut self.notices,
                );
            }
        };
        if !stays {
            self.dialog = None;
            ui.request_repaint();
        }
        None
    }

    /// Goes where a frame has asked to, once that frame is drawn. Quitting is the window's to do.
    pub fn go_to(&mut self, transition: Transition) -> Result<(), Failure> {
        let front_end = self.preferences.front_end.clone();
        match transition {
            Transition::Launcher => {
                let played = self.game().map(|game| game.id.clone());
                let launcher = self.launcher.get_or_insert_with(|| Launcher::new(front_end));
                played.iter().for_each(|id| launcher.show_game(id));
                self.is_storing = self.play.take().is_some();
            }
            Transition::Play(selection) => {
                let (splash, shares_keyboard) =
                    (front_end.splash(&selection.game), selection.shares_keyboard);
                let play = self.play.insert(Play::new(front_end.start(*selection)?, false));
                play.splash = splash;
                play.share_keyboard(shares_keyboard, &self.preferences);
            }
            Transition::Together(selection) => {
                self.dialog = Some(Dialog::Together(Together::new(front_end, selection)))
            }
            Transition::Settings => {
                self.dialog = Some(Dialog::Settings(SettingsPanel::new(&self.preferences)))
            }
            Transition::AddGame => {
                self.dialog = Some(Dialog::Packages(Packages::new(front_end.find_packages())))
            }
            Transition::Screenshot => self.screenshot = Some(Screenshot::GameAlone),
            Transition::Quit => {}
        }
        Ok(())
    }
}
