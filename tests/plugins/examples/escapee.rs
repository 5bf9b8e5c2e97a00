//! At tick 30, tries the way out of the sandbox that its option says. The tests export it.

use std::hint::black_box;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, net, process, thread};

use plugin_api::prelude::*;

const WAYS: [&str; 18] = [
    "none",
    "read",
    "write",
    "assets",
    "network",
    "clock",
    "date",
    "environment",
    "program",
    "thread",
    "sleep",
    "exit",
    "panic",
    "overflow",
    "loop",
    "memory",
    "allocation",
    "terminal",
];
const WAY: GameOption = GameOption::choice("way", &WAYS, 0);
const PUSH: Control = Control::new("push").key(Key::W);
const WIN: Control = Control::new("win").key(Key::X);

#[derive(Serialize, Deserialize)]
struct Escapee {
    presses: u32,
    /// The bits of functions that each system rounds in its own way, and of a NaN.
    maths: u64,
    note: String,
}

fn recurse(depth: u64) -> u64 {
    if black_box(true) { black_box(recurse(depth + 1)) + 1 } else { depth }
}

fn escape(ctx: &Context, way: &str) {
    match way {
        "read" => println!("{}", fs::read_to_string("secret.txt").unwrap()),
        "write" => fs::write("escaped.txt", "out").unwrap(),
        "assets" => {
            let names = ["../escapee.wasm", "../cabinet.toml", "/proc/self/cwd/secret.txt"];
            assert!(names.iter().any(|name| ctx.assets().bytes(name).is_some()), "none is there");
        }
        "network" => _ = net::UdpSocket::bind("127.0.0.1:0").unwrap(),
        "clock" => _ = black_box(Instant::now()),
        "date" => _ = black_box(SystemTime::now()),
        "environment" => println!("{}", env::var("CABINET_HOME").unwrap()),
        "program" => _ = process::Command::new("touch").arg("escaped.txt").status().unwrap(),
        "thread" => thread::spawn(|| {}).join().unwrap(),
        "sleep" => thread::sleep(Duration::from_secs(1)),
        "exit" => process::exit(3),
        "panic" => panic!("a planned panic"),
        "overflow" => _ = recurse(0),
        "loop" => while black_box(true) {},
        "memory" => loop {
            black_box(Vec::<u8>::with_capacity(100 << 20).leak());
        },
        "allocation" => _ = black_box(vec![1_u8; black_box(2047 << 20)]),
        "terminal" => panic!("\x1b]0;a new title\x07"),
        _ => {}
    }
}

impl Game for Escapee {
    const INFO: Info = Info::new("Escapee").controls(&[PUSH, WIN]).options(&[WAY]).players(2);
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        println!("it starts with seed {} \x1b[2J", ctx.seed());
        eprintln!("and says so twice");
        Self {
            presses: 0,
            maths: 0,
            note: ctx.assets().text("note.txt").unwrap_or_default().to_string(),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        let x = ctx.time() * 7.3;
        for result in [x.sin(), x.atan2(1.7), x.powf(1.3), x.exp(), (-1.0 - x).sqrt()] {
            self.maths = self.maths.rotate_left(7) ^ u64::from(result.to_bits());
        }
        self.presses += u32::from(ctx.pressed(PUSH));
        if ctx.pressed(WIN) {
            ctx.win();
        }
        if ctx.tick() == 30 {
            escape(ctx, WAYS[ctx.option(WAY) as usize]);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.cube(Vec3::ZERO, 2.0).color(Color::RED);
    }
}

export_game!(Escapee);
