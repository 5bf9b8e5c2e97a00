//! The buttons and the sticks.

use plugin_api::prelude::*;

pub const FORWARD: Control = Control::new("forward").key(Key::W).key(Key::ArrowUp).help("Forward");
pub const BACK: Control = Control::new("back").key(Key::S).key(Key::ArrowDown).help("Back");
pub const LEFT: Control = Control::new("left").key(Key::A).help("Strafe left");
pub const RIGHT: Control = Control::new("right").key(Key::D).help("Strafe right");
pub const TURN_LEFT: Control = Control::new("turn-left").key(Key::ArrowLeft).help("Turn left");
pub const TURN_RIGHT: Control = Control::new("turn-right").key(Key::ArrowRight).help("Turn right");
pub const FIRE: Control = Control::new("fire")
    .key(Key::MouseLeft)
    .key(Key::Space)
    .key(Key::Enter)
    .pad(Pad::RightTrigger)
    .help("Fire");
pub const DASH: Control = Control::new("dash")
    .key(Key::ShiftLeft)
    .key(Key::MouseRight)
    .pad(Pad::LeftTrigger)
    .help("Dash")
    .only_in("campaign");
/// In the order of `Weapon::ALL`.
pub const WEAPONS: [Control; 5] = [
    Control::new("pistol").key(Key::Digit1).pad(Pad::Left).help("Pistol"),
    Control::new("shotgun").key(Key::Digit2).pad(Pad::Up).help("Shotgun"),
    Control::new("launcher").key(Key::Digit3).pad(Pad::Right).help("Rocket launcher"),
    Control::new("nailer").key(Key::Digit4).pad(Pad::Down).help("Nailer").only_in("campaign"),
    Control::new("lance").key(Key::Digit5).pad(Pad::West).help("Lance").only_in("campaign"),
];
pub const NEXT_WEAPON: Control =
    Control::new("next-weapon").key(Key::Q).pad(Pad::North).help("Next weapon, as the wheel does");

pub const ALL: &[Control] = &[
    FORWARD,
    BACK,
    LEFT,
    RIGHT,
    TURN_LEFT,
    TURN_RIGHT,
    FIRE,
    DASH,
    WEAPONS[0],
    WEAPONS[1],
    WEAPONS[2],
    WEAPONS[3],
    WEAPONS[4],
    NEXT_WEAPON,
];

/// How a hint in a floor's file names each control, in the order of `ALL`.
pub const PLACEHOLDERS: [&str; ALL.len()] = [
    "{forward}",
    "{back}",
    "{left}",
    "{right}",
    "{turn-left}",
    "{turn-right}",
    "{fire}",
    "{dash}",
    "{pistol}",
    "{shotgun}",
    "{launcher}",
    "{nailer}",
    "{lance}",
    "{next-weapon}",
];

/// How much to walk to the right and ahead.
pub fn walk(player: Player) -> Vec2 {
    player.steering([LEFT, RIGHT, BACK, FORWARD]).clamp_length_max(1.0)
}
