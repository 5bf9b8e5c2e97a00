//! Tests of the real binary. `scripts/test` builds the plugins that they load.

mod harness;
mod process;
mod project;

mod racer;
mod tutorial;
