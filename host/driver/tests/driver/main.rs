//! The driver on a mock runner, with a clock that is stepped by hand.

mod rig;

mod faults;
mod loops;
mod network;
mod pacing;
mod rewinding;
mod saving;
mod swapping;
