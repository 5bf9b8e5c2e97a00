//! Days, and spans of time in words. A day begins at midnight UTC, so that it is the same for everyone.

use plugin_api::TICKS_PER_SECOND;
use web_time::SystemTime;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

pub fn seconds_since_1970() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

pub fn today() -> u64 {
    seconds_since_1970() / DAY
}

pub fn until_tomorrow() -> String {
    span(DAY - seconds_since_1970() % DAY)
}

pub fn time_played(ticks: u64) -> String {
    span(ticks / u64::from(TICKS_PER_SECOND))
}

pub fn ago(time: u64) -> String {
    match seconds_since_1970().saturating_sub(time) {
        ..MINUTE => "just now".into(),
        seconds if seconds >= 2 * DAY => format!("{} days ago", seconds / DAY),
        seconds if seconds >= HOUR => format!("{} h ago", seconds / HOUR),
        seconds => format!("{} ago", span(seconds)),
    }
}

fn span(seconds: u64) -> String {
    match seconds {
        ..MINUTE => format!("{seconds} s"),
        MINUTE..HOUR => format!("{} min", seconds / MINUTE),
        _ => format!("{} h {} min", seconds / HOUR, seconds % HOUR / MINUTE),
    }
}
