use plugin_api::awards::Achievement;

pub const CLEARED: Achievement =
    Achievement::new("Clean sweep", "Clear a classic floor of 50 monsters or more");
pub const UNHURT: Achievement =
    Achievement::new("In good health", "Clear such a floor with full health");
pub const DEEPEST: Achievement = Achievement::new("Rock bottom", "Clear such a floor at level 9");

pub const SEXTON: Achievement = Achievement::new("For whom it tolls", "Kill the Sexton");
pub const MOTHER: Achievement = Achievement::new("Empty nest", "Kill the Brood Mother");
pub const KING: Achievement = Achievement::new("Ashes to ashes", "Kill the Ash King");
pub const DAYLIGHT: Achievement = Achievement::new("Daylight", "Make the whole descent in one run");
pub const RELICS: Achievement = Achievement::new("Grave robber", "Find nine relics in one run");
pub const RELICS_TO_FIND: usize = 9;
pub const POWDER: Achievement =
    Achievement::new("Powder monkey", "Kill three monsters with one keg");
pub const PITFALL: Achievement =
    Achievement::new("Mind the gap", "See a living monster into a pit");

pub const ALL: &[Achievement] =
    &[CLEARED, UNHURT, DEEPEST, SEXTON, MOTHER, KING, DAYLIGHT, RELICS, POWDER, PITFALL];
