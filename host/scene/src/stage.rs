//! Keeps the camera and the lights within what a driver can be given.

use cabinet_media::{Light, to_linear};
use glam::Vec3;
use plugin_api::Color;
use plugin_api::wire::{self, Eye, Stage};

/// Nothing may be further from the origin, or larger: past this, its square overflows.
pub const MAX_COORDINATE: f32 = 1e12;

pub fn within(value: f32, min: f32, max: f32, instead: f32) -> f32 {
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
        sky_light: stage.sky_light.map(|brightness| within(brightness, 0.0, 1000.0, 1.0)),
        fog_color: stage.fog_color.map(color),
        fog_distance: within(stage.fog_distance, 0.0, MAX_COORDINATE, 0.0),
        shadow_reach: within(stage.shadow_reach, 0.1, 1e5, usual.shadow_reach),
        ..stage
    }
}

/// A game's own light, as a file would have it.
pub fn given(light: wire::Light) -> Light {
    /// A lamp is this much brighter than its colour where it stands, so that it matches further out.
    const CENTRE_GAIN: f32 = 2.2;
    let Color { r, g, b, .. } = color(light.color);
    let brightness = light.brightness.clamp(0.0, 1e4) * light.position.map_or(1.0, |_| CENTRE_GAIN);
    let edge = light.cone_degrees.map(|degrees| degrees.clamp(0.5, 359.0).to_radians() / 2.0);
    Light {
        position: light.position,
        direction: light.direction,
        color: Vec3::new(r, g, b).map(to_linear) * brightness,
        reach: light.reach,
        cone: edge.map(|edge| [edge * (1.0 - light.softness.clamp(0.02, 1.0)), edge]),
        inverse_square: false,
        casts_shadows: light.shadows,
    }
}

/// Nothing if it has a NaN in it.
pub fn light(light: Light) -> Option<Light> {
    let numbers = light.color.extend(light.reach + light.cone.map_or(0.0, |[core, _]| core));
    (light.position.is_none_or(is_near) && !numbers.is_nan()).then(|| Light {
        direction: light.direction.normalize_or(Vec3::NEG_Y),
        color: light.color.clamp(Vec3::ZERO, Vec3::splat(1e9)),
        reach: light.reach.clamp(1e-3, 1e6),
        ..light
    })
}
