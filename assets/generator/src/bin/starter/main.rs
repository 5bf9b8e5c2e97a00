//! The starter's sound, which every new project gets.

use cabinet_art::prelude::*;

fn coin() -> Sound {
    let note = |name| Instrument::Marimba.note(pitch(name), 0.08);
    let shimmer = Instrument::Bell.note(pitch("A6"), 0.1);
    let rising = note("D6").with(&note("A6"), 0.07, 1.0).with(&shimmer, 0.07, 0.35);
    rising.map(|t, frame| frame * decay(t, 0.9)).mastered(-18.0)
}

fn main() -> std::io::Result<()> {
    Folder::of("starter").make("coin.ogg", coin)
}
