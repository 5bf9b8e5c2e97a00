//! Tests of the real binary. `scripts/test` builds the plugins that they load.

mod harness;
mod racer;
