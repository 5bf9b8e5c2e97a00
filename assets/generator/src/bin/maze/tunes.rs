//! The later wings' music. Each keeps to the notes of D minor, like the chimes, and is one channel
//! so that it is quick to fetch.

use cabinet_art::prelude::*;

use crate::wings::Wing;

pub fn of(wing: Wing) -> Sound {
    let song = match wing {
        Wing::Garden => garden(),
        Wing::Observatory => observatory(),
        Wing::Winter => winter(),
    };
    song.render().centred()
}

fn garden() -> Song {
    const TUNE: &str = "A4 - C5 F5 | E5 - C5 . | D5 F5 A5 F5 | D5 - - . \
                        | C5 - F5 A5 | G5 - E5 C5 | D5 - Bb4 D5 | C5 - - .";
    let mut song = Song::new(76.0, 8, "F C Dm Bbmaj7 F C Gm7 Csus4");
    song.track(Instrument::Marimba, "1 3 2 4 . 3 2 .").room(0.4);
    song.track(Instrument::Sub, "1 - . 1?").louder(-5.0);
    song.track(Instrument::Flute, TUNE).room(0.5).louder(-3.0);
    song.track(Instrument::Harp, ". . . . . 4 5 6").bars(3..8).echo(0.3);
    song
}

fn observatory() -> Song {
    let mut song = Song::new(66.0, 8, "Dm9 Dm9 Bbmaj7 Bbmaj7 Gm7 Fmaj7 Csus2 Am7");
    song.track(Instrument::Sub, "1 - - -").louder(-4.0);
    song.track(Instrument::Keys, "1 3 5 2 4 6 3 5 2 4 6 3").echo(0.4).room(0.6).louder(-2.0);
    song.track(Instrument::Bell, "6 . . . | . . 5? .").echo(0.5).room(0.7).louder(-4.0);
    song
}

/// A music box that has nearly run down.
fn winter() -> Song {
    const TUNE: &str = "A5 . F5 . | E5 . . D5? | D5 . Bb5 . | A5 . . . \
                        | F5 . D5 . | G5 . . Bb4? | C#5 . E5 . | A4 . . .";
    let mut song = Song::new(58.0, 8, "Dm Dm Gm Dm Bbmaj7 Gm A A");
    song.track(Instrument::Pad, "x").octaves(-1).room(0.8).louder(-4.0);
    song.track(Instrument::Bell, TUNE).echo(0.45).room(0.8);
    song.track(Instrument::Tom, "D2 D2? . . . . . .").louder(-9.0);
    song
}
