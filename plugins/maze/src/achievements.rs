use plugin_api::awards::Achievement;

pub const WAY_OUT: Achievement = Achievement::new("The way out", "Reach the beacon");
pub const COLLECTOR: Achievement =
    Achievement::new("Keys to the palace", "Take all five power-ups in one maze");
pub const UNAIDED: Achievement =
    Achievement::new("By eye alone", "Leave a maze of 64 cells or more with no power-up");

pub const ALL: &[Achievement] = &[WAY_OUT, COLLECTOR, UNAIDED];
