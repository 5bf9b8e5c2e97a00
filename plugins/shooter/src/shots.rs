//! Bullets, rockets, blasts and fireballs. Stone stops them all, and no hero hurts another.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use crate::Crypt;
use crate::campaign::{KEG_RADIUS, Perk};
use crate::enemy::Enemy;
use crate::hero::{self, Hero};
use crate::site::{RANGE, Rays, Site, Thing};
use crate::weapons::Weapon;

const BULLET_DAMAGE: f32 = 20.0;
const PELLETS: u32 = 10;
const PELLET_DAMAGE: f32 = 12.0;
const NAIL_DAMAGE: f32 = 12.0;
const LANCE_DAMAGE: f32 = 140.0;
/// A nail strays by this share of what a pellet does.
const NAIL_SCATTER_SHARE: f32 = 0.25;
/// How far a pellet may stray to the side and up or down, for each metre that it flies.
const SCATTER: Vec2 = vec2(0.11, 0.045);
/// A shot in line with an enemy is tilted up or down to it, by at most this much.
const ASSIST_DEGREES: f32 = 35.0;
/// Metres a second.
const ROCKET_SPEED: f32 = 20.0;
/// What is in the very middle of a blast is thrown so fast.
const THROW_SPEED: f32 = 13.0;
/// In metres.
const FIREBALL_RADIUS: f32 = 0.2;
/// A blast's damage falls evenly from its middle to nothing at this many metres.
const BLAST_RADIUS: f32 = 4.5;
const BLAST_DAMAGE: f32 = 140.0;
const OWN_BLAST_DAMAGE: f32 = 30.0;
/// A missile goes off this far from the stone that it meets, so that its blast starts in the room.
const STAND_OFF: f32 = 0.15;

#[derive(Serialize, Deserialize, Clone, Copy)]
pub struct Missile {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Metres so far.
    pub flown: f32,
    /// Who fired it, if it is a rocket.
    pub player: usize,
    /// It looks like a gob of venom, and hurts as a fireball does.
    pub is_venom: bool,
}

impl Missile {
    pub fn fireball(position: Vec3, velocity: Vec3) -> Self {
        Self { position, velocity, flown: 0.0, player: 0, is_venom: false }
    }

    pub fn body(&self) -> Body {
        Body::at(self.position).moving(self.velocity).facing(self.velocity)
    }

    fn advance(&mut self, metres: f32) {
        self.position += self.velocity.normalize_or_zero() * metres;
        self.flown += metres;
    }
}

impl Crypt {
    pub fn fire(&mut self, ctx: &mut Context, site: &Site, player: usize, weapon: Weapon) {
        let (pitch, eye) = (ctx.random(0.95..1.05), self.heroes[player].eye().position);
        ctx.play(&format!("{}.ogg", weapon.specs().name)).pitch(pitch).at(eye).reach(70.0);
        self.heroes[player].moments.shot = Some((weapon, ctx.time()));
        let aim = self.assisted_gaze(ctx, site, &self.heroes[player]).rotation();
        let stray = |ctx: &mut Context, share: f32| {
            aim * (ctx.rng().direction().xy() * SCATTER * share).extend(-1.0).normalize()
        };
        match weapon {
            Weapon::Pistol => _ = self.bullet(ctx, site, player, aim * Vec3::NEG_Z, BULLET_DAMAGE),
            Weapon::Shotgun => {
                for _ in 0..PELLETS {
                    let direction = stray(ctx, 1.0);
                    self.bullet(ctx, site, player, direction, PELLET_DAMAGE);
                }
            }
            Weapon::Launcher => {
                let rocket = Missile::fireball(eye, aim * Vec3::NEG_Z * ROCKET_SPEED);
                self.rockets.push(Missile { player, ..rocket });
            }
            Weapon::Nailer => {
                let direction = stray(ctx, NAIL_SCATTER_SHARE);
                let end = self.bullet(ctx, site, player, direction, NAIL_DAMAGE);
                self.traces.tracer(ctx, weapon, [muzzle(eye, aim), end]);
            }
            Weapon::Lance => {
                let direction = aim * Vec3::NEG_Z;
                let end = self.strike_stone(ctx, site, player, direction, LANCE_DAMAGE);
                for index in 0..self.enemies.len() {
                    if let Some(distance) =
                        entry(&self.enemies[index], eye, direction, eye.distance(end))
                    {
                        self.wound(
                            ctx,
                            player,
                            index,
                            LANCE_DAMAGE,
                            eye + direction * distance,
                            -direction,
                        );
                    }
                }
                self.traces.tracer(ctx, weapon, [muzzle(eye, aim), end]);
            }
        }
    }

    /// The hero's own gaze, unless it passes over or under an enemy or a keg, and hits none.
    pub fn assisted_gaze(&self, rays: &impl Rays, site: &Site, hero: &Hero) -> Gaze {
        let (eye, gaze) = (hero.eye().position, hero.gaze);
        let stone = site.stone(rays, eye, gaze.forward());
        if first_struck(&self.enemies, eye, gaze.forward(), stone.distance).is_some()
            || matches!(stone.thing, Some(Thing::Keg(_)))
        {
            return gaze;
        }
        let enemies = self.enemies.iter().map(|enemy| (enemy.middle(), enemy.kind.build().radius));
        let kegs = self.kegs().map(|keg| (keg.body.position, KEG_RADIUS));
        let in_line = enemies.chain(kegs).filter_map(|(middle, radius)| {
            let (distance, _) = crossing(middle.xz(), radius, eye.xz(), hero.ahead())?;
            let pitch_degrees = Gaze::along(middle - eye).pitch_degrees;
            let is_near = (pitch_degrees - gaze.pitch_degrees).abs() <= ASSIST_DEGREES;
            let front = lifted(eye.xz() + hero.ahead() * distance, middle.y);
            (is_near && site.is_clear(rays, eye, front))
                .then_some((distance, Gaze { pitch_degrees, ..gaze }))
        });
        in_line.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(gaze, |(_, gaze)| gaze)
    }

    /// Returns where it ends.
    fn bullet(
        &mut self,
        ctx: &mut Context,
        site: &Site,
        player: usize,
        direction: Vec3,
        damage: f32,
    ) -> Vec3 {
        let eye = self.heroes[player].eye().position;
        let reach = site.stone(ctx, eye, direction).distance;
        let Some((index, distance)) = first_struck(&self.enemies, eye, direction, reach) else {
            return self.strike_stone(ctx, site, player, direction, damage);
        };
        let point = eye + direction * distance;
        if self.enemies[index].blocks(direction) {
            self.traces.sparks.add_along(ctx, point, -direction);
            if self.heroes[player].moments.blocked.replace(ctx.time()) != Some(ctx.time()) {
                ctx.play("clang.ogg").caption("A shield stops the shot").at(point);
            }
        } else {
            self.wound(ctx, player, index, damage, point, -direction);
        }
        point
    }

    /// Ends a shot on whatever is not alive. Returns where.
    fn strike_stone(
        &mut self,
        ctx: &mut Context,
        site: &Site,
        player: usize,
        direction: Vec3,
        damage: f32,
    ) -> Vec3 {
        let eye = self.heroes[player].eye().position;
        let stone = site.stone(ctx, eye, direction);
        let point = eye + direction * stone.distance;
        match stone.thing {
            Some(Thing::Stone) => self.traces.bullet_hole(ctx, point, stone.normal),
            Some(thing) => {
                self.traces.sparks.add_along(ctx, point, stone.normal);
                self.disturb(ctx, thing, player, point, direction * damage);
            }
            None => {}
        }
        point
    }

    fn wound(
        &mut self,
        ctx: &Context,
        player: usize,
        index: usize,
        damage: f32,
        point: Vec3,
        spray: Vec3,
    ) {
        let (hero, enemy) = (&mut self.heroes[player], &mut self.enemies[index]);
        enemy.wound(damage * hero.perk_factor(Perk::HeavyShot), player);
        hero.moments.hit(ctx, player);
        self.traces.wound(ctx, enemy.kind, point, spray);
    }

    pub fn fly_rockets(&mut self, ctx: &mut Context, site: &Site) {
        for mut rocket in std::mem::take(&mut self.rockets) {
            let (from, (direction, speed)) =
                (rocket.position, rocket.velocity.normalize_and_length());
            let (stone, step) = (site.stone(ctx, from, direction), speed * ctx.dt());
            if let Some((_, distance)) =
                first_struck(&self.enemies, from, direction, step.min(stone.distance))
            {
                self.blast(ctx, site, rocket.player, from + direction * distance);
            } else if stone.distance < step + STAND_OFF {
                if stone.thing == Some(Thing::Stone) {
                    self.traces.scorch(ctx, from + direction * stone.distance, stone.normal);
                }
                let place = from + direction * (stone.distance - STAND_OFF).max(0.0);
                self.blast(ctx, site, rocket.player, place);
            } else if rocket.flown < RANGE {
                rocket.advance(step);
                self.rockets.push(rocket);
            }
        }
    }

    /// A rocket or a keg goes off. Of the heroes, it hurts only the one who set it off.
    pub fn blast(&mut self, ctx: &mut Context, site: &Site, player: usize, place: Vec3) {
        ctx.play("blast.ogg").caption("Something explodes").at(place).reach(70.0);
        self.traces.blasts.add(ctx, place);
        self.wound_around(ctx, site, player, place, BLAST_DAMAGE);
        self.shake_fittings(ctx, player, place, |point| blast_share(ctx, site, place, point));
        let hero = &mut self.heroes[player];
        if let Some(share) = blast_share(ctx, site, place, hero.eye().position)
            && hero.is_standing()
            && !hero.has(Perk::Fireproof)
        {
            hero.hurt(ctx, share * OWN_BLAST_DAMAGE, place.xz());
        }
    }

    /// Wounds and throws the enemies round a place. `damage` is what one in the very middle takes.
    pub fn wound_around(
        &mut self,
        ctx: &Context,
        site: &Site,
        player: usize,
        place: Vec3,
        damage: f32,
    ) {
        for index in 0..self.enemies.len() {
            let (middle, kind) = (self.enemies[index].middle(), self.enemies[index].kind);
            // A boss's middle is a long way from its skin.
            let bulk = if kind.is_boss() { kind.build().radius } else { 0.0 };
            if let Some(share) = blast_share(ctx, site, place, middle.move_towards(place, bulk)) {
                self.wound(ctx, player, index, share * damage, middle, Vec3::Y);
                let speed = THROW_SPEED * share * damage / BLAST_DAMAGE;
                self.enemies[index].knock((middle - place).normalize_or_zero() * speed);
            }
        }
    }

    pub fn fly_fireballs(&mut self, ctx: &mut Context, site: &Site) {
        for mut fireball in std::mem::take(&mut self.fireballs) {
            let (from, (direction, speed)) =
                (fireball.position, fireball.velocity.normalize_and_length());
            let (stone, step) = (site.stone(ctx, from, direction), speed * ctx.dt());
            let is_struck = |hero: &&mut Hero| {
                let offset = from - hero.feet().position;
                hero.is_standing()
                    && !hero.is_dashing()
                    && offset.xz().length() < hero::RADIUS + FIREBALL_RADIUS
                    && (0.0..hero::EYE_HEIGHT + 2.0 * FIREBALL_RADIUS).contains(&offset.y)
            };
            if let Some(hero) = self.heroes.iter_mut().find(is_struck) {
                hero.take_blow(ctx, self.floor.damage, (from - direction * 3.0).xz());
            } else if stone.distance < step + STAND_OFF {
                self.traces.fizzle(ctx, from, stone.normal);
            } else if fireball.flown < RANGE / 2.0 {
                fireball.advance(step);
                self.fireballs.push(fireball);
            }
        }
    }
}

/// Where a tracer starts: below the eye, and to its right.
fn muzzle(eye: Vec3, aim: Quat) -> Vec3 {
    eye + aim * vec3(0.17, -0.15, -0.9)
}

/// How much of a blast reaches a point, if any does.
fn blast_share(ctx: &Context, site: &Site, place: Vec3, point: Vec3) -> Option<f32> {
    let share = 1.0 - point.distance(place) / BLAST_RADIUS;
    (share > 0.0 && site.is_clear(ctx, place, point)).then_some(share)
}

/// How far along a line over the ground it enters a circle, and leaves, in lengths of `way`.
fn crossing(middle: Vec2, radius: f32, from: Vec2, way: Vec2) -> Option<(f32, f32)> {
    let (offset, scale) = (middle - from, way.length_squared());
    let spare = powi(radius, 2) * scale - powi(way.perp_dot(offset), 2);
    let (nearest, half) = (offset.dot(way), spare.sqrt());
    (spare > 0.0 && nearest + half > 0.0)
        .then(|| ((nearest - half).max(0.0) / scale, (nearest + half) / scale))
}

/// How far along a ray it meets a living enemy, if within `reach`. Each is a cylinder.
fn entry(enemy: &Enemy, from: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
    let (feet, build) = (enemy.feet().position, enemy.kind.build());
    let (enters, leaves) = crossing(feet.xz(), build.radius, from.xz(), direction.xz())?;
    let [first, last] = [enters, leaves].map(|distance| from.y + direction.y * distance - feet.y);
    let distance = match first.clamp(0.0, build.height) {
        level if level == first => enters,
        level if (first < level) != (last < level) => (feet.y + level - from.y) / direction.y,
        _ => return None,
    };
    (distance < reach && enemy.health > 0.0).then_some(distance)
}

/// The enemy that a ray meets first within `reach`, and how far along.
pub fn first_struck(
    enemies: &[Enemy],
    from: Vec3,
    direction: Vec3,
    reach: f32,
) -> Option<(usize, f32)> {
    let struck = enemies
        .iter()
        .enumerate()
        .filter_map(|(index, enemy)| Some((index, entry(enemy, from, direction, reach)?)));
    struck.min_by(|a, b| a.1.total_cmp(&b.1))
}
