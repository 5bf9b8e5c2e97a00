//! Functions that give the same bits on every system.
//!
//! `x.sin()` and its kin call the system's library, and each system rounds them in its own way. A
//! last bit that differs soon grows, so a recording would not play on another computer, and two
//! players' games would part. Use these in `start`, `update` and `collide`:
//!
//! ```
//! use plugin_api::math::{atan2, sin};
//!
//! let bob = 0.2 * sin(3.0);
//! let bearing = atan2(1.0, 2.0);
//! ```
//!
//! Arithmetic, `sqrt`, rounding, [`Body`](crate::Body) and all of glam need no such care.

macro_rules! functions {
    ($($(#[$doc:meta])* $public:vis fn $name:ident($($argument:ident),*) = $portable:ident;)*) => {$(
        $(#[$doc])*
        $public fn $name($($argument: f32),*) -> f32 {
            libm::$portable($($argument),*)
        }
    )*};
}

functions! {
    /// The sine of an angle in radians.
    pub fn sin(angle) = sinf;
    /// The cosine of an angle in radians.
    pub fn cos(angle) = cosf;
    /// The tangent of an angle in radians.
    pub fn tan(angle) = tanf;
    /// The angle that has this sine, from -π/2 to π/2.
    pub fn asin(sine) = asinf;
    /// The angle that has this cosine, from 0 to π.
    pub fn acos(cosine) = acosf;
    /// The angle that has this tangent, from -π/2 to π/2.
    pub fn atan(tangent) = atanf;
    /// The angle from the X axis to the point `(x, y)`, from -π to π.
    pub fn atan2(y, x) = atan2f;
    /// The hyperbolic tangent, which eases any number into the range from -1 to 1.
    pub fn tanh(x) = tanhf;
    /// e to the power of `x`.
    pub fn exp(x) = expf;
    /// 2 to the power of `x`.
    pub fn exp2(x) = exp2f;
    /// The logarithm to base e.
    pub fn ln(x) = logf;
    /// The logarithm to base 2.
    pub fn log2(x) = log2f;
    /// The logarithm to base 10.
    pub fn log10(x) = log10f;
    /// `x` to any power.
    pub fn powf(x, power) = powf;
    /// The cube root.
    pub fn cbrt(x) = cbrtf;
    /// The length of the vector `(x, y)`.
    pub fn hypot(x, y) = hypotf;
}

/// The sine and the cosine of an angle in radians.
pub fn sin_cos(angle: f32) -> (f32, f32) {
    libm::sincosf(angle)
}

/// `x` to a whole power.
pub fn powi(x: f32, power: i32) -> f32 {
    let (mut product, mut square, mut rest) = (1.0, x, power.unsigned_abs());
    while rest > 0 {
        if rest % 2 == 1 {
            product *= square;
        }
        (square, rest) = (square * square, rest / 2);
    }
    if power < 0 { 1.0 / product } else { product }
}
