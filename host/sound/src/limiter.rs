use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

const CEILING: f32 = 0.95;
const RELEASE_SECONDS: f64 = 0.2;
/// Above any mix of real sounds. One absurd sample must not silence the next seconds.
const MAX_PEAK: f32 = 1000.0;

/// Turns the whole mix down at once when it would clip, and slowly up again. kira's compressor
/// takes time to act, and so lets the start of each peak through.
#[derive(Default)]
pub struct Limiter {
    peak: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let decay = (-dt / RELEASE_SECONDS).exp() as f32;
        for frame in frames {
            if !(frame.left.abs() <= MAX_PEAK && frame.right.abs() <= MAX_PEAK) {
                *frame = Frame::ZERO;
            }
            self.peak =
                (self.peak * decay).max(frame.left.abs()).max(frame.right.abs()).max(CEILING);
            *frame *= CEILING / self.peak;
        }
    }
}
