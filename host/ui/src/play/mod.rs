//! The screen where a game is played: how its time passes, and what covers it.

mod input;
mod showing;
mod waits;

use std::time::Duration;

use cabinet_driver::{Command, NOT_ONLINE, Network, Pace, Progress};
use cabinet_session::Devices;
use cabinet_sound::Phase;
use plugin_api::TICKS_PER_SECOND;
use plugin_api::wire::Description;
use serde_json::json;

use crate::captions::Captions;
use crate::game_menus::GameMenus;
use crate::input::{Device, HostAction, Nav, PadPointers, Seats, halves};
use crate::menu::Menu;
use crate::overlay::Overlay;
use crate::panels::{Controls, Prompt, ReplayBar};
use crate::preferences::Preferences;
use crate::sound::Sound;
use crate::touch::{self, Touches};
use crate::{Dial, Feed, Splash};
use waits::{Countdown, Guard};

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
            "lag_ms": self.feed.lag.latest.map(|lag| lag.as_secs_f64() * 1000.0),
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

    pub fn pause(&mut self) {
        self.set_cover(Some(Cover::Pause));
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
            // Nobody needs to get ready for a menu.
            let is_needed = self.feed.info().progress.is_resumed && !self.game_menus.is_open(0);
            if self.countdown.follow(is_needed, is_watched, now) {
                self.let_go();
            }
        }
        self.speed =
            if self.feed.info().progress.is_live { settings.share(Dial::GameSpeed) } else { 1.0 };
        self.feed.view.shake = settings.share(Dial::Shake) * f32::from(!settings.is_on(Dial::Calm));
        self.feed.view.field_of_view = settings.share(Dial::FieldOfView);
        let pace = self.pace();
        self.feed.frame(pace, &mut self.seats.devices);
        // That may have brought the first word of how many are playing.
        self.seats
            .resize(self.feed.info().progress.viewers.len(), preferences.device == Device::Pad);

        if !self.feed.info().is_stopped() {
            // A rewind that is taking the player back goes on.
            if self.stopped.take().is_some() {
                self.seats.hold_again();
            }
        } else if self.stopped.is_none() {
            self.stopped = Some(Guard::new(now));
            self.name = preferences.front_end.storage().player().name;
            self.seats.devices.iter_mut().for_each(Devices::unlatch);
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

    pub fn share_keyboard(&mut self, shares: bool, preferences: &Preferences) {
        self.seats.share_keyboard(shares);
        let key = preferences.hint(HostAction::Controls).unwrap_or_else(|| "Controls".into());
        let notice =
            format!("Player 1 has WASD, and player 2 the arrows. {key} shows the other keys.");
        self.feed.latest.unread.notices.extend(shares.then_some(notice));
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
                        &self.feed.info().progress.setup,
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
        self.seats.devices.iter_mut().for_each(Devices::unlatch);
        self.set_cover(None);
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
