//! A virtual display with Cabinet's window on it, and a virtual keyboard and mouse.

use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use image::RgbImage;

use crate::harness::{Cabinet, Ran};
use crate::process::{Running, eventually};

/// Drawing in software takes every core.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
/// Long enough for several frames on a busy machine.
pub const A_MOMENT: Duration = Duration::from_millis(900);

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
        command.env("DISPLAY", &self.name).env("RUST_LOG", "cabinet::window=debug,cabinet=info")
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
        desk.xdotool(&["windowfocus", "--sync", &desk.window("Cabinet$")]).success();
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

    pub fn keys(&self, keys: &[&str]) {
        self.xdotool(&[&["key", "--delay=60"], keys].concat()).success();
    }

    /// Each key gets frames of its own, as one that changes the screen needs.
    pub fn slowly(&self, keys: &[&str]) {
        for key in keys {
            self.keys(&[key]);
            sleep(A_MOMENT / 2);
        }
    }

    pub fn hold(&self, keys: &str, time: Duration) {
        self.xdotool(&["keydown", keys]).success();
        sleep(time);
        self.xdotool(&["keyup", keys]).success();
    }

    /// Plays with a key held for at least so many ticks, however slow the machine, and then pauses.
    pub fn hold_for_ticks(&self, keys: &str, ticks: u64) {
        let mut tick = self.pause();
        let end = tick + ticks;
        while tick < end {
            self.keys(&["Escape"]);
            self.hold(keys, A_MOMENT);
            tick = self.pause();
        }
    }

    /// At a place given in HUD units.
    pub fn click(&self, x: u32, y: u32) {
        self.click_pixel(x / 2, y / 2);
    }

    pub fn click_pixel(&self, x: u32, y: u32) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "sleep", "0.3", "click", "1"])
            .success();
        sleep(A_MOMENT);
    }

    /// Steps through the launcher's cards, once there are so many.
    pub fn select(&self, game: &str, cards: usize) {
        self.host.hear(&format!("there are {cards} games"));
        self.step_to(game);
    }

    pub fn step_to(&self, game: &str) {
        self.keys(&["Right"]);
        while !self.host.hear("selected ").ends_with(game) {
            self.keys(&["Right"]);
        }
    }

    /// The number at the end of the next line that has these words.
    pub fn tick(&self, words: &str) -> u64 {
        self.host.hear(words).rsplit(' ').next().unwrap().parse().unwrap()
    }

    /// Opens the pause menu, and returns the tick.
    pub fn pause(&self) -> u64 {
        self.keys(&["Escape"]);
        self.tick("covered by Some(Pause)")
    }

    /// By F12.
    pub fn picture(&self) -> RgbImage {
        self.keys(&["F12"]);
        image::open(self.host.hear("Saved /").trim_start_matches("Saved ")).unwrap().into_rgb8()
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
