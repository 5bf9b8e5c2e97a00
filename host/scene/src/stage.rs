//! Keeps the camera and the lights within what a driver can be given.

use glam::{Vec3, Vec4};
use plugin_api::Color;
use plugin_api::wire::{Eye, Light, Stage};

/// Nothing may be further from the origin, or larger: past this, its square overflows.
pub const MAX_COORDINATE: f32 = 1e12;

fn within(value: f32, min: f32, max: f32, instead: f32) -> f32 {
    if value.is_nan() { instead } else { value.clamp(min, max) }
}

fn color(color: Color) -> Color {
    let [r, g, b, a] = color.to_array().map(|part| within(part, 0.0, 100.0, 0.0));
    Color::rgb(r, g, b).alpha(a)
}

pub fn is_near(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(MAX_COORDINATE)).all()
}

/// Nothing if it cannot be mended.
pub fn eye(eye: Eye) -> Option<Eye> {
    let usual = Eye::default();
    (is_near(eye.position) && eye.rotation.length().is_normal()).then(|| Eye {
        position: eye.position,
        rotation: eye.rotation.normalize(),
        fov_degrees: within(eye.fov_degrees, 1.0, 170.0, usual.fov_degrees),
        far: within(eye.far, 1.0, 1e6, usual.far),
        height: eye.height.map(|height| within(height, 1e-3, 1e6, 10.0)),
        focus: within(eye.focus, 0.0, 1e6, 0.0),
    })
}

pub fn stage(mut stage: Stage) -> Stage {
    let usual = Stage::default();
    let sky = &mut stage.sky;
    for tint in
        [&mut sky.top, &mut sky.horizon, &mut sky.bottom, &mut stage.sun_color, &mut stage.ambient]
    {
        *tint = color(*tint);
    }
    (sky.stars, sky.clouds) = (within(sky.stars, 0.0, 4.0, 0.0), within(sky.clouds, 0.0, 1.0, 0.0));
    Stage {
        sun_direction: stage.sun_direction.normalize_or(Vec3::NEG_Y),
        fog_color: stage.fog_color.map(color),
        fog_distance: within(stage.fog_distance, 0.0, MAX_COORDINATE, 0.0),
        shadow_reach: within(stage.shadow_reach, 0.1, 1e5, usual.shadow_reach),
        ..stage
    }
}

/// Nothing if it has a NaN in it.
pub fn light(light: Light) -> Option<Light> {
    let numbers =
        Vec4::new(light.brightness, light.reach, light.softness, light.cone_degrees.unwrap_or(0.0));
    (light.position.is_none_or(is_near) && !numbers.is_nan()).then(|| Light {
        position: light.position,
        direction: light.direction.normalize_or(Vec3::NEG_Y),
        color: color(light.color),
        brightness: light.brightness.clamp(0.0, 1e4),
        reach: light.reach.clamp(1e-3, 1e6),
        cone_degrees: light.cone_degrees.map(|degrees| degrees.clamp(0.5, 359.0)),
        softness: light.softness.clamp(0.02, 1.0),
    })
}
