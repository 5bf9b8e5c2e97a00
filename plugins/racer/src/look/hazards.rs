//! What lies or moves in a course's lane.

use std::f32::consts::FRAC_PI_2;

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::lane::DEPTH;
use super::rocks::{self, STONE, WARNING};
use crate::course::{BLADE_LENGTH, Course, Hazard, HazardKind, TUMBLER_REACH};

/// Hazards that are further from the camera are not drawn.
const SIGHT: f32 = 420.0;
const CRYSTAL: Color = Color::hex(0xff58c8);
const HOOP: Color = Color::hex(0x50ffb0);
const FIRE: Color = Color::hex(0xff7018);
const FLARE_HEIGHT: f32 = 34.0;
const EMBERS: Particles =
    Particles::SPARKS.count(14).speed(9.0).spread_degrees(25.0).gravity(Vec3::ZERO);

pub fn draw(frame: &Frame, course: &Course) {
    let (eye, time) = (frame.eye(), frame.time());
    for (number, hazard) in course.hazards.iter().enumerate() {
        let away = hazard.road.position - eye.position;
        if away.length() > SIGHT || away.dot(eye.forward()) < -TUMBLER_REACH {
            continue;
        }
        let place = hazard.place(time);
        match hazard.kind {
            HazardKind::Rock | HazardKind::Tumbler => rock(frame, number, hazard, place),
            HazardKind::Crystal => {
                let cluster =
                    frame.model("crystal.obj", place.point(Vec3::NEG_Y * 1.4)).one_sided();
                cluster.stretch(hazard.radius * vec3(1.4, 1.5, 1.4)).color(CRYSTAL).glow(0.45);
                mark(frame, place, 2.4 * hazard.radius, CRYSTAL);
            }
            HazardKind::Girder => {
                frame.cuboid(place, hazard.size()).texture("stripes.jpg").tiled(5.0).glow(0.3);
                for side in [-hazard.radius, hazard.radius] {
                    let [top, foot] = [8.0, -DEPTH].map(|y| place.point(vec3(side, y, 0.8)));
                    frame.beam(top, foot, 0.9).color(Color::hex(0xff4020));
                }
            }
            HazardKind::Blade => {
                let size = vec3(2.0 * hazard.radius, BLADE_LENGTH, 1.0);
                frame.model("blade.obj", place).stretch(size).one_sided();
            }
            HazardKind::Flare => flare(frame, hazard, place),
            HazardKind::Hoop => hoop(frame, hazard, place),
        }
    }
}

/// A glow on the road, which shows where across the lane a thing is.
fn mark(frame: &Frame, place: Body, width: f32, color: Color) {
    let spot = frame.plane(place, width, width).offset(Vec3::NEG_Y * (DEPTH - 0.12));
    spot.texture(Texture::DOT).color(color).additive();
}

fn rock(frame: &Frame, number: usize, hazard: &Hazard, place: Body) {
    let out = (place.position - hazard.road.position).dot(hazard.road.right());
    // A tumbler grows out of the distance, and rolls as it goes.
    let radius = hazard.radius * ((TUMBLER_REACH - out.abs()) / 15.0).min(1.0);
    let roll = Quat::from_axis_angle(hazard.road.forward(), out / hazard.radius);
    let turn = roll * Quat::from_rotation_y(number as f32 + 0.4 * frame.time());
    rocks::model(frame, number, (place.position, turn), radius)
        .color(STONE.mix(WARNING, 0.55))
        .glow(0.45);
    if hazard.span(frame.time()).is_some() {
        mark(frame, place, 3.0 * radius, WARNING.alpha(0.7));
    }
    if hazard.kind == HazardKind::Tumbler {
        let before = hazard.place(frame.time() - 1.3).position;
        if before.distance(place.position) < TUMBLER_REACH {
            frame.trail([place.position, before], 1.6 * radius).color(FIRE.alpha(0.5)).glow(0.4);
        }
    }
}

/// A ring on the road closes in as a warning, and then the fire comes up through it.
fn flare(frame: &Frame, hazard: &Hazard, place: Body) {
    let (burnt, width) = (hazard.burnt(frame.time()), 2.0 * hazard.radius);
    let ring = |width: f32, color: Color| {
        let ring = frame.plane(place, width, width).offset(Vec3::NEG_Y * (DEPTH - 0.15));
        ring.texture("target.png").color(color).additive().glow(1.0);
    };
    ring(width, FIRE.alpha(if burnt < 1.0 { 1.0 } else { 0.2 }));
    let base = place.point(Vec3::NEG_Y * DEPTH).position;
    let column = |height: f32, girth: f32, color: Color| {
        let flame = frame.model(
            "flame.obj",
            (base - Vec3::Y * 0.15 * height, Quat::from_rotation_x(-FRAC_PI_2)),
        );
        flame
            .stretch(vec3(girth, girth, height))
            .color(color)
            .additive()
            .glow(0.25)
            .shader("flare.glsl");
    };
    if burnt < 0.0 {
        ring(width * (1.0 - 0.8 * burnt), Color::YELLOW.alpha(1.0 + burnt));
        frame.particles(EMBERS, base, frame.time());
        column(5.0 * (1.2 + burnt), 1.5 * width, FIRE.alpha(0.5));
    } else if burnt < 1.0 {
        let swell = (12.0 * burnt).min(8.0 * (1.0 - burnt)).min(1.0);
        column(FLARE_HEIGHT * swell, 2.5 * width, FIRE);
        column(0.7 * FLARE_HEIGHT * swell, 1.4 * width, Color::hex(0xa07820));
    }
}

fn hoop(frame: &Frame, hazard: &Hazard, place: Body) {
    let pulse = 1.0 + 0.05 * sin(9.0 * frame.time());
    let radius = pulse * (hazard.radius + crate::ship::RADIUS);
    frame.model("hoop.obj", place).scale(radius).color(HOOP).unlit().glow(2.0).one_sided();
    let lead = frame.plane(place, 5.0, 30.0).offset(vec3(0.0, 0.14 - DEPTH, 15.0));
    lead.texture("arrows.png").repeat(1.0, 5.0).color(HOOP).additive().glow(0.6);
}
