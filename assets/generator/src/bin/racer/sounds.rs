//! The engine, the effects and the music.

use cabinet_art::prelude::*;

type Recipe = fn() -> Sound;

pub const ALL: [(&str, Recipe); 13] = [
    ("music", music),
    ("engine", engine),
    ("thrusters", thrusters),
    ("hit", || knock(48.0, 0.9, 1500.0).mastered(-13.0)),
    ("bump", || knock(150.0, 0.35, 4200.0).mastered(-16.0)),
    ("count", || run(Instrument::Lead, "A4", 0.16).mastered(-17.0)),
    ("go", || run(Instrument::Lead, "A5+E5+A4", 0.5).mastered(-15.0)),
    ("gate", || {
        run(Instrument::Bell, "A4 E5", 0.04).with(&sweep(2600.0, 500.0), 0.0, 0.8).mastered(-20.0)
    }),
    ("lap", || run(Instrument::Bell, "A4 C5 E5 A5", 0.07).mastered(-16.0)),
    ("won", || run(Instrument::Lead, "E4 A4 C#5 E5 C#5 E5 A5+E5+C#5", 0.13).mastered(-14.0)),
    ("lost", || run(Instrument::Keys, "E5 C5 B4 A4+E4+C4", 0.22).mastered(-17.0)),
    ("switch", || run(Instrument::Blip, "E5 A5", 0.05).mastered(-22.0)),
    ("reset", || {
        sweep(300.0, 5000.0)
            .with(&run(Instrument::Blip, "A4 E5 A5", 0.06), 0.1, 0.4)
            .mastered(-18.0)
    }),
];

/// Notes, or chords joined by `+`, so many seconds apart.
fn run(instrument: Instrument, notes: &str, gap: f32) -> Sound {
    instrument.phrase(notes, gap).reverb(1.0, 0.2)
}

fn sweep(from_hz: f32, to_hz: f32) -> Sound {
    let (mut filter, mut hiss) = (Filter::default(), Hiss::new(1));
    Sound::mono(0.45, |t| filter.band(hiss.pink(), glide(t, from_hz, to_hz, 0.35), 2.5))
        .faded(0.04, 0.3)
}

/// A blow that falls to `hz`, with ringing metal and grit.
fn knock(hz: f32, seconds: f32, grit_hz: f32) -> Sound {
    let ([mut body, mut ring, mut bend], mut filter) =
        (<[Oscillator; 3]>::default(), Filter::default());
    let mut hiss = Hiss::new(2);
    let blow = Sound::mono(seconds, |t| {
        let metal = ring.fm(4.3 * hz, 3.0 * bend.sine(6.1 * hz)) * decay(t, 0.6 * seconds);
        let grit = filter.low(hiss.white(), glide(t, 2.0 * grit_hz, 0.3 * grit_hz, seconds), 0.8);
        (body.sine(glide(t, 3.0 * hz, hz, 0.07)) + 1.2 * grit) * decay(t, seconds) + 0.3 * metal
    });
    blow.driven(3.0).faded(0.002, 0.05)
}

/// Each tone has a whole number of cycles in the two seconds of the loop.
fn engine() -> Sound {
    let [mut low, mut twin, mut turbine, mut wobble]: [Oscillator; 4] = Default::default();
    let (mut muffler, mut air) = (Filter::default(), Hiss::new(3));
    let roar = Sound::mono(2.5, |t| {
        let drone = low.saw(82.0) + 0.7 * twin.saw(123.5) + 1.4 * air.pink();
        let whine = turbine.fm(656.0, 0.8 * wobble.sine(164.0));
        muffler.low(drone, 720.0 + 90.0 * (TAU * 11.0 * t).sin(), 1.3) + 0.07 * whine
    });
    roar.crossfaded(0.5).mastered(-20.0)
}

fn thrusters() -> Sound {
    let (mut filter, mut hiss) = (Filter::default(), Hiss::new(4));
    Sound::mono(2.0, |_| filter.band(hiss.pink(), 1500.0, 0.9)).crossfaded(0.5).mastered(-25.0)
}

fn music() -> Sound {
    let mut song = Song::new(140.0, 32, "Am Am F G Am Am Dm Em F G Am C F G Em Em");
    song.track(Instrument::Pad, "x").room(0.5).louder(-2.0);
    song.track(Instrument::Bass, "1 1? 4 1? 1 4? 1 4");
    song.track(Instrument::Blip, "1 3 4 5 3 4 6 4 1 3 4 5 3 6 5 4")
        .echo(0.35)
        .pan(-0.35)
        .louder(-2.0);
    let verse = "A4 - - E5 - - D5 C5 | B4 - C5 - A4 - - . | A4 - - F5 - - E5 D5 | D5 - B4 - G4 - - . | \
                 A4 - - E5 - - G5 E5 | A5 - G5 - E5 - - . | F5 - - E5 - - D5 - | E5 - - - B4 - - .";
    let chorus = "A5 - - G5 F5 - E5 F5 | G5 - - D5 - - G5 - | A5 - - B5 C6 - B5 A5 | G5 - E5 - - - . . | \
                  F5 - - A5 - - C6 - | B5 - - G5 - - D5 - | E5 - G5 - B5 - G5 - | E5 - - - - - . .";
    song.track(Instrument::Lead, verse).bars(16..24).echo(0.3).pan(0.2);
    song.track(Instrument::Bell, chorus).bars(8..16).echo(0.3).pan(0.3).louder(-3.0);
    song.track(Instrument::Lead, chorus).bars(24..32).echo(0.3).pan(0.2);
    song.track(Instrument::Kick, "x x x x");
    song.track(Instrument::Snare, ". x . x | . x . x | . x . x | . . x . . x? x x").bars(4..32);
    song.track(Instrument::Hat, "x? x? x x? x? x? x x? x? x? x x? x? x? x x?").pan(0.3);
    song.track(Instrument::Cymbal, "x | . | . | . | . | . | . | .").room(0.4);
    song.render()
}
