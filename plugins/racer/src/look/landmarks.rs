//! The scenery of a course's set pieces, and its props.

use std::f32::consts::FRAC_PI_2;

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::lane::{DEPTH, SHORTCUT_COLOR};
use super::rocks::{self, STONE};
use crate::circuit::{Circuit, HALF_WIDTH};
use crate::course::{
    Course, GUST_LENGTH, Gust, HUB_HEIGHT, HazardKind, Piece, PieceKind, Prop, PropKind,
};

const HULL_SECTION_LENGTH: f32 = 14.0;
/// The hull begins and ends this far outside its piece.
const HULL_OVERHANG: f32 = 14.0;
const COIL_SPACING: f32 = 18.75;
const FROST: Color = Color::hex(0xc8f0ff);
const SLING: Color = Color::hex(0x50ffb0);
/// From a comet to the end of its tail, in radii.
const COMET_TAIL: Vec3 = vec3(13.0, 5.0, -3.0);
/// From the middle of the lane to a gust's vent.
const VENT_DISTANCE: f32 = 26.0;
const JET: Particles = Particles::PLAIN
    .count(34)
    .life(1.5)
    .speed(36.0)
    .spread_degrees(7.0)
    .volume(vec3(GUST_LENGTH * 0.8, 0.0, 3.0))
    .size(0.3, 0.3)
    .streak(0.16)
    .fade(0.15, 0.4)
    .glow(0.6);

/// All that stands still.
pub fn fixed(frame: &Frame, circuit: &Circuit, course: &Course) {
    let lane = &circuit.lane;
    for piece in &course.plan.pieces {
        match piece.kind {
            PieceKind::Wreck => wreck(frame, circuit, piece),
            PieceKind::Hoops => {
                let is_clear =
                    |along: &f32| circuit.gates.iter().all(|it| (it.along - along).abs() > 6.0);
                for along in piece.spots(COIL_SPACING).filter(is_clear) {
                    frame.model("coil.obj", lane.centre(along)).one_sided();
                }
            }
            PieceKind::Jump => {
                for along in [piece.from, piece.to] {
                    frame.model("lip.obj", lane.centre(along)).one_sided();
                }
            }
            PieceKind::Tumblers => debris(frame, circuit, piece),
            _ => {}
        }
    }
    for moon in &course.moons {
        let globe = frame.model("planet.obj", moon.position);
        let globe = globe.scale(moon.radius).texture("moon.jpg").gloss(0.0).one_sided().no_shadow();
        globe.shader("moon.glsl").sampler("craters", "rock.jpg");
        for along in moon.piece.spots(9.0) {
            let strip = frame.plane(lane.centre(along), 5.5, 7.0).offset(vec3(
                moon.side * 5.8,
                0.14 - DEPTH,
                0.0,
            ));
            strip.texture("arrows.png").color(SLING).additive().glow(0.6);
        }
    }
    if let Some(shortcut) = &course.shortcut {
        for distance in [20.0, shortcut.length - 50.0] {
            let arrows = frame.plane(shortcut.centre(distance), 7.0, 100.0).offset(vec3(
                0.0,
                0.14 - DEPTH,
                -20.0,
            ));
            arrows.texture("arrows.png").repeat(1.0, 10.0).color(SHORTCUT_COLOR).unlit().glow(0.8);
        }
    }
    let doors = course.hazards.chunk_by(|a, b| a.along == b.along).map(|blades| blades[0]);
    for door in doors.filter(|hazard| hazard.kind == HazardKind::Blade) {
        frame.model("door.obj", door.road).offset(Vec3::Y * HUB_HEIGHT).one_sided();
    }
    for gust in &course.gusts {
        let downwind = Body::at(gust.road.position).facing(gust.wind);
        let arrows = frame.plane(downwind, 0.8 * GUST_LENGTH, 2.0 * HALF_WIDTH - 4.0);
        let arrows =
            arrows.offset(Vec3::NEG_Y * (DEPTH - 0.3)).texture("arrows.png").repeat(4.0, 2.0);
        arrows.color(Color::hex(0xffb040).alpha(0.8)).glow(0.5).unlit();
        for along in [-15.0, 0.0, 15.0] {
            let vent = downwind.point(vec3(along, 1.0, VENT_DISTANCE + 6.0)).position;
            let tilt = downwind.orientation * Quat::from_rotation_x(-0.9);
            frame.model("crystal.obj", (vent, tilt)).scale(8.0).color(FROST).glow(0.35).one_sided();
        }
    }
}

pub fn moving(frame: &Frame, course: &Course) {
    course.plan.props.iter().enumerate().for_each(|(number, it)| prop(frame, number, it));
    let is_near = |gust: &&Gust| gust.road.position.distance(frame.eye().position) < 260.0;
    for gust in course.gusts.iter().filter(is_near) {
        let downwind = Body::at(gust.road.position).facing(gust.wind);
        let vent = (
            downwind.point(vec3(0.0, 2.5, VENT_DISTANCE)).position,
            downwind.orientation * Quat::from_rotation_x(-FRAC_PI_2),
        );
        frame.particles(JET, vent, frame.time()).tint(FROST);
        let mist = JET.count(9).size(7.0, 13.0).streak(0.0).texture(Texture::PUFF);
        frame.particles(mist, vent, frame.time()).tint(FROST.alpha(0.16));
    }
}

/// How deep in a wreck the camera is, from 0 outside to 1.
pub fn gloom(course: &Course, along: f32) -> f32 {
    let wrecks = course.plan.pieces.iter().filter(|piece| piece.kind == PieceKind::Wreck);
    let depths = wrecks.map(|piece| (along - piece.from).min(piece.to - along) / 40.0);
    depths.fold(0.0, f32::max).min(1.0)
}

/// A hull around the lane, open at both ends and torn here and there.
fn wreck(frame: &Frame, circuit: &Circuit, piece: &Piece) {
    let hull = Piece { from: piece.from - HULL_OVERHANG, to: piece.to + HULL_OVERHANG, ..*piece };
    let sections: Vec<f32> = hull.spots(HULL_SECTION_LENGTH).collect();
    for (number, along) in sections.iter().enumerate() {
        let (place, from_end) =
            (circuit.lane.centre(*along), number.min(sections.len() - 1 - number));
        let is_torn = from_end == 0 || number % 7 == 4;
        frame.model(if is_torn { "hull-torn.obj" } else { "hull-whole.obj" }, place).one_sided();
        if number == 1 {
            frame.model("hull-stern.obj", place).one_sided();
        }
    }
}

/// The rest of the river of rocks that the tumblers belong to.
fn debris(frame: &Frame, circuit: &Circuit, piece: &Piece) {
    let mut rng = Rng::new(piece.line as u64);
    for (number, along) in piece.spots(3.0).enumerate() {
        let height = rng.pick(&[-1.0, 1.0]) * rng.range(18.0..46.0);
        let place =
            circuit.lane.centre(along).point(vec3(rng.range(-90.0..90.0), height, 0.0)).position;
        let turn = Quat::from_scaled_axis(3.0 * rng.direction());
        let rock =
            frame.model(rocks::MODELS[number % 3][1], (place, turn)).scale(rng.range(1.0..5.0));
        rock.color(STONE.mix(rocks::WARNING, 0.3)).gloss(0.0).one_sided();
    }
}

fn prop(frame: &Frame, number: usize, Prop { kind, position, radius }: &Prop) {
    let (time, mut rng) = (frame.time(), Rng::new(number as u64));
    let tilt = Quat::from_scaled_axis(rng.direction() * 0.5);
    let turning =
        |speed: f32| (*position, tilt * Quat::from_rotation_y(speed * time + number as f32));
    let model = |file: &'static str, place: (Vec3, Quat)| {
        frame.model(file, place).scale(*radius).one_sided().no_shadow()
    };
    match kind {
        PropKind::Station => _ = model("station.obj", turning(0.06)),
        PropKind::Hulk => _ = model("hulk.obj", turning(0.015)),
        PropKind::Berg => _ = model("crystal.obj", turning(0.03)).color(FROST).glow(0.2),
        PropKind::Island => {
            let bob = Vec3::Y * 0.02 * radius * sin(0.4 * time + number as f32);
            model("island.obj", (*position + bob, Quat::from_rotation_y(2.4 * number as f32)));
        }
        PropKind::Comet => {
            model("rock-b-near.obj", turning(0.08)).color(FROST).glow(0.7);
            for puff in 0..14_u8 {
                let share = f32::from(puff) / 14.0;
                let place = *position + COMET_TAIL * *radius * share;
                let color = Color::hex(0x70d8ff)
                    .mix(Color::hex(0x5040ff), share)
                    .alpha(0.9 * (1.0 - share));
                frame
                    .sprite(Texture::DOT, place, radius * (5.5 + 2.0 * share))
                    .color(color)
                    .additive();
            }
        }
        PropKind::Sun => {
            // On its side, so that a track above it does not see a pole.
            model("planet.obj", (*position, Quat::from_rotation_x(FRAC_PI_2))).shader("sun.glsl");
            let glow = frame.model("planet.obj", *position).scale(1.025 * radius).one_sided();
            glow.color(Color::hex(0xff6010)).additive().glow(0.6).shader("corona.glsl");
        }
    }
}
