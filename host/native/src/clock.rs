use std::cell::Cell;
use std::pin::pin;
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use cabinet_protocol::Clock;

thread_local! {
    /// The earliest time that the future which this thread is polling has asked to be woken at.
    static ALARM: Cell<Duration> = const { Cell::new(Duration::MAX) };
}

/// The wall clock. Its alarms work under [`block_on`].
pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn wake_at(&self, time: Duration, _: &Waker) {
        ALARM.set(ALARM.get().min(time));
    }
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Polls a future in a loop, and sleeps while it has nothing to do.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return output;
        }
        thread::park_timeout(ALARM.replace(Duration::MAX).saturating_sub(SystemClock.now()));
    }
}
