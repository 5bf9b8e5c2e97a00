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

pub fn jump() -> Sound {
    let mut voice = Oscillator::default();
    let rise =
        |t| voice.sine(glide(t, 260.0, 620.0, 0.16)) * decay(t, 0.3) * smoothstep(0.0, 0.01, t);
    Sound::mono(0.3, rise).mastered(-23.0)
}

pub fn swish() -> Sound {
    let (mut hiss, mut filter) = (Hiss::new(3), Filter::default());
    let air = |t| {
        filter.band(hiss.pink(), glide(t, 700.0, 3600.0, 0.24), 2.5) * (PI * t / 0.26).sin().powi(3)
    };
    Sound::mono(0.26, air).mastered(-20.0)
}

pub fn step() -> Sound {
    let (mut hiss, mut filter, mut heel) = (Hiss::new(4), Filter::default(), Oscillator::default());
    let tread =
        |t| (filter.low(hiss.white(), 1100.0, 0.7) + 0.6 * heel.sine(130.0)) * decay(t, 0.09);
    Sound::mono(0.12, tread).mastered(-31.0)
}

/// The platformer's tune, in D major.
pub fn isles() -> Sound {
    const TUNE: &str = "A4 D5 F#5 - | E5 - C#5 A4 | B4 D5 F#5 E5 | D5 - B4 - \
                        | A4 D5 F#5 A5 | G5 F#5 E5 C#5 | D5 B4 E5 C#5 | D5 - - .";
    let mut song = Song::new(116.0, 16, "D A Bm G D A G D");
    song.track(Instrument::Pad, "x").room(0.6).louder(-5.0);
    song.track(Instrument::Bass, "1 . 3? . 1 . 3? 2?").louder(-2.0);
    song.track(Instrument::Marimba, ". 2+3 . 2+3? . 2+3 4? 2+3?").pan(-0.3);
    song.track(Instrument::Harp, TUNE).bars(0..8).echo(0.3).pan(0.2).louder(2.0);
    song.track(Instrument::Flute, TUNE).bars(8..16).room(0.4).pan(0.2);
    song.track(Instrument::Kick, "x . x? .").bars(4..16).louder(-4.0);
    song.track(Instrument::Hat, ". x? . x . x? x? x").bars(4..16).pan(0.3).louder(-4.0);
    song.render()
}
