//! The campaign around a race: the hangar before it, and the medals, cup points and prizes after it.

mod record;
pub mod school;
mod stages;

use plugin_api::awards::Medal;
use plugin_api::prelude::*;

pub use record::{CUP_POINTS, Points, Record};
use school::Pupil;
pub use stages::{CUPS, Cup, STAGE_NAMES, Stage};

use crate::circuit::Circuit;
use crate::course::Course;
use crate::handling::Craft;
use crate::ship::Ship;
use crate::{GRID_PLACES, achievements};

const KEEPSAKE: &str = "campaign";
/// What each ship of the grid is when a rival flies it, and how far that one is below the track's pace.
const RIVALS: [(Craft, f32); GRID_PLACES] =
    [(Craft::Kestrel, 0.0), (Craft::Wasp, 0.0), (Craft::Lance, 0.05), (Craft::Bison, 0.02)];
/// A rival that is this far behind every player begins to open its throttle, and at the second it is wide open.
const CATCHING_UP: (f32, f32) = (70.0, 400.0);
pub const MEDALS: [Medal; 3] = [Medal::Gold, Medal::Silver, Medal::Bronze];
pub const LAUNCH: &str = "Race";

#[derive(Serialize, Deserialize)]
pub struct Campaign {
    pub stage: Stage,
    pub record: Record,
    /// For each player, whether they are still choosing a ship.
    pub in_hangar: Vec<bool>,
    /// One for each player in the flight school, and otherwise none.
    pub pupils: Vec<Pupil>,
    /// What the finish has brought.
    pub prize: Option<Craft>,
    pub is_best_time: bool,
}

impl Campaign {
    /// The hangar opens once there is a ship to choose.
    pub fn new(ctx: &Context, stage: Stage) -> Self {
        let record: Record = ctx.kept(KEEPSAKE).unwrap_or_default();
        let has_choice = CUPS.iter().any(|cup| record.owns(cup.prize));
        let pupils = if stage.cup().is_none() { ctx.players() } else { 0 };
        Self {
            stage,
            record,
            in_hangar: vec![has_choice; ctx.players()],
            pupils: (0..pupils).map(|_| Pupil::default()).collect(),
            prize: None,
            is_best_time: false,
        }
    }

    pub fn is_school(&self) -> bool {
        !self.pupils.is_empty()
    }

    /// A player has the ship that they flew last, unless they have `asked` for another than the first.
    pub fn hand_out_ships(&mut self, ships: &mut [Ship], asked: Craft) {
        if asked != Craft::default() {
            self.in_hangar.fill(false);
        }
        for (index, ship) in ships.iter_mut().enumerate() {
            if index < self.in_hangar.len() {
                ship.craft = if asked == Craft::default() { self.record.craft } else { asked };
            } else if !self.is_school() {
                ship.craft = RIVALS[index].0;
            }
        }
    }

    /// Teaches the pupils, or sets the rivals' pace. Call it in each tick of the race.
    pub fn oversee(&mut self, ctx: &Context, ships: &mut [Ship], circuit: &Circuit, laps: usize) {
        if self.is_school() {
            return school::teach(ctx, &mut self.pupils, ships, circuit.lane.length);
        }
        let pace = circuit.course.as_ref().map_or(1.0, |course| course.plan.pace);
        let to_go = |ship: &Ship| ship.race.distance_left(circuit, laps);
        let last_player = ships[..ctx.players()].iter().map(to_go).fold(f32::MIN, f32::max);
        for (ship, (_, slowness)) in ships.iter_mut().zip(RIVALS).skip(ctx.players()) {
            let (from, to) = CATCHING_UP;
            let urge = f32::inverse_lerp(from, to, to_go(ship) - last_player).clamp(0.0, 1.0);
            ship.handicap = (1.0 - pace) * (1.0 - urge) + slowness;
        }
    }

    /// Lets each player look through the ships, and take one that is unlocked. Returns whether any still is.
    pub fn choose_ships(&mut self, ctx: &mut Context, ships: &mut [Ship]) -> bool {
        let names = Craft::ALL.map(|craft| craft.specs().name);
        for (player, (is_choosing, ship)) in self.in_hangar.iter_mut().zip(ships).enumerate() {
            *is_choosing &= !ctx.player(player).has_left();
            if !*is_choosing {
                continue;
            }
            let menu = ctx.menu_for(player, Anchor::BottomLeft).width(330.0);
            let mut choice = ship.craft as usize;
            let has_changed = menu.choice("Ship", &mut choice, &names);
            ship.craft = Craft::ALL[choice];
            *is_choosing = !menu.button_if(self.record.owns(ship.craft), LAUNCH);
            if has_changed {
                ctx.play("switch.ogg").for_player(player);
            }
        }
        self.in_hangar.contains(&true)
    }

    /// Judges a player who has finished, and returns whether they have won. `standings` are the ships' indices.
    pub fn finish(
        &mut self,
        ctx: &mut Context,
        course: &Course,
        player: usize,
        ship: &Ship,
        standings: &[usize],
    ) -> bool {
        let place_of = |ship: usize| standings.iter().take_while(|it| **it != ship).count();
        let has_won = self.is_school() || place_of(player) < course.plan.qualify;
        let ticks = ship.race.total_ticks();
        if let Some(medal) = medal(course, ticks).filter(|_| has_won) {
            ctx.award(medal);
        }
        achievements::for_stage(ctx, ship, self.is_school());
        // The cups are between one player and the three rivals.
        if ctx.players() == 1 {
            self.record.craft =
                Some(ship.craft).filter(|it| self.record.owns(*it)).unwrap_or_default();
            self.is_best_time = self.record.enter_time(self.stage, ticks);
            let points: Points = std::array::from_fn(|ship| CUP_POINTS[place_of(ship)]);
            self.prize = self.record.enter(self.stage, points);
            achievements::for_cups(ctx, &self.record);
            ctx.keep(KEEPSAKE, &self.record);
        }
        has_won
    }
}

pub fn medal(course: &Course, ticks: u32) -> Option<Medal> {
    let seconds = ticks as f32 / TICKS_PER_SECOND as f32;
    MEDALS
        .into_iter()
        .zip(course.plan.medal_seconds)
        .find(|(_, most)| seconds <= *most)
        .map(|it| it.0)
}
