//! Tests of the real binary. `scripts/test` builds the plugins that they load.

mod harness;
mod process;
mod project;
mod seat;

mod assets;
mod checking;
mod commands;
mod developing;
mod faults;
mod loading;
mod maze;
mod racer;
mod shooter;
mod swapping;
mod timeline;
mod tutorial;
mod undersea;
mod window;
