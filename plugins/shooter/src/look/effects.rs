//! Missiles, bursts and marks.

use plugin_api::prelude::*;

use super::lighting::{light_at, tint};
use super::{Sight, blood};
use crate::Crypt;
use crate::kinds::Kind;
use crate::shots::Missile;
use crate::site::Site;
use crate::tiles::TILES;
use crate::traces::{Cause, Mark, Tracer};
use crate::weapons::Weapon;

const FIRELIGHT: Color = Color::hex(0xffa050);
const LIGHTNING: Color = Color::hex(0x60a8ff);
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
const GORE: Particles =
    SPRAY.count(46).life(1.1).speed(5.5).spread_degrees(130.0).size(0.15, 0.07).over(&MIST);
const BLAST_SMOKE: Particles =
    Particles::SMOKE.count(7).life(2.0).speed(3.0).drag(2.0).spread_degrees(180.0).size(1.0, 2.2);
const EMBERS: Particles =
    Particles::FIRE.count(12).life(0.35).gravity(Vec3::Y).size(0.55, 0.1).glow(0.8);
const VENOM: Particles = EMBERS.colors(Color::WHITE, Color::hex(0x90f030), Color::hex(0x206010));
const RUBBLE: Particles =
    GORE.count(30).size(0.25, 0.15).color(Color::hex(0x807468)).over(&BLAST_SMOKE);
const EXHAUST: Particles = Particles::SMOKE.count(18).life(0.4).speed(0.3).size(0.15, 0.6);

pub fn draw(frame: &Frame, game: &Crypt, sight: &Sight) {
    let traces = &game.traces;
    for (age, mark) in traces.marks.iter().enumerate() {
        draw_mark(frame, mark, age, sight);
    }
    frame.bursts(RICOCHET, &traces.sparks);
    frame.bursts(EMBERS.speed(3.0).spread_degrees(80.0), &traces.fizzles);
    frame.bursts(RUBBLE, &traces.rubble);
    traces.tracers.iter().for_each(|tracer| draw_tracer(frame, tracer));
    // Gore bounces on the ground that the viewer stands on, which is most often the monster's too.
    let gore = GORE.bounce(game.viewed(frame).feet().position.y + 0.03, 0.3);
    for kind in Kind::ALL {
        frame.bursts(SPRAY, &traces.sprays[kind as usize]).tint(blood(kind));
        frame.bursts(gore, &traces.deaths[kind as usize]).tint(blood(kind));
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
        let (trail, halo) = if fireball.is_venom { (VENOM, 0x70e020) } else { (EMBERS, 0xff6020) };
        frame.particles(trail, body, frame.time()).seed(fireball.velocity.x.to_bits().into());
        frame.sprite(Texture::DOT, body, 1.1).color(Color::hex(halo)).additive();
        frame.sphere(body, 0.15).color(Color::hex(0xffd070)).glow(4.0);
        if number < MOST_LIT_FIREBALLS {
            frame.light(body, FIRELIGHT, 4.5).brightness(3.0);
            frame.sound(number, "torch.ogg").at(body).pitch(0.7).volume(3.0).reach(10.0);
        }
    }
}

fn draw_tracer(frame: &Frame, Tracer { weapon, ends: [from, to], time }: &Tracer) {
    let is_bolt = *weapon == Weapon::Lance;
    let left = frame.freshness(*time, if is_bolt { 0.45 } else { 0.07 });
    if left <= 0.0 {
        return;
    }
    if !is_bolt {
        frame
            .beam(from.lerp(*to, 0.6 * (1.0 - left)), *to, 0.04)
            .color(FIRELIGHT.alpha(left))
            .glow(1.0);
        return;
    }
    frame.beam(*from, *to, 0.2 * left).color(LIGHTNING).glow(2.0);
    let (mut rng, kinks) =
        (Rng::new(time.to_bits().into()), from.distance(*to).clamp(2.0, 30.0) as u8);
    let mut last = *from;
    for kink in 1..=kinks {
        let next = from.lerp(*to, f32::from(kink) / f32::from(kinks))
            + rng.direction() * (0.45 - 0.3 * left);
        frame.beam(last, next, 0.07).color(Color::WHITE.mix(LIGHTNING, 0.5).alpha(left)).glow(2.0);
        last = next;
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
    let shade = light_at(sight.site, place, mark.normal);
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
        let behind = mark.position - mark.normal * 0.1 + lifted(along * side, 0.0);
        match sight.site {
            Site::Dungeon(dungeon) => dungeon.map.is_open(TILES.at(behind.xz())),
            Site::Level(level) => level.space.is_air(behind),
        }
    };
    let is_on_wall = mark.normal.y.abs() < 0.5;
    let size = if is_on_wall && (overhangs(-1.0) || overhangs(1.0)) { size / 4.0 } else { size };
    let turn = Quat::from_rotation_arc(Vec3::Z, mark.normal) * Quat::from_rotation_z(mark.radians);
    frame.quad((place, turn), size, size).texture(texture).color(color).unlit();
}
