use std::future::poll_fn;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

/// The time, as a front end tells it. A test steps one by hand.
pub trait Clock: Send + Sync {
    /// The time since some moment before any run began.
    fn now(&self) -> Duration;

    /// Has the task that is being polled polled again by this time.
    fn wake_at(&self, time: Duration, task: &Waker);

    fn since(&self, time: Duration) -> Duration {
        self.now().saturating_sub(time)
    }
}

/// Polls for a value, and gives up after so long.
pub async fn poll_for<T>(
    clock: &dyn Clock,
    patience: Duration,
    mut poll: impl FnMut(&mut Context<'_>) -> Poll<T>,
) -> Option<T> {
    let deadline = clock.now().saturating_add(patience);
    let polling = poll_fn(|task| match poll(task) {
        Poll::Pending if clock.now() >= deadline => Poll::Ready(None),
        Poll::Pending => {
            clock.wake_at(deadline, task.waker());
            Poll::Pending
        }
        Poll::Ready(value) => Poll::Ready(Some(value)),
    });
    polling.await
}
