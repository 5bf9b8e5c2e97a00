use plugin_api::awards::Achievement;

pub const WAY_OUT: Achievement = Achievement::new("The way out", "Reach the beacon");
pub const COLLECTOR: Achievement =
    Achievement::new("Keys to the palace", "Take all five power-ups in one maze");
pub const UNAIDED: Achievement =
    Achievement::new("By eye alone", "Leave a maze of 64 cells or more with no power-up");
pub const SURVEYOR: Achievement =
    Achievement::new("Surveyor", "Leave a room with all of it on your map, and your mark in chalk");
pub const NOT_A_DROP: Achievement =
    Achievement::new("Not a drop wasted", "Win gold in a room whose par is 9 or more");
pub const FACE_TO_FACE: Achievement =
    Achievement::new("Face to face", "Put the shade to flight, and leave its room untouched");
pub const LAST_DOOR: Achievement = Achievement::new("The last door", "Leave the twentieth room");

pub const ALL: &[Achievement] =
    &[WAY_OUT, COLLECTOR, UNAIDED, SURVEYOR, NOT_A_DROP, FACE_TO_FACE, LAST_DOOR];
