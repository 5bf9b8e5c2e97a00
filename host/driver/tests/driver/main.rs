//! The driver on a mock runner, with a clock that is stepped by hand.

mod rig;

mod edits;
mod faults;
mod growing;
mod loops;
mod network;
mod pacing;
mod replays;
mod rewinding;
mod saving;
mod swapping;
