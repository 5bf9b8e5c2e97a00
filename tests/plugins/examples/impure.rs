//! Has the bad habit that its option names, which `cabinet test` should find.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use plugin_api::prelude::*;

const HABITS: [&str; 11] = [
    "none",
    "hashmap",
    "clock",
    "cell",
    "static",
    "skip",
    "nan",
    "rare-panic",
    "huge",
    "undeclared",
    "hidden-clock",
];
const HABIT: GameOption = GameOption::choice("habit", &HABITS, 0);

static COUNT: AtomicU64 = AtomicU64::new(0);

#[derive(Serialize, Deserialize, Default)]
struct Impure {
    /// Merely having a `HashMap` is no fault.
    prices: HashMap<u64, u64>,
    value: u64,
    draws: Cell<u64>,
    aim: Vec3,
    ballast: String,
    #[serde(skip)]
    unsaved: u64,
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()
}

impl Game for Impure {
    const INFO: Info = Info::new("Impure").options(&[HABIT]).players(2);
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { prices: (0..40).map(|item| (item, item)).collect(), ..Self::default() }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.unsaved += 1;
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        match HABITS[ctx.option(HABIT) as usize] {
            _ if ctx.tick() < 19 => {}
            "hashmap" => {
                self.value = self.prices.values().fold(0, |sum, price| sum.wrapping_mul(41) ^ price)
            }
            "clock" => self.value = now(),
            // Random input never holds so many keys at once, but the autopilot does.
            "hidden-clock" if Key::ALL.iter().all(|key| ctx.held(*key)) => self.value = now(),
            "static" => self.value = count,
            "skip" => self.value = self.unsaved,
            "nan" => self.aim = self.aim.normalize(),
            "rare-panic" => {
                assert!(!(ctx.held(Key::W) && ctx.held(Key::Space)), "two keys at once")
            }
            "huge" => self.ballast = "x".repeat(33 << 20),
            "undeclared" => _ = ctx.pressed(Control::new("jump")),
            _ => {}
        }
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        Key::ALL.iter().for_each(|key| pilot.hold(*key));
    }

    fn draw(&self, frame: &mut Frame) {
        // The system's own sine is no fault either.
        frame.cube(Vec3::Y * frame.time().sin(), 1.0);
        if HABITS[frame.option(HABIT) as usize] == "cell" {
            self.draws.set(self.draws.get() + 1);
        }
    }
}

export_game!(Impure);
