//! The engine, the effects and the music.

use cabinet_art::prelude::*;

type Recipe = fn() -> Sound;

pub const ALL: [(&str, Recipe); 22] = [
    ("music", music),
    ("frontier", frontier),
    ("crown", crown),
    ("boost", boost),
    ("drift", drift),
    ("burn", || roar(0.8, 2400.0, 300.0).with(&knock(70.0, 0.4, 3000.0), 0.0, 0.5).mastered(-14.0)),
    ("whoosh", || {
        sweep(4200.0, 700.0).with(&run(Instrument::Blip, "A5 E6", 0.05), 0.05, 0.25).mastered(-17.0)
    }),
    ("leap", || sweep(400.0, 3600.0).mastered(-18.0)),
    ("cell", || run(Instrument::Marimba, "A4 A5", 0.05).mastered(-18.0)),
    ("lesson", || run(Instrument::Bell, "E5 A5 C#6+E6", 0.09).mastered(-16.0)),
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

/// Fire, whose brightness glides from one pitch to another.
fn roar(seconds: f32, from_hz: f32, to_hz: f32) -> Sound {
    let (mut filter, mut hiss) = (Filter::default(), Hiss::new(5));
    let fire = Sound::mono(seconds, |t| {
        filter.low(hiss.white(), glide(t, from_hz, to_hz, 0.6 * seconds), 1.4)
    });
    fire.driven(2.0).faded(0.02, 0.6 * seconds)
}

fn boost() -> Sound {
    let mut turbine = Oscillator::default();
    let whine = Sound::mono(1.2, |t| turbine.saw(glide(t, 110.0, 440.0, 0.9))).faded(0.05, 0.7);
    roar(1.4, 500.0, 3200.0)
        .with(&whine, 0.0, 0.16)
        .with(&knock(55.0, 0.3, 900.0), 0.0, 0.7)
        .mastered(-14.0)
}

/// Thrusters that whistle under strain.
fn drift() -> Sound {
    let ([mut low, mut high], mut hiss) = (<[Filter; 2]>::default(), Hiss::new(6));
    let strain = Sound::mono(1.5, |t| {
        let (air, flutter) = (hiss.white(), 1.0 + 0.03 * (TAU * 14.0 * t).sin());
        low.band(air, 1100.0 * flutter, 9.0) + 0.5 * high.band(air, 2750.0 * flutter, 7.0)
    });
    strain.crossfaded(0.5).mastered(-24.0)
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

/// Wide and cold, with a broken beat.
fn frontier() -> Sound {
    let mut song = Song::new(128.0, 24, "Dm9 Dm9 Bbmaj7 C Dm9 F Gm7 Am");
    song.track(Instrument::Pad, "x").room(0.6);
    song.track(Instrument::Bass, "1 . 1? 1 . 1 4? 1");
    song.track(Instrument::Harp, "1 3 5 4 2 4 5 3 1 3 5 6 5 4 3 2").echo(0.3).pan(-0.3);
    let theme = "A4 - - - D5 - E5 F5 | E5 - - - - - A4 . | D5 - - - F5 - A5 - | G5 - - - E5 - C5 . | \
                 A4 - D5 - F5 - A5 - | C6 - - A5 - - F5 - | G5 - - Bb5 - - G5 F5 | E5 - - - - - . .";
    song.track(Instrument::Flute, theme).bars(8..16).echo(0.3).room(0.4).pan(0.2);
    song.track(Instrument::Lead, theme).bars(16..24).echo(0.35).pan(0.2);
    song.track(Instrument::Kick, "x . . x . x . . | x . . x . . x .");
    song.track(Instrument::Snare, ". x . x").bars(4..24).room(0.3);
    song.track(Instrument::Hat, "x? x x? x x? x x? x").pan(0.3);
    song.track(Instrument::Cymbal, "x | . | . | . | . | . | . | .").room(0.4);
    song.render()
}

/// Fast and driving, for the last cup.
fn crown() -> Sound {
    let mut song = Song::new(160.0, 24, "Em Em C D Em G Am B");
    song.track(Instrument::Pad, "x - - x - - x -").room(0.35).louder(-2.0);
    song.track(Instrument::Bass, "1 1? 1 4 1 1? 1 4 1 1? 1 4 1 4 3 2");
    song.track(Instrument::Blip, "4 3 1 4 3 1 5 4").echo(0.3).pan(-0.35).louder(-2.0);
    let call = "E5 - - B4 E5 - G5 - | F#5 - E5 - B4 - - . | E5 - - C5 E5 - G5 - | A5 - - F#5 - - D5 . | \
                B5 - - G5 E5 - G5 B5 | D6 - - B5 - - G5 - | A5 - C6 - B5 - A5 - | F#5 - - - D#5 - B4 .";
    song.track(Instrument::Keys, call).bars(8..16).echo(0.25).pan(0.25);
    song.track(Instrument::Lead, call).bars(16..24).echo(0.25).pan(0.15);
    song.track(Instrument::Kick, "x x x x");
    song.track(Instrument::Snare, ". x . x | . x . x | . x . x | . . x . x x? x x");
    song.track(Instrument::Hat, ". x . x . x . x").pan(0.3);
    song.track(Instrument::Cymbal, "x | . | . | .").room(0.4).louder(-2.0);
    song.render()
}
