//! A time limit for drawing. Nothing can stop a shader that is running, so the process ends.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cabinet_driver::Failure;

use crate::output;

/// The default of `--time-limit`.
pub const USUAL_SECONDS: u64 = 120;

/// Returns what `draw` does, if it returns in time. Otherwise `give_up` is told why, on another
/// thread, and the command ends with its result.
pub fn draw_within<T>(
    seconds: u64,
    give_up: impl FnOnce(Failure) -> Result<(), Failure> + Send,
    draw: impl FnOnce() -> T,
) -> T {
    let (drawing, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if ended.recv_timeout(Duration::from_secs(seconds)) == Err(RecvTimeoutError::Timeout) {
                let failure = Failure::Check(format!(
                    "the picture was not drawn within the time limit of {seconds} s; look for a shader with a loop that never ends"
                ));
                cabinet_native::end_now(output::conclude(give_up(failure)));
            }
        });
        let _drawing = drawing;
        draw()
    })
}
