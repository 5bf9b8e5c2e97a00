//! How a monster of the descent wakes, where it goes, and when it attacks.

use plugin_api::math::sin;
use plugin_api::physics::{Paths, Walker};
use plugin_api::prelude::*;

use super::moves::{Attack, Move, Phase};
use super::{PIT_MOUTH, RISING_TICKS};
use crate::enemy::Enemy;
use crate::kinds::Kind;
use crate::level::Level;
use crate::site::Rays;
use crate::{Crypt, tiles};

/// A sleeper wakes when it sees a hero within so many metres.
const WAKING_METRES: f32 = 14.0;
/// It wakes too when it sees a monster that is up within so many.
const PACK_METRES: f32 = 7.0;
/// A shot wakes those within this share of the steps that it would in classic, so that rooms are
/// fought one by one.
const HEARING_SHARE: f32 = 0.5;
/// A shield covers what comes from within this cosine of straight ahead, and turns at so many
/// radians a second.
const SHIELD_COSINE: f32 = 0.45;
const SHIELD_TURN: f32 = 1.3;
/// A bat circles a hero at so many metres, and so high.
const CIRCLING: Vec2 = vec2(5.5, 1.9);
/// The share of the way to its wanted velocity that a bat makes up in a tick.
const WING_GRIP: f32 = 0.08;

/// Why a monster is there.
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Origin {
    Lair,
    Ambush,
    /// By the monster with this id.
    Summoned(u32),
    Stirred,
}

/// What an enemy has on the descent, where it has a body and outlives its own blows.
#[derive(Serialize, Deserialize)]
pub struct Fighter {
    pub walker: Walker,
    /// Where a boss is put back if it falls.
    home: Vec3,
    origin: Origin,
    /// These two count down: until it is out of the ground, and until it may attack.
    pub rising_ticks: u32,
    pub(super) rest_ticks: u32,
    pub attack: Option<Attack>,
    pub(super) attacks_made: usize,
    /// The way that its shield points.
    pub facing: Vec2,
}

/// The hero that a monster goes for.
#[derive(Clone, Copy)]
pub(super) struct Quarry {
    pub feet: Body,
    pub ahead: Vec2,
}

impl Fighter {
    pub(super) fn new(feet: Vec3, origin: Origin) -> Self {
        Self {
            walker: Walker::at(feet),
            home: feet,
            origin,
            rising_ticks: if origin == Origin::Lair { 0 } else { RISING_TICKS },
            rest_ticks: 0,
            attack: None,
            attacks_made: 0,
            facing: Vec2::ZERO,
        }
    }
}

impl Enemy {
    pub(super) fn origin(&self) -> Origin {
        self.fighter.as_ref().map_or(Origin::Lair, |fighter| fighter.origin)
    }

    pub(super) fn serves(&self, master: u32) -> bool {
        self.origin() == Origin::Summoned(master)
    }

    /// Whether the floor's file lists it.
    pub fn is_listed(&self) -> bool {
        matches!(self.origin(), Origin::Lair | Origin::Ambush)
    }

    pub fn is_ambusher(&self) -> bool {
        self.origin() == Origin::Ambush
    }

    /// Which part of an attack it is in, if any.
    pub fn phase(&self) -> Option<(Move, Phase)> {
        let attack = self.fighter.as_ref()?.attack.as_ref()?;
        Some((attack.kind, attack.phase()))
    }

    /// Whether a shield is in the way of a shot that flies in this direction.
    pub fn blocks(&self, direction: Vec3) -> bool {
        self.kind == Kind::Knight
            && self.fighter.as_ref().is_some_and(|fighter| {
                fighter.attack.is_none() && fighter.facing.dot(-direction.xz()) > SHIELD_COSINE
            })
    }

    /// Throws it, unless it is a boss.
    pub fn knock(&mut self, velocity: Vec3) {
        if let Some(fighter) = self.fighter.as_mut().filter(|_| !self.kind.is_boss()) {
            fighter.walker.jump(velocity.length() * 0.4);
            fighter.walker.velocity += velocity.with_y(0.0);
        }
    }

    /// Where it wants to be, if anywhere else. It keeps to its own distance from a hero that it
    /// sees.
    fn station(&self, ctx: &Context, quarry: Quarry) -> Option<Vec3> {
        let (here, there) = (self.feet().position, quarry.feet.position);
        let (towards, distance) = (there - here).with_y(0.0).normalize_and_length();
        let aside = towards.cross(Vec3::Y) * if self.id.is_multiple_of(2) { 1.0 } else { -1.0 };
        // In metres.
        let (nearest, furthest) = match self.kind {
            _ if !self.has_clear_view && self.kind == Kind::Summoner => return None,
            _ if !self.has_clear_view => return Some(there),
            Kind::Caster => (5.0, 17.0),
            Kind::Summoner => (10.0, 24.0),
            Kind::Mother | Kind::King => (6.0, 12.0),
            Kind::Flanker if distance > 5.0 && quarry.ahead.dot(-towards.xz()) > 0.8 => {
                return Some(there + aside * distance * 0.5);
            }
            _ => (0.0, self.kind.build().radius + 1.0),
        };
        let sway = aside * 2.0 * sin(0.8 * ctx.time() + self.id as f32).signum();
        match distance {
            _ if distance > furthest || nearest == 0.0 && (there.y - here.y).abs() > 0.5 => {
                Some(there)
            }
            _ if distance < nearest => Some(here - towards * 2.0 + sway),
            _ => (nearest > 0.0).then_some(here + sway),
        }
    }

    /// Turns its shield, and flies or walks towards its station.
    fn go(&mut self, ctx: &Context, level: &Level, paths: &Paths, quarry: Quarry, pace: f32) {
        let (station, here) = (self.station(ctx, quarry), self.feet().position);
        let (speed, there) = (self.kind.build().speed * pace, quarry.feet.position);
        let Some(fighter) = &mut self.fighter else { return };
        let towards = (there - here).xz().normalize_or(Vec2::X);
        let turn = fighter.facing.normalize_or(towards).angle_to(towards);
        let most = SHIELD_TURN * ctx.dt();
        fighter.facing =
            Vec2::from_angle(turn.clamp(-most, most)).rotate(fighter.facing.normalize_or(towards));

        if self.kind == Kind::Bat {
            let side = if self.id.is_multiple_of(2) { 0.6 } else { -0.6 };
            let goal = match self.has_clear_view {
                true => {
                    there + lifted(Vec2::from_angle(side).rotate(-towards) * CIRCLING.x, CIRCLING.y)
                }
                false => paths.next(here, there).unwrap_or(there) + Vec3::Y * CIRCLING.y / 2.0,
            };
            let wanted = (goal - here).normalize_or_zero() * speed;
            fighter.walker.velocity = fighter.walker.velocity.lerp(wanted, WING_GRIP);
        } else if let Some(station) =
            station.filter(|_| self.flinch_ticks == 0 || self.kind.is_boss())
        {
            // It steps aside only on its own level, since the way down from a ledge may be long.
            let cell = level.cell_at(station);
            let is_near = cell.is_firm() && (cell.floor - station.y).abs() < 0.5;
            if is_near || station == there || self.kind == Kind::Flanker {
                fighter.walker.walk_to(paths, if is_near { station } else { there }, speed);
            }
        }
    }
}

impl Crypt {
    fn quarry(&self, enemy: &Enemy) -> Option<Quarry> {
        let gap = |it: &Quarry| it.feet.position.distance_squared(enemy.feet().position);
        let all = self.standing().map(|hero| Quarry { feet: hero.feet(), ahead: hero.ahead() });
        all.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn sees_quarry(&self, ctx: &Context, enemy: &Enemy) -> bool {
        self.quarry(enemy).is_some_and(|quarry| {
            let chest = quarry.feet.position + Vec3::Y * 1.3;
            let is_in_range = enemy.awake || chest.distance(enemy.middle()) < WAKING_METRES;
            is_in_range && ctx.sees(enemy.head(), chest)
        })
    }

    /// Whether a sleeper sees one of its pack up and about.
    fn is_roused(&self, ctx: &Context, sleeper: &Enemy) -> bool {
        let is_near = |other: &&Enemy| other.middle().distance(sleeper.middle()) < PACK_METRES;
        let mut pack = self.enemies.iter().filter(|other| other.awake).filter(is_near);
        pack.any(|other| ctx.sees(sleeper.head(), other.head()))
    }

    /// Each looks about in its turn, and a sleeper wakes at the sight or the sound of a hero.
    pub(super) fn wake_monsters(&mut self, ctx: &mut Context, level: &Level, noises: &[u32]) {
        let loud = self.standing().filter(|hero| noises[hero.player] > crate::FOOTSTEP_NOISE_STEPS);
        let sounds: Vec<_> = loud
            .map(|hero| {
                let routes = level.routes(ctx.assets(), hero.position, &self.shut_doors(|_| true));
                (routes, (noises[hero.player] as f32 * HEARING_SHARE) as u32)
            })
            .collect();
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            let is_heard =
                sounds.iter().any(|(routes, reach)| tiles::steps(routes, enemy.position) <= *reach);
            let is_roused = !enemy.awake && enemy.is_its_turn(ctx) && self.is_roused(ctx, enemy);
            if enemy.is_its_turn(ctx) {
                self.enemies[index].has_clear_view = self.sees_quarry(ctx, enemy);
            }
            let enemy = &mut self.enemies[index];
            if !enemy.awake && (is_heard || is_roused || enemy.has_clear_view) {
                enemy.wake(ctx);
            }
        }
    }

    pub(super) fn move_monsters(&mut self, ctx: &mut Context, level: &Level) {
        let paths = level.paths(ctx.assets());
        for index in 0..self.enemies.len() {
            let awake = Some(&self.enemies[index]).filter(|enemy| enemy.awake);
            let Some(quarry) = awake.and_then(|enemy| self.quarry(enemy)) else { continue };
            let enemy = &mut self.enemies[index];
            let Some(fighter) = &mut enemy.fighter else { continue };
            if enemy.kind.is_boss() && fighter.walker.position.y < PIT_MOUTH {
                fighter.walker = Walker::at(fighter.home);
            }
            enemy.position = fighter.walker.position.xz();
            enemy.velocity = fighter.walker.velocity.xz();
            enemy.flinch_ticks = enemy.flinch_ticks.saturating_sub(1);
            fighter.rest_ticks = fighter.rest_ticks.saturating_sub(1);
            if fighter.rising_ticks > 0 {
                fighter.rising_ticks -= 1;
            } else if fighter.attack.is_some() {
                self.attack(ctx, level, index, quarry);
            } else {
                enemy.go(ctx, level, &paths, quarry, self.floor.pace);
                self.choose_attack(ctx, index, quarry);
            }
        }
    }
}
