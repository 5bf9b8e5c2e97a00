//! Goes wrong in the way, and in the callback, that its options say: at tick 30, if it has ticks.

use std::hint::black_box;
use std::time::Duration;

use plugin_api::prelude::*;
use serde::{Deserializer, Serializer};

const FAULTS: [&str; 9] =
    ["panic", "abort", "segfault", "overflow", "exit", "loop", "slow", "hoard", "reminisce"];
const PLACES: [&str; 9] =
    ["update", "start", "colliders", "collide", "draw", "autopilot", "save", "restore", "drop"];
const FAULT: GameOption = GameOption::choice("fault", &FAULTS, 0);
const PLACE: GameOption = GameOption::choice("in", &PLACES, 0);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Self")]
struct Faulty {
    ticks: u64,
    fault: usize,
    place: usize,
}

impl Faulty {
    fn visit(&self, place: &str, due: bool) {
        if !due || PLACES[self.place] != place {
            return;
        }
        match FAULTS[self.fault] {
            "panic" => panic!("a planned panic"),
            "abort" => std::process::abort(),
            // SAFETY: none. This is the fault under test.
            "segfault" => unsafe { black_box(8 as *mut u8).write_volatile(1) },
            "overflow" => _ = recurse(0),
            "exit" => std::process::exit(3),
            "loop" => loop_for_ever(),
            _ => std::thread::sleep(Duration::from_millis(1200)),
        }
    }
}

fn recurse(depth: u64) -> u64 {
    if black_box(true) { recurse(depth + 1) + 1 } else { depth }
}

fn loop_for_ever() {
    println!("looping for ever");
    while black_box(true) {}
}

impl Serialize for Faulty {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.visit("save", self.ticks == 31);
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Faulty {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer).inspect(|game| game.visit("restore", true))
    }
}

impl Drop for Faulty {
    fn drop(&mut self) {
        self.visit("drop", true);
    }
}

impl Game for Faulty {
    const INFO: Info = Info::new("Faulty").options(&[FAULT, PLACE]);
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        let game =
            Self { ticks: 0, fault: ctx.option(FAULT) as usize, place: ctx.option(PLACE) as usize };
        game.visit("start", true);
        game
    }

    fn update(&mut self, ctx: &mut Context) {
        self.ticks += 1;
        ctx.add_score(1);
        match FAULTS[self.fault] {
            "hoard" => ctx.keep("diary", &"a".repeat(70_000)),
            "reminisce" => _ = ctx.kept::<u32>("best"),
            _ => {}
        }
        self.visit("update", self.ticks == 31);
    }

    fn colliders(&self, out: &mut Colliders<()>) {
        self.visit("colliders", self.ticks == 31);
        out.sphere((), Vec3::ZERO, 1.0);
        out.sphere((), Vec3::X, 1.0);
    }

    fn collide(&mut self, _: &mut Context, _: Hit<()>) {
        self.visit("collide", self.ticks == 31);
    }

    fn draw(&self, frame: &mut Frame) {
        self.visit("draw", self.ticks >= 30);
        frame.cube(Vec3::ZERO, 2.0).color(Color::RED);
    }

    fn autopilot(&self, _: &mut Pilot) {
        self.visit("autopilot", self.ticks == 30);
    }
}

export_game!(Faulty);
