use plugin_api::awards::Achievement;

pub const CLEARED: Achievement =
    Achievement::new("Clean sweep", "Clear a floor of 50 monsters or more");
pub const UNHURT: Achievement =
    Achievement::new("In good health", "Clear such a floor with full health");
pub const DEEPEST: Achievement = Achievement::new("Rock bottom", "Clear such a floor at level 9");

pub const ALL: &[Achievement] = &[CLEARED, UNHURT, DEEPEST];
