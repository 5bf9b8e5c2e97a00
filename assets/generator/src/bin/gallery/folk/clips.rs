//! How the platformer's people move. A turn about X swings a limb that hangs down backwards.

use cabinet_art::prelude::*;

use super::skeleton::Skeleton;

/// Radians, but for `lift`. Each pair is left, and then right.
#[derive(Clone, Copy)]
struct Stance {
    lift: f32,
    /// Of the whole body, and of the spine, forwards.
    topple: f32,
    lean: f32,
    twist: f32,
    nod: f32,
    wag: f32,
    /// Forwards, and outwards.
    arms: [f32; 2],
    spread: [f32; 2],
    elbows: [f32; 2],
    /// How far what the right hand holds is tipped from the line of the forearm.
    wrist: f32,
    /// Of the right arm, to the left about Y.
    sweep: f32,
    legs: [f32; 2],
    knees: [f32; 2],
}

const STANDING: Stance = Stance {
    lift: 0.0,
    topple: 0.0,
    lean: 0.0,
    twist: 0.0,
    nod: 0.0,
    wag: 0.0,
    arms: [0.0, 0.1],
    spread: [0.1, 0.2],
    elbows: [0.3, 0.7],
    wrist: 1.9,
    sweep: -0.35,
    legs: [0.0; 2],
    knees: [0.0; 2],
};

pub fn add(rig: &mut Rig, bones: &Skeleton) {
    let mut clip = |name: &str, seconds: f32, stance: &dyn Fn(f32) -> Stance| {
        rig.clip(name, seconds, |bone, phase| stance(phase).pose(bones, bone));
    };
    clip("idle", 2.0, &idle);
    clip("walk", 0.7, &|phase| gait(phase, 0.5));
    clip("run", 0.46, &|phase| gait(phase, 1.0));
    clip("jump", 0.6, &jump);
    clip("slash", 0.42, &slash);
    clip("fall", 0.8, &fall);
    clip("cheer", 0.7, &cheer);
}

fn idle(phase: f32) -> Stance {
    let (breath, sway) = (TAU * phase).sin_cos();
    let spread = STANDING.spread.map(|it| it + 0.04 * breath);
    Stance { lean: 0.025 * breath, nod: 0.04 * sway, wag: 0.3 * sway, spread, ..STANDING }
}

/// A foot comes down at 0.25, and the other at 0.75.
fn gait(phase: f32, vigour: f32) -> Stance {
    let (swing, passing) = (TAU * phase).sin_cos();
    Stance {
        lift: vigour * (0.07 * swing * swing * vigour - 0.025),
        lean: 0.26 * vigour * vigour,
        twist: 0.2 * vigour * swing,
        nod: -0.2 * vigour * vigour,
        wag: 0.35 * passing,
        arms: [-0.95 * vigour * swing, 0.45 * vigour * swing],
        elbows: [0.3 + vigour, 0.7 + 0.4 * vigour],
        wrist: 1.9 + 0.3 * vigour,
        legs: [1.0, -1.0].map(|side| vigour * (0.2 + 0.95 * side * swing)),
        knees: [1.0, -1.0].map(|side: f32| vigour * (0.8 + 0.75 * side * passing)),
        ..STANDING
    }
}

fn jump(phase: f32) -> Stance {
    let flap = 0.1 * (TAU * phase).sin();
    let spread = [1.2 + flap, 0.9 + flap];
    Stance {
        lean: 0.1,
        nod: -0.1,
        wag: flap,
        spread,
        legs: [0.9, -0.3],
        knees: [1.2, 0.6],
        ..STANDING
    }
}

/// From right to left, and fastest at 0.4.
fn slash(phase: f32) -> Stance {
    let across = smoothstep(0.2, 0.6, phase);
    let ready = smoothstep(0.0, 0.2, phase);
    Stance {
        twist: (-0.8 * ready).lerp(0.8, across),
        lean: 0.2 * across,
        arms: [-0.5 * across, 1.5_f32.lerp(1.3, across)],
        spread: [0.5, 0.0],
        elbows: [0.8, 0.7_f32.lerp(0.15, across)],
        wrist: 2.0_f32.lerp(2.9, smoothstep(0.1, 0.35, phase)),
        sweep: (-1.3_f32).lerp(0.8, across),
        ..STANDING
    }
}

fn fall(phase: f32) -> Stance {
    let down = smoothstep(0.0, 0.55, phase);
    let kick = (PI * (phase / 0.8).min(1.0)).sin();
    Stance {
        lift: 0.25 * (PI * down).sin() - 0.24 * down,
        topple: -1.45 * down,
        spread: [1.3 * down; 2],
        legs: [0.9 * kick, 0.5 * kick],
        knees: [0.5 * kick; 2],
        ..STANDING
    }
}

fn cheer(phase: f32) -> Stance {
    let hop = (PI * phase).sin();
    Stance {
        lift: 0.14 * hop,
        nod: -0.25,
        wag: 0.5 * (TAU * phase).sin(),
        spread: [1.7 + 0.5 * hop; 2],
        elbows: [0.2; 2],
        wrist: 2.8,
        knees: [0.5 * hop; 2],
        ..STANDING
    }
}

impl Stance {
    fn pose(&self, bones: &Skeleton, bone: Bone) -> Pose {
        let (x, y, z) = (Quat::from_rotation_x, Quat::from_rotation_y, Quat::from_rotation_z);
        let mut turns = vec![
            (bones.hips, x(self.topple)),
            (bones.spine, y(self.twist) * x(self.lean)),
            (bones.head, y(-0.6 * self.twist) * x(self.nod)),
            (bones.tail[0], y(self.wag) * x(-self.topple)),
            (bones.tail[1], y(self.wag)),
        ];
        for (side, (limbs, sign)) in bones.sides.iter().zip([1.0, -1.0]).enumerate() {
            turns.extend([
                (
                    limbs.arm,
                    y(self.sweep * side as f32) * x(-self.arms[side]) * z(sign * self.spread[side]),
                ),
                (limbs.forearm, x(-self.elbows[side])),
                (limbs.hand, x(self.wrist)),
                (limbs.thigh, x(-self.legs[side])),
                (limbs.shin, x(self.knees[side])),
            ]);
        }
        let turn = turns.iter().find(|it| it.0 == bone).map_or(Quat::IDENTITY, |it| it.1);
        Pose {
            turn,
            offset: Vec3::Y * if bone == bones.hips { self.lift } else { 0.0 },
            ..Pose::REST
        }
    }
}
