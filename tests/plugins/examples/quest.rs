//! A game with all that the launcher can show of one, which counts what each player does.

use plugin_api::{awards::*, prelude::*};

const GO: Control = Control::new("go").key(Key::W).pad(Pad::South);
const WIN: Control = Control::new("win").key(Key::X).pad(Pad::North);
const LOSE: Control = Control::new("lose").key(Key::Z).pad(Pad::West);
const MODE: GameOption = GameOption::choice("mode", &["classic", "campaign"], 0);
const LEVEL: GameOption = GameOption::stages(&[
    "The gate",
    "The ford",
    "The old mill",
    "The marsh",
    "The pass",
    "The tower",
    "The vault",
    "The summit",
]);
const SKY: GameOption = GameOption::choice("sky", &["calm", "storm"], 0).about("A storm flashes.");
const WON: Achievement = Achievement::new("Victor", "Win a run");
const FAR: Achievement = Achievement::new("Wanderer", "Go for an hour");

#[derive(Serialize, Deserialize, Default)]
struct Quest {
    level: i32,
    is_stormy: bool,
    /// For each player, the ticks for which GO was held, and how far the left stick has led.
    gone: [u32; 2],
    steered: [Vec2; 2],
    /// How often E was pressed, and where the pointer last clicked.
    uses: u32,
    clicked: Option<Vec2>,
}

impl Game for Quest {
    const INFO: Info = Info::new("Quest")
        .about("Eight stages, two achievements and a storm.")
        .controls(&[GO, WIN, LOSE])
        .options(&[SKY, MODE, LEVEL])
        .achievements(&[WON, FAR])
        .players(2)
        .pointer()
        .sticks();
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        Self { level: ctx.option(LEVEL), is_stormy: ctx.option(SKY) == 1, ..Self::default() }
    }

    fn update(&mut self, ctx: &mut Context) {
        for player in 0..ctx.players() {
            self.gone[player] += u32::from(ctx.player(player).held(GO));
            self.steered[player] += ctx.player(player).left_stick();
        }
        ctx.add_score(ctx.held(GO));
        self.uses += u32::from(ctx.pressed(Key::E));
        if ctx.pressed(Key::MouseLeft) {
            self.clicked = Some(ctx.pointer().position);
        }
        if ctx.tick().is_multiple_of(60) {
            ctx.play("thud.ogg").at(vec3(9.0, 0.0, 0.0)).caption("A door slams");
        }
        if ctx.pressed(Key::J) {
            ctx.award(Medal::Gold.for_stage(3));
            ctx.award(Medal::Gold.for_stage(99));
        }
        if ctx.pressed(WIN) {
            ctx.award(WON);
            ctx.award(Medal::Bronze);
            ctx.award(Medal::Silver);
            ctx.win();
        } else if ctx.pressed(LOSE) {
            ctx.lose();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::at(Vec3::Z * 6.0));
        frame.sky(Sky::gradient(Color::BLACK, Color::BLACK, Color::BLACK));
        frame.cube(Vec3::ZERO, 2.0).color(Color::RED).unlit();
        frame.text_over(Vec3::X * 3.0, "Post");
        frame.text(Anchor::Top, "Clock").size(40.0);
        frame.text(Anchor::Bottom, format!("Gone {}", self.gone[0])).size(40.0);
        frame.text(Anchor::Bottom.by(0.0, -120.0), "Arrow");
        frame.text(Anchor::Left, "Small").size(16.0);
        if self.is_stormy && frame.time() % 0.4 > 0.2 {
            frame.panel(Anchor::Center, 2000.0, 2000.0).color(Color::WHITE);
        }
    }
}

export_game!(Quest);
