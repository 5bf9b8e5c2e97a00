//! Works the host's menus by keys or by a pad, so that one test does both.

use std::fs;

use cabinet_session::Recording;
use cabinet_ui::Nav;
use serde_json::Value;

use crate::desk::Desk;
use crate::harness::{Cabinet, checkout, plugin};
use crate::pads::{self, Pad};

/// The rows of the keyboard on the screen, but for its last.
const KEYBOARD: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"];
/// The quest's controls, and the pause button.
pub const GO: (&str, u16) = ("w", pads::SOUTH);
pub const WIN: (&str, u16) = ("x", pads::NORTH);
pub const LOSE: (&str, u16) = ("z", pads::WEST);
pub const PAUSE: (&str, u16) = ("Escape", pads::START);

pub struct Hand<'a> {
    pub desk: &'a Desk,
    pub pad: Option<Pad<'a>>,
}

/// A home in which the quest is installed, and was the last to be played.
pub fn with_quest() -> Cabinet {
    let cabinet = Cabinet::new();
    cabinet.write("home/games/quest.so", fs::read(plugin("quest")).unwrap());
    cabinet.write(
        "home/games/assets/thud.ogg",
        fs::read(checkout("assets/examples/thud.ogg")).unwrap(),
    );
    cabinet.write("home/player.json", r#"{"format": 1, "last_game": "test-plugins"}"#);
    cabinet
}

/// Opens the launcher on the quest, in a home of its own for the keys and for a pad.
pub fn by_keys_and_by_pad(prepare: impl Fn(&Cabinet), test: impl Fn(&Cabinet, &Hand)) {
    for by_pad in [false, true] {
        let cabinet = with_quest();
        prepare(&cabinet);
        let desk = Pad::screen(&cabinet);
        desk.host.until(|frame| frame["launcher"]["selected"] == "test-plugins");
        test(&cabinet, &Hand { desk: &desk, pad: by_pad.then(|| Pad::plug(&cabinet, &desk, 0)) });
    }
}

pub fn read_json(cabinet: &Cabinet, file: &str) -> Value {
    serde_json::from_slice(&fs::read(cabinet.path(file)).unwrap()).unwrap()
}

pub const LATEST: &str = "home/replays/test-plugins.replay";

pub fn read_recording(cabinet: &Cabinet, file: &str) -> Recording {
    Recording::from_bytes(&fs::read(cabinet.path(file)).unwrap()).unwrap()
}

impl Hand<'_> {
    pub fn step(&self, step: Nav) {
        let Some(pad) = &self.pad else {
            let key = match step {
                Nav::Confirm => "Return".into(),
                Nav::Back => "Escape".into(),
                Nav::Remove => "Delete".into(),
                Nav::Other => "Tab".into(),
                way => format!("{way:?}"),
            };
            return self.desk.keys(&[&key]);
        };
        match step {
            Nav::Up | Nav::Down => pad.flick(pads::HAT_Y, if step == Nav::Up { -1 } else { 1 }),
            Nav::Left | Nav::Right => {
                pad.flick(pads::HAT_X, if step == Nav::Left { -1 } else { 1 })
            }
            Nav::Confirm => pad.tap(pads::SOUTH),
            Nav::Back => pad.tap(pads::EAST),
            Nav::Remove => pad.tap(pads::WEST),
            Nav::Other => pad.tap(pads::NORTH),
        }
    }

    pub fn tap(&self, (key, button): (&str, u16)) {
        self.pad.as_ref().map_or_else(|| self.desk.keys(&[key]), |pad| pad.tap(button));
    }

    pub fn set(&self, (key, button): (&str, u16), is_down: bool) {
        match &self.pad {
            Some(pad) => pad.set_button(button, is_down),
            None => self.desk.input(&[if is_down { "keydown" } else { "keyup" }, key]),
        }
    }

    /// As a screen reader is told it.
    pub fn focus(&self) -> String {
        self.desk.host.until(|frame| frame["focus"].is_string())["focus"].as_str().unwrap().into()
    }

    /// Waits until what has the focus begins so.
    #[track_caller]
    pub fn is_on(&self, name: &str) {
        self.desk
            .host
            .until(|frame| frame["focus"].as_str().is_some_and(|it| it.starts_with(name)));
    }

    /// Steps that way until what has the focus begins so.
    #[track_caller]
    pub fn go(&self, way: Nav, name: &str) {
        self.go_until(way, |focus| focus.starts_with(name));
    }

    #[track_caller]
    fn go_until(&self, way: Nav, is_there: impl Fn(&str) -> bool) {
        let mut seen = Vec::new();
        while !is_there(&self.focus()) {
            seen.push(self.focus());
            assert!(seen.len() < 14, "going {way:?}, it has seen only {seen:?}");
            self.step(way);
        }
    }

    /// The same, and then confirms and waits for some words.
    #[track_caller]
    pub fn pick(&self, way: Nav, name: &str, awaited: &str) {
        self.go(way, name);
        self.step(Nav::Confirm);
        self.desk.words(awaited);
    }

    /// From the shelf.
    #[track_caller]
    pub fn open_more(&self, item: &str, awaited: &str) {
        self.step(Nav::Up);
        self.pick(Nav::Right, "More", "Controls");
        self.pick(Nav::Down, item, awaited);
    }

    /// Answers a prompt. On the screen, the first letter is a capital.
    pub fn type_in(&self, text: &str) {
        if self.pad.is_none() {
            self.desk.input(&["type", text]);
            return self.step(Nav::Confirm);
        }
        for letter in text.to_lowercase().chars() {
            let row = KEYBOARD.iter().find(|row| row.contains(letter)).unwrap();
            self.go_until(Nav::Down, |focus| {
                focus.chars().count() == 1 && row.contains(&focus.to_lowercase())
            });
            self.go_until(Nav::Right, |focus| focus.to_lowercase() == letter.to_string());
            self.step(Nav::Confirm);
        }
        self.step(Nav::Back);
    }

    pub fn playing(&self) {
        self.desk.host.tick();
        self.desk.playing("^Quest");
        self.desk.host.played();
    }

    /// From a game to the launcher, once that is stored. Returns the launcher's status.
    pub fn leave(&self, has_ended: bool) -> Value {
        if has_ended {
            self.desk.stopped();
            self.go(Nav::Right, "Launcher");
        } else {
            self.tap(PAUSE);
            self.desk.covered_by("pause");
            self.go(Nav::Down, "Back to the launcher");
        }
        self.step(Nav::Confirm);
        let is_back = |frame: &Value| frame["launcher"].is_object() && frame["is_storing"] == false;
        self.desk.host.until(is_back)["launcher"].clone()
    }
}
