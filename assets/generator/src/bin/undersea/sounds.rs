//! The sea and the effects. All but the chimes lose their treble, as under water.

use cabinet_art::prelude::*;

type Recipe = fn() -> Sound;

pub const ALL: [(&str, Recipe); 33] = [
    ("ambience", ambience),
    ("warning", warning),
    ("wake", wake),
    ("chime", || tune(Instrument::Bell, "G5 D6", 0.07).mastered(-17.0)),
    ("barracuda", || tune(Instrument::Marimba, "D5 G5 B5", 0.055).mastered(-18.0)),
    ("target", || tune(Instrument::Harp, "G4 B4 D5 G5 B5 D6 G6", 0.075).mastered(-17.0)),
    ("won", || tune(Instrument::Marimba, "D4 G4 B4 D5 B4 D5 G5+B4+G4", 0.14).mastered(-15.0)),
    ("lost", || {
        tune(Instrument::Keys, "B4 A4 F#4 E4+B3+G3", 0.26).low_passed(1500.0).mastered(-17.0)
    }),
    ("ready", || tune(Instrument::Marimba, "D5 A5", 0.06).mastered(-26.0)),
    ("second", || tune(Instrument::Marimba, "E5", 0.05).mastered(-22.0)),
    ("switch", || plip(700.0).mastered(-26.0)),
    ("bubble", || plip(190.0).with(&fizz(1, 7, 0.25), 0.05, 0.4).mastered(-18.0)),
    ("turbo", || whoosh(1.1, 250.0, 1300.0).with(&fizz(2, 40, 0.8), 0.0, 0.15).mastered(-17.0)),
    ("ink", ink),
    ("stun", stun),
    ("bite", bite),
    ("notice", || sting("E2+E3 F2+F3", 0.22)),
    ("signal", || sting("E3 F3 E3 F3 E4 F4", 0.11)),
    ("lunge", || whoosh(0.7, 160.0, 900.0).with(&thump(70.0, 0.4), 0.0, 0.25).mastered(-14.0)),
    ("hurt", hurt),
    ("dodge", || tune(Instrument::Harp, "D5 A5 D6", 0.04).centred().mastered(-20.0)),
    ("grow", || tune(Instrument::Lead, "G3 D4 G4 B4 D5+G5+G4", 0.09).centred().mastered(-15.0)),
    ("shrink", || tune(Instrument::Blip, "G5 D5 B4 G4 D4", 0.08).centred().mastered(-19.0)),
    ("gulp", || {
        plip(90.0).with(&plip(130.0), 0.16, 1.0).with(&thump(60.0, 0.5), 0.0, 0.6).mastered(-13.0)
    }),
    ("find", || tune(Instrument::Bell, "G5 B5 D6 G6", 0.08).centred().mastered(-16.0)),
    ("peep", || {
        plip(900.0).with(&plip(1200.0), 0.11, 1.0).with(&plip(1500.0), 0.2, 1.0).mastered(-19.0)
    }),
    ("ping", || Instrument::Bell.note(pitch("E6"), 0.05).centred().mastered(-26.0)),
    ("blast", || rumble(1.8, 900.0).with(&thump(45.0, 1.2), 0.0, 0.7).mastered(-12.0)),
    ("simmer", || fizz(11, 60, 1.3).with(&rumble(1.5, 200.0), 0.0, 3.0).mastered(-20.0)),
    ("erupt", || whoosh(2.0, 200.0, 1500.0).with(&rumble(2.0, 400.0), 0.0, 0.6).mastered(-16.0)),
    ("roar", || groan(2.2, 95.0, 48.0)),
    ("rear", || groan(1.1, 55.0, 130.0)),
    ("slam", || thump(38.0, 1.1).with(&rumble(1.2, 500.0), 0.02, 1.2).mastered(-12.0)),
];

/// Notes, or chords joined by `+`, so many seconds apart.
fn tune(instrument: Instrument, notes: &str, gap: f32) -> Sound {
    instrument.phrase(notes, gap).reverb(1.3, 0.25)
}

/// One bubble: a ring that rises in pitch as it fades. Small ones are higher and shorter.
fn plip(hz: f32) -> Sound {
    let (mut tone, seconds) = (Oscillator::default(), 0.04 + 50.0 / hz);
    Sound::mono(seconds, |t| tone.sine(glide(t, hz, 2.2 * hz, seconds)) * decay(t, seconds))
        .faded(0.003, 0.01)
}

/// So many bubbles, scattered over some seconds.
fn fizz(seed: u64, count: usize, seconds: f32) -> Sound {
    let mut rng = Rng::new(seed);
    (0..count).fold(Sound::default(), |all, _| {
        all.with(&plip(rng.range(300.0, 1000.0)), rng.range(0.0, seconds), rng.range(0.2, 1.0))
    })
}

fn whoosh(seconds: f32, from_hz: f32, to_hz: f32) -> Sound {
    let (mut filter, mut hiss) = (Filter::default(), Hiss::new(3));
    Sound::mono(seconds, |t| filter.band(hiss.pink(), glide(t, from_hz, to_hz, 0.4 * seconds), 1.5))
        .low_passed(2200.0)
        .faded(0.05, 0.8 * seconds)
}

/// A drum-like blow that falls to `hz`, with overtones that small speakers can carry.
fn thump(hz: f32, seconds: f32) -> Sound {
    let mut tone = Oscillator::default();
    Sound::mono(seconds, |t| tone.sine(glide(t, 2.0 * hz, hz, 0.06)) * decay(t, seconds))
        .driven(3.0)
        .faded(0.004, 0.02)
}

fn ambience() -> Sound {
    const SECONDS: f32 = 16.0;
    const OVERLAP: f32 = 2.0;
    let side = |seed: u64| {
        let (mut filter, mut hiss) = (Filter::default(), Hiss::new(seed));
        move |t: f32| {
            let swell = (TAU * 2.0 * t / SECONDS + seed as f32).sin();
            filter.low(hiss.pink(), 260.0 + 90.0 * swell, 1.1) * (1.0 + 0.25 * swell)
        }
    };
    let (mut left, mut right) = (side(1), side(2));
    let water = Sound::stereo(SECONDS + OVERLAP, |t| vec2(left(t), right(t)));
    let vents = [(2.5, -0.6), (6.0, 0.7), (9.0, 0.1), (12.5, -0.3)].into_iter().zip(10..);
    let bubbling = vents.fold(water, |all, ((start, side), seed)| {
        all.with(&fizz(seed, 9, 1.1).pan(side).reverb(1.4, 0.6), start, 0.12)
    });
    bubbling.low_passed(900.0).crossfaded(OVERLAP).mastered(-26.0)
}

fn wake() -> Sound {
    let (mut filter, mut hiss) = (Filter::default(), Hiss::new(5));
    let water = Sound::mono(3.5, |t| {
        filter.band(hiss.pink(), 420.0 + 120.0 * (TAU * t * 4.0 / 3.0).sin(), 1.2)
    });
    water.with(&fizz(6, 26, 3.2), 0.0, 0.07).low_passed(1200.0).crossfaded(0.5).mastered(-25.0)
}

/// A heartbeat over a sour drone. The drone has a whole number of cycles in the loop.
fn warning() -> Sound {
    let ([mut low, mut high], mut filter) = (<[Oscillator; 2]>::default(), Filter::default());
    let drone = Sound::mono(2.5, |t| {
        filter.low(low.saw(82.0) + high.saw(116.0), 420.0 - 160.0 * (TAU * t).cos(), 1.5)
    });
    let beats = [(0.55, 1.0), (0.82, 0.7), (1.55, 1.0), (1.82, 0.7)];
    let heart = beats
        .into_iter()
        .fold(drone.gain(0.1), |all, (start, force)| all.with(&thump(62.0, 0.4), start, force));
    heart.crossfaded(0.5).mastered(-15.0)
}

fn ink() -> Sound {
    let mut tone = Oscillator::default();
    let groan = Sound::mono(0.6, |t| {
        tone.triangle(glide(t, 330.0, 110.0, 0.5) * (1.0 + 0.08 * (TAU * 14.0 * t).sin()))
    });
    groan.faded(0.01, 0.3).with(&whoosh(0.6, 900.0, 200.0), 0.0, 1.5).mastered(-16.0)
}

fn stun() -> Sound {
    let mut tone = Oscillator::default();
    let dizzy = Sound::mono(1.1, |t| {
        tone.sine(glide(t, 900.0, 520.0, 1.0) * (1.0 + 0.07 * (TAU * 8.0 * t).sin()))
    });
    thump(120.0, 0.25)
        .with(&fizz(7, 12, 0.25), 0.0, 0.4)
        .with(&dizzy.faded(0.05, 0.8), 0.1, 0.3)
        .mastered(-16.0)
}

fn bite() -> Sound {
    let mut hiss = Hiss::new(8);
    let snap = Sound::mono(0.25, |t| hiss.white() * decay(t, 0.2)).low_passed(2400.0);
    let knell = tune(Instrument::Keys, "E3+Bb3 E2+B2", 0.45);
    let jaws = snap.clone().with(&snap, 0.09, 1.0).with(&thump(55.0, 0.9), 0.08, 0.8);
    jaws.with(&fizz(9, 24, 0.9), 0.15, 0.15).with(&knell, 0.4, 0.8).mastered(-14.0)
}

/// Low strings, a semitone apart: a shark's voice.
fn sting(notes: &str, gap: f32) -> Sound {
    Instrument::Bass.phrase(notes, gap).driven(2.5).reverb(0.7, 0.2).centred().mastered(-14.0)
}

fn hurt() -> Sound {
    let mut tone = Oscillator::default();
    let yelp = Sound::mono(0.45, |t| tone.triangle(glide(t, 880.0, 300.0, 0.4))).faded(0.01, 0.3);
    thump(70.0, 0.5).with(&rumble(0.25, 2400.0), 0.0, 1.0).with(&yelp, 0.05, 0.6).mastered(-13.0)
}

/// Noise that darkens from `hz` as it dies away.
fn rumble(seconds: f32, hz: f32) -> Sound {
    let (mut filter, mut hiss) = (Filter::default(), Hiss::new(12));
    let level = |t| decay(t, 1.6 * seconds);
    Sound::mono(seconds, |t| filter.low(hiss.pink(), glide(t, hz, 90.0, seconds), 1.0) * level(t))
        .driven(4.0)
        .faded(0.005, 0.3 * seconds)
}

/// The kraken's voice: two rough tones through a throat that opens and shuts.
fn groan(seconds: f32, from_hz: f32, to_hz: f32) -> Sound {
    let ([mut low, mut high], mut throat) = (<[Oscillator; 2]>::default(), Filter::default());
    let voice = Sound::mono(seconds, |t| {
        let hz = glide(t, from_hz, to_hz, seconds) * (1.0 + 0.05 * (TAU * 23.0 * t).sin());
        throat.low(low.saw(hz) + high.saw(1.48 * hz), 250.0 + 700.0 * (PI * t / seconds).sin(), 4.0)
    });
    voice.driven(3.0).faded(0.1, 0.4 * seconds).reverb(1.2, 0.3).centred().mastered(-13.0)
}
