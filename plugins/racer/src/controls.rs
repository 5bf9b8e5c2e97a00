//! The buttons and the stick, and how they become [`Orders`] for a ship.

use plugin_api::prelude::*;

use crate::helm::Orders;

pub const THRUST: Control =
    Control::new("thrust").key(Key::ArrowUp).pad(Pad::RightTrigger).help("Thrust forward");
const REVERSE: Control =
    Control::new("reverse").key(Key::ArrowDown).pad(Pad::LeftTrigger).help("Thrust back");
pub const BRAKE: Control =
    Control::new("brake").key(Key::Space).pad(Pad::South).help("Brake to a stop");
pub const LEFT: Control = Control::new("left").key(Key::ArrowLeft).pad(Pad::Left).help("Turn left");
pub const RIGHT: Control =
    Control::new("right").key(Key::ArrowRight).pad(Pad::Right).help("Turn right");
pub const CLIMB: Control =
    Control::new("climb").key(Key::W).key(Key::PageUp).pad(Pad::Up).help("Nose up");
pub const DIVE: Control =
    Control::new("dive").key(Key::S).key(Key::PageDown).pad(Pad::Down).help("Nose down");
pub const DRIFT: Control = Control::new("drift")
    .key(Key::Z)
    .key(Key::ShiftLeft)
    .pad(Pad::RightBumper)
    .help("Drift round a bend")
    .only_in("campaign");
pub const BOOST: Control =
    Control::new("boost").key(Key::X).pad(Pad::LeftBumper).help("Boost").only_in("campaign");
pub const RESET: Control =
    Control::new("reset").key(Key::R).pad(Pad::East).help("Back to the last gate");
pub const ASSIST: Control =
    Control::new("assist").key(Key::F).pad(Pad::West).help("Flight assist on or off");
pub const CAMERA: Control =
    Control::new("camera").key(Key::K).pad(Pad::North).help("Chase, side or overhead camera");

pub const ALL: &[Control] =
    &[THRUST, REVERSE, BRAKE, LEFT, RIGHT, CLIMB, DIVE, RESET, ASSIST, CAMERA, DRIFT, BOOST];

/// What a player asks for in this tick.
pub fn read(player: Player) -> Orders {
    Orders {
        thrust: player.axis(REVERSE, THRUST),
        brake: player.held(BRAKE),
        turn: player.steering([LEFT, RIGHT, DIVE, CLIMB]),
        reset: player.pressed(RESET),
        drift: player.held(DRIFT),
        boost: player.pressed(BOOST),
    }
}

/// Works the stick and the buttons that give these orders.
pub fn press(pilot: &mut Pilot, orders: Orders) {
    pilot.axis(REVERSE, THRUST, orders.thrust);
    pilot.sticks(orders.turn, Vec2::ZERO);
    for (is_ordered, control) in [(orders.brake, BRAKE), (orders.drift, DRIFT)] {
        if is_ordered {
            pilot.hold(control);
        }
    }
    for (is_ordered, control) in [(orders.reset, RESET), (orders.boost, BOOST)] {
        if is_ordered {
            pilot.tap(control);
        }
    }
}
