//! The sRGB transfer function.

pub(crate) fn to_linear(value: f32) -> f32 {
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
