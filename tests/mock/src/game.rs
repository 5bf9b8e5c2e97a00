use plugin_api::abi::Input;
use plugin_api::prelude::*;

const CONTROLS: [Control; 2] = [Control::new("push").key(Key::W), Control::new("win").key(Key::X)];
/// The controls' numbers.
pub const PUSH: usize = 0;
pub const WIN: usize = 1;
/// Builds with a flaw.
pub const BREAKS_AT_100: u64 = 7;
pub const CANNOT_DRAW: u64 = 8;

pub fn holding(control: usize) -> Input {
    let mut input = Input::default();
    input.hold(control);
    input
}

/// Each tick adds the build's number to `sum`. Each tick of pushing scores, sounds and is kept.
#[derive(Serialize, Deserialize)]
pub struct Counter<const BUILD: u64> {
    sum: u64,
    /// The last tick with a push in the run before.
    kept: Option<u64>,
}

impl<const BUILD: u64> Game for Counter<BUILD> {
    const INFO: Info = Info::new("Counter").controls(&CONTROLS).players(2);
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        Self { sum: 0, kept: ctx.kept("pushed") }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.sum += BUILD;
        assert!(BUILD != BREAKS_AT_100 || ctx.tick() != 100, "it breaks at 100");
        for player in 0..ctx.players() {
            if ctx.player(player).held(CONTROLS[PUSH]) {
                ctx.add_score_for(player, 1);
                ctx.play("push.wav");
                ctx.keep("pushed", &ctx.tick());
            }
            if ctx.player(player).held(CONTROLS[WIN]) {
                ctx.win();
            }
        }
    }

    fn draw(&self, _: &mut Frame) {
        assert!(BUILD != CANNOT_DRAW, "it cannot draw");
    }
}

/// A later version, which has gained a field and lost one.
#[derive(Serialize, Deserialize)]
pub struct GrownCounter {
    sum: u64,
    lives: u32,
}

impl Game for GrownCounter {
    const INFO: Info = Info::new("Counter").controls(&CONTROLS);
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { sum: 0, lives: 3 }
    }

    fn update(&mut self, _: &mut Context) {
        self.sum += 1000;
    }

    fn draw(&self, _: &mut Frame) {}
}
