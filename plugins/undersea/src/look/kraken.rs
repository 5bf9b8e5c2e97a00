//! The kraken, its ink, and the warning of where an arm will fall.

use std::f32::consts::FRAC_PI_2;

use plugin_api::math::sin_cos;
use plugin_api::prelude::*;

use super::bubbles::INK;
use crate::campaign::kraken::{
    ARM_LENGTH, ARM_MODEL, Blow, HEAD_MODEL, INK_RADIUS, Kraken, Mood, REAR_SECONDS,
};
use crate::campaign::{Campaign, News};
use crate::round::seconds;

const WARNING: Color = Color::hex(0xff3020);

pub fn draw(frame: &Frame, kraken: &Kraken, campaign: &Campaign) {
    let flash = match campaign.news {
        Some((News::Wounded, time)) => frame.freshness(time, 0.6),
        _ => 0.0,
    };
    // Its spots burn brighter with each wound, and go out as it dies.
    let life = if kraken.mood == Mood::Dying {
        (1.0 - seconds(kraken.mood_ticks) / 3.0).max(0.0)
    } else {
        1.0
    };
    let fury = life * (0.6 + 0.35 * kraken.wounds as f32);
    let flesh = |model, place: Body, pose| {
        frame.model(model, place).pose(pose).shader("kraken.glsl").param("flash", flash).value(fury)
    };
    flesh(HEAD_MODEL, kraken.body, &kraken.pose);
    for arm in &kraken.arms {
        flesh(ARM_MODEL, kraken.root(arm), &arm.pose);
        if let Some(blow) = arm.blow.filter(|blow| !blow.has_landed()) {
            warning(frame, kraken, blow);
        }
    }
    frame
        .light(kraken.body.point(vec3(0.0, 6.0, -20.0)), Color::hex(0xffd0a0), 40.0)
        .brightness(1.2);
    if kraken.mood == Mood::Dazed {
        super::creatures::stars(frame, kraken.face() + Vec3::Y * 8.0, 6.0);
    }
    for ink in &kraken.ink {
        frame.sphere(ink, INK_RADIUS).shader("ink.glsl").value(ink.velocity.x);
        frame.particles(INK.count(10).life(0.45).size(3.0, 5.5), ink, frame.time());
    }
}

/// The slice of water that the arm will sweep, and a stripe on the bed below it.
fn warning(frame: &Frame, kraken: &Kraken, blow: Blow) {
    const WIDTH: f32 = 5.0;
    let strength = (seconds(blow.ticks) / REAR_SECONDS + 0.4).min(1.0);
    let place = Body::at(kraken.body.position + Vec3::Y * 0.4).facing(blow.way);
    let reach = ARM_LENGTH + 6.0;
    frame
        .plane(place, WIDTH, reach)
        .offset(Vec3::NEG_Z * reach / 2.0)
        .color(WARNING.alpha(0.7 * strength))
        .unlit();
    let slice = || {
        let mut mesh = Mesh::default();
        for side in [-0.5, 0.5] {
            mesh.sheet(10, 1, |u, v| {
                let (up, out) = sin_cos(0.85 * FRAC_PI_2 * u);
                let fade = Color::WHITE.alpha(1.0 - u * u);
                (vec3(side * WIDTH, up * reach * v, -out * reach * v), Vec3::X, fade)
            });
        }
        mesh
    };
    frame.mesh("slice", place, slice).color(WARNING.alpha(0.22 * strength)).unlit().two_sided();
}
