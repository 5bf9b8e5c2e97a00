//! The buttons and sticks, and how they become [`Orders`] for the starfish.

use plugin_api::prelude::*;

use crate::starfish::Orders;

pub const FORWARD: Control = Control::new("forward")
    .key(Key::W)
    .key(Key::ArrowUp)
    .pad(Pad::RightTrigger)
    .help("Swim forward");
pub const BACK: Control =
    Control::new("back").key(Key::S).key(Key::ArrowDown).pad(Pad::LeftTrigger).help("Swim back");
pub const LEFT: Control =
    Control::new("left").key(Key::A).key(Key::ArrowLeft).pad(Pad::Left).help("Turn left");
pub const RIGHT: Control =
    Control::new("right").key(Key::D).key(Key::ArrowRight).pad(Pad::Right).help("Turn right");
pub const UP: Control = Control::new("up").key(Key::Q).pad(Pad::RightBumper).help("Swim up");
pub const DOWN: Control = Control::new("down").key(Key::E).pad(Pad::LeftBumper).help("Swim down");
pub const TURBO: Control =
    Control::new("turbo").key(Key::Space).pad(Pad::South).help("Turbo, once in 5 seconds");
pub const FIRE: Control =
    Control::new("fire").key(Key::F).pad(Pad::West).help("Fire a bubble that stuns a shark");
const START: Control = Control::new("start").key(Key::Enter).help("Put the opening card away");
pub const VIEW: Control = Control::new("view")
    .key(Key::Digit2)
    .key(Key::F2)
    .pad(Pad::North)
    .help("View from behind, in first person or from above");
pub const HEADLIGHT: Control =
    Control::new("headlight").key(Key::Digit3).key(Key::F3).pad(Pad::East).help("Headlight");
pub const CAUSTICS: Control =
    Control::new("caustics").key(Key::Digit4).key(Key::F4).pad(Pad::Up).help("Caustics");
pub const SHADOWS: Control =
    Control::new("shadows").key(Key::Digit5).key(Key::F5).pad(Pad::Down).help("Shadows");

pub const ALL: &[Control] =
    &[FORWARD, BACK, LEFT, RIGHT, UP, DOWN, TURBO, FIRE, START, VIEW, HEADLIGHT, CAUSTICS, SHADOWS];

/// What a dive's hints may name, as in "Swim with {forward}".
pub const NAMED: [(&str, Control); 10] = [
    ("{forward}", FORWARD),
    ("{back}", BACK),
    ("{left}", LEFT),
    ("{right}", RIGHT),
    ("{up}", UP),
    ("{down}", DOWN),
    ("{turbo}", TURBO),
    ("{fire}", FIRE),
    ("{view}", VIEW),
    ("{headlight}", HEADLIGHT),
];

/// What the player asks for in this tick. The left stick swims and turns; the right one climbs.
pub fn read(ctx: &Context) -> Orders {
    let (left, right) = (ctx.player(0).left_stick(), ctx.player(0).right_stick());
    let axis =
        |negative, positive, tilt: f32| (ctx.axis(negative, positive) + tilt).clamp(-1.0, 1.0);
    Orders {
        ahead: axis(BACK, FORWARD, left.y),
        turn: axis(LEFT, RIGHT, left.x + right.x),
        climb: axis(DOWN, UP, right.y),
        turbo: ctx.pressed(TURBO),
        fire: ctx.pressed(FIRE),
    }
}

/// Swimming off counts too, so that a player who has not read the card is not left stuck behind it.
pub fn dismisses_card(ctx: &Context) -> bool {
    const FIRM_TILT: f32 = 0.5;
    let orders = read(ctx);
    ctx.pressed(START) || orders.turbo || orders.ahead > FIRM_TILT
}

/// Works the sticks and buttons that give these orders.
pub fn press(pilot: &mut Pilot, orders: Orders) {
    pilot.sticks(vec2(0.0, orders.ahead), vec2(orders.turn, orders.climb));
    for (wanted, control) in [(orders.turbo, TURBO), (orders.fire, FIRE)] {
        if wanted {
            pilot.tap(control);
        }
    }
}
