//! A virtual display with Cabinet's window on it, and a virtual keyboard and mouse.

use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use image::RgbImage;
use serde_json::Value;

use crate::harness::{Cabinet, Ran};
use crate::process::{Running, eventually};

/// Drawing in software takes every core.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
/// Long enough to show if time went on when it should stand still.
pub const A_MOMENT: Duration = Duration::from_millis(900);
/// The menu at a game's end takes no key for this long.
const MENU_GUARD: Duration = Duration::from_millis(600);

pub struct Display {
    pub name: String,
    _server: Running,
    _turn: MutexGuard<'static, ()>,
}

pub struct Desk {
    pub host: Running,
    pub display: Display,
}

impl Display {
    pub fn new(size: &str) -> Self {
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let flags = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"];
        let _server = Running::start(Command::new("Xvfb").args(flags).arg(format!("{size}x24")));
        Self { name: format!(":{}", _server.line()), _server, _turn }
    }

    pub fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name)
    }
}

impl Desk {
    /// The window is half the HUD's size.
    pub fn open(cabinet: &Cabinet, args: &[&str]) -> Self {
        Self::of(&mut cabinet.command(args))
    }

    pub fn of(command: &mut Command) -> Self {
        Self::on(
            Display::new("640x360"),
            command.arg("--size=640x360").env("WINIT_X11_SCALE_FACTOR", "1"),
        )
    }

    pub fn on(display: Display, command: &mut Command) -> Self {
        let desk = Self { host: Running::start(display.connect(command)), display };
        desk.xdotool(&["windowfocus", "--sync", &desk.window("Cabinet$|^Escapee$")]).success();
        desk.host.until(|frame| frame["has_focus"] == true);
        desk
    }

    pub fn xdotool(&self, args: &[&str]) -> Ran {
        Ran::of(self.display.connect(Command::new("xdotool").args(args)))
    }

    /// Waits for a window whose title matches.
    pub fn window(&self, title: &str) -> String {
        let search = || self.xdotool(&["search", "--onlyvisible", "--name", title]).stdout;
        eventually(title, || search().lines().next().map(String::from))
    }

    /// Waits for a game's title and its first tick.
    pub fn playing(&self, title: &str) -> String {
        let window = self.window(title);
        self.host.until(|frame| {
            frame["game"]["tick"].as_u64() > Some(0)
                && frame["is_whole"] == true
                && frame["game"]["is_counting"] == false
        });
        window
    }

    /// Does something, and waits until a frame has taken it in, or the window has closed.
    /// `act` must end with one mark: the Pause key or a pad's button, let go.
    pub fn marked(&self, act: impl FnOnce()) {
        let marks = self.host.until(|frame| frame["marks"].is_u64())["marks"].clone();
        act();
        self.host.until_or_end(|frame| frame["marks"] != marks);
    }

    /// Has xdotool do this, and waits until a frame has taken it in.
    pub fn input(&self, args: &[&str]) {
        self.marked(|| {
            self.xdotool(args).success();
            self.xdotool(&["key", "Pause"]).success();
        });
    }

    /// Each key gets a frame of its own.
    pub fn keys(&self, keys: &[&str]) {
        keys.iter().for_each(|key| self.input(&["key", key]));
    }

    /// The same for keys of a game, each of which gets a tick of its own.
    pub fn slowly(&self, keys: &[&str]) {
        for key in keys {
            self.keys(&[key]);
            self.host.played();
        }
    }

    /// Holds keys down until the game is as wanted.
    pub fn hold(&self, keys: &str, is_done: impl Fn(&Value) -> bool) {
        self.input(&["keydown", keys]);
        self.host.until(|frame| is_done(&frame["game"]));
        self.input(&["keyup", keys]);
    }

    pub fn hold_for_ticks(&self, keys: &str, ticks: u64) {
        self.input(&["keydown", keys]);
        let end = self.host.tick() + ticks;
        self.host.until(|frame| frame["game"]["tick"].as_u64() >= Some(end));
        self.input(&["keyup", keys]);
    }

    /// At a place given in HUD units.
    pub fn click(&self, x: u32, y: u32) {
        self.click_pixel(x / 2, y / 2);
    }

    pub fn click_pixel(&self, x: u32, y: u32) {
        self.input(&["mousemove", &x.to_string(), &y.to_string()]);
        self.input(&["click", "1"]);
    }

    /// Waits for some words, and returns their left, top, right and bottom as shares of the window.
    #[track_caller]
    pub fn words(&self, words: &str) -> [f64; 4] {
        let frame = self.host.until(|frame| frame["words"][words].is_array());
        [0, 1, 2, 3].map(|side| frame["words"][words][side].as_f64().unwrap())
    }

    /// The same for the pixel in their middle.
    #[track_caller]
    pub fn place(&self, words: &str) -> (u32, u32) {
        let [left, top, right, bottom] = self.words(words);
        (((left + right) * 320.0) as u32, ((top + bottom) * 180.0) as u32)
    }

    #[track_caller]
    pub fn click_on(&self, words: &str) {
        let (x, y) = self.place(words);
        self.click_pixel(x, y);
    }

    pub fn has_cards(&self, cards: usize) {
        self.host.until(|frame| frame["launcher"]["cards"] == cards);
    }

    /// Steps through the launcher's cards, once there are so many.
    pub fn select(&self, game: &str, cards: usize) {
        self.has_cards(cards);
        for key in ["Right", "Left"].into_iter().flat_map(|key| vec![key; cards]) {
            if self.host.until(|_| true)["launcher"]["selected"] == game {
                return;
            }
            self.keys(&[key]);
        }
        panic!("there is no card of {game}");
    }

    /// Waits for what covers the game, and for the ticks that were under way. Returns the tick.
    pub fn covered_by(&self, cover: &str) -> u64 {
        self.host
            .until(|frame| frame["game"]["cover"] == cover && frame["game"]["is_idle"] == true);
        self.host.tick()
    }

    /// Opens the pause menu, and returns the tick.
    pub fn pause(&self) -> u64 {
        self.keys(&["Escape"]);
        self.covered_by("pause")
    }

    /// Waits until the game has ended or faulted, and its menu takes keys. Returns the tick.
    pub fn stopped(&self) -> u64 {
        self.host.until(|frame| frame["game"]["is_stopped"] == true);
        sleep(MENU_GUARD);
        self.host.tick()
    }

    /// Waits until a game that had stopped has started again.
    pub fn restarted(&self) {
        self.host.wait_for("started");
        self.host.until(|frame| frame["game"]["is_stopped"] == false);
        self.host.played();
    }

    /// By F12.
    pub fn picture(&self) -> RgbImage {
        self.keys(&["F12"]);
        image::open(self.host.wait_for("Saved /").trim_start_matches("Saved ")).unwrap().into_rgb8()
    }

    /// From the pause menu. Returns the exit status.
    pub fn quit(mut self) -> i32 {
        self.keys(&["Up", "Return"]);
        self.host.status()
    }

    /// As the window's close button would. Returns what it had yet to say.
    pub fn close(mut self) -> String {
        self.host.signal("TERM");
        assert_eq!(self.host.status(), 0);
        self.host.last_words()
    }
}
