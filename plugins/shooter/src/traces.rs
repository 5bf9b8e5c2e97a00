//! What has happened lately, kept only to be shown. No rule reads it.

use std::collections::VecDeque;

use plugin_api::prelude::*;

use crate::enemy::Enemy;
use crate::kinds::Kind;
use crate::pickup::Item;
use crate::weapons::Weapon;

const MOST_MARKS: usize = 160;
const MOST_TRACERS: usize = 6;
const MOST_HURTS: usize = 4;

#[derive(Serialize, Deserialize, Clone, Copy)]
pub enum Cause {
    Bullet,
    Blast,
    Death(Kind),
}

/// A mark on a wall, the floor or the ceiling.
#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub cause: Cause,
    pub position: Vec3,
    pub normal: Vec3,
    pub radians: f32,
}

/// The line that a nail or the lance's bolt took.
#[derive(Serialize, Deserialize)]
pub struct Tracer {
    pub weapon: Weapon,
    pub ends: [Vec3; 2],
    pub time: f32,
}

/// In the dungeon.
#[derive(Serialize, Deserialize, Default)]
pub struct Traces {
    pub marks: VecDeque<Mark>,
    pub sparks: Bursts,
    pub blasts: Bursts,
    pub fizzles: Bursts,
    pub rubble: Bursts,
    /// The newest is first.
    pub tracers: VecDeque<Tracer>,
    /// These two are in the order of `Kind::ALL`.
    pub sprays: [Bursts; 9],
    pub deaths: [Bursts; 9],
}

/// To one hero. Each `f32` is a time in seconds.
#[derive(Serialize, Deserialize, Default)]
pub struct Moments {
    pub shot: Option<(Weapon, f32)>,
    pub hit: Option<f32>,
    pub kill: Option<f32>,
    /// Where each came from.
    pub hurts: VecDeque<(Vec2, f32)>,
    pub taken: Option<(Item, f32)>,
    pub dash: Option<f32>,
    pub fall: Option<f32>,
    pub spared: Option<f32>,
    /// When a shield last stopped one of its shots.
    pub blocked: Option<f32>,
}

impl Moments {
    pub fn hit(&mut self, ctx: &Context, player: usize) {
        if self.hit.replace(ctx.time()) != Some(ctx.time()) {
            ctx.play("hit.ogg").for_player(player);
        }
    }

    pub fn hurt(&mut self, ctx: &Context, from: Vec2) {
        self.hurts.truncate(MOST_HURTS - 1);
        self.hurts.push_front((from, ctx.time()));
    }
}

impl Traces {
    pub fn bullet_hole(&mut self, ctx: &mut Context, position: Vec3, normal: Vec3) {
        self.mark(ctx, Cause::Bullet, position, normal);
        self.sparks.add_along(ctx, position + normal * 0.05, normal);
    }

    pub fn tracer(&mut self, ctx: &Context, weapon: Weapon, ends: [Vec3; 2]) {
        self.tracers.truncate(MOST_TRACERS - 1);
        self.tracers.push_front(Tracer { weapon, ends, time: ctx.time() });
    }

    pub fn scorch(&mut self, ctx: &mut Context, position: Vec3, normal: Vec3) {
        self.mark(ctx, Cause::Blast, position, normal);
    }

    pub fn fizzle(&mut self, ctx: &Context, position: Vec3, normal: Vec3) {
        self.fizzles.add_along(ctx, position, normal);
        ctx.play("fizzle.ogg").at(position).reach(25.0);
    }

    pub fn wound(&mut self, ctx: &Context, kind: Kind, position: Vec3, direction: Vec3) {
        self.sprays[kind as usize].add_along(ctx, position, direction);
    }

    pub fn death(&mut self, ctx: &mut Context, enemy: &Enemy) {
        self.deaths[enemy.kind as usize].add(ctx, enemy.middle());
        if enemy.fighter.as_ref().is_none_or(|fighter| fighter.walker.is_on_ground()) {
            self.mark(ctx, Cause::Death(enemy.kind), enemy.feet().position, Vec3::Y);
        }
        let pitch = enemy.kind.voice().1 * ctx.random(0.9..1.1);
        ctx.play("death.ogg").caption("A monster dies").pitch(pitch).at(enemy.middle());
    }

    fn mark(&mut self, ctx: &mut Context, cause: Cause, position: Vec3, normal: Vec3) {
        self.marks.truncate(MOST_MARKS - 1);
        self.marks.push_front(Mark { cause, position, normal, radians: ctx.random(-3.0..3.0) });
    }
}
