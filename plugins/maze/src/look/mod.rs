//! Everything that is drawn in the world.

mod beams;
pub mod chart;
pub mod decor;
mod figure;
mod fittings;
mod lights;
mod palace;
mod pieces;
mod shade;

use std::f32::consts::TAU;
use std::rc::Rc;

use plugin_api::Object;
use plugin_api::math::{cos, sin};
use plugin_api::prelude::*;

use crate::campaign::Campaign;
use crate::campaign::light::Light;
use crate::campaign::piece::Kind;
use crate::campaign::puzzle::Puzzle;
use crate::campaign::room::EXIT;
use crate::campaign::shade::Deed;
use crate::maze::Maze;
use crate::powers::Switch;
use crate::sigil::{self, Sigil};
use crate::walker::SPEED;
use crate::{MirrorMaze, bird, laser};
use decor::Decor;
use palace::Palace;

const FOV_DEGREES: f32 = 70.0;
const SUNWARD: Vec3 = vec3(0.3, -0.8, 0.5);
/// How far the head dips at each step, and how far the hardest bump throws it back, in metres.
const BOB: f32 = 0.018;
const RECOIL: f32 = 0.14;
const RECOIL_SECONDS: f32 = 0.35;

/// A room's light before and after the latest move, and the seconds since that.
struct Lights {
    old: Rc<Light>,
    new: Rc<Light>,
    age: f32,
}

impl Lights {
    /// From 0 to 1, smoothly, over so many seconds after the move.
    fn progress(&self, seconds: f32) -> f32 {
        let share = (self.age / seconds).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }
}

pub fn classic(frame: &mut Frame, game: &MirrorMaze, maze: &Maze) {
    let palace = palace(frame, game, maze, &decor::COURT);
    // Sunlight on a wall would give a mirror away. So the sun shines only on the figure and the
    // power-ups, and only where real lanterns are too costly.
    frame.sun(SUNWARD, if palace.is_lit { Color::BLACK } else { palace.decor.sun });
    if let Some(muzzle) = scene(frame, game, &palace, 0.0) {
        let acts_as = |wall| Some(game.powers.turned(wall));
        let beam = laser::trace(maze, acts_as, |_| None, muzzle.position, muzzle.forward());
        lights::laser(frame, muzzle.position, &beam);
    }
    lights::beacon(frame, maze, if palace.from_above { game.zoom } else { 1.0 });
    lights::power_ups(frame, game, &palace);
}

pub fn room(frame: &mut Frame, game: &MirrorMaze, campaign: &Campaign, puzzle: &Puzzle) {
    let room = &puzzle.room;
    let mut palace = palace(frame, game, &room.maze, Decor::of(room.heading.wing));
    palace.seen = palace.from_above.then_some(campaign.seen);
    let (before, time) = campaign.before.unwrap_or((campaign.layout, f32::MIN));
    let [old, new] = [before, campaign.layout].map(|it| puzzle.light(frame.assets(), it));
    let lights = Lights { old, new, age: (frame.time() - time).min(60.0) };

    let is_floor_lit = palace.is_lit && palace.decor.has_relief();
    frame.sun(SUNWARD, palace.decor.sun.mix(Color::BLACK, if is_floor_lit { 0.5 } else { 0.0 }));
    let shudder = match campaign.shade.as_ref().and_then(|shade| shade.latest) {
        Some((Deed::Touches, _, time)) => 0.8 * frame.freshness(time, 0.8),
        _ => 0.0,
    };
    if let Some(muzzle) = scene(frame, game, &palace, shudder) {
        let pane_in = |cell| {
            let piece = room.piece_at(campaign.layout, cell)?;
            let is_mirror = matches!(piece.kind, Kind::Mirror { passes, .. } if passes.is_dark());
            is_mirror.then(|| piece.pose(campaign.layout).slant.normal())
        };
        let acts_as = |wall| lights.new.doors.standing(wall);
        let beam = laser::trace(&room.maze, acts_as, pane_in, muzzle.position, muzzle.forward());
        lights::laser(frame, muzzle.position, &beam);
    }

    fittings::draw(frame, &palace, room);
    fittings::doors(frame, &palace, room, &lights);
    fittings::chalk(frame, &campaign.chalk, palace.from_above);
    pieces::draw(frame, &palace, room, campaign, &lights);
    if frame.outcome() != Outcome::Lost {
        beams::draw(frame, &palace, &lights);
    }
    if lights.new.doors.is_open(EXIT) {
        lights::beacon(frame, &room.maze, if palace.from_above { 2.0 } else { 1.0 });
    }
    if let Some(hinted) = campaign.hinted(puzzle, &game.walker) {
        pieces::hint(frame, hinted);
    }
    if !palace.from_above {
        if let Some(aimed) = puzzle.aimed_move(campaign.layout, &game.walker) {
            pieces::point_at(frame, aimed, Color::WHITE.alpha(0.8));
        }
        if let Some(shade) = &campaign.shade {
            shade::draw(frame, shade, &game.walker);
        }
        frame.particles(palace.decor.weather, frame.eye().position, frame.time());
    }
}

fn palace<'a>(
    frame: &Frame,
    game: &MirrorMaze,
    maze: &'a Maze,
    decor: &'static Decor,
) -> Palace<'a> {
    let from_above = game.powers.is_on(Switch::BirdsEye);
    Palace { maze, decor, from_above, is_lit: frame.detail() >= 1.0 && !from_above, seen: None }
}

/// What both modes have. Returns the place that the laser leaves from, while it shines.
fn scene(frame: &mut Frame, game: &MirrorMaze, palace: &Palace, shudder: f32) -> Option<Body> {
    let (decor, plan) = (palace.decor, palace.maze.plan);
    frame.skybox(&decor.file("sky.jpg"));
    frame.music(&decor.file("music.ogg")).volume(0.6);
    // The lanterns' light is painted into the palace, the same in every cell. A shadow would give
    // a mirror away.
    frame.shadows(false);
    frame.ambient(decor.ambient);
    if palace.from_above {
        frame.camera(bird::camera(plan, game.bird, game.zoom, game.walker.position));
        figure::draw_marked(frame, &game.walker, bird::span(plan) / game.zoom);
        chart::draw(frame, palace);
        if !chart::is_plain(plan) {
            palace.draw(frame, &game.powers);
        }
        return None;
    }

    frame.camera(first_person(game, frame.time(), shudder));
    frame.fog(decor.fog, decor.fog_metres);
    palace.draw(frame, &game.powers);
    if palace.is_lit && decor.has_relief() {
        lights::lanterns(frame, palace.maze);
    }
    lights::ripple(frame, game);
    let muzzle = figure::draw_own(frame, game);
    game.laser.then_some(muzzle)
}

fn first_person(game: &MirrorMaze, now: f32, mut shake: f32) -> Camera {
    let (walker, mut eye) = (&game.walker, game.walker.eye());
    eye.position.y -= BOB * cos(TAU * walker.strides) * walker.velocity.length() / SPEED;
    if let Some((bump, time)) = game.bump {
        let left = (1.0 - (now - time) / RECOIL_SECONDS).clamp(0.0, 1.0);
        let thrown = sin(TAU / 2.0 * left * left) * bump.force * RECOIL;
        eye.position += lifted(bump.normal, 0.0) * thrown;
        shake += 0.25 * bump.force * left * left;
    }
    Camera::first_person(eye, walker.gaze).fov_degrees(FOV_DEGREES).shake(shake)
}

/// A sigil that faces the camera.
fn sigil(frame: &Frame, sigil: Sigil, place: Vec3, size: f32) -> Object<'_> {
    frame.sprite(sigil::FILE, place, size).cell(sigil.cell(), sigil::COLUMNS, sigil::ROWS).cutout()
}

/// One on a wall.
fn upright_sigil(frame: &Frame, sigil: Sigil, place: (Vec3, Quat), size: f32) -> Object<'_> {
    let quad = frame.quad(place, size, size).texture(sigil::FILE);
    quad.cell(sigil.cell(), sigil::COLUMNS, sigil::ROWS).cutout().unlit()
}

/// One on the floor, with its top towards `heading`.
fn flat_sigil(frame: &Frame, sigil: Sigil, place: Vec3, heading: Vec2, size: f32) -> Object<'_> {
    let plane = frame.plane(Body::at(place).facing(lifted(heading, 0.0)), size, size);
    plane.texture(sigil::FILE).cell(sigil.cell(), sigil::COLUMNS, sigil::ROWS).unlit()
}
