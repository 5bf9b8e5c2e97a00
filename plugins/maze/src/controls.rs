//! The buttons and the sticks.

use plugin_api::prelude::*;

use crate::powers::Switch;

/// How fast the arrows and the right stick turn the view, right and up.
const LOOK_DEGREES_PER_SECOND: Vec2 = vec2(135.0, 90.0);

const FORWARD: Control = Control::new("forward").key(Key::W).help("Walk forward");
const BACK: Control = Control::new("back").key(Key::S).help("Walk back");
const LEFT: Control = Control::new("left").key(Key::A).help("Step left");
const RIGHT: Control = Control::new("right").key(Key::D).help("Step right");
const LOOK_LEFT: Control = Control::new("look-left").key(Key::ArrowLeft).help("Look left");
const LOOK_RIGHT: Control = Control::new("look-right").key(Key::ArrowRight).help("Look right");
const LOOK_UP: Control = Control::new("look-up").key(Key::ArrowUp).help("Look up");
const LOOK_DOWN: Control = Control::new("look-down").key(Key::ArrowDown).help("Look down");
pub const LASER: Control = Control::new("laser")
    .key(Key::L)
    .key(Key::MouseLeft)
    .pad(Pad::RightTrigger)
    .help("Shine the laser");
pub const TAKE: Control = Control::new("take").key(Key::E).pad(Pad::South).help("Take a power-up");
const BIRDS_EYE: Control =
    Control::new("birds-eye").key(Key::Y).pad(Pad::North).help("Bird's-eye view (1 power-up)");
const DARK_GLASS: Control =
    Control::new("dark-glass").key(Key::I).pad(Pad::Left).help("Darken glass (2 power-ups)");
const BRIGHT_MIRRORS: Control =
    Control::new("bright-mirrors").key(Key::U).pad(Pad::Up).help("Brighten mirrors (3 power-ups)");
const OPAQUE_MIRRORS: Control =
    Control::new("opaque-mirrors").key(Key::J).pad(Pad::Right).help("Opaque mirrors (4 power-ups)");
const OPAQUE_GLASS: Control =
    Control::new("opaque-glass").key(Key::K).pad(Pad::Down).help("Opaque glass (5 power-ups)");

pub const ALL: &[Control] = &[
    FORWARD,
    BACK,
    LEFT,
    RIGHT,
    LOOK_LEFT,
    LOOK_RIGHT,
    LOOK_UP,
    LOOK_DOWN,
    LASER,
    TAKE,
    BIRDS_EYE,
    DARK_GLASS,
    BRIGHT_MIRRORS,
    OPAQUE_MIRRORS,
    OPAQUE_GLASS,
];

pub fn of(switch: Switch) -> Control {
    [BIRDS_EYE, DARK_GLASS, BRIGHT_MIRRORS, OPAQUE_MIRRORS, OPAQUE_GLASS][switch as usize]
}

/// How much to walk to the right and ahead.
pub fn walk(ctx: &Context) -> Vec2 {
    ctx.steering([LEFT, RIGHT, BACK, FORWARD])
}

/// How many degrees to turn right and up in this tick.
pub fn look(ctx: &Context) -> Vec2 {
    let arrows = vec2(ctx.axis(LOOK_LEFT, LOOK_RIGHT), ctx.axis(LOOK_DOWN, LOOK_UP));
    ctx.look() + (arrows + ctx.player(0).right_stick()) * LOOK_DEGREES_PER_SECOND * ctx.dt()
}
