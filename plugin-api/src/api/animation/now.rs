use crate::{Assets, TICKS_PER_SECOND};

/// What knows the time: whatever one of a [`Game`](crate::Game)'s functions is given.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not know the time",
    label = "expected `ctx`, `frame`, `world`, `out` or `pilot`"
)]
pub trait Now {
    /// Only a frame's has a fraction.
    #[doc(hidden)]
    fn ticks(&self) -> f64;

    #[doc(hidden)]
    fn files(&self) -> &Assets;
}

pub(super) fn to_ticks(seconds: f32) -> f64 {
    f64::from(seconds) * f64::from(TICKS_PER_SECOND)
}
