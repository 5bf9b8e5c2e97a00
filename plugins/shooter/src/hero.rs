//! A player's body: walking, turning, health, falling and being helped up.

use plugin_api::prelude::*;

use crate::campaign::{Delver, Perk};
use crate::controls;
use crate::site::Site;
use crate::traces::Moments;
use crate::weapons::{Arms, Weapon};

pub const FULL_HEALTH: f32 = 100.0;
pub const RADIUS: f32 = 0.45;
pub const EYE_HEIGHT: f32 = 1.55;
/// A fallen hero's eyes are this high.
const LYING_HEIGHT: f32 = 0.4;
/// A friend who stays within so many metres for so many ticks raises a fallen hero, to this health.
pub const HELPING_REACH: f32 = 1.6;
pub const HELPING_TICKS: u32 = 90;
pub const RAISED_HEALTH: f32 = 40.0;
/// A hero who has kept within so many metres of one spot for so many ticks is rooted, which draws
/// monsters to it.
const ROOTED_METRES: f32 = 1.5;
pub const ROOTED_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// Metres a second, forwards or back.
pub const SPEED: f32 = 6.0;
/// In classic. On the descent, where blows are dodged, a hero is as fast sideways.
const STRAFE_SHARE: f32 = 0.5;
/// The share of the way to the wanted velocity that is made up in a tick.
const GRIP: f32 = 0.22;
/// Metres within which friends push each other apart.
const ELBOW_ROOM: f32 = 1.4;
/// Metres from one footstep to the next.
const STRIDE: f32 = 2.1;
/// A turn by key gathers speed, so that a tap aims finely. In degrees a tick: what it gains in
/// each, and its most.
const TURN_GAIN: f32 = 0.35;
const FASTEST_TURN: f32 = 3.0;
const STICK_DEGREES_PER_SECOND: Vec2 = vec2(180.0, 100.0);

#[derive(Serialize, Deserialize)]
pub struct Hero {
    pub player: usize,
    pub position: Vec2,
    pub velocity: Vec2,
    pub gaze: Gaze,
    /// Degrees to the right that the keys turned it in the last tick.
    pub turning: f32,
    /// Footsteps so far, and the part of the next.
    pub strides: f32,
    pub health: f32,
    pub arms: Arms,
    /// How long a friend has been helping it up.
    pub helped_ticks: u32,
    pub has_left: bool,
    pub moments: Moments,
    /// The spot that it has been keeping to, and for how long.
    root: Vec2,
    pub rooted_ticks: u32,
    pub perks: Vec<Perk>,
    /// Only on the descent. Its walker then leads, and `position` and `velocity` follow.
    pub delver: Option<Delver>,
}

impl Hero {
    pub fn new(player: usize, position: Vec2, facing: Vec2) -> Self {
        Self {
            player,
            position,
            velocity: Vec2::ZERO,
            gaze: Gaze::along(lifted(facing, 0.0)),
            turning: 0.0,
            strides: 0.0,
            health: FULL_HEALTH,
            arms: Arms::default(),
            helped_ticks: 0,
            has_left: false,
            moments: Moments::default(),
            root: position,
            rooted_ticks: 0,
            perks: Vec::new(),
            delver: None,
        }
    }

    pub fn is_standing(&self) -> bool {
        self.health > 0.0 && !self.has_left
    }

    pub fn is_rooted(&self) -> bool {
        self.rooted_ticks >= ROOTED_TICKS
    }

    pub fn feet(&self) -> Body {
        match &self.delver {
            Some(delver) => Place::body(&delver.walker),
            None => Body::at(lifted(self.position, 0.0)).moving(lifted(self.velocity, 0.0)),
        }
    }

    pub fn eye(&self) -> Body {
        let height = if self.is_standing() { EYE_HEIGHT } else { LYING_HEIGHT };
        self.feet().point(Vec3::Y * height)
    }

    /// Its speed, as a share of a full walk.
    pub fn pace(&self) -> f32 {
        (self.velocity.length() / SPEED).min(1.0)
    }

    pub fn ahead(&self) -> Vec2 {
        self.gaze.walk(0.0, 1.0).xz()
    }

    pub fn turn(&mut self, ctx: &Context) {
        let player = ctx.player(self.player);
        let keys = player.axis(controls::TURN_LEFT, controls::TURN_RIGHT);
        self.turning = keys * ((self.turning * keys).max(0.0) + TURN_GAIN).min(FASTEST_TURN);
        let stick = player.right_stick() * STICK_DEGREES_PER_SECOND * ctx.dt();
        self.gaze.turn(player.look() + stick + Vec2::X * self.turning);
    }

    /// The velocity with which it gives way to a friend who is too near. It is gentle, so that
    /// nobody can block a doorway.
    pub fn jostled_by(&self, friend: &Hero) -> Vec2 {
        let apart = self.position - friend.position;
        let overlap = (1.0 - apart.length() / ELBOW_ROOM).max(0.0);
        apart.normalize_or(Vec2::from_angle(self.player as f32)) * overlap * SPEED
    }

    pub fn walk(&mut self, ctx: &mut Context, site: &Site, jostle: Vec2) {
        let wish = controls::walk(ctx.player(self.player));
        let strafe_share = if self.delver.is_some() { 1.0 } else { STRAFE_SHARE };
        let wanted = self.gaze.walk(wish.x * strafe_share, wish.y).xz() * SPEED + jostle;
        let (start, footsteps) = (self.position, self.strides.floor());
        match site {
            Site::Level(level) => self.delve(ctx, level, wanted * f32::from(self.is_standing())),
            Site::Dungeon(_) if !self.is_standing() => {}
            Site::Dungeon(dungeon) => {
                let step = self.velocity.lerp(wanted, GRIP) * ctx.dt();
                self.position = dungeon.map.keep_clear(start + step, RADIUS);
                self.velocity = (self.position - start) / ctx.dt();
            }
        }
        self.rooted_ticks += 1;
        if self.position.distance(self.root) > ROOTED_METRES || !self.is_standing() {
            self.root = self.position;
            self.rooted_ticks = 0;
        }

        // A dash, or being put back after a fall, is no more steps than a walk.
        let most = if self.delver.is_some() { SPEED * ctx.dt() } else { f32::MAX };
        self.strides += self.position.distance(start).min(most) / STRIDE;
        if self.strides.floor() > footsteps {
            let pitch = ctx.random(0.85..1.15);
            ctx.play("step.ogg").pitch(pitch).at(self.eye()).reach(25.0);
        }
    }

    /// Handles a tick's input for the guns. Returns the one that goes off, if one does.
    pub fn pull_trigger(&mut self, ctx: &Context) -> Option<Weapon> {
        self.arms.handle(ctx, self.player, self.perk_factor(Perk::QuickHands))
    }

    pub fn heal(&mut self, health: f32) {
        self.health = (self.health + health).min(self.full_health());
    }

    pub fn hurt(&mut self, ctx: &Context, damage: f32, from: Vec2) {
        // Damage is seldom a round number, and what is left of its rounding must not be a life.
        const CRUMB: f32 = 0.005;
        let left = self.health - damage;
        self.health = if left < CRUMB { 0.0 } else { left };
        self.moments.hurt(ctx, from);
        ctx.play("hurt.ogg").at(self.eye());
    }

    /// A tick on the ground.
    pub fn lie(&mut self, ctx: &Context, is_helped: bool) {
        self.velocity = Vec2::ZERO;
        self.helped_ticks = if is_helped && !self.has_left { self.helped_ticks + 1 } else { 0 };
        if self.helped_ticks == HELPING_TICKS {
            (self.health, self.helped_ticks) = (RAISED_HEALTH, 0);
            ctx.play("heal.ogg").at(self.eye());
        }
    }
}
