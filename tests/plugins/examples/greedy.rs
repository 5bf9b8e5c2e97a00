//! Takes much, or too much, of what its option names.

use std::hint::black_box;
use std::time::Duration;

use plugin_api::prelude::*;

const WANTS: [&str; 12] = [
    "state",
    "memory",
    "allocation",
    "stdin",
    "colliders",
    "loading",
    "patience",
    "text",
    "shader",
    "lights",
    "camera",
    "nothing",
];
const WANT: GameOption = GameOption::choice("wants", &WANTS, 0);

#[derive(Serialize, Deserialize, Default)]
struct Greedy {
    ticks: u64,
    scenery: String,
    diary: Vec<String>,
    is_crowded: bool,
}

/// Uses this much processor time, however long that takes.
fn work(seconds: f64) {
    // SAFETY: it has no preconditions.
    let used = || unsafe { clock() } as f64 / 1e6;
    unsafe extern "C" {
        fn clock() -> libc::clock_t;
    }
    let began = used();
    while used() < began + seconds {}
}

impl Game for Greedy {
    const INFO: Info = Info::new("Greedy").options(&[WANT]);
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        match WANTS[ctx.option(WANT) as usize] {
            "state" => return Self { scenery: "x".repeat(18 << 20), ..Self::default() },
            "loading" => work(2.5),
            _ => {}
        }
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        self.ticks += 1;
        match WANTS[ctx.option(WANT) as usize] {
            "state" => self.diary.push("x".repeat(100_000)),
            "memory" if self.ticks <= 100 => _ = black_box(vec![1_u8; 40 << 20].leak()),
            "nothing" => ctx.lose(),
            _ if self.ticks != 31 => {}
            "allocation" => _ = black_box(vec![1_u8; black_box(1 << 60)]),
            "stdin" => _ = std::io::stdin().read_line(&mut String::new()),
            "colliders" => self.is_crowded = true,
            "loading" => _ = ctx.assets().memo("level", || work(2.5)),
            // This is how a busy machine treats a game.
            "patience" => (0..6).for_each(|_| {
                work(0.1);
                std::thread::sleep(Duration::from_millis(400));
            }),
            _ => {}
        }
    }

    fn colliders(&self, out: &mut Colliders<()>) {
        (0..10_000).filter(|_| self.is_crowded).for_each(|_| _ = out.sphere((), Vec3::ZERO, 1.0));
    }

    fn draw(&self, frame: &mut Frame) {
        match WANTS[frame.option(WANT) as usize] {
            "text" => {
                let letters: String = ('A'..='z').collect();
                frame.text(Anchor::Center, letters).size(400.0 + (self.ticks % 200) as f32);
            }
            "shader" if self.ticks > 30 => _ = frame.effect("endless.glsl"),
            "lights" => (0..5000).for_each(|_| _ = frame.light(Vec3::ZERO, Color::WHITE, 1.0)),
            "camera" => frame.camera(Camera::flat(Vec3::NAN, 4.0)),
            _ => {}
        }
    }
}

export_game!(Greedy);
