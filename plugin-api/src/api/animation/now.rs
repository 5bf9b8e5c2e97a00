use crate::TICKS_PER_SECOND;

/// What knows the time: a [`Context`](crate::Context), a [`Frame`](crate::Frame) or a
/// [`Pilot`](crate::Pilot).
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not know the time",
    label = "expected `ctx`, `frame` or `pilot`"
)]
pub trait Now {
    /// Only a frame's has a fraction.
    #[doc(hidden)]
    fn ticks(&self) -> f64;
}

pub(super) fn to_ticks(seconds: f32) -> f64 {
    f64::from(seconds) * f64::from(TICKS_PER_SECOND)
}
