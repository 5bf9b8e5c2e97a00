//! The screen where a game is played: who gets each button, and what covers the game.

mod waits;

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

use crate::captions::Captions;
use crate::game_menus::GameMenus;
use crate::input::{Device, HostAction, Nav, PadId, PadPointers, Seats, halves, nav};
use crate::menu::{Answer, Menu};
use crate::overlay::Overlay;
use crate::panels::{self, Action, Controls, PanelInput, Prompt, ReplayBar};
use crate::preferences::Preferences;
use crate::sound::Sound;
use crate::touch::{self, Offer, Touches};
use crate::{Dial, Feed, Splash, Transition};
use waits::{Countdown, Guard};

const DEGREES_PER_MOUSE_COUNT: f32 = 0.12;
/// A save's picture is at most so old. Taking one makes the frame wait for the GPU.
const PICTURE_TICKS: u64 = 15 * TICKS_PER_SECOND as u64;
/// Rewinding starts at twice the speed of play, and gains this much each second.
const REWIND_GAIN: f32 = 3.0;
const MAX_REWIND_SPEED: u32 = 40;
const MENU_REWIND_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;

enum Cover {
    Pause,
    Controls { panel: Box<Controls>, from_pause: bool },
    Name(Prompt),
}

pub struct Play {
    pub feed: Feed,
    pub seats: Seats,
    pub overlay: Overlay,
    /// It is shown until the game has loaded.
    pub splash: Option<Splash>,
    cover: Option<Cover>,
    menu: Menu,
    replay: ReplayBar,
    countdown: Countdown,
    captions: Captions,
    pointers: PadPointers,
    touches: Touches,
    game_menus: GameMenus,
    /// Whether the game has asked to be left.
    quits: bool,
    steps: Vec<Nav>,
    rewinding: Option<Duration>,
    /// Present while the game is over, or stopped by a fault.
    stopped: Option<Guard>,
    /// Whether the menu has had a step. Until then, one that repeats is of a key that was held for the game.
    is_menu_begun: bool,
    /// These two are the player's.
    speed: f32,
    name: String,
    /// The tick of the save's picture.
    pictured: Option<u64>,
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
            replay: ReplayBar::default(),
            countdown: Countdown::default(),
            captions: Captions::default(),
            pointers: PadPointers::default(),
            is_menu_begun: false,
            speed: 1.0,
            name: String::new(),
            pictured: None,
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
            "cover": self.cover.as_ref().map(|cover| match cover {
                Cover::Pause => "pause",
                Cover::Controls { .. } => "controls",
                Cover::Name(_) => "name",
            }),
            "outcome": self.feed.info().progress.status.first().outcome,
            "is_preparing": self.shown_splash().is_some(),
            "touch": self.touches.status(),
            "is_typing": self.is_typing(),
            "wants_mouse": self.wants_mouse(),
            "is_counting": self.is_counting(),
            "is_idle": self.feed.is_idle(),
            "is_stopped": self.stopped.is_some(),
            "is_looping": self.feed.info().history.looping.is_some(),
        })
    }

    pub fn game(&self) -> Option<&Description> {
        self.feed.info().build.as_ref().map(|build| &build.description)
    }

    /// Whether a dialog is over the game.
    pub fn is_covered(&self) -> bool {
        self.cover.is_some() || self.feed.info().failure.is_some() || self.is_in_lobby()
    }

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

    /// Whether this frame is to be the picture of the run's save. It says so only once.
    pub fn wants_picture(&mut self) -> bool {
        let (info, tick) = (self.feed.info(), self.feed.info().tick());
        let least_age = if self.cover.is_some() { 1 } else { PICTURE_TICKS.min(tick / 2).max(30) };
        let is_due = self.pictured.is_none_or(|last| last.abs_diff(tick) >= least_age);
        let wants = is_due
            && info.progress.is_saved
            && !info.is_stopped()
            && !self.feed.scenes().is_empty();
        self.pictured = wants.then_some(tick).or(self.pictured);
        wants
    }

    pub fn set_focus(&mut self, focused: bool) {
        self.away = !focused;
        self.seats.forget();
        self.let_go();
    }

    pub fn pause(&mut self) {
        self.set_cover(Some(Cover::Pause));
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

    /// Returns whether the picture is moving.
    pub fn advance(&mut self, preferences: &Preferences) -> bool {
        let (settings, now) = (&preferences.settings, self.feed.clock.now());
        let players = self.feed.info().progress.viewers.len();
        self.seats.resize(players, preferences.device == Device::Pad);
        if let Some(build) = &self.feed.latest.info.build {
            self.seats.configure(&build.description, settings);
            self.feed.labels = (0..players)
                .map(|seat| labels(&build.description, &self.seats, seat, preferences))
                .collect();
            let is_watched = self.is_in_game() && !self.away && !self.feed.scenes().is_empty();
            if self.countdown.follow(self.feed.info().progress.is_resumed, is_watched, now) {
                self.let_go();
            }
        }
        self.speed =
            if self.feed.info().progress.is_live { settings.share(Dial::GameSpeed) } else { 1.0 };
        self.feed.view.shake = settings.share(Dial::Shake) * f32::from(!settings.is_on(Dial::Calm));
        self.feed.view.field_of_view = settings.share(Dial::FieldOfView);
        let pace = self.pace();
        self.feed.frame(pace, &mut self.seats.devices);

        if !self.feed.info().is_stopped() {
            // A rewind that is taking the player back goes on.
            if self.stopped.take().is_some() {
                self.seats.hold_again();
            }
        } else if self.stopped.is_none() {
            self.stopped = Some(Guard::new(now));
            self.name = preferences.front_end.storage().player().name;
            self.seats.devices.iter_mut().for_each(cabinet_session::Devices::unlatch);
            let cover = self.cover.take();
            self.set_cover(cover);
        }
        self.captions.follow(&self.feed.latest.unread.sounds, now);
        let Progress { viewers, takes_input, .. } = self.feed.info().progress.clone();
        let is_attended = takes_input && self.is_in_game() && self.rewinding.is_none();
        self.quits |= self.game_menus.follow(self.feed.scenes(), viewers, is_attended);
        let phase = self.phase();
        self.sound.follow(&mut self.feed, phase, settings);
        pace != Pace::Paused || self.pace() != Pace::Paused || self.countdown.number(now).is_some()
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

    pub fn share_keyboard(&mut self, shares: bool, preferences: &Preferences) {
        self.seats.share_keyboard(shares);
        let key = preferences.hint(HostAction::Controls).unwrap_or_else(|| "Controls".into());
        let notice =
            format!("Player 1 has WASD, and player 2 the arrows. {key} shows the other keys.");
        self.feed.latest.unread.notices.extend(shares.then_some(notice));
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

    /// Its button has gone down.
    fn hold(&mut self, action: HostAction, preferences: &Preferences) {
        match action {
            HostAction::Rewind if !self.is_online() => {
                self.rewinding = self.cover.is_none().then(|| self.feed.clock.now())
            }
            _ => self.act(action, preferences),
        }
    }

    fn act(&mut self, action: HostAction, preferences: &Preferences) {
        let info = self.feed.info();
        match action {
            HostAction::Rewind | HostAction::Tools if self.is_online() => {
                self.feed.latest.unread.notices.push(NOT_ONLINE.into())
            }
            HostAction::Pause => self.set_cover(match self.cover {
                None | Some(Cover::Controls { from_pause: true, .. }) => Some(Cover::Pause),
                Some(_) => None,
            }),
            HostAction::Controls => self.set_cover(match &self.cover {
                Some(Cover::Controls { from_pause, .. }) => from_pause.then_some(Cover::Pause),
                other => {
                    let game = self.game().cloned().unwrap_or_default();
                    let panel = Controls::new(
                        game,
                        preferences,
                        self.developing,
                        self.seats.shares_keyboard(),
                    );
                    Some(Cover::Controls { panel: panel.into(), from_pause: other.is_some() })
                }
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
        self.replay = ReplayBar::default();
        self.countdown = Countdown::Over;
        self.pictured = None;
        self.seats.devices.iter_mut().for_each(cabinet_session::Devices::unlatch);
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

    fn is_counting(&self) -> bool {
        self.feed.info().progress.is_resumed && !matches!(self.countdown, Countdown::Over)
    }

    fn is_replay(&self) -> bool {
        self.feed.info().history.replay.is_some()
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

    /// The game keeps only the buttons that are still down.
    fn let_go(&mut self) {
        self.game_menus.let_go();
        self.touches.let_go(self.seats.first());
        self.seats.clear();
        if self.is_in_game() {
            self.seats.hold_again();
        }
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
            None if !self.is_in_game() || self.feed.info().build.is_none() => Pace::Paused,
            None if self.is_counting() => Pace::Paused,
            None if self.overlay.is_open() => self.overlay.pace(),
            None if self.is_replay() => self.replay.pace(),
            None => Pace::Forward(self.speed),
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
        self.is_menu_begun = false;
        self.let_go();
    }
}

/// What a game is to call each of its controls, for the player in this seat.
fn labels(
    game: &Description,
    seats: &Seats,
    seat: usize,
    preferences: &Preferences,
) -> Vec<String> {
    let bindings = preferences.settings.bindings(Some(&game.id));
    let on_half = |control| {
        let key =
            halves::part_for(control, game, bindings).and_then(|part| seats.key_for(seat, part));
        key.map_or("–".into(), |key| preferences.labels.of(key))
    };
    match (seats.devices.len(), preferences.device) {
        (2.., _) if seat < 2 && seats.shares_keyboard() => {
            game.controls.iter().map(on_half).collect()
        }
        (_, Device::Touch) if seat == 0 => touch::hints(game),
        (1, device) => preferences.hints(game, device == Device::Pad),
        _ => preferences.hints(game, seats.has_pad(seat) != Some(false)),
    }
}
