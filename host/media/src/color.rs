//! The sRGB transfer function, and the tone curve.

use glam::Vec3;

/// From one part of an sRGB colour to its light.
pub fn to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// Linear light and opacity as sRGB and opacity, each from 0 to 1.
pub(crate) fn to_srgb(linear: [f32; 4]) -> [f32; 4] {
    let [red, green, blue, opacity] = linear.map(unit);
    let encode = |value: f32| match value {
        ..=0.003_130_8 => value * 12.92,
        1.0.. => 1.0,
        _ => 1.055 * value.powf(1.0 / 2.4) - 0.055,
    };
    [encode(red), encode(green), encode(blue), opacity]
}

/// The nearest number from 0 to 1.
pub(crate) fn unit(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

/// Light of any brightness as a pixel. It is `to_display` of the renderer's shaders.
pub(crate) fn to_display(light: Vec3) -> [u8; 4] {
    const KNEE: f32 = 0.8;
    const SHOULDER: f32 = 0.28;
    let peak = light.max_element().max(1e-6);
    let excess = (peak - KNEE).max(0.0);
    let squeezed = (peak.min(KNEE) + SHOULDER * excess / (excess + SHOULDER)).min(1.0);
    let burn = 0.09 * (peak - 1.5).max(0.0);
    let shown = ((light * squeezed / peak.min(1.5)).min(Vec3::ONE) + burn) / (1.0 + burn);
    to_srgb(shown.extend(1.0).into()).map(|part| (part * 255.0).round() as u8)
}
