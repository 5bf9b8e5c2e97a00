use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use cabinet_protocol::Clock;

/// Far more than any test needs.
const MAX_POLLS: u32 = 10_000_000;

#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// A clock that moves only when a test moves it.
#[derive(Default)]
pub struct HandClock {
    now: Mutex<Duration>,
    alarm: Mutex<Option<Duration>>,
}

impl HandClock {
    pub fn leak() -> &'static Self {
        Box::leak(Box::default())
    }

    pub fn pass(&self, time: Duration) {
        *self.now.lock().unwrap() += time;
    }

    /// Polls a future to its end, and whenever it waits, jumps to the time that it asked for.
    pub fn finish<T>(&self, future: impl Future<Output = T>) -> T {
        let (mut future, woken) = (pin!(future), Arc::new(Woken::default()));
        let waker = Waker::from(woken.clone());
        for _ in 0..MAX_POLLS {
            if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
                return output;
            }
            let alarm = self.alarm.lock().unwrap().take();
            if !woken.0.swap(false, Ordering::Relaxed) {
                self.pass(alarm.expect("nothing will wake the future").saturating_sub(self.now()));
            }
        }
        panic!("the future never ends");
    }
}

impl Clock for HandClock {
    fn now(&self) -> Duration {
        *self.now.lock().unwrap()
    }

    fn wake_at(&self, time: Duration, _: &Waker) {
        let mut alarm = self.alarm.lock().unwrap();
        *alarm = Some(alarm.map_or(time, |alarm| alarm.min(time)));
    }
}

/// Polls a future that needs no time to pass.
pub fn finish<T>(future: impl Future<Output = T>) -> T {
    HandClock::default().finish(future)
}
