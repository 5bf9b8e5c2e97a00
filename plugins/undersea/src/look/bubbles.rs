//! Bubbles, specks, sparkles and ink.

use plugin_api::prelude::*;

use crate::place::Ground;
use crate::round::seconds;
use crate::sea::{self, Sea};
use crate::switches::View;
use crate::{Undersea, bubble, cameras};

const SPECKS: Particles =
    Particles::SNOW.count(220).life(12.0).surround(vec3(34.0, 22.0, 34.0)).size(0.13, 0.13);
const VENT: Particles = Particles::BUBBLES.count(22).life(11.0).size(0.2, 0.65).wander(0.35);
const WAKE: Particles =
    Particles::BUBBLES.count(12).life(0.9).volume(vec3(1.6, 1.4, 0.4)).size(0.08, 0.24);
const RUSH: Particles = WAKE.count(50).life(0.5).speed(3.0).spread_degrees(180.0).size(0.15, 0.45);
pub const POP: Particles = Particles::BUBBLES
    .count(26)
    .life(1.3)
    .speed(9.0)
    .spread_degrees(180.0)
    .drag(3.0)
    .size(0.3, 0.7);
pub const SPARKLES: Particles = (POP.count(30).life(1.0).speed(12.0).size(1.0, 0.3).fade(0.0, 0.5))
    .colors(Color::WHITE, Color::hex(0xff9de6), Color::hex(0x7fb4ff))
    .texture(Texture::file("sparkle.png"))
    .glow(1.0);
pub const INK: Particles = (Particles::SMOKE.count(12).life(2.6).speed(7.0).spread_degrees(180.0))
    .drag(2.5)
    .size(2.0, 5.5)
    .color(Color::hex(0x140a26).alpha(0.85));

pub fn draw(frame: &Frame, game: &Undersea, sea: &Sea) {
    let (time, current) = (frame.time(), game.level.current);
    // With a drag of 1, a particle settles at the speed of its gravity.
    let carried = |effect: Particles, rise: f32| effect.drag(1.0).gravity(current + Vec3::Y * rise);
    let specks = SPECKS.color(Color::hex(sea.place.specks).alpha(0.6));
    let specks = match sea.place.ground {
        _ if sea.stream > 0.0 => {
            specks.drag(4.0).gravity(Vec3::NEG_Z * 7.0 * sea.stream).streak(0.09)
        }
        Ground::Lava => carried(specks, 2.0).glow(1.5),
        _ if !sea.place.is_sunlit() => carried(specks, -0.1).glow(1.5),
        _ => carried(specks, -0.1),
    };
    frame.particles(specks, frame.eye(), time);
    for (index, mound) in sea.mounds.iter().enumerate().skip(1).step_by(3).filter(|_| sea.is_calm())
    {
        let vent = sea.on_bed(vec3(mound.centre.x, 0.0, mound.centre.y));
        frame.particles(carried(VENT, 3.0), vent, time).seed(index as u64);
    }
    if cameras::view(game) != View::FirstPerson && game.round.ending.is_none() {
        frame.particles(WAKE, game.starfish.body, time);
        let rush = game.starfish.rush();
        if rush > 0.0 {
            frame.particles(RUSH, game.starfish.body, time).tint(Color::WHITE.alpha(rush));
        }
    }
    for bubble in &game.bubbles {
        let swollen = sea::ease(0.3 + 5.0 * seconds(game.round.ticks - bubble.born));
        (frame.sphere(bubble.body, bubble::RADIUS * swollen))
            .color(Color::WHITE.alpha(0.99))
            .gloss(1.0)
            .shader("bubble.glsl");
        frame.particles(WAKE.life(0.3).size(0.2, 0.45), bubble.body, time);
    }
    // In a swarm they come thick and fast, and must not hide the next jellyfish.
    let sparkles =
        if game.campaign.is_some() { SPARKLES.count(14).size(0.7, 0.2) } else { SPARKLES };
    frame.bursts(sparkles, &game.sparkles);
    frame.bursts(INK, &game.ink);
    frame.bursts(POP, &game.pops);
}
