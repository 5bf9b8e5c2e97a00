//! Prints what it is given, and at tick 30 goes wrong as its option says. The page's tests export it.

use std::hint::black_box;

use plugin_api::prelude::*;

const FAULTS: [&str; 7] = ["none", "panic", "loop", "chatter", "draw", "overflow", "memory"];
const FAULT: GameOption = GameOption::choice("fault", &FAULTS, 0);
const LEFT: Control = Control::new("left").key(Key::A).pad(Pad::Left);
const RIGHT: Control = Control::new("right").key(Key::D).pad(Pad::Right);
const JUMP: Control = Control::new("jump").key(Key::Space).key(Key::MouseLeft).pad(Pad::South);
const WIN: Control = Control::new("win").key(Key::X).pad(Pad::North);

#[derive(Serialize, Deserialize)]
struct Visitor {
    fault: usize,
    ticks: u64,
    jumps: u32,
    walked: f32,
    turned: f32,
    /// These two are read from files.
    ship_size: Vec3,
    has_missing_file: bool,
    /// Each processor gives it bits of its own.
    not_a_number: f32,
}

fn recurse(depth: u64) -> u64 {
    if black_box(true) { black_box(recurse(depth + 1)) + 1 } else { depth }
}

impl Game for Visitor {
    const INFO: Info = Info::new("</title><img src=x onerror=document.title=1> & Co")
        .about("\"></script><b>{{site}}")
        .controls(&[LEFT, RIGHT, JUMP, WIN])
        .options(&[FAULT])
        .players(2)
        .mouse_look();
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        println!("wins {}", ctx.kept::<u32>("wins").unwrap_or(0));
        Self {
            fault: ctx.option(FAULT) as usize,
            ticks: 0,
            jumps: 0,
            walked: 0.0,
            turned: 0.0,
            ship_size: ctx.assets().bounds("SHIP.obj").size(),
            has_missing_file: ctx.seed() == 404 && ctx.assets().text("musik.ogg").is_some(),
            not_a_number: black_box(0.0_f32) / black_box(0.0),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.ticks += 1;
        for number in 0..ctx.players() {
            if ctx.player(number).pressed(JUMP) {
                self.jumps += 1;
                ctx.add_score(1);
                ctx.play("chime.wav");
                println!("player {number} jumps, which makes {}", self.jumps);
            }
        }
        let (step, turn) = (ctx.axis(LEFT, RIGHT), ctx.look().x);
        self.walked += step * ctx.dt();
        self.turned += turn;
        for (verb, amount) in
            [("walks", step), ("turns", turn)].into_iter().filter(|it| it.1 != 0.0)
        {
            println!("it {verb} {}", if amount > 0.0 { "right" } else { "left" });
        }
        if ctx.pressed(WIN) {
            ctx.keep("wins", &1_u32);
            ctx.win();
        }
        match FAULTS[self.fault] {
            _ if self.ticks != 31 => {}
            "panic" => panic!("a planned panic"),
            "loop" => while black_box(true) {},
            "chatter" => loop {
                println!("again");
            },
            "overflow" => _ = recurse(0),
            "memory" => loop {
                black_box(Vec::<u8>::with_capacity(100 << 20).leak());
            },
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        while black_box(FAULTS[self.fault] == "draw" && self.ticks > 30) {}
        frame.music("music.ogg");
        frame.camera(Camera::orbit(Vec3::X * self.walked, Gaze::new(self.turned, -20.0), 4.0));
        frame.cube(Vec3::ZERO, 2.0).color(Color::RED).unlit();
        frame.text(Anchor::TopLeft, format!("Jumps {}", self.jumps)).size(40.0);
    }
}

export_game!(Visitor);
