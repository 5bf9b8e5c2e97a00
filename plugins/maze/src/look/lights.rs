//! What shines: the lanterns, the laser, the power-ups, the beacon, and the ring where a pane was bumped.

use std::f32::consts::TAU;

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::palace::Palace;
use crate::grid::CELLS;
use crate::laser::Event;
use crate::maze::{Maze, Wall};
use crate::measures::{CELL, LANTERN_HEIGHT};
use crate::walker::EYE_HEIGHT;
use crate::{MirrorMaze, bird};

const LASER: Color = Color::hex(0xff1830);
const LANTERN: Color = Color::hex(0xffd8b0);
/// Lanterns give real light up to so many cells from the eye.
const LIT_CELLS: i32 = 7;
const BEACON: Color = Color::hex(0x28d808);
const POWER_UP_HEIGHT: f32 = 1.2;
/// A power-up swings from violet to orange and back in this time. Green is the beacon's alone.
const SWING_SECONDS: f32 = 6.0;
const RIPPLE_SECONDS: f32 = 0.6;

const GLITTER: Particles = Particles::PLAIN
    .burst()
    .count(60)
    .life(1.2)
    .speed(3.5)
    .spread_degrees(180.0)
    .drag(3.0)
    .size(0.2, 0.04)
    .texture(Texture::file("glint.png"))
    .glow(1.0);

/// One hangs at every corner, so a reflection is lit just as what lies behind the mirror would be.
pub fn lanterns(frame: &Frame, maze: &Maze) {
    let eye = frame.eye().position.xz() / CELL;
    let first = (eye.as_ivec2() - LIT_CELLS).max(IVec2::ZERO);
    let last = (eye.as_ivec2() + LIT_CELLS).min(maze.plan.size);
    for corner in
        (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| vec2(x as f32, y as f32)))
    {
        let nearness = (2.0 - 2.0 * corner.distance(eye) / LIT_CELLS as f32).min(1.0);
        if nearness > 0.0 && maze.has_pillar(corner.as_ivec2()) {
            frame
                .light(lifted(corner * CELL, LANTERN_HEIGHT), LANTERN, 1.35 * CELL)
                .brightness(1.5 * nearness);
        }
    }
}

pub fn laser(frame: &Frame, muzzle: Vec3, beam: &[(Event, Vec3)]) {
    frame.sound("laser", "laser.ogg");
    let (mut from, mut width) = (muzzle, 0.016);
    for &(event, place) in beam {
        // Added light alone would wash out against a pale wall, so the beam has a solid core.
        frame.line(from, place, 0.25 * width).color(LASER);
        frame.beam(from, place, 2.0 * width).color(LASER);
        // A spark stands off its surface, or half of it would be buried there.
        let spark = place.move_towards(from, 0.08);
        match event {
            Event::Bounces => frame.sprite("glint.png", spark, 0.3).color(LASER).additive(),
            Event::PassesGlass => frame.sprite(Texture::DOT, spark, 0.1).color(LASER).additive(),
            Event::Ends => {
                frame.sphere(place, 0.16).color(LASER).halo().glow(1.0);
                frame.sphere(place, 0.035).color(LASER).glow(6.0)
            }
            Event::Fades => break,
        };
        (from, width) = (place, 0.03);
    }
}

pub fn power_ups(frame: &Frame, game: &MirrorMaze, palace: &Palace) {
    let now = frame.time();
    for (number, ground) in game.powers.left(palace.maze) {
        let phase = now + 1.3 * number as f32;
        let color = Color::hsv(0.92 + 0.15 * sin(TAU * phase / SWING_SECONDS), 0.85, 1.0);
        let place = lifted(ground, POWER_UP_HEIGHT + 0.05 * sin(2.0 * phase));
        let spun = |rate: f32| (place, Quat::from_rotation_y(rate * phase));
        frame.model("gem.obj", spun(1.6)).color(color).glow(0.8);
        frame.model("hoops.obj", spun(-0.9));
        frame.sprite(Texture::DOT, place, 1.1).color(color.alpha(0.55)).additive();
        frame.plane(lifted(ground, 0.02), 2.2, 2.2).texture(Texture::DOT).color(color).additive();
        if palace.from_above {
            let size = 0.06 * bird::span(game.plan) / game.zoom;
            frame.sprite("glint.png", place, size).color(color).additive();
        } else if palace.is_lit {
            frame.light(place, color, 0.55 * CELL).brightness(2.0);
        }
        frame.sound(number, "shimmer.ogg").caption("A power-up shimmers").at(place).reach(8.0);
    }
    if let Some((ground, time)) = game.prize {
        glitter(frame, lifted(ground, POWER_UP_HEIGHT), Color::hex(0xffa0e0), now - time);
    }
}

/// A burst of sparks that began so many seconds ago.
pub fn glitter(frame: &Frame, place: Vec3, color: Color, age: f32) {
    frame.particles(GLITTER, place, age).tint(color);
}

/// A shaft of light over the exit, which widens with distance so that it shows across any maze.
pub fn beacon(frame: &Frame, maze: &Maze, zoom: f32) {
    const HEIGHT: f32 = 700.0;
    const RINGS: u8 = 4;
    let foot = lifted(CELLS.center(maze.terrace), 0.0);
    let width = 0.9 + 0.035 * foot.distance(frame.eye().position) / zoom;
    // Added to the violet sky, green light alone would come out cyan.
    let core = frame.line(foot, foot.with_y(HEIGHT), 1.4 * width).texture(Texture::BEAM);
    core.color(BEACON.alpha(0.95)).no_fog();
    frame.beam(foot, foot.with_y(HEIGHT), 0.6 * width).color(BEACON.alpha(0.6)).no_fog();
    frame.plane(foot.with_y(0.02), 3.6, 3.6).texture(Texture::DOT).color(BEACON).additive();
    for ring in 0..RINGS {
        let risen = (0.15 * frame.time() + f32::from(ring) / f32::from(RINGS)).fract();
        let ring = frame.plane(foot.with_y(0.05 + 14.0 * width * risen * risen), 2.0, 2.0);
        let color = BEACON.alpha(1.0 - risen);
        ring.scale(width).texture("ring.png").color(color).additive().no_fog();
    }
}

/// Shows a player who has walked into a mirror or glass what stopped them.
pub fn ripple(frame: &Frame, game: &MirrorMaze) {
    let Some((bump, time)) = game.bump else { return };
    let age = 1.0 - frame.freshness(time, RIPPLE_SECONDS);
    let wall = game.powers.turned(bump.wall);
    let is_sheet = matches!(wall, Wall::Mirror | Wall::Glass | Wall::Stained(_) | Wall::Phantom);
    if age < 1.0 && is_sheet {
        let place = Body::at(lifted(bump.point + bump.normal * 0.02, EYE_HEIGHT));
        let ring = frame.quad(place.facing(lifted(bump.normal, 0.0)), 1.0, 1.0);
        let color = Color::hex(0xbfefff).alpha(0.6 * bump.force * (1.0 - age));
        ring.scale(0.15 + age.sqrt()).texture("ring.png").color(color).additive();
    }
}
