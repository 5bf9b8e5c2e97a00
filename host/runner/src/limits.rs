//! How much time and memory a game may take, and the words for one that takes more.
//!
//! Time is processor time, so a busy machine fails no game. The clock counts only while a game
//! uses next to none. A page can tell no processor time, and goes by the clock.

use std::time::Duration;

use cabinet_protocol::{Fault, FaultKind, MAX_MEMORY_BYTES, causes};
use plugin_api::wire::Callback;
use serde::{Deserialize, Serialize};

/// A callback that has taken this much has most likely spent its time on that.
const MUCH_MEMORY_BYTES: u64 = 256 << 20;
/// The processor time of one callback: in play, while loading, and to save or restore a state.
const PLAY_LIMIT: Duration = Duration::from_secs(2);
const LOADING_LIMIT: Duration = Duration::from_secs(20);
const STATE_LIMIT: Duration = Duration::from_secs(60);
const COMPILING_LIMIT: Duration = Duration::from_secs(120);
/// How long one callback may have the host read files for it, by the clock.
const READING_LIMIT: Duration = Duration::from_secs(60);
/// In play, a game that does less than this much work in this long is waiting for something.
const SOME_WORK: Duration = Duration::from_millis(200);
const WAITING_LIMIT: Duration = Duration::from_secs(5);

/// What the game is doing.
#[derive(Serialize, Deserialize, Clone, Copy, Default, PartialEq)]
pub struct Progress {
    /// It changes with each callback.
    pub serial: u64,
    pub callback: Option<u32>,
    pub is_loading: bool,
    pub is_compiling: bool,
    /// How many colliders the host is pairing for it.
    pub colliders: usize,
}

/// What a game has done since the last look.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub progress: Progress,
    pub passed: Duration,
    pub worked: Duration,
    pub memory_bytes: u64,
    pub has_read_stdin: bool,
    /// Whether it is waiting for the host to read a file.
    pub is_reading: bool,
}

/// What the present callback has used.
#[derive(Default)]
pub struct Meter {
    serial: u64,
    first_memory_bytes: u64,
    playing: Duration,
    loading: Duration,
    reading: Duration,
    /// The time and the work since it last did some.
    quiet: (Duration, Duration),
}

impl Meter {
    /// Returns a fault once the game is past a limit.
    pub fn add(&mut self, look: Look) -> Option<Fault> {
        let Progress { serial, callback, colliders, .. } = look.progress;
        if look.memory_bytes > MAX_MEMORY_BYTES {
            let cause = match colliders {
                0 => causes::GROWING_LIST.into(),
                count => crowding(count),
            };
            return Some(Fault::new(FaultKind::Crash, callback, causes::out_of_memory(&cause)));
        }
        if serial != self.serial {
            *self = Self { serial, first_memory_bytes: look.memory_bytes, ..Self::default() };
            return None;
        }
        let cause = self.time(callback?, look)?;
        Some(Fault::new(FaultKind::Hang, callback, cause))
    }

    fn time(&mut self, callback: u32, look: Look) -> Option<String> {
        if look.is_reading {
            self.reading += look.passed;
            return (self.reading >= READING_LIMIT).then(|| {
                format!("it was still reading files after {} seconds", READING_LIMIT.as_secs())
            });
        }
        if look.progress.is_compiling {
            self.loading += look.worked;
            return (self.loading >= COMPILING_LIMIT).then(|| {
                format!("its module was not compiled within {} seconds", COMPILING_LIMIT.as_secs())
            });
        }
        let is_in = |callbacks: &[Callback]| callbacks.iter().any(|it| *it as u32 == callback);
        let is_at_state = is_in(&[Callback::Save, Callback::Restore]);
        let is_loading = is_at_state
            || look.progress.is_loading
            || is_in(&[Callback::Load, Callback::Start, Callback::Drop]);
        *if is_loading { &mut self.loading } else { &mut self.playing } += look.worked;
        let (passed, worked) = (self.quiet.0 + look.passed, self.quiet.1 + look.worked);
        self.quiet = if worked < SOME_WORK { (passed, worked) } else { Default::default() };

        let may_wait =
            if is_loading && !look.has_read_stdin { LOADING_LIMIT } else { WAITING_LIMIT };
        let may_load = if is_at_state { STATE_LIMIT } else { LOADING_LIMIT };
        let [waited, played, loaded] = [may_wait, PLAY_LIMIT, may_load].map(|it| it.as_secs());
        let taken = look.memory_bytes.saturating_sub(self.first_memory_bytes);
        Some(if self.quiet.0 >= may_wait && look.has_read_stdin {
            "it is waiting for standard input, which a game does not have; read its keys from `ctx`"
                .into()
        } else if self.quiet.0 >= may_wait {
            format!(
                "it has waited for {waited} seconds, doing nothing; look for a sleep, a lock, a channel or a read of standard input"
            )
        } else if self.playing >= PLAY_LIMIT && look.progress.colliders > 0 {
            format!("collision took over {played} seconds; {}", crowding(look.progress.colliders))
        } else if self.playing >= PLAY_LIMIT && taken > MUCH_MEMORY_BYTES {
            format!(
                "it did not return within {played} seconds, and has taken {} MB of memory; look for a loop that keeps adding to a list",
                taken >> 20
            )
        } else if self.playing >= PLAY_LIMIT {
            format!(
                "it did not return within {played} seconds; look for a loop that never ends, or move slow work to `start` or a `memo`"
            )
        } else if self.loading >= may_load && is_at_state {
            format!(
                "that took over {loaded} seconds; keep the state small, and make what never changes in a `memo`"
            )
        } else if self.loading >= may_load {
            format!(
                "it was still loading after {loaded} seconds; make less there, or see whether a loop never ends"
            )
        } else {
            return None;
        })
    }
}

fn crowding(colliders: usize) -> String {
    format!(
        "too many of its {colliders} colliders overlap, so spread them out, or give them layers that ignore each other"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn inside(callback: Callback, share: f32) -> Look {
        let progress = Progress { callback: Some(callback as u32), ..Progress::default() };
        Look { progress, passed: SECOND, worked: SECOND.mul_f32(share), ..Look::default() }
    }

    /// After how many seconds of this the game is stopped, and why.
    fn verdict(look: Look) -> (u32, String) {
        let mut meter = Meter::default();
        (1..200).find_map(|second| Some((second, meter.add(look)?.message))).unwrap()
    }

    #[test]
    fn each_way_to_take_too_long_has_its_own_limit_and_words() {
        let busy = inside(Callback::Update, 1.0);
        let with = |progress| Look { progress, ..busy };
        for (look, seconds, words) in [
            (busy, 2, "look for a loop that never ends"),
            (Look { memory_bytes: 900 << 20, ..busy }, 2, "has taken 900 MB of memory"),
            (inside(Callback::Update, 0.125), 16, "within 2 seconds"),
            (inside(Callback::Update, 0.01), 5, "doing nothing"),
            (inside(Callback::Start, 0.0), 20, "doing nothing"),
            (
                Look { has_read_stdin: true, ..inside(Callback::Start, 0.0) },
                5,
                "waiting for standard input",
            ),
            (inside(Callback::Start, 1.0), 20, "still loading"),
            (with(Progress { is_loading: true, ..busy.progress }), 20, "still loading"),
            (Look { is_reading: true, ..inside(Callback::Update, 0.0) }, 60, "still reading"),
            (with(Progress { is_compiling: true, ..busy.progress }), 120, "not compiled"),
            (inside(Callback::Save, 1.0), 60, "keep the state small"),
            (with(Progress { colliders: 9000, ..busy.progress }), 2, "its 9000 colliders overlap"),
            (
                Look { memory_bytes: 3 << 30, ..Look::default() },
                1,
                "memory ran out: a game may use 2 GB",
            ),
        ] {
            let (stopped, message) = verdict(look);
            assert!(stopped == seconds && message.contains(words), "{stopped} s: {message}");
        }
    }

    #[test]
    fn each_callback_starts_anew_and_the_time_between_them_is_free() {
        let (mut meter, mut look) = (Meter::default(), inside(Callback::Update, 1.0));
        for second in 0..100 {
            look.progress.serial = 1 + second / 2;
            assert_eq!(meter.add(look), None);
        }
        assert!((0..100).all(|_| meter.add(Look { passed: SECOND, ..Look::default() }).is_none()));
    }
}
