//! A hero on the descent: it climbs, dashes, falls into pits, and takes blows.

use plugin_api::physics::Walker;
use plugin_api::prelude::*;

use super::{PIT_MOUTH, Perk};
use crate::hero::{self, Hero};
use crate::level::Level;
use crate::tiles::TILES;
use crate::{Crypt, controls, floor};

/// A dash goes level at so many metres a second, and nothing can hurt a hero meanwhile.
const DASH_SPEED: f32 = 19.0;
const DASH_TICKS: u32 = 13;
const RECHARGE_TICKS: u32 = 80;
/// After a blow, no other lands for so many ticks.
const GRACE_TICKS: u32 = 18;
/// Metres a second that a blow knocks a hero back at.
const KNOCK_SPEED: f32 = 5.0;
/// A fall takes this much, but at most a quarter of the health that is left, so it never kills.
const FALL_DAMAGE: f32 = 15.0;
/// The share of its speed that a hero keeps in a web.
const WEB_PACE: f32 = 0.4;
const RAM_DAMAGE: f32 = 60.0;
const RAM_SPEED: f32 = 14.0;

#[derive(Serialize, Deserialize, Default)]
pub struct Delver {
    pub walker: Walker,
    /// These three count down.
    pub dash_ticks: u32,
    pub recharge_ticks: u32,
    grace_ticks: u32,
    dash_way: Vec2,
    /// Where it is put back after a fall.
    foothold: Vec3,
    /// Whether `Perk::LastRites` has saved it on this floor.
    was_spared: bool,
}

impl Delver {
    /// From 0 just after a dash, to 1 when the next is ready.
    pub fn readiness(&self) -> f32 {
        1.0 - self.recharge_ticks as f32 / RECHARGE_TICKS as f32
    }

    pub fn put_at(&mut self, place: Vec3) {
        self.walker = Walker::at(place);
        self.foothold = place;
        self.dash_ticks = 0;
    }
}

impl Hero {
    /// Stands at a floor's start. One who had fallen is on its feet again.
    pub(super) fn arrive(&mut self, level: &Level) {
        let (start, ahead) = (level.ground(level.start.0), level.start.1.as_vec2());
        let place = lifted(floor::formation(self.player, start.xz(), ahead), start.y);
        let is_level = level.cell_at(place).is_firm() && level.cell_at(place).floor == start.y;
        self.delver.insert(Delver::default()).put_at(if is_level { place } else { start });
        self.position = self.feet().position.xz();
        self.gaze = Gaze::along(lifted(ahead, 0.0));
        self.rooted_ticks = 0;
        if self.health <= 0.0 {
            self.health = hero::RAISED_HEALTH;
        }
    }

    /// Asks physics for a velocity in this tick, and takes up where the last tick's left it.
    pub fn delve(&mut self, ctx: &Context, level: &Level, wanted: Vec2) {
        let wants_dash = self.is_standing() && ctx.player(self.player).pressed(controls::DASH);
        let (ahead, recharge) = (self.ahead(), if self.has(Perk::Fleet) { 2 } else { 1 });
        let Some(delver) = &mut self.delver else { return };
        let (walker, tile) = (&mut delver.walker, TILES.at(self.position));
        delver.grace_ticks = delver.grace_ticks.saturating_sub(1);
        delver.recharge_ticks = delver.recharge_ticks.saturating_sub(recharge);
        if wants_dash && delver.recharge_ticks == 0 {
            delver.dash_ticks = DASH_TICKS;
            delver.recharge_ticks = RECHARGE_TICKS;
            delver.dash_way = wanted.normalize_or(ahead);
            self.moments.dash = Some(ctx.time());
            ctx.play("dash.ogg").at(walker.position);
        }
        if delver.dash_ticks > 0 {
            delver.dash_ticks -= 1;
            let speed = if delver.dash_ticks > 0 { DASH_SPEED } else { hero::SPEED };
            let velocity = lifted(delver.dash_way * speed, 0.0);
            walker.velocity = velocity;
            walker.strafe(velocity);
        } else {
            walker.strafe(lifted(
                wanted * if level.webs.contains(&tile) { WEB_PACE } else { 1.0 },
                0.0,
            ));
        }

        if walker.is_on_ground() && level.cell(tile).is_firm() {
            delver.foothold = level.ground(tile);
        }
        let (pit, has_fallen) = (walker.position, walker.position.y < PIT_MOUTH);
        if has_fallen {
            delver.put_at(delver.foothold);
        }
        self.position = delver.walker.position.xz();
        self.velocity = delver.walker.velocity.xz();
        if has_fallen && self.is_standing() {
            let health = self.health;
            self.hurt(
                ctx,
                if self.has(Perk::Fireproof) { 0.0 } else { FALL_DAMAGE.min(health / 4.0) },
                pit.xz(),
            );
            self.moments.fall = Some(ctx.time());
        }
    }

    pub fn is_dashing(&self) -> bool {
        self.delver.as_ref().is_some_and(|delver| delver.dash_ticks > 0)
    }

    /// Takes a blow from a monster or a hazard, unless it is dashing or has only just had one.
    pub fn take_blow(&mut self, ctx: &Context, damage: f32, from: Vec2) {
        let has_rites = self.has(Perk::LastRites);
        if let Some(delver) = &mut self.delver {
            if delver.dash_ticks > 0 || delver.grace_ticks > 0 {
                return;
            }
            delver.grace_ticks = GRACE_TICKS;
            delver.walker.velocity +=
                lifted((self.position - from).normalize_or_zero(), 0.0) * KNOCK_SPEED;
        }
        self.hurt(ctx, damage * self.perk_factor(Perk::ThickHide), from);
        if let Some(delver) = self.delver.as_mut().filter(|it| has_rites && !it.was_spared)
            && self.health <= 0.0
        {
            delver.was_spared = true;
            delver.grace_ticks = 2 * TICKS_PER_SECOND;
            self.health = hero::RAISED_HEALTH;
            self.moments.spared = Some(ctx.time());
            ctx.play("secret.ogg").pitch(0.5).caption("You are spared").for_player(self.player);
        }
    }
}

impl Crypt {
    /// With `Perk::Ram`, a dash wounds and throws back whatever it meets.
    pub(super) fn ram_monsters(&mut self, ctx: &Context) {
        for hero in self.heroes.iter_mut().filter(|it| it.is_dashing() && it.has(Perk::Ram)) {
            for enemy in self.enemies.iter_mut().filter(|it| it.flinch_ticks == 0) {
                let way = enemy.feet().position - hero.feet().position;
                if way.length() < enemy.kind.build().radius + 2.0 * hero::RADIUS {
                    enemy.wound(RAM_DAMAGE, hero.player);
                    enemy.knock(way.normalize_or_zero() * RAM_SPEED);
                    hero.moments.hit(ctx, hero.player);
                    self.traces.wound(ctx, enemy.kind, enemy.middle(), Vec3::Y);
                }
            }
        }
    }
}
