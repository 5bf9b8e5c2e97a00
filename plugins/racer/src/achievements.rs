use plugin_api::awards::Achievement;

pub const FINISH: Achievement = Achievement::new("Past the flag", "Finish a race");
pub const FIRST: Achievement =
    Achievement::new("Top of the podium", "Come first in a field of four");
pub const ACE: Achievement =
    Achievement::new("Ace", "Come first in a field of four, at the skill hard");

pub const ALL: &[Achievement] = &[FINISH, FIRST, ACE];
