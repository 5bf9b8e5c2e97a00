//! The nebula, the stars, the sun, a planet, and dust that shows the speed.

use plugin_api::prelude::*;

use crate::circuit::Theme;

/// Ahead of the start and to its right, so that ships and rocks are lit from the side.
const TO_SUN: Vec3 = vec3(0.72, 0.5, 0.48);
const PLANET_RADIUS: f32 = 290.0;
const DUST: Particles = Particles::STARS.count(130).surround(Vec3::splat(60.0)).size(0.16, 0.16);
/// What is left of the light, deep in a wreck.
const GLOOM: Color = Color::hex(0x50302c);

/// The files and the colours of a theme.
pub struct Air {
    name: &'static str,
    sunlight: Color,
    ambient: Color,
    /// At the planet's edge.
    haze: Color,
    /// That of a road of light.
    pub road: Color,
    /// From the camera, which the planet follows, so that it seems far away.
    planet_offset: Vec3,
}

impl Air {
    pub fn of(theme: Theme) -> Self {
        let (left, right) = (vec3(-520.0, 330.0, -1250.0), vec3(900.0, 240.0, -1050.0));
        let (name, colors, planet_offset) = match theme {
            Theme::Dusk => ("dusk", [0xfff0dc, 0x7068a0, 0x60a0ff, 0xc070ff], left),
            Theme::Frost => ("frost", [0xf0f8ff, 0x587c98, 0x70e8ff, 0x60e0ff], left),
            Theme::Ember => ("ember", [0xffe0b8, 0x8c6070, 0xff8050, 0x6890ff], left),
            Theme::Dawn => {
                ("dawn", [0xfff4e0, 0x8088b0, 0x78b8ff, 0x58b0ff], vec3(330.0, -10.0, -620.0))
            }
            Theme::Jade => ("jade", [0xfffce0, 0x5c8878, 0xb0ff90, 0x58ffa8], right),
            Theme::Void => ("void", [0xffffff, 0x585c84, 0xc090ff, 0x9890ff], -left.with_y(-420.0)),
        };
        let [sunlight, ambient, haze, road] = colors.map(Color::hex);
        Self { name, sunlight, ambient, haze, road, planet_offset }
    }
}

/// `gloom` is from 0 in the open to 1.
pub fn draw(frame: &Frame, theme: Theme, gloom: f32) {
    let Air { name, sunlight, ambient, haze, planet_offset, .. } = Air::of(theme);
    let shade = Color::WHITE.mix(GLOOM, gloom);
    frame.sky(Sky::SPACE);
    frame.skybox(&format!("{name}-nebula.jpg"));
    frame.sun(-TO_SUN, sunlight * shade);
    frame.ambient(ambient * Color::WHITE.mix(shade, 0.5));

    let eye = frame.eye();
    let tilt = Quat::from_rotation_z(0.35) * Quat::from_rotation_x(0.42);
    let planet = (eye.position + planet_offset, tilt * Quat::from_rotation_y(0.008 * frame.time()));
    let globe = frame
        .model("planet.obj", planet)
        .scale(PLANET_RADIUS)
        .texture(&format!("{name}-planet.jpg"));
    globe.one_sided().gloss(0.0).no_shadow().shader("planet.glsl").param("air", haze);
    let tint = haze.mix(Color::WHITE, 0.6);
    frame.model("rings.obj", (planet.0, tilt)).scale(PLANET_RADIUS).color(tint).unlit().two_sided();

    let sun = eye.position + TO_SUN * 1500.0;
    frame.sprite("flare.png", sun, 700.0).color(sunlight).additive().glow(1.0);
    frame.particles(DUST, eye, frame.time());
}
