//! Footsteps, knocks, chimes and the music. What has a pitch is in D minor, like the music.

use cabinet_art::prelude::*;

/// Something struck: a click of noise about `click_hz`, and modes of (hertz, level, seconds).
fn struck(click_hz: f32, modes: &[(f32, f32, f32)]) -> Sound {
    let (mut hiss, mut filter) = (Hiss::new(1), Filter::default());
    let longest = modes.iter().map(|mode| mode.2).fold(0.0, f32::max);
    Sound::mono(longest, |t| {
        let ring = |&(hz, level, seconds): &(f32, f32, f32)| {
            level * (TAU * hz * t).sin() * decay(t, seconds)
        };
        modes.iter().map(ring).sum::<f32>()
            + 1.5 * filter.band(hiss.white(), click_hz, 0.9) * decay(t, 0.06)
    })
}

/// Notes one after another, `gap` seconds apart.
fn run(instrument: Instrument, notes: &str, gap: f32) -> Sound {
    notes.split(' ').enumerate().fold(Sound::default(), |run, (index, note)| {
        run.with(&instrument.note(pitch(note), 0.3), index as f32 * gap, 1.0)
    })
}

/// A heel and then a toe, on marble.
pub fn step() -> Sound {
    let heel = struck(1400.0, &[(120.0, 0.7, 0.1), (310.0, 0.4, 0.07), (820.0, 0.2, 0.05)]);
    heel.with(&struck(2400.0, &[(420.0, 0.3, 0.06)]), 0.055, 0.35).reverb(0.7, 0.2).mastered(-29.0)
}

/// Low and dead.
pub fn knock_on_stone() -> Sound {
    let thud = struck(450.0, &[(82.0, 1.0, 0.25), (147.0, 0.8, 0.18), (233.0, 0.6, 0.12)]);
    thud.low_passed(1200.0).reverb(0.5, 0.15).centred().mastered(-18.0)
}

/// A metal sheet, whose close modes wobble.
pub fn knock_on_mirror() -> Sound {
    let modes = [
        (147.0, 0.5, 0.2),
        (440.0, 0.8, 1.1),
        (446.0, 0.6, 1.1),
        (698.0, 0.5, 0.8),
        (1187.0, 0.3, 0.5),
    ];
    struck(1800.0, &modes).reverb(1.0, 0.2).centred().mastered(-19.0)
}

/// High and clear.
pub fn knock_on_glass() -> Sound {
    let modes = [
        (290.0, 0.4, 0.08),
        (1760.0, 0.8, 0.6),
        (2794.0, 0.6, 0.45),
        (4310.0, 0.35, 0.3),
        (6120.0, 0.2, 0.15),
    ];
    struck(5000.0, &modes).reverb(0.8, 0.2).centred().mastered(-21.0)
}

pub fn take() -> Sound {
    let bells = run(Instrument::Bell, "D5 F5 A5 D6 E6 A6", 0.06);
    bells.with(&run(Instrument::Harp, "D4 A4", 0.06), 0.0, 0.8).reverb(1.6, 0.35).mastered(-17.0)
}

pub fn switch() -> Sound {
    let (mut hiss, mut filter) = (Hiss::new(2), Filter::default());
    let sweep = Sound::mono(0.4, |t| {
        filter.band(hiss.pink(), glide(t, 500.0, 4000.0, 0.4), 3.0) * (PI * t / 0.4).sin().powi(2)
    });
    sweep.with(&run(Instrument::Marimba, "A4 D5", 0.07), 0.0, 0.5).reverb(0.9, 0.25).mastered(-21.0)
}

pub fn locked() -> Sound {
    let rattle = struck(900.0, &[(175.0, 1.0, 0.12), (520.0, 0.3, 0.06)]);
    rattle.clone().with(&rattle, 0.1, 0.7).mastered(-25.0)
}

/// Every frequency is a whole number of hertz, so that one second of it loops.
pub fn laser() -> Sound {
    let hum = Sound::mono(1.0, |t| {
        let tone = |hz: f32| (TAU * hz * t).sin();
        tone(147.0) + 0.6 * tone(296.0) + 0.3 * tone(441.0) + 0.12 * tone(1175.0) * tone(7.0)
    });
    hum.looped(1.0).mastered(-31.0)
}

pub fn shimmer() -> Sound {
    run(Instrument::Bell, "A6 D7 E6 F6 D6 A6 E7 F6", 0.375).looped(3.0).centred().mastered(-29.0)
}

pub fn win() -> Sound {
    run(Instrument::Harp, "D3 A3 D4 F#4 A4 D5 F#5 A5", 0.07)
        .with(&run(Instrument::Bell, "D5 A5 D6 F#6", 0.12), 0.56, 0.8)
        .with(&run(Instrument::Flute, "D5 F#5 A5", 0.0), 0.56, 0.3)
        .reverb(2.4, 0.4)
        .mastered(-15.0)
}

/// The flute's tune is answered by a bell that plays it backwards, as a mirror would.
pub fn music() -> Sound {
    const TUNE: &str = "A4 - D5 E5 | F5 - E5 D5 | D5 - Bb4 G4 | A4 - C#5 E5 \
                        | F5 - A5 F5 | G5 - E5 C5 | D5 F5 D5 Bb4 | C#5 - A4 -";
    const ANSWER: &str = "A4 - C#5 - | Bb4 D5 F5 D5 | C5 E5 G5 - | F5 A5 F5 - \
                          | E5 C#5 A4 - | G4 Bb4 D5 - | D5 E5 F5 - | E5 D5 A4 -";
    const CHORDS: &str = "Dm9 Bbmaj7 Gm7 A Dm C Bbmaj7 A Dm9 Bbmaj7 Gm7 A Dm C Bbmaj7 A \
                          A Bbmaj7 C Dm A Gm7 Bbmaj7 Asus4";
    let mut song = Song::new(80.0, 24, CHORDS);
    song.track(Instrument::Pad, "x").room(0.7).louder(-2.0);
    song.track(Instrument::Sub, "1 - - 1?").louder(-3.0);
    song.track(Instrument::Harp, "1 3 4 5 6 5 4 3").echo(0.35).pan(-0.35);
    song.track(Instrument::Bell, ". . 5? . | . 4? . 6?").bars(0..8).echo(0.5).pan(0.4).louder(-5.0);
    song.track(Instrument::Flute, TUNE).bars(8..16).room(0.5).pan(0.2);
    song.track(Instrument::Bell, ANSWER).bars(16..24).echo(0.4).pan(0.3);
    song.track(Instrument::Tom, "D2 . . D2? . . A2? .").bars(4..22).louder(-7.0);
    song.track(Instrument::Hat, ". x? x . . x? x x?").bars(8..22).pan(0.4).louder(-7.0);
    song.render()
}
