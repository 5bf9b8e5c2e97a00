//! Turns a game's lengths and colours into egui's.

use egui::{Color32, Vec2, vec2};
use plugin_api::Color;

pub const MAX_TEXT_CHARS: usize = 4000;
/// Lengths are cut to this, far off screen, and a NaN becomes 0.
const MAX_LENGTH: f32 = 20_000.0;

pub fn length(units: f32) -> f32 {
    if units.is_nan() { 0.0 } else { units.clamp(-MAX_LENGTH, MAX_LENGTH) }
}

pub fn offset(units: glam::Vec2) -> Vec2 {
    vec2(length(units.x), length(units.y))
}

pub fn color32(color: Color) -> Color32 {
    let [r, g, b, a] = color.to_array().map(|part| (part * 255.0).round() as u8);
    Color32::from_rgba_unmultiplied(r, g, b, a)
}
