//! Everything that is drawn in the world.

mod figure;
mod lights;
mod palace;

use std::f32::consts::TAU;

use plugin_api::math::{cos, sin};
use plugin_api::prelude::*;

use crate::lifted;
use crate::maze::Maze;
use crate::powers::Switch;
use crate::walker::SPEED;
use crate::{MirrorMaze, bird};

const FOV_DEGREES: f32 = 70.0;
const DUSK: Color = Color::hex(0x3a2a66);
const FOG_METRES: f32 = 60.0;
/// How far the head dips at each step, and how far the hardest bump throws it back, in metres.
const BOB: f32 = 0.018;
const RECOIL: f32 = 0.14;
const RECOIL_SECONDS: f32 = 0.35;

pub fn draw(frame: &mut Frame, game: &MirrorMaze, maze: &Maze) {
    frame.skybox("sky.jpg");
    // The lanterns' light is painted into the palace, the same in every cell. A shadow would give
    // a mirror away, and so would sunlight on a wall. So the sun shines only on the figure and the
    // power-ups, and only where real lanterns are too costly.
    frame.shadows(false);
    let from_above = game.powers.is_on(Switch::BirdsEye);
    let is_lit = frame.detail() >= 1.0 && !from_above;
    if is_lit {
        frame.sun(Vec3::NEG_Y, Color::BLACK);
        frame.ambient(Color::hex(0xa49cbc));
    } else {
        frame.sun(vec3(0.3, -0.8, 0.5), Color::hex(0xffd9a8));
        frame.ambient(Color::hex(0xa898c0));
    }

    if from_above {
        frame.camera(bird::camera(game.plan, game.bird));
        figure::draw_marked(frame, &game.walker, bird::span(game.plan));
    } else {
        frame.camera(first_person(game, frame.time()));
        frame.fog(DUSK, FOG_METRES);
        let muzzle = figure::draw_own(frame, &game.walker);
        if game.laser {
            lights::laser(frame, maze, &game.powers, muzzle);
        }
    }
    palace::draw(frame, maze, &game.powers, is_lit);
    if is_lit {
        lights::lanterns(frame, game.plan);
    }
    lights::beacon(frame, game.plan);
    lights::power_ups(frame, game, maze, is_lit);
    lights::ripple(frame, game);
}

fn first_person(game: &MirrorMaze, now: f32) -> Camera {
    let (walker, mut eye, mut shake) = (&game.walker, game.walker.eye(), 0.0);
    eye.position.y -= BOB * cos(TAU * walker.strides) * walker.velocity.length() / SPEED;
    if let Some((bump, time)) = game.bump {
        let left = (1.0 - (now - time) / RECOIL_SECONDS).clamp(0.0, 1.0);
        let thrown = sin(TAU / 2.0 * left * left) * bump.force * RECOIL;
        eye.position += lifted(bump.normal, 0.0) * thrown;
        shake = 0.25 * bump.force * left * left;
    }
    Camera::first_person(eye, walker.gaze).fov_degrees(FOV_DEGREES).shake(shake)
}
