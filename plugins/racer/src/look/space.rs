//! The nebula, the stars, the sun, a planet, and dust that shows the speed.

use plugin_api::prelude::*;

use crate::circuit::Theme;

/// Ahead of the start and to its right, so that ships and rocks are lit from the side.
const TO_SUN: Vec3 = vec3(0.72, 0.5, 0.48);
/// From the camera, which it follows, so that it seems far away.
const PLANET_OFFSET: Vec3 = vec3(-520.0, 330.0, -1250.0);
const PLANET_RADIUS: f32 = 290.0;
const DUST: Particles = Particles::STARS.count(130).surround(Vec3::splat(60.0)).size(0.16, 0.16);

pub fn draw(frame: &Frame, theme: Theme) {
    let (name, sunlight, ambient, air) = match theme {
        Theme::Dusk => ("dusk", 0xfff0dc, 0x7068a0, 0x60a0ff),
        Theme::Frost => ("frost", 0xf0f8ff, 0x587c98, 0x70e8ff),
        Theme::Ember => ("ember", 0xffe0b8, 0x8c6070, 0xff8050),
    };
    frame.sky(Sky::SPACE);
    frame.skybox(&format!("{name}-nebula.jpg"));
    frame.sun(-TO_SUN, Color::hex(sunlight));
    frame.ambient(Color::hex(ambient));

    let eye = frame.eye();
    let tilt = Quat::from_rotation_z(0.35) * Quat::from_rotation_x(0.42);
    let planet = (eye.position + PLANET_OFFSET, tilt * Quat::from_rotation_y(0.008 * frame.time()));
    let globe = frame
        .model("planet.obj", planet)
        .scale(PLANET_RADIUS)
        .texture(&format!("{name}-planet.jpg"));
    globe.one_sided().gloss(0.0).no_shadow().shader("planet.glsl").param("air", Color::hex(air));
    let tint = Color::hex(air).mix(Color::WHITE, 0.6);
    frame.model("rings.obj", (planet.0, tilt)).scale(PLANET_RADIUS).color(tint).unlit().two_sided();

    let sun = eye.position + TO_SUN * 1500.0;
    frame.sprite("flare.png", sun, 700.0).color(Color::hex(sunlight)).additive().glow(1.0);
    frame.particles(DUST, eye, frame.time());
}
