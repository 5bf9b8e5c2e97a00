//! The achievements, and what earns each.

use plugin_api::awards::Achievement;
use plugin_api::prelude::*;

use crate::GRID_PLACES;
use crate::campaign::{CUPS, Record};
use crate::options::{HARD, SKILL};
use crate::ship::Ship;

const FINISH: Achievement = Achievement::new("Past the flag", "Finish a race");
const FIRST: Achievement = Achievement::new("Top of the podium", "Come first in a field of four");
const ACE: Achievement =
    Achievement::new("Ace", "Come first in a field of four, at the skill hard");
const WINGS: Achievement = Achievement::new("Wings", "Pass the flight school");
const CLEAN: Achievement =
    Achievement::new("Fresh paint", "Finish a cup's race without hitting a wall or a hazard");
const SHAVER: Achievement = Achievement::new("Close shave", "Have 25 near misses in one race");
const SHAVES: u32 = 25;
const CUP_WINS: [Achievement; 3] = [
    Achievement::new("Belt champion", "Win the Belt Cup, and the Wasp"),
    Achievement::new("Frontier champion", "Win the Frontier Cup, and the Bison"),
    Achievement::new("Crowned", "Win the Crown Cup, and the Lance"),
];

pub const ALL: &[Achievement] =
    &[FINISH, FIRST, ACE, WINGS, CLEAN, SHAVER, CUP_WINS[0], CUP_WINS[1], CUP_WINS[2]];

pub fn for_race(ctx: &Context, beaten: usize, is_classic: bool) {
    ctx.award(FINISH);
    if beaten == GRID_PLACES - 1 {
        ctx.award(FIRST);
        if is_classic && ctx.option(SKILL) == HARD && ctx.players() < GRID_PLACES {
            ctx.award(ACE);
        }
    }
}

pub fn for_stage(ctx: &Context, ship: &Ship, is_school: bool) {
    if is_school {
        return ctx.award(WINGS);
    }
    if ship.hits == 0 {
        ctx.award(CLEAN);
    }
    if ship.boost.tally.near_misses >= SHAVES {
        ctx.award(SHAVER);
    }
}

pub fn for_cups(ctx: &Context, record: &Record) {
    for (cup, achievement) in CUPS.iter().zip(CUP_WINS) {
        if record.owns(cup.prize) {
            ctx.award(achievement);
        }
    }
}
