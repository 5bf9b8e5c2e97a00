use std::sync::LazyLock;
use std::task::Waker;
use std::time::Duration;

use cabinet_protocol::Clock;
use gloo_timers::callback::Timeout;
use web_time::Instant;

pub struct PageClock;

impl Clock for PageClock {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    /// A time that is too far off for a timer stands for never.
    fn wake_at(&self, time: Duration, task: &Waker) {
        let wait = time.saturating_sub(self.now()).as_millis().saturating_add(1);
        if let Ok(milliseconds) = i32::try_from(wait) {
            let task = task.clone();
            // It frees itself once it has fired.
            Timeout::new(milliseconds as u32, move || task.wake()).forget();
        }
    }
}
