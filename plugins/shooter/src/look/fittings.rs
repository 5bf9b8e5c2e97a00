//! What moves or changes on a floor of the descent: doors, kegs, hazards and the exit.

use std::f32::consts::{FRAC_PI_2, TAU};

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::architecture::lit_mesh;
use super::lighting::clear_tint;
use super::masonry::stone;
use super::{Sight, key_color};
use crate::Crypt;
use crate::campaign::{Descent, Door, ERUPTION_RADIUS, ERUPTION_TICKS, Hazard, Vent};
use crate::hud::Icon;
use crate::level::{Face, Level, Lock, Region, Surface};
use crate::tiles::{TILE, WALL_HEIGHT};

const FIRE: Color = Color::hex(0xff7020);
const EXIT: Color = Color::hex(0xa0ffc8);
const SEAL: Color = Color::hex(0xff3020);
const MOTES: Particles = Particles::PLAIN
    .count(24)
    .life(2.0)
    .speed(1.6)
    .spread_degrees(5.0)
    .volume(vec3(1.6, 0.0, 1.6))
    .size(0.08, 0.02)
    .glow(2.0);
const FUSE: Particles = Particles::FIRE.count(14).life(0.4).size(0.4, 0.1);
const JET: Particles = Particles::FIRE
    .count(16)
    .life(0.5)
    .speed(6.5)
    .spread_degrees(8.0)
    .volume(vec3(1.0, 0.0, 1.0))
    .size(1.1, 0.5);
const FUMES: Particles = Particles::PLAIN
    .count(14)
    .life(0.6)
    .speed(3.0)
    .spread_degrees(15.0)
    .volume(vec3(1.4, 0.0, 1.4))
    .size(0.08, 0.03)
    .glow(2.0);

pub fn draw(frame: &Frame, game: &Crypt, descent: &Descent, level: &Level, sight: &Sight) {
    for door in descent.doors.iter().filter(|door| sight.shows(door.sill.position.xz())) {
        draw_door(frame, level, door, sight);
    }
    for keg in game.kegs().filter(|keg| sight.shows(keg.body.position.xz())) {
        let model = frame
            .model("keg.obj", keg.body)
            .one_sided()
            .color(clear_tint(sight.site, keg.body.position));
        if keg.fuse.is_some() {
            model.glow(1.0 + sin(40.0 * frame.time()));
            frame.particles(FUSE, keg.body.point(Vec3::Y * 0.55), frame.time());
        }
    }
    for (number, tile) in level.vents.iter().enumerate() {
        let (ground, state) = (level.ground(*tile), Vent::at(*tile, descent.ticks));
        let heat = if state == Vent::Cold { Color::hex(0x501408) } else { FIRE };
        frame.plane(ground + Vec3::Y * 0.02, 1.8, 1.8).color(heat).unlit();
        let bars = frame
            .model("gate.obj", ground + vec3(0.0, 0.04, -0.9))
            .rotate(Quat::from_rotation_x(FRAC_PI_2));
        bars.stretch(vec3(0.92, 0.6, 1.0)).color(Color::hex(0x403038));
        match state {
            Vent::Cold => {}
            Vent::Smoking => {
                _ = frame.particles(FUMES, ground, frame.time()).tint(FIRE).seed(number as u64)
            }
            Vent::Burning => {
                frame.particles(JET, ground, frame.time()).seed(number as u64);
                frame
                    .sound(("vent", number), "torch.ogg")
                    .at(ground)
                    .pitch(0.5)
                    .volume(3.0)
                    .reach(9.0);
            }
        }
    }
    descent.hazards.iter().for_each(|hazard| draw_hazard(frame, hazard));
    if sight.shows(level.ground(level.exit).xz()) {
        draw_exit(frame, level.ground(level.exit), descent.fight.is_some());
    }
}

/// Each kind sinks into the floor as it opens.
fn draw_door(frame: &Frame, level: &Level, door: &Door, sight: &Sight) {
    let lift = door.lift.get(frame);
    if lift >= 1.0 {
        return;
    }
    let sill = door.sill.point(Vec3::NEG_Y * WALL_HEIGHT * lift);
    let light = clear_tint(sight.site, door.middle().point(Vec3::NEG_Z * 1.2).position);
    match door.lock {
        Lock::Gate(_) => {
            _ = frame.model("gate.obj", sill).color(light).stretch(vec3(1.1, 1.0, 1.0))
        }
        Lock::Key(key) => {
            let middle = sill.point(Vec3::Y * WALL_HEIGHT / 2.0);
            let boards = frame
                .cuboid(middle, vec3(TILE + 0.5, WALL_HEIGHT, 0.2))
                .texture("floor-planks.jpg");
            boards.color(light * Color::hex(0xb0b0b0)).gloss(0.0);
            for height in [-0.95, 0.85] {
                frame
                    .cuboid(middle, vec3(TILE + 0.5, 0.18, 0.26))
                    .offset(Vec3::Y * height)
                    .color(key_color(key) * light);
            }
            let sign = frame.quad(middle.point(Vec3::NEG_Z * 0.13), 1.2, 1.2).texture("icons.png");
            sign.cell(Icon::of_key(key) as u32, Icon::COLUMNS, Icon::ROWS)
                .cutout()
                .color(key_color(key))
                .unlit()
                .glow(0.6);
        }
        Lock::Secret => {
            let front = door.sill.point(Vec3::NEG_Z * 0.15);
            let beside = level.cell_at(door.sill.position + front.right() * TILE);
            let height = if level.region == Region::Forge {
                (beside.floor - front.position.y).max(WALL_HEIGHT)
            } else {
                WALL_HEIGHT
            };
            let (across, up) = (-front.right() * TILE, Vec3::Y * height);
            let face =
                Face { surface: Surface::Wall, corner: front.position - across / 2.0, across, up };
            let owner = if level.region == Region::Forge {
                beside
            } else {
                level.cell_at(front.point(Vec3::NEG_Z).position)
            };
            let theme = owner.room.and_then(|room| level.rooms.get(room)).map(|room| room.theme);
            let wall = frame.mesh((level.number, door.tile), Vec3::NEG_Y * height * lift, || {
                lit_mesh(level, &[(door.tile, face)])
            });
            stone(frame, wall, theme.map_or("wall-rubble.jpg", |theme| theme.wall));
            let out = if level.region == Region::Caverns { -0.34 } else { -0.17 };
            let cracks =
                frame.quad(sill.point(vec3(0.0, 1.4, out)), 2.0, 2.4).texture("cracks.png");
            cracks.color(Color::hex(0xffd890).alpha(0.55 + 0.15 * sin(2.0 * frame.time()))).unlit();
        }
    }
}

fn draw_hazard(frame: &Frame, hazard: &Hazard) {
    match *hazard {
        Hazard::Shock { middle, radius } => {
            let wave = || {
                let mut mesh = Mesh::default();
                mesh.sheet(48, 1, |u, v| {
                    (lifted(Vec2::from_angle(TAU * u), v), Vec3::Y, Color::WHITE.alpha(1.0 - v))
                });
                mesh
            };
            for (lag, color) in [(0.0, Color::hex(0xffe0a0)), (0.4, FIRE)] {
                let ring = frame.mesh("shock", middle, wave).stretch(vec3(
                    radius - lag,
                    0.8 + lag,
                    radius - lag,
                ));
                ring.color(color).additive().glow(1.0).two_sided();
            }
        }
        Hazard::Eruption { middle, ticks } => {
            let (place, width) = (middle + Vec3::Y * 0.06, 2.3 * ERUPTION_RADIUS);
            let ripeness = 1.0 - (ticks as f32 / ERUPTION_TICKS as f32).min(1.0);
            frame.plane(place, width, width).texture("sigil.png").color(SEAL).additive().glow(1.5);
            frame
                .plane(place, width, width)
                .scale(0.2 + ripeness)
                .texture(Texture::DOT)
                .color(Color::hex(0x600800).alpha(0.9))
                .unlit();
            frame.particles(FUMES, place, frame.time()).scale(1.8).tint(FIRE);
            // The cinder that is to land there.
            let cinder = middle + vec3(4.0, 30.0, 2.0) * (1.0 - ripeness);
            frame.beam(cinder, cinder + vec3(0.4, 3.0, 0.2), 0.6).color(FIRE).glow(2.0);
        }
    }
}

/// A well of light. While it is sealed it has bars over it, and gives none.
fn draw_exit(frame: &Frame, ground: Vec3, is_sealed: bool) {
    let (place, color) = (ground + Vec3::Y * 0.04, if is_sealed { SEAL } else { EXIT });
    frame.cylinder(ground, 1.15, 0.05).color(Color::BLACK).unlit();
    frame
        .plane((place, Quat::from_rotation_y(0.6 * frame.time())), 3.0, 3.0)
        .texture("sigil.png")
        .color(color)
        .additive()
        .glow(1.5);
    if is_sealed {
        let bars =
            frame.model("gate.obj", place - Vec3::Z).rotate(Quat::from_rotation_x(FRAC_PI_2));
        bars.stretch(vec3(1.0, 0.66, 1.0));
        return;
    }
    frame.beam(ground, ground + Vec3::Y * 7.0, 2.2).color(EXIT.alpha(0.3));
    frame.particles(MOTES, ground, frame.time() + 5.0).tint(EXIT);
    let arrow =
        frame.sprite("icons.png", ground + Vec3::Y * (2.2 + 0.15 * sin(3.0 * frame.time())), 0.8);
    arrow
        .cell(Icon::Down as u32, Icon::COLUMNS, Icon::ROWS)
        .upright()
        .cutout()
        .color(EXIT)
        .glow(0.6);
    frame.light(ground + Vec3::Y, EXIT, 6.0).brightness(2.0);
}
