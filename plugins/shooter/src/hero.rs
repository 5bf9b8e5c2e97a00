//! The player's body: walking, turning and health.

use plugin_api::prelude::*;

use crate::controls;
use crate::dungeon::Dungeon;
use crate::tiles::lifted;
use crate::weapons::Arms;

pub const FULL_HEALTH: f32 = 100.0;
pub const RADIUS: f32 = 0.45;
pub const EYE_HEIGHT: f32 = 1.55;
/// Metres a second, forwards or back.
pub const SPEED: f32 = 6.0;
const STRAFE_SHARE: f32 = 0.5;
/// The share of the way to the wanted velocity that is made up in a tick.
const GRIP: f32 = 0.22;
/// Metres from one footstep to the next.
const STRIDE: f32 = 2.1;
/// A turn by key gathers speed, so that a tap aims finely. In degrees a tick: what it gains in
/// each, and its most.
const TURN_GAIN: f32 = 0.35;
const FASTEST_TURN: f32 = 3.0;
const STICK_DEGREES_PER_SECOND: Vec2 = vec2(180.0, 100.0);

#[derive(Serialize, Deserialize)]
pub struct Hero {
    pub position: Vec2,
    pub velocity: Vec2,
    pub gaze: Gaze,
    /// Degrees to the right that the keys turned it in the last tick.
    pub turning: f32,
    /// Footsteps so far, and the part of the next.
    pub strides: f32,
    pub health: f32,
    pub arms: Arms,
}

impl Hero {
    pub fn new(position: Vec2, facing: Vec2) -> Self {
        Self {
            position,
            velocity: Vec2::ZERO,
            gaze: Gaze::along(lifted(facing, 0.0)),
            turning: 0.0,
            strides: 0.0,
            health: FULL_HEALTH,
            arms: Arms::default(),
        }
    }

    pub fn eye(&self) -> Body {
        Body { velocity: lifted(self.velocity, 0.0), ..Body::at(lifted(self.position, EYE_HEIGHT)) }
    }

    pub fn ahead(&self) -> Vec2 {
        self.gaze.walk(0.0, 1.0).xz()
    }

    pub fn turn(&mut self, ctx: &Context) {
        let keys = ctx.axis(controls::TURN_LEFT, controls::TURN_RIGHT);
        self.turning = keys * ((self.turning * keys).max(0.0) + TURN_GAIN).min(FASTEST_TURN);
        let stick = ctx.player(0).right_stick() * STICK_DEGREES_PER_SECOND * ctx.dt();
        self.gaze.turn(ctx.look() + stick + Vec2::X * self.turning);
    }

    pub fn walk(&mut self, ctx: &mut Context, dungeon: &Dungeon) {
        let wish = controls::walk(ctx);
        let wanted = self.gaze.walk(wish.x * STRAFE_SHARE, wish.y).xz() * SPEED;
        let (start, footsteps) = (self.position, self.strides.floor());
        let step = self.velocity.lerp(wanted, GRIP) * ctx.dt();
        self.position = dungeon.map.keep_clear(start + step, RADIUS);
        self.velocity = (self.position - start) / ctx.dt();

        self.strides += self.position.distance(start) / STRIDE;
        if self.strides.floor() > footsteps {
            let pitch = ctx.random(0.85..1.15);
            ctx.play("step.ogg").pitch(pitch);
        }
    }
}
