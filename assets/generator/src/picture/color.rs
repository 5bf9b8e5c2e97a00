//! Colours in linear light: a `Vec3` is opaque, and a `Vec4`, as from `color.extend(alpha)`, has straight alpha.

use glam::{Vec3, Vec4, Vec4Swizzles, vec3};

/// Nothing at all.
pub const CLEAR: Vec4 = Vec4::ZERO;

/// What a pixel may be given as: a grey level, a colour, or a colour with alpha.
pub trait Paint {
    /// The colour, with alpha.
    fn rgba(self) -> Vec4;
}

impl Paint for f32 {
    fn rgba(self) -> Vec4 {
        Vec3::splat(self).rgba()
    }
}

impl Paint for Vec3 {
    fn rgba(self) -> Vec4 {
        self.extend(1.0)
    }
}

impl Paint for Vec4 {
    fn rgba(self) -> Vec4 {
        self
    }
}

pub(crate) fn to_linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

pub(crate) fn to_srgb(linear: f32) -> f32 {
    let linear = linear.clamp(0.0, 1.0);
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// The colour that a paint program calls `#RRGGBB`.
pub fn rgb(hex: u32) -> Vec3 {
    let [_, channels @ ..] = hex.to_be_bytes();
    channels.map(|channel| to_linear(f32::from(channel) / 255.0)).into()
}

/// A colour by hue (in turns from red), saturation and value.
pub fn hsv(hue: f32, saturation: f32, value: f32) -> Vec3 {
    let pure = (((vec3(3.0, 2.0, 1.0) / 3.0 + hue).fract_gl() * 6.0 - 3.0).abs() - 1.0)
        .clamp(Vec3::ZERO, Vec3::ONE);
    (Vec3::ONE.lerp(pure, saturation) * value).map(to_linear)
}

/// The colour at `t` among rising stops, such as `[(0.0, 0x102030), (0.7, 0xff8040)]`.
pub fn ramp(stops: &[(f32, u32)], t: f32) -> Vec3 {
    let next = stops.partition_point(|&(at, _)| at <= t);
    let ((from, low), (to, high)) =
        (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
    // Mixing the square roots looks even; mixing light itself leaves the dark end too soon.
    let share = if to > from { (t - from) / (to - from) } else { 0.0 };
    rgb(low).map(f32::sqrt).lerp(rgb(high).map(f32::sqrt), share).map(|root| root * root)
}

/// `top` laid over `bottom`.
pub fn over(top: impl Paint, bottom: impl Paint) -> Vec4 {
    let (top, bottom) = (top.rgba(), bottom.rgba());
    let alpha = top.w + bottom.w * (1.0 - top.w);
    if alpha > 0.0 { bottom.xyz().lerp(top.xyz(), top.w / alpha).extend(alpha) } else { top }
}
