//! Tests of the real binary. `scripts/test` builds the plugins that they load.

mod bare;
mod desk;
mod harness;
mod process;
mod project;
mod relay;
mod seat;

mod assets;
mod checking;
mod class;
mod commands;
mod desktop;
mod developing;
mod examples;
mod faults;
mod frames;
mod fuzzing;
mod launcher;
mod loading;
mod maze;
mod netplay;
mod pads;
mod promises;
mod racer;
mod runaways;
mod sharing;
mod shooter;
mod storage;
mod swapping;
mod timeline;
mod together;
mod tutorial;
mod undersea;
mod window;
