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
    let sweep = swish(0.4, 500.0, 4000.0, 3.0);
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

/// Noise through a band that slides from one pitch to another, swelling and dying away.
fn swish(seconds: f32, from_hz: f32, to_hz: f32, resonance: f32) -> Sound {
    let (mut hiss, mut filter) = (Hiss::new(2), Filter::default());
    Sound::mono(seconds, |t| {
        let band = filter.band(hiss.pink(), glide(t, from_hz, to_hz, seconds), resonance);
        band * (PI * t / seconds).sin().powi(2)
    })
}

/// A ratchet, and the catch that stops it.
pub fn turn() -> Sound {
    let tick = struck(3200.0, &[(1320.0, 0.4, 0.04)]);
    let ticks = (0..6).fold(Sound::default(), |all, step| all.with(&tick, 0.04 * step as f32, 0.5));
    let catch = struck(1200.0, &[(220.0, 0.8, 0.2), (587.0, 0.5, 0.4)]);
    ticks.with(&catch, 0.27, 1.0).reverb(0.6, 0.2).centred().mastered(-20.0)
}

pub fn slide() -> Sound {
    let stop = struck(700.0, &[(110.0, 1.0, 0.25), (440.0, 0.3, 0.3)]);
    swish(0.32, 220.0, 520.0, 2.0)
        .with(&stop, 0.28, 0.25)
        .reverb(0.6, 0.2)
        .centred()
        .mastered(-19.0)
}

pub fn lit() -> Sound {
    Sound::default()
        .with(&run(Instrument::Bell, "D5 A5 D6", 0.07), 0.25, 1.0)
        .centred()
        .mastered(-18.0)
}

pub fn wrong() -> Sound {
    Sound::default()
        .with(&run(Instrument::Marimba, "Eb4 A3", 0.13), 0.25, 1.0)
        .centred()
        .mastered(-20.0)
}

/// Stone that grinds, and comes to rest.
pub fn door() -> Sound {
    let grind =
        swish(0.9, 90.0, 170.0, 2.5).map(|t, frame| frame * (1.0 + 0.5 * (TAU * 23.0 * t).sin()));
    let rest = struck(300.0, &[(62.0, 1.0, 0.5), (147.0, 0.5, 0.3)]);
    grind.with(&rest, 0.82, 0.25).reverb(0.8, 0.2).centred().mastered(-18.0)
}

pub fn solved() -> Sound {
    door()
        .with(&run(Instrument::Harp, "D4 F4 A4 C5 E5 A5", 0.09), 0.45, 0.5)
        .centred()
        .mastered(-16.0)
}

pub fn hint() -> Sound {
    run(Instrument::Harp, "A4 E5 A5", 0.09).centred().mastered(-21.0)
}

pub fn chalk() -> Sound {
    let stroke = swish(0.13, 2600.0, 4200.0, 2.0);
    stroke.clone().with(&stroke, 0.15, 0.8).with(&stroke, 0.26, 0.7).mastered(-24.0)
}

pub fn gutter() -> Sound {
    let notes = run(Instrument::Harp, "A4 F4 D4 C#4 D3", 0.24);
    notes.with(&swish(0.7, 1400.0, 150.0, 1.0), 0.0, 1.5).reverb(1.5, 0.3).centred().mastered(-17.0)
}

pub fn whisper() -> Sound {
    let breaths = [
        (0.0, 0.9, 900.0, 2400.0),
        (0.8, 0.4, 5200.0, 3800.0),
        (1.3, 1.3, 1900.0, 600.0),
        (2.5, 0.5, 4400.0, 5600.0),
    ];
    let all = breaths.into_iter().fold(Sound::default(), |all, (start, seconds, from, to)| {
        all.with(&swish(seconds, from, to, 6.0), start, 1.0)
    });
    all.reverb(1.2, 0.5).looped(3.2).centred().mastered(-21.0)
}

pub fn drink() -> Sound {
    let blow = struck(400.0, &[(55.0, 1.0, 1.2), (78.0, 0.8, 1.2), (311.0, 0.4, 0.9)]);
    blow.with(&swish(1.0, 3000.0, 200.0, 7.0), 0.0, 2.0).reverb(1.2, 0.3).centred().mastered(-15.0)
}

pub fn banish() -> Sound {
    let wail = swish(0.9, 500.0, 4500.0, 12.0);
    wail.with(&knock_on_glass(), 0.0, 1.5).reverb(1.2, 0.4).centred().mastered(-18.0)
}
