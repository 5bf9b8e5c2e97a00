//! Guns, cries, and the music. What has a pitch is in E minor, like the music.

use cabinet_art::prelude::*;

pub const ALL: crate::Recipes<Sound> = &[
    ("music", music),
    ("pistol", || bang(0.35, 3800.0, 190.0).reverb(0.9, 0.25).mastered(-16.0)),
    ("shotgun", || {
        let reloading = clack(900.0).with(&clack(1400.0), 0.14, 1.0);
        bang(0.7, 2600.0, 120.0).with(&reloading, 0.42, 0.3).reverb(1.1, 0.3).mastered(-13.0)
    }),
    ("launcher", || {
        bang(0.3, 900.0, 110.0)
            .with(&rush(0.8, 2400.0, 500.0), 0.02, 1.5)
            .reverb(1.0, 0.25)
            .mastered(-15.0)
    }),
    ("blast", || bang(1.8, 1500.0, 75.0).reverb(1.6, 0.3).centred().mastered(-11.0)),
    ("hit", || clack(2100.0).with(&thump(0.08, 320.0), 0.0, 0.8).mastered(-23.0)),
    ("hurt", || {
        thump(0.3, 130.0)
            .with(&cry(0.22, 150.0, 105.0, 620.0), 0.02, 0.7)
            .driven(3.0)
            .mastered(-15.0)
    }),
    ("death", || {
        cry(0.35, 190.0, 60.0, 700.0)
            .with(&splat(), 0.0, 1.6)
            .reverb(0.8, 0.2)
            .centred()
            .mastered(-17.0)
    }),
    ("chaser", || {
        cry(0.8, 95.0, 62.0, 520.0).driven(4.0).reverb(1.0, 0.25).centred().mastered(-20.0)
    }),
    ("flanker", || {
        let clicks =
            (0..9).map(|click| (clack(2600.0 + 140.0 * click as f32), 0.045 * click as f32));
        clicks
            .fold(rush(0.5, 6000.0, 3500.0), |all, (click, start)| all.with(&click, start, 0.5))
            .mastered(-24.0)
    }),
    ("caster", || {
        cry(1.0, 247.0, 330.0, 900.0).echo(0.13, 0.5).reverb(1.5, 0.5).centred().mastered(-24.0)
    }),
    ("cast", || rush(0.55, 300.0, 2200.0).with(&thump(0.25, 150.0), 0.0, 0.3).mastered(-19.0)),
    ("fizzle", || rush(0.4, 5000.0, 900.0).mastered(-24.0)),
    ("step", || {
        thump(0.1, 140.0)
            .with(&rush(0.09, 2200.0, 900.0), 0.0, 1.0)
            .reverb(0.6, 0.2)
            .mastered(-30.0)
    }),
    ("raise", || clack(700.0).with(&clack(1150.0), 0.11, 0.8).mastered(-25.0)),
    ("empty", || clack(1800.0).mastered(-28.0)),
    ("take", || {
        clack(1000.0).with(&Instrument::Bell.phrase("E5 B5", 0.07), 0.03, 1.0).mastered(-19.0)
    }),
    ("heal", || Instrument::Harp.phrase("E4 G4 B4 E5 G5", 0.05).reverb(1.0, 0.3).mastered(-19.0)),
    ("nailer", || bang(0.13, 5200.0, 260.0).with(&clack(1900.0), 0.0, 0.6).mastered(-19.0)),
    ("lance", || {
        cry(0.5, 1400.0, 90.0, 2400.0)
            .with(&bang(0.5, 6000.0, 140.0), 0.0, 0.5)
            .driven(3.0)
            .centred()
            .mastered(-15.0)
    }),
    ("dash", || rush(0.3, 700.0, 3200.0).mastered(-21.0)),
    ("swipe", || rush(0.22, 2600.0, 500.0).mastered(-20.0)),
    ("clang", || {
        clack(620.0)
            .with(&Instrument::Bell.note(pitch("B5"), 0.05), 0.0, 0.5)
            .faded(0.0, 0.3)
            .centred()
            .mastered(-21.0)
    }),
    ("door", || {
        let links = (0..8).map(|link| (clack(420.0 + 35.0 * link as f32), 0.09 * link as f32));
        links
            .fold(rush(0.9, 160.0, 320.0), |all, (link, start)| all.with(&link, start, 0.25))
            .with(&thump(0.3, 90.0), 0.75, 0.8)
            .mastered(-17.0)
    }),
    ("summon", || {
        cry(0.9, 82.0, 247.0, 700.0).with(&rush(0.9, 200.0, 3000.0), 0.0, 0.6).mastered(-20.0)
    }),
    ("ambush", || {
        Instrument::Bell
            .phrase("E3+Bb3+E2", 0.5)
            .with(&thump(0.7, 80.0), 0.0, 1.0)
            .centred()
            .mastered(-13.0)
    }),
    ("secret", || Instrument::Bell.phrase("B4 E5 F#5 B5", 0.09).centred().mastered(-18.0)),
    ("knight", || {
        cry(0.6, 70.0, 55.0, 380.0)
            .with(&clack(520.0), 0.0, 0.6)
            .with(&clack(700.0), 0.2, 0.5)
            .mastered(-20.0)
    }),
    ("bat", || {
        cry(0.16, 2100.0, 1500.0, 3200.0)
            .with(&cry(0.22, 2400.0, 1300.0, 3200.0), 0.17, 1.0)
            .mastered(-25.0)
    }),
    ("roar", || {
        cry(1.5, 75.0, 41.0, 460.0)
            .with(&cry(1.3, 113.0, 58.0, 800.0), 0.1, 0.6)
            .driven(5.0)
            .mastered(-13.0)
    }),
    ("music-caverns", caverns),
    ("music-boss", boss),
    ("torch", torch),
    ("heartbeat", || {
        Sound::default()
            .with(&thump(0.22, 95.0), 0.1, 1.0)
            .with(&thump(0.2, 80.0), 0.34, 0.7)
            .looped(0.9)
            .mastered(-21.0)
    }),
    ("won", || {
        Instrument::Lead.phrase("E4 B4 E5 G#5+E5+B4", 0.16).reverb(2.0, 0.35).mastered(-14.0)
    }),
    ("lost", || Instrument::Bell.phrase("E4 Bb3 E3+E2", 0.4).reverb(2.5, 0.45).mastered(-15.0)),
];

fn thump(seconds: f32, hz: f32) -> Sound {
    let mut tone = Oscillator::default();
    Sound::mono(seconds, |t| tone.sine(glide(t, hz, hz / 3.0, seconds)) * decay(t, seconds))
}

/// A crack of noise that dulls from `hz`, over a thump.
fn bang(seconds: f32, hz: f32, thump_hz: f32) -> Sound {
    let (mut hiss, mut filter) = (Hiss::new(1), Filter::default());
    let roar = Sound::mono(seconds, |t| {
        let noise = hiss.white();
        2.0 * filter.low(noise, glide(t, 2.0 * hz, hz / 12.0, seconds), 0.8) * decay(t, seconds)
            + noise * decay(t, 0.03)
    });
    roar.with(&thump(0.8 * seconds, thump_hz), 0.0, 1.0).driven(3.5)
}

/// Metal on metal.
fn clack(hz: f32) -> Sound {
    let (mut hiss, mut filter) = (Hiss::new(2), Filter::default());
    Sound::mono(0.09, |t| {
        let ring = (TAU * hz * t).sin() + (TAU * 2.76 * hz * t).sin();
        0.3 * ring * decay(t, 0.08)
            + 2.0 * filter.band(hiss.white(), 2.0 * hz, 1.5) * decay(t, 0.04)
    })
}

fn rush(seconds: f32, from_hz: f32, to_hz: f32) -> Sound {
    let (mut hiss, mut filter) = (Hiss::new(3), Filter::default());
    Sound::mono(seconds, |t| filter.band(hiss.white(), glide(t, from_hz, to_hz, seconds), 1.6))
        .faded(0.1 * seconds, 0.8 * seconds)
}

/// A rough voice that slides in pitch, through a mouth that opens to `vowel_hz`.
fn cry(seconds: f32, from_hz: f32, to_hz: f32, vowel_hz: f32) -> Sound {
    let (mut cords, mut hiss) = (Oscillator::default(), Hiss::new(4));
    let (mut low, mut high) = (Filter::default(), Filter::default());
    let voice = Sound::mono(seconds, |t| {
        let rasp = 1.0 + 0.12 * (TAU * 31.0 * t).sin() + 0.5 * hiss.pink();
        let (buzz, open) = (
            cords.saw(glide(t, from_hz, to_hz, seconds) * rasp),
            0.6 + 0.4 * (PI * t / seconds).sin(),
        );
        low.band(buzz, vowel_hz * open, 4.0) + 0.6 * high.band(buzz, 2.1 * vowel_hz * open, 5.0)
    });
    voice.faded(0.1 * seconds, 0.5 * seconds)
}

fn splat() -> Sound {
    let (mut hiss, mut filter) = (Hiss::new(5), Filter::default());
    let wet = Sound::mono(0.4, |t| {
        filter.band(
            hiss.white(),
            glide(t, 2200.0, 300.0, 0.3) * (1.0 + 0.5 * (TAU * 43.0 * t).sin()),
            4.0,
        ) * decay(t, 0.5)
    });
    wet.with(&thump(0.2, 170.0), 0.0, 0.6)
}

fn torch() -> Sound {
    let (mut hiss, mut rng, mut crackle) = (Hiss::new(6), Rng::new(7), 0.0);
    let fire = Sound::mono(3.5, |_| {
        crackle = if rng.unit() < 9.0 / SAMPLE_RATE { rng.unit() } else { crackle * 0.993 };
        0.5 * hiss.brown() + crackle * hiss.white()
    });
    fire.crossfaded(0.5).mastered(-32.0)
}

/// Drums and a riff on one note, under a tolling bell and then a tune.
fn music() -> Sound {
    const TUNE: &str = "E5 - - B4 E5 - G5 - | F5 - - - C5 - A4 - | G4 - B4 - E5 - D5 - | A4 - - - F#4 - A4 - \
                        | G4 - C5 - E5 - G5 - | A5 - - - E5 - C5 - | F5 - E5 - C5 - A4 - | B4 - - - D#5 - F#5 -";
    let mut song = Song::new(126.0, 32, "Em F Em D C Am F B");
    song.track(Instrument::Pad, "x").room(0.7).octaves(-1).louder(-2.0);
    song.track(Instrument::Bass, "1 1? 1? 1 1? 1? 4 1? 1 1? 1? 1 1? 3 1? 1?");
    song.track(Instrument::Bell, "1 . . . | . . . .").room(0.7).louder(-3.0);
    song.track(Instrument::Tom, "E2 . . E2? . . B2 . | E2 . . E2? . G2 B2 B2?").louder(-2.0);
    song.track(Instrument::Kick, "x . . x? x . . .").bars(4..32);
    song.track(Instrument::Snare, ". x . x").bars(8..30).room(0.4).louder(-2.0);
    song.track(Instrument::Hat, "x x? x x? x x? x x?").bars(8..32).pan(0.3).louder(-4.0);
    song.track(Instrument::Harp, "1 3 4 3 5 3 4 3").bars(8..16).echo(0.35).pan(-0.35);
    song.track(Instrument::Lead, TUNE).bars(16..24).room(0.5).louder(-2.0);
    song.track(Instrument::Bell, TUNE).bars(24..32).echo(0.4).pan(0.3);
    song.track(Instrument::Cymbal, "x | . | . | . | . | . | . | .").bars(8..32).louder(-4.0);
    song.render()
}

/// Drips and a slow pipe.
fn caverns() -> Sound {
    let mut song = Song::new(96.0, 8, "Em Cmaj7 Am B");
    song.track(Instrument::Pad, "x").room(0.8).octaves(-1).louder(-3.0);
    song.track(Instrument::Sub, "1 . . 1? . . 1 .");
    song.track(Instrument::Marimba, "1 . 3 5? . 4 . 3?").echo(0.45).pan(-0.3).louder(-2.0);
    song.track(Instrument::Tom, "E2 . . . . . B2? . | E2 . . E2? . . . .").room(0.6).louder(-3.0);
    song.track(Instrument::Flute, "B4 - - G4 | E5 - - - | C5 - B4 A4 | F#4 - - -")
        .bars(4..8)
        .room(0.7);
    song.render()
}

/// Fast drums under a riff that will not settle.
fn boss() -> Sound {
    let mut song = Song::new(156.0, 8, "Em F Em Bb");
    song.track(Instrument::Pad, "x").room(0.5).octaves(-1).louder(-3.0);
    song.track(Instrument::Bass, "1 1 1? 1 1 1? 4 1");
    song.track(Instrument::Kick, "x . x x? x . x x?");
    song.track(Instrument::Snare, ". x . x").room(0.3);
    song.track(Instrument::Tom, "E2 . . . | . . B2 G2").louder(-2.0);
    song.track(Instrument::Bell, "1 . . .").room(0.6).louder(-2.0);
    song.track(Instrument::Lead, "E5 - B4 E5 | F5 - C5 A4 | G5 - E5 B4 | F5 - D5 Bb4")
        .bars(4..8)
        .louder(-2.0);
    song.render()
}
