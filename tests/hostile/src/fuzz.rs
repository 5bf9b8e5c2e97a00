//! `scripts/fuzz` builds this with coverage counters, and runs it.

#![no_main]

libfuzzer_sys::fuzz_target!(|choices: &[u8]| {
    cabinet_hostile::play(choices);
});
