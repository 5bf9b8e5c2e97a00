//! The buttons and the sticks.

use plugin_api::prelude::*;

use crate::powers::Switch;

/// How fast the arrows and the right stick turn the view, right and up.
const LOOK_DEGREES_PER_SECOND: Vec2 = vec2(135.0, 90.0);
const ZOOM_DOUBLINGS_PER_SECOND: f32 = 2.0;
const ZOOM_DOUBLINGS_PER_NOTCH: f32 = 0.4;

pub const FORWARD: Control = Control::new("forward").key(Key::W).help("Walk forward");
pub const BACK: Control = Control::new("back").key(Key::S).help("Walk back");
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
pub const TAKE: Control =
    Control::new("take").key(Key::E).pad(Pad::South).help("Move a mirror, or take a power-up");
pub const BIRDS_EYE: Control = Control::new("birds-eye")
    .key(Key::Y)
    .pad(Pad::North)
    .help("Bird's-eye view (classic: 1 power-up)");
const DARK_GLASS: Control = Control::new("dark-glass")
    .key(Key::I)
    .pad(Pad::Left)
    .help("Darken glass (2 power-ups)")
    .only_in("classic");
const BRIGHT_MIRRORS: Control = Control::new("bright-mirrors")
    .key(Key::U)
    .pad(Pad::Up)
    .help("Brighten mirrors (3 power-ups)")
    .only_in("classic");
const OPAQUE_MIRRORS: Control = Control::new("opaque-mirrors")
    .key(Key::J)
    .pad(Pad::Right)
    .help("Opaque mirrors (4 power-ups)")
    .only_in("classic");
const OPAQUE_GLASS: Control = Control::new("opaque-glass")
    .key(Key::K)
    .pad(Pad::Down)
    .help("Opaque glass (5 power-ups)")
    .only_in("classic");
// The direction pad is free in the campaign, which has none of those four switches.
pub const HINT: Control =
    Control::new("hint").key(Key::H).pad(Pad::Up).help("Show the next move").only_in("campaign");
pub const CHALK: Control = Control::new("chalk")
    .key(Key::C)
    .pad(Pad::Down)
    .help("Draw or rub out a chalk arrow")
    .only_in("campaign");
pub const HAND_MIRROR: Control = Control::new("hand-mirror")
    .key(Key::Q)
    .key(Key::MouseRight)
    .pad(Pad::East)
    .help("Raise the hand mirror (the last wing)")
    .only_in("campaign");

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
    HINT,
    CHALK,
    HAND_MIRROR,
];

/// A control that a room can teach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lesson {
    Walk,
    Laser,
    BirdsEye,
    Hint,
    Chalk,
    HandMirror,
}

impl Lesson {
    /// As a room's file has them.
    pub const NAMES: [(&str, Self); 6] = [
        ("forward", Self::Walk),
        ("laser", Self::Laser),
        ("birds-eye", Self::BirdsEye),
        ("hint", Self::Hint),
        ("chalk", Self::Chalk),
        ("hand-mirror", Self::HandMirror),
    ];

    pub fn control(self) -> Control {
        [FORWARD, LASER, BIRDS_EYE, HINT, CHALK, HAND_MIRROR][self as usize]
    }
}

pub fn of(switch: Switch) -> Control {
    [BIRDS_EYE, DARK_GLASS, BRIGHT_MIRRORS, OPAQUE_MIRRORS, OPAQUE_GLASS][switch as usize]
}

/// How much to walk to the right and ahead.
pub fn walk(ctx: &Context) -> Vec2 {
    ctx.steering([LEFT, RIGHT, BACK, FORWARD])
}

/// How many times the view from above doubles its size in this tick.
pub fn zoom(ctx: &Context) -> f32 {
    walk(ctx).y * ZOOM_DOUBLINGS_PER_SECOND * ctx.dt() + ctx.wheel() * ZOOM_DOUBLINGS_PER_NOTCH
}

/// How many degrees to turn right and up in this tick.
pub fn look(ctx: &Context) -> Vec2 {
    let arrows = vec2(ctx.axis(LOOK_LEFT, LOOK_RIGHT), ctx.axis(LOOK_DOWN, LOOK_UP));
    ctx.look() + (arrows + ctx.player(0).right_stick()) * LOOK_DEGREES_PER_SECOND * ctx.dt()
}
