use plugin_api::awards::Achievement;

pub const FED: Achievement = Achievement::new("Well fed", "Meet the target of a round");
pub const STUN: Achievement = Achievement::new("Bubble trouble", "Stun a shark");
pub const MENU: Achievement = Achievement::new(
    "The whole menu",
    "Catch a jellyfish, a barracuda and an octopus in one round",
);

pub const ALL: &[Achievement] = &[FED, STUN, MENU];
