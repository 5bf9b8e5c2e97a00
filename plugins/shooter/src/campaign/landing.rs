//! Between two floors: the medal, the tally, and each player's choice of a perk.

use plugin_api::awards::Medal;
use plugin_api::menu::Menu;
use plugin_api::prelude::*;

use super::Perk;
use crate::hero::Hero;
use crate::level::Level;
use crate::options::{self, FLOOR_NAMES};
use crate::{Crypt, achievements};

/// The name under which the best times are kept.
pub const BEST_TIMES: &str = "best-times";
/// The button that ends the run.
pub const FAREWELL: &str = "Walk into the daylight";
const OFFERED: usize = 3;
/// The buttons wait so long, so that a hand that is still firing picks nothing.
const PAUSE_TICKS: u32 = 50;
const DAWN_TICKS: u32 = 50;
const POINTS_PER_SECOND_UNDER_PAR: f32 = 5.0;

#[derive(Serialize, Deserialize)]
pub struct Landing {
    ticks: u32,
    /// What each player may pick from. It is empty once they have.
    pub offers: Vec<Vec<Perk>>,
    /// The three feats that medals are given for, and whether each was done.
    feats: [(String, bool); 3],
    best_ticks: u32,
    /// The run ends a tick after its last button is pressed, so that the menu has gone.
    is_over: bool,
}

impl Landing {
    /// Gold takes all three feats, and silver two.
    fn medal(&self) -> (Medal, &'static str) {
        match self.feats.iter().filter(|(_, is_done)| *is_done).count() {
            3 => (Medal::Gold, "gold"),
            2 => (Medal::Silver, "silver"),
            _ => (Medal::Bronze, "bronze"),
        }
    }

    /// Lists the medal and the tally in a player's menu.
    fn show_tally(&self, menu: &Menu, number: i32) {
        let (_, metal) = self.medal();
        menu.heading(format!("{}: {metal}", FLOOR_NAMES[number as usize - 1]));
        let row = menu.row();
        row.column().image(&format!("medal-{metal}.png"), 64.0, 64.0);
        for (feat, is_done) in &self.feats {
            row.column().text(format!("{feat}\n{}", if *is_done { "★ Done" } else { "Missed" }));
        }
        row.column().text(format!("Best time\n{}", clock(self.best_ticks)));
    }
}

/// Minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Crypt {
    pub(super) fn clear_floor(&mut self, ctx: &mut Context, level: &Level) {
        let ((found, relics), monsters) = (self.relics(level), self.floor.enemies);
        let is_last = level.number as usize == FLOOR_NAMES.len();
        let offer = |hero: &Hero| {
            let mut perks: Vec<Perk> = Perk::ALL.into_iter().filter(|it| !hero.has(*it)).collect();
            ctx.rng().shuffle(&mut perks);
            perks.into_iter().take(if is_last { 0 } else { OFFERED }).collect()
        };
        let offers = self.heroes.iter().map(offer).collect();

        let descent = self.descent();
        let (ticks, kills) = (descent.ticks, descent.kills);
        let par_ticks = (level.par_seconds * TICKS_PER_SECOND as f32) as u32;
        let feats = [
            (format!("Kills {kills}/{monsters}"), kills >= monsters),
            (format!("Relics {found}/{relics}"), found == relics),
            (format!("{}, par {}", clock(ticks), clock(par_ticks)), ticks <= par_ticks),
        ];
        let best = &mut descent.best_ticks[level.number as usize - 1];
        let best_ticks = *best.insert(best.map_or(ticks, |best| best.min(ticks)));
        ctx.keep(BEST_TIMES, &descent.best_ticks);
        let landing =
            descent.landing.insert(Landing { ticks: 0, offers, feats, best_ticks, is_over: false });
        ctx.award(landing.medal().0.for_stage(level.number as u8));
        descent.relics += found;
        if descent.relics >= achievements::RELICS_TO_FIND {
            ctx.award(achievements::RELICS);
        }

        let bonus = par_ticks.saturating_sub(ticks) as f32 * ctx.dt() * POINTS_PER_SECOND_UNDER_PAR;
        (0..self.heroes.len()).for_each(|player| ctx.add_score_for(player, bonus as i64));
        ctx.play("won.ogg");
        self.hold_still();
    }

    /// How far the sun has risen over the last floor, from 0 to 1, now that it has been cleared.
    pub fn dawn(&self) -> f32 {
        let landing = self.campaign.as_ref().and_then(|descent| descent.landing.as_ref());
        let last = landing.filter(|_| self.floor.number as usize == FLOOR_NAMES.len());
        last.map_or(0.0, |landing| (landing.ticks as f32 / DAWN_TICKS as f32).min(1.0))
    }

    /// Stops everything, so that nothing is drawn moving on behind the menu.
    fn hold_still(&mut self) {
        self.rockets.clear();
        self.fireballs.clear();
        self.enemies.clear();
        self.descent().hazards.clear();
        self.descent().kegs.clear();
        for hero in &mut self.heroes {
            let place = hero.feet().position;
            hero.velocity = Vec2::ZERO;
            hero.delver.iter_mut().for_each(|delver| delver.put_at(place));
        }
    }

    /// Returns whether the heroes are between two floors, where nothing else happens.
    pub fn rest_between_floors(&mut self, ctx: &mut Context) -> bool {
        let Some(descent) = &mut self.campaign else { return false };
        if let Some(number) = descent.fade.arrived(ctx) {
            self.enter(ctx, &Level::load(ctx.assets(), number));
            return true;
        }
        let Some(landing) = &mut descent.landing else { return false };
        let (number, is_last) =
            (self.floor.number, self.floor.number as usize == FLOOR_NAMES.len());
        if landing.is_over {
            if ctx.option(options::LEVEL) == 1 {
                ctx.award(achievements::DAYLIGHT);
            }
            ctx.win();
            return true;
        }
        landing.ticks += 1;
        let is_ready = landing.ticks > PAUSE_TICKS;
        for hero in self.heroes.iter_mut().filter(|hero| !hero.has_left) {
            let menu = ctx.menu_for(hero.player, Anchor::Center).width(830.0);
            landing.show_tally(&menu, number);
            let Some(offer) = landing.offers.get_mut(hero.player) else { continue };
            if is_last {
                menu.text("The Ash King is dust, and the dead lie still. It is morning.");
                landing.is_over |= menu.button_if(is_ready, FAREWELL);
            } else if let Some(perk) = pick(&menu, offer, is_ready) {
                offer.clear();
                hero.learn(perk);
                ctx.play("heal.ogg").for_player(hero.player);
            }
        }
        let mut choices = self.heroes.iter().zip(&landing.offers);
        if !is_last && choices.all(|(hero, offer)| hero.has_left || offer.is_empty()) {
            descent.fade.to(ctx, number + 1);
        }
        true
    }
}

fn pick(menu: &Menu, offer: &[Perk], is_ready: bool) -> Option<Perk> {
    menu.space();
    menu.text(if offer.is_empty() {
        "You go down when everyone has picked."
    } else {
        "Pick a perk to take down with you."
    });
    let (row, mut picked) = (menu.row(), None);
    for perk in offer {
        let (card, (name, effect)) = (row.column(), perk.words());
        card.image(&perk.picture(), 88.0, 88.0);
        if card.button_if(is_ready, name) {
            picked = Some(*perk);
        }
        card.text(effect);
    }
    picked
}
