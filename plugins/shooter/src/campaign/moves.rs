//! The monsters' attacks. Each has a wind-up that gives it away, a blow, and a recovery.

use std::f32::consts::TAU;

use plugin_api::physics::Walker;
use plugin_api::prelude::*;

use super::Hazard;
use super::tactics::{Origin, Quarry};
use crate::enemy::Enemy;
use crate::kinds::Kind;
use crate::level::Level;
use crate::shots::Missile;
use crate::site::Rays;
use crate::tiles::TILES;
use crate::{Crypt, hero};

/// Metres a second.
const FIREBALL_SPEED: f32 = 12.0;
/// A summoner keeps up at most so many servants.
const MOST_SERVANTS: usize = 4;
/// An attack's aim is fixed so many ticks before its blow, which is the time to step aside.
const COMMITTED_TICKS: u32 = 8;
/// The share of the true lead that it takes, when it aims ahead of a hero.
const LEAD_SHARE: f32 = 0.7;
/// A lunge lands within so many metres of touching.
const ARM_LENGTH: f32 = 0.55;
/// A diving bat brakes from so many metres.
const BAT_STAND_OFF: f32 = 1.5;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Move {
    Swipe,
    Cleave,
    Pounce,
    Dive,
    Charge,
    Fireball,
    /// Five fireballs, side by side.
    Fan,
    /// Fireballs in every direction.
    Nova,
    /// A shock that spreads over the ground.
    Slam,
    /// Fire from under each hero's feet.
    Erupt,
    Summon(Kind),
    /// It vanishes, and is somewhere else.
    Blink,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// How far it has come, from 0 to 1.
    WindUp(f32),
    Blow,
    Recovery,
}

#[derive(Serialize, Deserialize, Clone, Copy)]
pub struct Attack {
    pub kind: Move,
    ticks: u32,
    pub aim: Vec3,
}

struct Specs {
    /// It begins within so many metres of a hero.
    range: f32,
    /// In ticks: the wind-up, the blow, the recovery, and the rest before the next.
    timing: [u32; 4],
    /// How fast it lunges in metres a second, and how many times the floor's damage that deals.
    lunge: Option<(f32, f32)>,
}

impl Move {
    fn specs(self) -> Specs {
        let (range, timing, lunge) = match self {
            Self::Swipe => (3.0, [18, 15, 22, 10], Some((11.0, 1.0))),
            Self::Cleave => (3.4, [38, 12, 55, 25], Some((9.0, 2.0))),
            Self::Pounce => (4.6, [18, 20, 26, 25], Some((12.0, 0.7))),
            Self::Dive => (8.0, [28, 38, 12, 100], Some((12.0, 0.8))),
            Self::Charge => (30.0, [48, 60, 70, 50], Some((15.0, 2.5))),
            Self::Fireball => (22.0, [36, 10, 0, 95], None),
            Self::Fan => (30.0, [36, 12, 10, 60], None),
            Self::Nova => (30.0, [45, 12, 20, 60], None),
            Self::Slam => (16.0, [45, 12, 30, 70], None),
            Self::Erupt => (40.0, [25, 12, 20, 50], None),
            Self::Summon(_) => (30.0, [55, 12, 10, 110], None),
            Self::Blink => (40.0, [25, 1, 20, 10], None),
        };
        Specs { range, timing, lunge }
    }
}

/// The attacks that a kind makes in turn. A boss has more once it has lost half its health.
fn repertoire(kind: Kind, is_enraged: bool) -> &'static [Move] {
    use Move::*;
    match (kind, is_enraged) {
        (Kind::Chaser, _) => &[Swipe],
        (Kind::Flanker, _) => &[Pounce],
        (Kind::Caster, _) => &[Fireball],
        (Kind::Knight, _) => &[Cleave],
        (Kind::Summoner, _) => &[Summon(Kind::Chaser), Summon(Kind::Flanker)],
        (Kind::Bat, _) => &[Dive],
        (Kind::Sexton, false) => &[Slam, Charge],
        (Kind::Sexton, true) => &[Slam, Summon(Kind::Chaser), Charge, Slam, Charge],
        (Kind::Mother, false) => &[Fan, Summon(Kind::Flanker), Fan, Charge],
        (Kind::Mother, true) => &[Fan, Summon(Kind::Flanker), Nova, Charge, Fan, Fan],
        (Kind::King, false) => &[Fan, Erupt, Nova, Blink, Summon(Kind::Bat)],
        (Kind::King, true) => {
            &[Erupt, Fan, Slam, Blink, Nova, Erupt, Summon(Kind::Knight), Fan, Blink]
        }
    }
}

impl Attack {
    pub fn phase(&self) -> Phase {
        let [wind_up, blow, ..] = self.kind.specs().timing;
        match self.ticks {
            ticks if ticks < wind_up => Phase::WindUp(ticks as f32 / wind_up as f32),
            ticks if ticks < wind_up + blow => Phase::Blow,
            _ => Phase::Recovery,
        }
    }
}

impl Crypt {
    /// The share of its health that an enemy has left.
    pub fn health_share(&self, enemy: &Enemy) -> f32 {
        enemy.health / (enemy.kind.build().health * self.floor.toughness)
    }

    pub(super) fn choose_attack(&mut self, ctx: &Context, index: usize, quarry: Quarry) {
        let moves =
            repertoire(self.enemies[index].kind, self.health_share(&self.enemies[index]) < 0.5);
        let enemy = &mut self.enemies[index];
        let Some(fighter) = enemy.fighter.as_mut().filter(|it| it.rest_ticks == 0) else { return };
        let way = quarry.feet.position - fighter.walker.position;
        let kind = moves[fighter.attacks_made % moves.len()];
        let needs_sight = !matches!(kind, Move::Summon(_) | Move::Erupt | Move::Blink | Move::Slam);
        let is_level = way.y.abs() < 1.3 || kind.specs().lunge.is_none() || kind == Move::Dive;
        if way.length() < kind.specs().range && is_level && (enemy.has_clear_view || !needs_sight) {
            fighter.attacks_made += 1;
            fighter.attack = Some(Attack { kind, ticks: 0, aim: way.normalize_or(Vec3::X) });
            if kind.specs().lunge.is_some() {
                let caption = "A monster rears to strike";
                ctx.play(enemy.kind.voice().0)
                    .caption(caption)
                    .pitch(1.3)
                    .volume(0.7)
                    .at(fighter.walker)
                    .reach(30.0);
            }
        }
    }

    /// A tick of the attack that a monster is making.
    pub(super) fn attack(
        &mut self,
        ctx: &mut Context,
        level: &Level,
        index: usize,
        quarry: Quarry,
    ) {
        let is_enraged =
            self.enemies[index].kind.is_boss() && self.health_share(&self.enemies[index]) < 0.5;
        let (middle, enemy) = (self.enemies[index].middle(), &mut self.enemies[index]);
        let Some(fighter) = &mut enemy.fighter else { return };
        let Some(attack) = &mut fighter.attack else { return };
        let Specs { timing: [wind_up, blow, recovery, rest], lunge, .. } = attack.kind.specs();
        attack.ticks += 1;
        if attack.ticks + COMMITTED_TICKS <= wind_up {
            // Every other attack is aimed at where the hero is going.
            let seconds =
                middle.distance(quarry.feet.position) / lunge.map_or(FIREBALL_SPEED, |it| it.0);
            let lead =
                if fighter.attacks_made.is_multiple_of(2) { LEAD_SHARE * seconds } else { 0.0 };
            let way =
                quarry.feet.position + quarry.feet.velocity.with_y(0.0) * lead + Vec3::Y * 1.1
                    - middle;
            let is_afoot = lunge.is_some() && enemy.kind != Kind::Bat;
            attack.aim = if is_afoot { way.with_y(0.0) } else { way }.normalize_or(Vec3::X);
        }
        let attack = *attack;
        // A bat pulls up once it has struck, or it would shove its quarry off a bridge.
        let has_struck = enemy.kind == Kind::Bat
            && (quarry.feet.position - middle).xz().length() < BAT_STAND_OFF;
        let lunge = lunge.filter(|_| attack.phase() == Phase::Blow);
        let velocity = attack.aim * lunge.filter(|_| !has_struck).map_or(0.0, |(speed, _)| speed);
        if enemy.kind == Kind::Bat {
            fighter.walker.velocity = fighter.walker.velocity.lerp(velocity, 0.3);
        } else if lunge.is_some() {
            fighter.walker.velocity = velocity.with_y(fighter.walker.velocity.y);
            fighter.walker.strafe(velocity);
        }
        if attack.ticks == wind_up && attack.kind == Move::Pounce {
            fighter.walker.jump(4.5);
        }
        if attack.ticks >= wind_up + blow + recovery {
            fighter.attack = None;
            fighter.rest_ticks = ctx.random(rest..=rest * 3 / 2) / if is_enraged { 3 } else { 1 };
        }
        if attack.ticks == wind_up {
            self.release(ctx, level, index, attack, quarry);
        }
        if let Some((_, strength)) = lunge {
            self.land_lunge(ctx, index, attack.aim, strength);
        }
    }

    fn land_lunge(&mut self, ctx: &Context, index: usize, aim: Vec3, strength: f32) {
        let enemy = &self.enemies[index];
        let (middle, build) = (enemy.middle(), enemy.kind.build());
        for hero in self.heroes.iter_mut().filter(|hero| hero.is_standing()) {
            let way = hero.feet().position + Vec3::Y - middle;
            let is_in_reach = way.xz().length() < build.radius + hero::RADIUS + ARM_LENGTH
                && way.y.abs() < 0.9 + build.height / 2.0;
            if is_in_reach && way.xz().dot(aim.xz()) > 0.0 && ctx.sees(middle, middle + way) {
                hero.take_blow(ctx, self.floor.damage * strength, middle.xz());
            }
        }
    }

    /// What happens as the wind-up ends.
    fn release(
        &mut self,
        ctx: &mut Context,
        level: &Level,
        index: usize,
        attack: Attack,
        quarry: Quarry,
    ) {
        let enemy = &self.enemies[index];
        let (id, kind, middle, feet) =
            (enemy.id, enemy.kind, enemy.middle(), enemy.feet().position);
        let mut throw = |from: Vec3, aim: Vec3, count: u8, spread: f32| {
            for number in 0..count {
                let turn =
                    Quat::from_rotation_y(spread * (f32::from(number) - f32::from(count / 2)));
                let fireball = Missile::fireball(from, turn * aim * FIREBALL_SPEED);
                self.fireballs.push(Missile { is_venom: kind == Kind::Mother, ..fireball });
            }
            ctx.play("cast.ogg").caption("A fireball is cast").at(from);
        };
        match attack.kind {
            Move::Fireball => throw(middle, attack.aim, 1, 0.0),
            Move::Fan => throw(middle, attack.aim, 5, 0.17),
            Move::Nova => throw(
                feet + Vec3::Y * 1.1,
                attack.aim.with_y(0.0).normalize_or(Vec3::X),
                24,
                TAU / 24.0,
            ),
            Move::Slam => {
                self.descent().hazards.push(Hazard::Shock { middle: feet, radius: 1.0 });
                self.traces.rubble.add(ctx, feet);
                ctx.play("ambush.ogg").caption("The ground shakes").pitch(0.7).at(feet);
            }
            Move::Erupt => self.mark_heroes(ctx, level, 3),
            Move::Summon(servant) => {
                let room = MOST_SERVANTS
                    .saturating_sub(self.enemies.iter().filter(|it| it.serves(id)).count());
                // A summoner that has lost sight of a hero raises its servants by the hero.
                let near = if enemy.has_clear_view { feet } else { quarry.feet.position };
                for _ in 0..room.min(if kind.is_boss() { 3 } else { 1 }) {
                    self.summon(ctx, level, servant, near, Origin::Summoned(id));
                }
            }
            Move::Blink => self.blink(ctx, level, index, quarry),
            _ => _ = ctx.play("swipe.ogg").at(middle).reach(25.0),
        }
    }

    /// Takes a monster to a place on its own level from which it sees its quarry, if it finds one.
    fn blink(&mut self, ctx: &mut Context, level: &Level, index: usize, quarry: Quarry) {
        let (from, hero) = (self.enemies[index].middle(), quarry.feet.position);
        let places = [0; 8].map(|_| hero.xz() + Vec2::from_angle(ctx.random(0.0..TAU)) * 11.0);
        let mut grounds = places.into_iter().map(|place| level.ground(TILES.at(place)));
        let is_fit = |ground: &Vec3| {
            level.cell_at(*ground).is_firm()
                && (ground.y - hero.y).abs() < 1.1
                && ctx.sees(ground + Vec3::Y * 2.0, hero + Vec3::Y)
        };
        if let (Some(ground), Some(fighter)) =
            (grounds.find(is_fit), &mut self.enemies[index].fighter)
        {
            fighter.walker = Walker::at(ground);
            self.traces.rubble.add(ctx, from);
            ctx.play("summon.ogg").caption("He is somewhere else").pitch(1.6).at(ground);
        }
    }
}
