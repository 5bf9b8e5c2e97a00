//! The buttons, and how they become [`Orders`] for a ship.

use plugin_api::prelude::*;

use crate::ship::Orders;

const THRUST: Control =
    Control::new("thrust").key(Key::ArrowUp).pad(Pad::RightTrigger).help("Thrust forward");
const REVERSE: Control =
    Control::new("reverse").key(Key::ArrowDown).pad(Pad::LeftTrigger).help("Thrust back");
const BRAKE: Control =
    Control::new("brake").key(Key::Space).pad(Pad::South).help("Brake to a stop");
const LEFT: Control = Control::new("left").key(Key::ArrowLeft).pad(Pad::Left).help("Turn left");
const RIGHT: Control =
    Control::new("right").key(Key::ArrowRight).pad(Pad::Right).help("Turn right");
const CLIMB: Control =
    Control::new("climb").key(Key::PageUp).key(Key::W).pad(Pad::Up).help("Nose up");
const DIVE: Control =
    Control::new("dive").key(Key::PageDown).key(Key::S).pad(Pad::Down).help("Nose down");
pub const CAMERA: Control =
    Control::new("camera").key(Key::K).pad(Pad::North).help("Chase, side or overhead camera");

pub const ALL: &[Control] = &[THRUST, REVERSE, BRAKE, LEFT, RIGHT, CLIMB, DIVE, CAMERA];

/// What the player asks for in this tick.
pub fn read(ctx: &Context) -> Orders {
    Orders {
        thrust: ctx.axis(REVERSE, THRUST),
        brake: ctx.held(BRAKE),
        turn: vec2(ctx.axis(LEFT, RIGHT), ctx.axis(DIVE, CLIMB)),
    }
}

/// Holds the buttons that give these orders.
pub fn press(pilot: &mut Pilot, orders: Orders) {
    pilot.axis(REVERSE, THRUST, orders.thrust);
    pilot.axis(LEFT, RIGHT, orders.turn.x);
    pilot.axis(DIVE, CLIMB, orders.turn.y);
    if orders.brake {
        pilot.hold(BRAKE);
    }
}
