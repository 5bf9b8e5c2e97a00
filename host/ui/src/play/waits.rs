//! The moments for which a game's screen waits, so that its player is not caught out.

use std::time::Duration;

const GUARD: Duration = Duration::from_millis(600);
const LONGEST_GUARD: Duration = Duration::from_millis(2500);
const BEATS: u32 = 3;
const BEAT: Duration = Duration::from_millis(600);

/// Keeps a press that was meant for the game from answering the menu at its end.
pub struct Guard {
    since: Duration,
    until: Duration,
}

impl Guard {
    pub fn new(now: Duration) -> Self {
        Self { since: now, until: now + GUARD }
    }

    pub fn is_up(&self, now: Duration) -> bool {
        now < self.until
    }

    /// Returns whether the press counts. One that does not keeps the guard up, as the player is still at it.
    pub fn admits(&mut self, now: Duration) -> bool {
        let is_up = self.is_up(now);
        if is_up {
            self.until = (now + GUARD).min(self.since + LONGEST_GUARD);
        }
        !is_up
    }
}

/// Counts down to the moment at which a continued game goes on.
#[derive(Default)]
pub enum Countdown {
    /// The run has yet to be seen.
    #[default]
    Due,
    Since(Duration),
    Over,
}

impl Countdown {
    /// It begins again if the player has looked away. Returns whether it has just ended.
    pub fn follow(&mut self, is_needed: bool, is_watched: bool, now: Duration) -> bool {
        let was_counting = matches!(self, Self::Since(_));
        *self = match *self {
            Self::Over => Self::Over,
            _ if !is_needed => Self::Over,
            _ if !is_watched => Self::Due,
            Self::Due => Self::Since(now),
            Self::Since(since) if now - since >= BEAT * BEATS => Self::Over,
            Self::Since(since) => Self::Since(since),
        };
        was_counting && matches!(self, Self::Over)
    }

    pub fn number(&self, now: Duration) -> Option<u32> {
        let Self::Since(since) = self else { return None };
        Some(BEATS.saturating_sub((now - *since).div_duration_f32(BEAT) as u32).max(1))
    }
}

#[test]
fn a_button_that_is_being_hammered_gets_through_only_after_the_longest_guard() {
    let mut guard = Guard::new(Duration::ZERO);
    let first = (1..).map(|press| press * 200).find(|it| guard.admits(Duration::from_millis(*it)));
    assert_eq!(first, Some(2600));
    assert!(Guard::new(Duration::ZERO).admits(GUARD));
}
