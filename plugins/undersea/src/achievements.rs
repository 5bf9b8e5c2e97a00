use plugin_api::awards::Achievement;

pub const FED: Achievement = Achievement::new("Well fed", "Meet the target of a round");
pub const STUN: Achievement = Achievement::new("Bubble trouble", "Stun a shark");
pub const MENU: Achievement = Achievement::new(
    "The whole menu",
    "Catch a jellyfish, a barracuda and an octopus in one round",
);
pub const TABLES: Achievement = Achievement::new("The tables turn", "Eat a shark");
pub const FRENZY: Achievement =
    Achievement::new("Feeding frenzy", "Eat three sharks before you shrink");
pub const MATADOR: Achievement = Achievement::new("Matador", "Dodge eight lunges in one dive");
pub const CHAIN: Achievement = Achievement::new("Daisy chain", "Make a combo of 30");
pub const KRAKEN: Achievement = Achievement::new("Top of the food chain", "Beat the kraken");

pub const ALL: &[Achievement] = &[FED, STUN, MENU, TABLES, FRENZY, MATADOR, CHAIN, KRAKEN];
