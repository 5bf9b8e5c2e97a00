//! Bullets, rockets, blasts and fireballs. Stone stops them all, and no hero hurts another.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use crate::Crypt;
use crate::enemy::Enemy;
use crate::hero::{self, Hero};
use crate::tiles::{Grid, Ground};
use crate::weapons::Weapon;

const BULLET_DAMAGE: f32 = 20.0;
const PELLETS: u32 = 10;
const PELLET_DAMAGE: f32 = 12.0;
/// How far a pellet may stray to the side and up or down, for each metre that it flies.
const SCATTER: Vec2 = vec2(0.11, 0.045);
/// A shot in line with an enemy is tilted up or down to it, by at most this much.
const ASSIST_DEGREES: f32 = 35.0;
/// Metres a second.
const ROCKET_SPEED: f32 = 20.0;
const FIREBALL_SPEED: f32 = 5.0;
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
    player: usize,
}

impl Missile {
    pub fn fireball(from: Vec3, target: Vec3) -> Self {
        let velocity = (target - from).normalize_or(Vec3::Y) * FIREBALL_SPEED;
        Self { position: from, velocity, flown: 0.0, player: 0 }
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
    pub fn fire(&mut self, ctx: &mut Context, map: &Grid<Ground>, player: usize, weapon: Weapon) {
        let (pitch, eye) = (ctx.random(0.95..1.05), self.heroes[player].eye().position);
        ctx.play(&format!("{}.ogg", weapon.specs().name)).pitch(pitch).at(eye).reach(70.0);
        self.heroes[player].moments.shot = Some((weapon, ctx.time()));
        let aim = self.assisted_gaze(&self.heroes[player], map).rotation();
        match weapon {
            Weapon::Pistol => self.bullet(ctx, map, player, aim * Vec3::NEG_Z, BULLET_DAMAGE),
            Weapon::Shotgun => {
                for _ in 0..PELLETS {
                    let stray = ctx.rng().direction().xy() * SCATTER;
                    self.bullet(
                        ctx,
                        map,
                        player,
                        aim * stray.extend(-1.0).normalize(),
                        PELLET_DAMAGE,
                    );
                }
            }
            Weapon::Launcher => {
                let velocity = aim * Vec3::NEG_Z * ROCKET_SPEED;
                self.rockets.push(Missile { position: eye, velocity, flown: 0.0, player });
            }
        }
    }

    /// The hero's own gaze, unless it passes over or under an enemy and hits none.
    pub fn assisted_gaze(&self, hero: &Hero, map: &Grid<Ground>) -> Gaze {
        let (eye, gaze) = (hero.eye().position, hero.gaze);
        let reach = map.stone(eye, gaze.forward()).distance;
        if first_struck(&self.enemies, eye, gaze.forward(), reach).is_some() {
            return gaze;
        }
        let reach = map.stone(eye, gaze.walk(0.0, 1.0)).distance;
        let in_line = self.enemies.iter().filter_map(|enemy| {
            let (distance, _) = crossing(enemy, eye.xz(), hero.ahead())?;
            let pitch_degrees = Gaze::along(enemy.middle() - eye).pitch_degrees;
            let is_near = (pitch_degrees - gaze.pitch_degrees).abs() <= ASSIST_DEGREES;
            (is_near && distance < reach).then_some((distance, Gaze { pitch_degrees, ..gaze }))
        });
        in_line.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(gaze, |(_, gaze)| gaze)
    }

    fn bullet(
        &mut self,
        ctx: &mut Context,
        map: &Grid<Ground>,
        player: usize,
        direction: Vec3,
        damage: f32,
    ) {
        let eye = self.heroes[player].eye().position;
        let stone = map.stone(eye, direction);
        match first_struck(&self.enemies, eye, direction, stone.distance) {
            Some((index, distance)) => {
                self.enemies[index].wound(damage, player);
                self.heroes[player].moments.hit(ctx, player);
                self.traces.wound(
                    ctx,
                    self.enemies[index].kind,
                    eye + direction * distance,
                    -direction,
                );
            }
            None => self.traces.bullet_hole(ctx, eye + direction * stone.distance, stone.normal),
        }
    }

    pub fn fly_rockets(&mut self, ctx: &mut Context, map: &Grid<Ground>) {
        for mut rocket in std::mem::take(&mut self.rockets) {
            let (from, (direction, speed)) =
                (rocket.position, rocket.velocity.normalize_and_length());
            let (stone, step) = (map.stone(from, direction), speed * ctx.dt());
            if let Some((_, distance)) =
                first_struck(&self.enemies, from, direction, step.min(stone.distance))
            {
                self.blast(ctx, map, rocket.player, from + direction * distance);
            } else if stone.distance < step + STAND_OFF {
                self.traces.scorch(ctx, from + direction * stone.distance, stone.normal);
                self.blast(
                    ctx,
                    map,
                    rocket.player,
                    from + direction * (stone.distance - STAND_OFF).max(0.0),
                );
            } else {
                rocket.advance(step);
                self.rockets.push(rocket);
            }
        }
    }

    fn blast(&mut self, ctx: &mut Context, map: &Grid<Ground>, player: usize, place: Vec3) {
        let hero = &mut self.heroes[player];
        ctx.play("blast.ogg").caption("A rocket explodes").at(place).reach(70.0);
        self.traces.blasts.add(ctx, place);
        let share = |victim: Vec3| {
            let share = 1.0 - victim.distance(place) / BLAST_RADIUS;
            (share > 0.0 && map.is_clear(place.xz(), victim.xz())).then_some(share)
        };
        for enemy in &mut self.enemies {
            if let Some(share) = share(enemy.middle()) {
                enemy.wound(share * BLAST_DAMAGE, player);
                hero.moments.hit(ctx, player);
                self.traces.wound(ctx, enemy.kind, enemy.middle(), Vec3::Y);
            }
        }
        if let Some(share) = share(hero.eye().position).filter(|_| hero.is_standing()) {
            hero.hurt(ctx, share * OWN_BLAST_DAMAGE, place.xz());
        }
    }

    pub fn fly_fireballs(&mut self, ctx: &mut Context, map: &Grid<Ground>) {
        for mut fireball in std::mem::take(&mut self.fireballs) {
            let (from, (direction, speed)) =
                (fireball.position, fireball.velocity.normalize_and_length());
            let (stone, step) = (map.stone(from, direction), speed * ctx.dt());
            let is_struck = |hero: &&mut Hero| {
                hero.is_standing()
                    && from.xz().distance(hero.position) < hero::RADIUS + FIREBALL_RADIUS
            };
            if let Some(hero) = self.heroes.iter_mut().find(is_struck) {
                hero.hurt(ctx, self.floor.damage, (from - direction * 3.0).xz());
            } else if stone.distance < step + STAND_OFF {
                self.traces.fizzle(ctx, from, stone.normal);
            } else {
                fireball.advance(step);
                self.fireballs.push(fireball);
            }
        }
    }
}

/// How far along a line over the ground it enters an enemy, and leaves, in lengths of `way`.
fn crossing(enemy: &Enemy, from: Vec2, way: Vec2) -> Option<(f32, f32)> {
    let (offset, scale) = (enemy.position - from, way.length_squared());
    let spare = powi(enemy.kind.build().radius, 2) * scale - powi(way.perp_dot(offset), 2);
    let (nearest, half) = (offset.dot(way), spare.sqrt());
    (spare > 0.0 && nearest + half > 0.0)
        .then(|| ((nearest - half).max(0.0) / scale, (nearest + half) / scale))
}

/// The living enemy that a ray meets first within `reach`, and how far along. Each is a cylinder.
pub fn first_struck(
    enemies: &[Enemy],
    from: Vec3,
    direction: Vec3,
    reach: f32,
) -> Option<(usize, f32)> {
    let struck = enemies.iter().enumerate().filter_map(|(index, enemy)| {
        let (enters, leaves) = crossing(enemy, from.xz(), direction.xz())?;
        let top = enemy.kind.build().height;
        let is_under_top = |distance: f32| from.y + direction.y * distance <= top;
        let distance = match (is_under_top(enters), is_under_top(leaves)) {
            (true, _) => enters,
            (_, true) => (top - from.y) / direction.y,
            _ => return None,
        };
        (distance < reach && enemy.health > 0.0).then_some((index, distance))
    });
    struck.min_by(|a, b| a.1.total_cmp(&b.1))
}
