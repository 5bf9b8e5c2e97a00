//! The kraken. It slams its arms down and spits ink, and each wound makes it fiercer. Only a giant
//! can wound it, by dazing it with a bubble and then ramming it.

use std::f32::consts::{PI, TAU};

use plugin_api::animation::Pose;
use plugin_api::math::atan2;
use plugin_api::prelude::*;

use crate::round::{seconds, ticks};
use crate::{Thing, sea};

pub const HEAD_MODEL: &str = "kraken.glb";
pub const ARM_MODEL: &str = "kraken-arm.glb";
pub const INK_RADIUS: f32 = 1.7;
/// From an arm's root, like the model's.
pub const ARM_LENGTH: f32 = 44.0;
/// An arm rears for so long before it falls.
pub const REAR_SECONDS: f32 = 1.2;

const ARM_JOINTS: usize = 14;
const ARM_RADIUS: f32 = 2.3;
/// Where each arm lies at rest, in radians to the left of the face. The front ones lie low.
const ARM_ANGLES: [f32; 8] = [0.4, -0.4, 1.15, -1.15, 1.95, -1.95, 2.75, -2.75];
const SLAM_SECONDS: f32 = 0.6;
/// A fallen arm lies still for so long.
const DOWN_SECONDS: f32 = 0.7;
/// Between attacks. Each wound takes so much off.
const PAUSE_SECONDS: f32 = 3.4;
const HASTE_SECONDS: f32 = 0.3;
/// Its clip for spitting lasts so long, and the ink leaves after so long.
const SPIT_SECONDS: f32 = 1.4;
const INK_SECONDS: f32 = 1.0;
const INK_SPEED: f32 = 22.0;
const DAZE_SECONDS: f32 = 3.5;
const ROAR_SECONDS: f32 = 2.2;
/// With so many wounds it stirs the water round, at so many units a second.
const WHIRL_WOUNDS: u32 = 2;
const WHIRL_SPEED: f32 = 4.5;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Mood {
    Watching,
    Spitting,
    Dazed,
    Roaring,
    Dying,
}

#[derive(Serialize, Deserialize)]
pub struct Kraken {
    /// On the bed.
    pub body: Body,
    pub pose: Pose,
    pub mood: Mood,
    pub mood_ticks: u32,
    pub wounds: u32,
    attacks: u32,
    pub arms: Vec<Arm>,
    pub ink: Vec<Body>,
}

#[derive(Serialize, Deserialize)]
pub struct Arm {
    /// Radians to the left of -Z.
    yaw: f32,
    pub pose: Pose,
    pub blow: Option<Blow>,
}

/// An arm rears, falls, and lies still.
#[derive(Serialize, Deserialize, Clone, Copy)]
pub struct Blow {
    /// The way that it falls, along the bed.
    pub way: Vec3,
    pub ticks: u32,
}

impl Blow {
    pub fn is_falling(&self) -> bool {
        (ticks(REAR_SECONDS)..ticks(REAR_SECONDS + SLAM_SECONDS)).contains(&self.ticks)
    }

    pub fn has_landed(&self) -> bool {
        self.ticks >= ticks(REAR_SECONDS + SLAM_SECONDS)
    }
}

fn yaw_of(way: Vec3) -> f32 {
    atan2(-way.x, -way.z)
}

/// The short way round from one yaw to another.
fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

impl Kraken {
    pub fn new(place: Vec3, starfish: Vec3) -> Self {
        let body = Body::at(place).facing((starfish - place).with_y(0.0).normalize_or(Vec3::Z));
        let arm = |angle| Arm {
            yaw: yaw_of(body.forward()) + angle,
            pose: Pose::of(ARM_MODEL),
            blow: None,
        };
        Self {
            body,
            pose: Pose::of(HEAD_MODEL),
            mood: Mood::Watching,
            mood_ticks: 0,
            wounds: 0,
            attacks: 0,
            arms: ARM_ANGLES.map(arm).into(),
            ink: Vec::new(),
        }
    }

    /// Between its eyes.
    pub fn face(&self) -> Vec3 {
        self.body.point(vec3(0.0, 10.0, -6.0)).position
    }

    /// Whether an arm is up, or it is drawing breath to spit.
    pub fn is_striking(&self) -> bool {
        let mut blows = self.arms.iter().filter_map(|arm| arm.blow);
        self.mood == Mood::Spitting || blows.any(|blow| !blow.has_landed())
    }

    pub fn root(&self, arm: &Arm) -> Body {
        let turn = Quat::from_rotation_y(arm.yaw);
        (self.body.position + turn * vec3(0.0, 2.8, -5.5), turn).body()
    }

    /// The velocity that it gives the water at a place.
    pub fn whirl(&self, place: Vec3) -> Vec3 {
        let outward = (place - self.body.position).with_y(0.0).normalize_or_zero();
        Vec3::Y.cross(outward) * WHIRL_SPEED * f32::from(self.wounds >= WHIRL_WOUNDS)
    }

    /// It fights. Each arm that lands raises dust.
    pub fn update(&mut self, ctx: &Context, prey: &Body, is_calm: bool, dust: &mut Bursts) {
        let age = self.mood_ticks;
        let pause = (PAUSE_SECONDS - HASTE_SECONDS * self.wounds as f32).max(2.0);
        match self.mood {
            Mood::Watching if age >= ticks(pause) && !is_calm => self.attack(ctx, prey),
            Mood::Spitting if age == ticks(INK_SECONDS) => self.spit(ctx, prey),
            Mood::Spitting if age >= ticks(SPIT_SECONDS) => self.begin(Mood::Watching),
            Mood::Dazed if age >= ticks(DAZE_SECONDS) => self.begin(Mood::Watching),
            Mood::Roaring if age >= ticks(ROAR_SECONDS) => self.begin(Mood::Watching),
            _ => {}
        }
        if self.mood != Mood::Dazed {
            let turn = (-2.0 * sea::bearing(&self.body, prey.position)).clamp(-0.7, 0.7);
            self.body.orientation *= Quat::from_rotation_y(turn * ctx.dt());
        }
        for blow in self.arms.iter().filter_map(|arm| arm.blow) {
            if blow.ticks == ticks(REAR_SECONDS + 0.8 * SLAM_SECONDS) {
                let along = |out: f32| self.body.position + blow.way * out + Vec3::Y;
                [16.0, 26.0, 36.0, 46.0].into_iter().for_each(|out| dust.add(ctx, along(out)));
                ctx.play("slam.ogg").at(along(26.0)).reach(2.0 * sea::WIDTH);
            }
        }
        self.rest(ctx);
    }

    /// It moves, and begins nothing new.
    pub fn rest(&mut self, ctx: &Context) {
        self.mood_ticks += 1;
        self.ink.iter_mut().for_each(|ink| ink.step(ctx.dt()));
        self.ink.retain(|ink| ink.position.distance(self.body.position) < sea::WIDTH);
        match self.mood {
            Mood::Watching => _ = self.pose.play(ctx, "breathe").fade(0.4),
            Mood::Dazed => _ = self.pose.play(ctx, "reel").fade(0.3),
            Mood::Spitting => _ = self.pose.play(ctx, "spit").once(),
            Mood::Roaring => _ = self.pose.play(ctx, "roar").once(),
            Mood::Dying => _ = self.pose.play(ctx, "die").once(),
        }
        let (facing, age) = (yaw_of(self.body.forward()), seconds(self.mood_ticks));
        for (index, (arm, angle)) in self.arms.iter_mut().zip(ARM_ANGLES).enumerate() {
            let clip = match self.mood {
                Mood::Dazed => "droop",
                Mood::Dying if age > 2.2 => "droop",
                _ if index < 2 => "crawl",
                Mood::Roaring | Mood::Dying => "flail",
                _ => "wave",
            };
            // Each has its own speed, so that they soon fall out of step.
            arm.animate(ctx, clip, 0.75 + 0.07 * index as f32, facing + angle);
        }
    }

    pub fn begin(&mut self, mood: Mood) {
        self.mood = mood;
        self.mood_ticks = 0;
        if !matches!(mood, Mood::Watching | Mood::Spitting) {
            self.arms.iter_mut().for_each(|arm| arm.blow = None);
        }
    }

    pub fn wound(&mut self, ctx: &Context, is_mortal: bool) {
        self.wounds += 1;
        self.ink.clear();
        self.begin(if is_mortal { Mood::Dying } else { Mood::Roaring });
        ctx.play("roar.ogg").caption("The kraken roars");
    }

    /// One arm falls where the starfish is going. As wounds mount, a second falls where it is now,
    /// and a third where it might flee.
    fn attack(&mut self, ctx: &Context, prey: &Body) {
        self.attacks += 1;
        let is_out_of_reach = prey.position.distance(self.body.position) > ARM_LENGTH + 5.0;
        if is_out_of_reach || self.wounds > 0 && self.attacks.is_multiple_of(3) {
            ctx.play("rear.ogg").pitch(1.5).caption("The kraken draws breath");
            return self.begin(Mood::Spitting);
        }
        let ahead = prey.position + prey.velocity * (REAR_SECONDS + SLAM_SECONDS / 2.0);
        let [now, then] = [prey.position, ahead].map(|place| yaw_of(place - self.body.position));
        let side = 0.55_f32.copysign(turn_between(then, now));
        for yaw in [then, then + side, then - side].into_iter().take(self.wounds.max(1) as usize) {
            let turn = |arm: &Arm| turn_between(arm.yaw, yaw).abs();
            let idle = self.arms.iter_mut().filter(|arm| arm.blow.is_none());
            if let Some(arm) = idle.min_by(|a, b| turn(a).total_cmp(&turn(b))) {
                arm.blow = Some(Blow { way: Quat::from_rotation_y(yaw) * Vec3::NEG_Z, ticks: 0 });
            }
        }
        ctx.play("rear.ogg").caption("The kraken raises an arm");
        self.begin(Mood::Watching);
    }

    fn spit(&mut self, ctx: &Context, prey: &Body) {
        let beak = self.body.point(vec3(0.0, 5.0, -10.0)).position;
        let lead = prey.velocity * prey.position.distance(beak) / INK_SPEED;
        let aim = (prey.position + lead - beak).normalize_or(self.body.forward());
        for spread in [-0.3, 0.0, 0.3] {
            self.ink.push(Body::at(beak).moving(Quat::from_rotation_y(spread) * aim * INK_SPEED));
        }
        ctx.play("ink.ogg").pitch(0.6);
    }

    pub fn colliders(&self, out: &mut Colliders<Thing>) {
        for (height, back, radius) in [(3.0, 0.0, 9.0), (10.0, 0.0, 8.0), (20.0, 3.0, 7.5)] {
            out.sphere(Thing::Kraken, self.body.point(vec3(0.0, height, back)), radius).fixed();
        }
        for arm in self.arms.iter().filter(|arm| arm.blow.is_some_and(|blow| blow.is_falling())) {
            for joint in 1..ARM_JOINTS {
                let place = arm.pose.bone(out, &format!("joint{joint}"), self.root(arm));
                out.sphere(Thing::Arm, place.position, ARM_RADIUS).trigger();
            }
        }
        for ink in &self.ink {
            out.sphere(Thing::Ink, ink, INK_RADIUS).trigger();
        }
    }
}

impl Arm {
    /// It goes on with its blow, or else plays a clip and turns to its place at rest.
    fn animate(&mut self, ctx: &Context, clip: &str, speed: f32, rest_yaw: f32) {
        let yaw = self.blow.map_or(rest_yaw, |blow| yaw_of(blow.way));
        self.yaw += turn_between(self.yaw, yaw) * 5.0 * ctx.dt();
        let Some(blow) = &mut self.blow else {
            self.pose.play(ctx, clip).fade(0.7).speed(speed);
            return;
        };
        blow.ticks += 1;
        if blow.ticks < ticks(REAR_SECONDS) {
            self.pose.play(ctx, "rear").fade(0.6);
        } else if blow.ticks < ticks(REAR_SECONDS + SLAM_SECONDS + DOWN_SECONDS) {
            self.pose.play(ctx, "slam").fade(0.05).once();
        } else {
            self.blow = None;
        }
    }
}
