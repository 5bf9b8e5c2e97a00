//! What a dive puts in the water: things to find, and hazards.

use std::f32::consts::{PI, TAU};

use plugin_api::Object;
use plugin_api::math::{sin, sin_cos};
use plugin_api::prelude::*;

use super::bubbles::{INK, POP};
use crate::campaign::dive::Goal;
use crate::campaign::finds::{self, Find, RING_RADIUS, Stage};
use crate::campaign::hazards::{self, Hazard, VENT_RADIUS};
use crate::campaign::{Campaign, Dive};
use crate::{Undersea, sea, starfish};

const LANTERN_LIGHT: Color = Color::hex(0xffc860);
const GOLD: Color = Color::hex(0xffc830);
const BLAST: Particles = Particles::EXPLOSION.size(5.0, 9.0).speed(16.0);
const DUST: Particles =
    INK.count(8).life(1.6).size(3.0, 8.0).color(Color::hex(0xa8b8b8).alpha(0.5));
const SIMMER: Particles = (Particles::BUBBLES
    .count(70)
    .life(2.0)
    .speed(18.0)
    .spread_degrees(4.0)
    .volume(vec3(5.0, 2.0, 5.0)))
.size(0.4, 0.8)
.color(Color::hex(0xffd0a0));
const EMBERS: Particles = Particles::FIRE.count(14).life(1.0).speed(3.0).size(2.4, 0.6);

pub fn draw(frame: &Frame, game: &Undersea, campaign: &Campaign, dive: &Dive) {
    let is_in_sight = |place: Vec3| place.distance(frame.eye().position) < dive.sea.place.sight;
    for find in campaign.finds.iter().filter(|find| is_in_sight(find.position)) {
        match find.kind {
            finds::Kind::Baby => baby(frame, find, &game.starfish.body),
            finds::Kind::Clam => clam(frame, find, game.round.ticks),
            finds::Kind::Lantern => lantern(frame, find),
            finds::Kind::Ring => ring(frame, find),
        }
    }
    for hazard in campaign.hazards.iter().filter(|hazard| is_in_sight(hazard.position)) {
        match hazard.kind {
            hazards::Kind::Urchin => {
                let roll = Quat::from_rotation_y(0.6 * frame.time() + hazard.position.z);
                frame.model("urchin.obj", (hazard.position, roll)).one_sided().glow(0.3);
            }
            hazards::Kind::Mine => mine(frame, hazard, dive),
            hazards::Kind::Vent => vent(frame, hazard),
        }
    }
    if campaign.goal == Goal::Rescue {
        frame.model("anemone.obj", dive.home).scale(2.8).color(Color::hex(0xff70b0)).glow(0.6);
        frame
            .beam(dive.home, dive.home.with_y(sea::DEPTH), 3.0)
            .color(Color::hex(0xff70b0).alpha(0.35));
    }
    frame.bursts(INK.size(4.0, 9.0).speed(12.0), &campaign.blasts);
    frame.bursts(BLAST, &campaign.blasts);
    frame.bursts(POP.count(60).speed(24.0), &campaign.blasts);
    frame.bursts(DUST, &campaign.dust);
}

/// A thin ring that faces the way that its place does. `thickness` is a share of its radius.
pub fn hoop(frame: &Frame, place: Body, radius: f32, thickness: f32) -> Object<'_> {
    let torus = || {
        let mut mesh = Mesh::default();
        mesh.sheet(28, 6, |u, v| {
            let (outward, (depth, out)) = (Vec2::from_angle(TAU * u).extend(0.0), sin_cos(TAU * v));
            let normal = outward * out + Vec3::Z * depth;
            (outward + normal * thickness, normal, Color::WHITE)
        });
        mesh
    };
    frame.mesh(("hoop", thickness.to_bits()), place, torus).scale(radius).no_shadow()
}

/// A small light, which shows from far off.
pub fn bulb(frame: &Frame, place: Vec3, radius: f32, color: Color) {
    frame.sphere(place, radius).color(color).glow(1.5).no_fog().no_shadow();
    let twinkle = 1.0 + 0.15 * sin(3.0 * frame.time() + place.x);
    frame
        .sprite("sparkle.png", place, 7.0 * radius * twinkle)
        .color(color.alpha(0.7))
        .additive()
        .no_fog();
}

/// A little one waves until it is found, and then looks where its leader does.
fn baby(frame: &Frame, find: &Find, leader: &Body) {
    let time = frame.time() + find.origin.x;
    let body = match find.stage {
        Stage::Following => Body { position: find.position, spin: Vec3::ZERO, ..*leader },
        _ => Body::at(find.position).facing((frame.eye().position - find.position).with_y(0.0)),
    };
    (frame.model(starfish::MODEL, body).scale(if find.stage == Stage::Following {
        0.4
    } else {
        0.75
    }))
    .rotate(Quat::from_rotation_z(0.3 * sin(4.0 * time)))
    .color(Color::hex(0xffffa0))
    .glow(0.4)
    .one_sided()
    .shader("starfish.glsl")
    .param("dismay", find.is_wanted())
    .value(9.0 * time);
    if find.is_wanted() {
        frame.particles(Particles::BUBBLES.count(10).life(3.0).size(0.3, 0.6), find.position, time);
    }
}

/// It faces the middle of the sea.
fn clam(frame: &Frame, find: &Find, now: u32) {
    let body = Body::at(find.position).facing((-find.position).with_y(0.0).normalize_or(Vec3::Z));
    let gape = if find.is_wanted() { find.gape(now) } else { 1.0 };
    let color = if find.is_wanted() { Color::WHITE } else { Color::GRAY };
    for turn in [Quat::IDENTITY, Quat::from_rotation_x(1.15 * gape) * Quat::from_rotation_z(PI)] {
        frame.model("shell.obj", body).offset(Vec3::Z * 1.9).rotate(turn).color(color).glow(0.3);
    }
    if find.counts && find.is_wanted() && gape > 0.2 {
        let pearl = find.position + Vec3::Y * 0.3;
        bulb(frame, pearl, 0.7 * gape, Color::hex(0xe8f0ff));
        frame.light(pearl + Vec3::Y, Color::hex(0xc8d8ff), 14.0).brightness(1.5 * gape);
    }
}

fn lantern(frame: &Frame, find: &Find) {
    frame.model("lantern.obj", find.position).one_sided().glow(0.06 + 0.5 * find.glow).no_shadow();
    let color = Color::hex(0xff8838).mix(LANTERN_LIGHT, find.glow);
    bulb(frame, find.position, 0.45 + 0.75 * find.glow, color);
    if find.glow > 0.0 {
        let reach = if find.is_wanted() { 20.0 * find.glow } else { 44.0 };
        frame.light(find.position, LANTERN_LIGHT, reach).brightness(2.5);
    }
}

fn ring(frame: &Frame, find: &Find) {
    if find.is_wanted() {
        let radius = RING_RADIUS * (1.0 + 0.03 * sin(5.0 * frame.time()));
        hoop(frame, Body::at(find.position), radius, 0.08).color(GOLD).glow(0.9).no_fog();
    }
}

fn mine(frame: &Frame, mine: &Hazard, dive: &Dive) {
    // A new one floats up its chain in the last second that the old one is gone.
    let risen = sea::ease(1.0 - crate::round::seconds(mine.ticks));
    if risen > 0.0 {
        let anchor = dive.sea.on_bed(mine.position);
        let place =
            anchor.lerp(mine.position, risen) + Vec3::Y * 0.2 * sin(frame.time() + anchor.x);
        frame.model("mine.obj", place).one_sided().glow(0.2);
        frame.line(anchor, place, 0.22).color(Color::hex(0x384050));
    }
}

/// It glows at rest, sends up bubbles as a warning, and then erupts to the surface.
fn vent(frame: &Frame, vent: &Hazard) {
    let (time, mouth) = (frame.time() + vent.position.x, vent.position + Vec3::Y * 2.5);
    frame.model("chimney.obj", vent.position).one_sided().gloss(0.0).glow(0.9).no_shadow();
    frame.particles(EMBERS, mouth, time);
    if vent.is_simmering() {
        frame.particles(SIMMER, mouth, time);
    }
    let heat = if vent.is_simmering() { 0.16 } else { vent.force() };
    if heat > 0.0 {
        (frame.cylinder(mouth + Vec3::Y * sea::DEPTH / 2.0, VENT_RADIUS, sea::DEPTH))
            .color(Color::WHITE.alpha(0.99))
            .no_shadow()
            .shader("plume.glsl")
            .value(heat);
    }
    if vent.is_live() {
        frame.light(mouth + Vec3::Y * 5.0, Color::hex(0xff7020), 26.0).brightness(3.0 * heat);
    }
}
