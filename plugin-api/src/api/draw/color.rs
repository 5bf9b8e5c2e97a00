use serde::{Deserialize, Serialize};

/// A colour as a paint program gives it (sRGB), with each part from 0 to 1.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity: 1 is solid and 0 is invisible.
    pub a: f32,
}

macro_rules! palette {
    ($($name:ident $hex:literal)*) => {$(
        #[doc = concat!("`", stringify!($hex), "`")]
        pub const $name: Self = Self::hex($hex);
    )*};
}

impl Color {
    palette! {
        WHITE 0xffffff  GRAY 0x8b93a1  BLACK 0x000000  RED 0xf0453a  ORANGE 0xff8c2e
        YELLOW 0xffdf3d  GOLD 0xffc233  GREEN 0x3fc45f  CYAN 0x35d6e8  BLUE 0x3579f6
        PURPLE 0x9457eb  PINK 0xff6bb0  BROWN 0x8f5d3b
    }

    /// From red, green and blue.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// From a number such as `0xff8800`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// From a hue, which goes round the rainbow once from 0 to 1, a saturation and a brightness.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let part = |offset: f32| {
            let pure = (((hue + offset).rem_euclid(1.0) * 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0);
            value * (1.0 - saturation * (1.0 - pure))
        };
        Self::rgb(part(0.0), part(2.0 / 3.0), part(1.0 / 3.0))
    }

    /// The same colour with another opacity.
    pub const fn alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// A blend that is `self` at 0 and `other` at 1.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let [r, g, b, a] =
            glam::Vec4::from(self.to_array()).lerp(other.to_array().into(), amount).into();
        Self { r, g, b, a }
    }

    /// Red, green, blue and opacity.
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }
}

/// Tints one colour with another.
impl std::ops::Mul for Color {
    type Output = Self;

    fn mul(self, tint: Self) -> Self {
        Self { r: self.r * tint.r, g: self.g * tint.g, b: self.b * tint.b, a: self.a * tint.a }
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

#[test]
fn hues_go_from_red_through_green_to_blue() {
    for (hue, expected) in [(0.0, 0xff0000), (1.0 / 3.0, 0x00ff00), (-1.0 / 3.0, 0x0000ff)] {
        let color = glam::Vec4::from(Color::hsv(hue, 1.0, 1.0).to_array());
        assert!(color.abs_diff_eq(Color::hex(expected).to_array().into(), 1e-5), "{hue}: {color}");
    }
}
