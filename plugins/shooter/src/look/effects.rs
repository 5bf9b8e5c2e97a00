//! Missiles, bursts and marks.

use plugin_api::prelude::*;

use super::lighting::{light, tint};
use super::{Sight, blood};
use crate::Crypt;
use crate::enemy::Kind;
use crate::shots::Missile;
use crate::tiles::{TILES, WALL_HEIGHT};
use crate::traces::{Cause, Mark};

const FIRELIGHT: Color = Color::hex(0xffa050);
const BLAST_LIGHT_SECONDS: f32 = 0.45;
/// Only so many fireballs light the room and are heard.
const MOST_LIT_FIREBALLS: usize = 2;

const DUST: Particles =
    Particles::SMOKE.count(3).life(0.7).speed(0.8).spread_degrees(40.0).size(0.15, 0.6);
const RICOCHET: Particles =
    Particles::SPARKS.count(7).life(0.35).speed(5.0).size(0.03, 0.015).over(&DUST);
const SPRAY: Particles = Particles::SPRAY
    .count(12)
    .life(0.6)
    .speed(4.0)
    .spread_degrees(70.0)
    .size(0.09, 0.05)
    .color(Color::WHITE);
const MIST: Particles = Particles::SMOKE
    .count(7)
    .life(0.55)
    .speed(3.5)
    .drag(5.0)
    .spread_degrees(180.0)
    .size(0.5, 1.1)
    .fade(0.0, 0.8)
    .color(Color::GRAY.alpha(0.55));
const GORE: Particles = SPRAY
    .count(46)
    .life(1.1)
    .speed(5.5)
    .spread_degrees(130.0)
    .size(0.15, 0.07)
    .bounce(0.03, 0.3)
    .over(&MIST);
const BLAST_SMOKE: Particles =
    Particles::SMOKE.count(7).life(2.0).speed(3.0).drag(2.0).spread_degrees(180.0).size(1.0, 2.2);
const EMBERS: Particles =
    Particles::FIRE.count(12).life(0.35).gravity(Vec3::Y).size(0.55, 0.1).glow(0.8);
const EXHAUST: Particles = Particles::SMOKE.count(18).life(0.4).speed(0.3).size(0.15, 0.6);

pub fn draw(frame: &Frame, game: &Crypt, sight: &Sight) {
    let traces = &game.traces;
    for (age, mark) in traces.marks.iter().enumerate() {
        draw_mark(frame, mark, age, sight);
    }
    frame.bursts(RICOCHET, &traces.sparks);
    frame.bursts(EMBERS.speed(3.0).spread_degrees(80.0), &traces.fizzles);
    for kind in Kind::ALL {
        frame.bursts(SPRAY, &traces.sprays[kind as usize]).tint(blood(kind));
        frame.bursts(GORE, &traces.deaths[kind as usize]).tint(blood(kind));
    }
    frame.bursts(BLAST_SMOKE, &traces.blasts);
    frame.bursts(Particles::EXPLOSION, &traces.blasts);
    for (place, age) in traces.blasts.ages(frame).filter(|(_, age)| *age < BLAST_LIGHT_SECONDS) {
        frame
            .light(place, FIRELIGHT, 11.0)
            .brightness(14.0 * (1.0 - age / BLAST_LIGHT_SECONDS))
            .shadows();
    }

    // One that has only just left the hand would fill the view.
    game.rockets.iter().filter(|rocket| rocket.flown > 1.0).for_each(|it| draw_rocket(frame, it));
    let shown = game.fireballs.iter().filter(|fireball| sight.shows(fireball.position.xz()));
    for (number, fireball) in shown.enumerate() {
        let body = fireball.body();
        frame.particles(EMBERS, body, frame.time()).seed(fireball.velocity.x.to_bits().into());
        frame.sprite(Texture::DOT, body, 1.1).color(Color::hex(0xff6020)).additive();
        frame.sphere(body, 0.15).color(Color::hex(0xffd070)).glow(4.0);
        if number < MOST_LIT_FIREBALLS {
            frame.light(body, FIRELIGHT, 4.5).brightness(3.0);
            frame.sound(number, "torch.ogg").at(body).pitch(0.7).volume(3.0).reach(10.0);
        }
    }
}

fn draw_rocket(frame: &Frame, rocket: &Missile) {
    let body = rocket.body();
    // The smoke reaches back no further than the rocket has come.
    let seconds = rocket.flown / rocket.velocity.length();
    frame.particles(EXHAUST.life(seconds.min(0.4)), body, frame.time());
    frame.model("rocket.obj", body);
    frame
        .sprite(Texture::DOT, body, 0.9)
        .offset(Vec3::Z * 0.3)
        .color(FIRELIGHT)
        .additive()
        .glow(2.0);
    frame.light(body, FIRELIGHT, 6.0).brightness(4.0);
}

fn draw_mark(frame: &Frame, mark: &Mark, age: usize, sight: &Sight) {
    // Newer ones lie a little further out, so that they do not flicker where they overlap.
    let place = mark.position + mark.normal * (0.024 - 0.0001 * age as f32);
    if !sight.shows(place.xz()) {
        return;
    }
    let shade = light(sight.dungeon, place, mark.normal);
    let (texture, size, color) = match mark.cause {
        Cause::Bullet => ("hole.png", 0.2, tint(shade)),
        Cause::Blast => ("stain.png", 2.6, Color::BLACK.alpha(0.85)),
        Cause::Death(kind) => (
            "stain.png",
            1.9,
            tint(shade * 0.8 * Vec3::from_slice(&blood(kind).to_array())).alpha(0.85),
        ),
    };
    // One on a wall shrinks so as not to overhang a doorway.
    let along = mark.normal.xz().perp() * size / 2.0;
    let overhangs = |side: f32| {
        sight.dungeon.map.is_open(TILES.at((mark.position - mark.normal * 0.1).xz() + along * side))
    };
    let is_on_wall = (0.01..WALL_HEIGHT - 0.01).contains(&mark.position.y);
    let size = if is_on_wall && (overhangs(-1.0) || overhangs(1.0)) { size / 4.0 } else { size };
    let turn = Quat::from_rotation_arc(Vec3::Z, mark.normal) * Quat::from_rotation_z(mark.radians);
    frame.quad((place, turn), size, size).texture(texture).color(color).unlit();
}
