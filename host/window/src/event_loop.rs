use cabinet_driver::Failure;
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

use crate::platform;

/// `instead` is what would work with no display.
pub fn event_loop<T>(instead: &str) -> Result<EventLoop<T>, Failure> {
    if let Some(missing) = platform::missing_libraries() {
        return Err(Failure::Usage(format!("cannot open a window: {missing}")));
    }
    EventLoop::with_user_event().build().map_err(|error| {
        // winit's message begins with a place in its own source.
        let error = error.to_string();
        let after_place = error.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
        let cause = after_place.map_or(&*error, |(_, cause)| cause);
        Failure::Usage(format!("cannot open a window: {cause}\n  with no display, use {instead}"))
    })
}

pub fn window_failed(error: EventLoopError) -> Failure {
    Failure::Usage(format!("the window failed: {error}"))
}
