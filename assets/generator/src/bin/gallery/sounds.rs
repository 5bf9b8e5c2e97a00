//! Two effects, a loop and a tune.

use cabinet_art::prelude::*;

pub fn chime() -> Sound {
    let bar = Instrument::Marimba.note(pitch("A4"), 0.1).with(
        &Instrument::Bell.note(pitch("A5"), 0.1),
        0.0,
        0.3,
    );
    bar.map(|t, frame| frame * decay(t, 1.5)).mastered(-18.0)
}

/// A knock on hollow wood.
pub fn thud() -> Sound {
    let [mut body, mut lid]: [Oscillator; 2] = Default::default();
    let (mut hiss, mut filter) = (Hiss::new(2), Filter::default());
    let knock = Sound::mono(0.3, |t| {
        body.sine(glide(t, 150.0, 85.0, 0.12)) * decay(t, 0.28)
            + 0.5 * lid.sine(310.0) * decay(t, 0.12)
            + 0.8 * filter.low(hiss.white(), 1400.0, 0.7) * decay(t, 0.05)
    });
    knock.mastered(-18.0)
}

pub fn engine() -> Sound {
    let [mut motor, mut whine]: [Oscillator; 2] = Default::default();
    let (mut muffler, mut air) = (Filter::default(), Hiss::new(1));
    let roar = Sound::mono(2.5, |t| {
        let throb = 1.0 + 0.3 * (TAU * 8.0 * t).sin();
        muffler.low(motor.saw(70.0) + air.pink(), 600.0 * throb, 1.5) + 0.04 * whine.sine(840.0)
    });
    roar.crossfaded(0.5).mastered(-20.0)
}

pub fn music() -> Sound {
    let mut song = Song::new(96.0, 8, "Am7 Fmaj7 C G");
    song.track(Instrument::Pad, "x").room(0.6);
    song.track(Instrument::Bass, "1 - . 1? . 1 - .");
    song.track(Instrument::Harp, "1 3 2 4 3 5 4 3").echo(0.3).pan(-0.3);
    song.track(Instrument::Flute, "E5 - D5 C5 | A4 - - C5 | G4 - E5 - | D5 - - .")
        .bars(4..8)
        .pan(0.2);
    song.track(Instrument::Kick, "x . . x? x . . .");
    song.track(Instrument::Snare, ". x . x").louder(-3.0);
    song.track(Instrument::Hat, "x? x x? x x? x x? x").pan(0.3);
    song.render()
}
