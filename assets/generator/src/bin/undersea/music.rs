//! A piece of music for each place.

use cabinet_art::prelude::*;

type Recipe = fn() -> Sound;

pub const ALL: [(&str, Recipe); 10] = [
    ("music", reef),
    ("music-lagoon", lagoon),
    ("music-forest", forest),
    ("music-wreck", wreck),
    ("music-hunt", hunt),
    ("music-trench", trench),
    ("music-canyon", canyon),
    ("music-ice", ice),
    ("music-vents", vents),
    ("music-kraken", kraken),
];

/// Muffled above `hz`, and in one channel, which halves the download.
fn under_water(song: &Song, hz: f32) -> Sound {
    song.render().low_passed(hz).centred().mastered(-20.0)
}

fn reef() -> Sound {
    let mut song = Song::new(104.0, 16, "Gmaj7 Em7 Cmaj7 D6 Gmaj7 Bm7 Cmaj7 Dsus4");
    song.track(Instrument::Pad, "x").room(0.7).louder(-2.0);
    song.track(Instrument::Sub, "1 - . 1? . . 3 .");
    song.track(Instrument::Marimba, "1 . 3 2? . 4 3? . | 1 . 3 2? . 5 4? 3?").echo(0.35).pan(-0.3);
    let melody = "B4 - D5 . E5 D5 - . | B4 - G4 - - . . A4 | B4 - E5 . G5 E5 - . | F#5 - D5 - - . . . | \
                  G5 - F#5 . D5 B4 - . | D5 - F#5 - - . . D5 | E5 - G5 . E5 C5 - B4 | A4 - - - - . . .";
    song.track(Instrument::Keys, melody).bars(8..16).echo(0.3).pan(0.25);
    song.track(Instrument::Harp, ". . . . 5 6 7 8 | .").bars(0..8).room(0.6).pan(0.4).louder(-4.0);
    song.track(Instrument::Kick, "x . . x? . . x? .").bars(4..16).louder(-6.0);
    song.render().low_passed(2200.0).mastered(-20.0)
}

/// A calypso.
fn lagoon() -> Sound {
    let mut song = Song::new(116.0, 8, "C Am Dm7 G7 C Em F G");
    song.track(Instrument::Sub, "1 . . 3 . . 2 .");
    song.track(Instrument::Keys, ". x? . x . . x? .").louder(-3.0);
    let melody = "E5 . G5 E5 . C5 D5 . | E5 - . C5 . A4 . . | F5 . A5 F5 . D5 E5 . | D5 - . B4 . G4 . . | \
                  E5 . G5 C6 . G5 E5 . | B5 - . G5 . E5 . . | A5 . F5 A5 . C6 A5 . | G5 - . D5 . B4 . .";
    song.track(Instrument::Marimba, melody).echo(0.25).louder(3.0);
    song.track(Instrument::Tom, "1 . . 3? . . 2? 2?").louder(-7.0);
    under_water(&song, 2400.0)
}

/// On tiptoe.
fn forest() -> Sound {
    let mut song = Song::new(92.0, 8, "Em Em Am Em C Am B7 B7");
    song.track(Instrument::Harp, "1 . 3 . 2 . 3 4?");
    song.track(Instrument::Sub, "1 . . . 3 . . .");
    let melody = ". . B4 . E5 . G5 F#5 | E5 - - . . . . . | . . C5 . E5 . A5 G5 | B4 - - . . . . . | \
                  G5 - E5 - C5 - E5 . | A5 - E5 - C5 - A4 . | B4 . D#5 . F#5 . A5 . | F#5 - - - . . . .";
    song.track(Instrument::Flute, melody).room(0.6);
    under_water(&song, 2000.0)
}

/// A slow shanty, in threes.
fn wreck() -> Sound {
    let mut song = Song::new(84.0, 8, "Dm Dm C C Dm F A7 Dm");
    song.track(Instrument::Bass, "1 . . 3 . .").louder(-2.0);
    song.track(Instrument::Keys, ". x? x? . x? x?").louder(-3.0);
    let melody = "A4 - A4 A4 - D4 | F4 - A4 D5 - - | G4 - G4 G4 - C4 | E4 - G4 C5 - - | \
                  A4 - B4 C5 - D5 | C5 - A4 F4 - - | E4 - G4 A4 - C#4 | D4 - - - . .";
    song.track(Instrument::Lead, melody).room(0.7).louder(-2.0);
    song.track(Instrument::Bell, "1 | . | . | .").room(0.8).louder(-6.0);
    under_water(&song, 1500.0)
}

/// Surf rock.
fn hunt() -> Sound {
    let mut song = Song::new(148.0, 8, "E5 E5 G5 A5 E5 E5 C5 B5");
    song.track(Instrument::Bass, "1 1 2 1 3 1 2 1");
    let melody = "E4 - G4 A4 B4 - A4 G4 | E4 - - . E5 D5 B4 . | D5 - B4 G4 D5 - B4 . | E5 - C#5 A4 E5 - . . | \
                  E5 E5 G5 E5 D5 B4 A4 G4 | E4 - - . G4 A4 B4 . | C5 - E5 - G5 - E5 . | F#5 - D#5 - B4 - . .";
    song.track(Instrument::Harp, melody).echo(0.3).louder(4.0);
    song.track(Instrument::Kick, "x . x .");
    song.track(Instrument::Snare, ". . x x? . . x .").louder(-3.0);
    under_water(&song, 2400.0)
}

/// Hardly a tune at all.
fn trench() -> Sound {
    let mut song = Song::new(58.0, 6, "Cm9 Cm9 Abmaj7 Abmaj7 Fm9 Gsus4");
    song.track(Instrument::Pad, "x").octaves(-1).room(0.9);
    song.track(Instrument::Sub, "1 - - .");
    song.track(Instrument::Bell, ". 3 . . . 5? . . | . . 4? . . . 2 .").echo(0.55).room(0.9);
    under_water(&song, 1300.0)
}

/// A gallop.
fn canyon() -> Sound {
    let mut song = Song::new(160.0, 12, "D A Bm G D A G A Bm G D A");
    song.track(Instrument::Bass, "1 . 1 1 1 . 1 1");
    song.track(Instrument::Blip, "1 2 3 4 3 2 3 4").echo(0.3).louder(-2.0);
    let melody = "F#5 - - A5 - - D5 - | E5 - - - - . C#5 E5 | G5 - - B5 - - D5 - | E5 - - - - . . . | \
                  F#5 - D5 - B4 - D5 F#5 | G5 - - - B5 - - . | A5 - F#5 - D5 - F#5 A5 | E5 - - - - - . .";
    song.track(Instrument::Lead, melody).bars(4..12);
    song.track(Instrument::Kick, "x x x x");
    song.track(Instrument::Snare, ". x . x").louder(-4.0);
    under_water(&song, 2400.0)
}

/// A music box, over a clock.
fn ice() -> Sound {
    let mut song = Song::new(100.0, 8, "Bm Gmaj7 Em7 F#sus4 Bm Dmaj7 Gmaj7 F#");
    song.track(Instrument::Pad, "x").octaves(1).room(0.9).louder(-5.0);
    song.track(Instrument::Bell, "4 3 2 3 5 3 2 . | 4 . 3 . 2 3 1 .").echo(0.35).louder(2.0);
    song.track(Instrument::Marimba, "1 3? 1 3?").octaves(-1).louder(-3.0);
    song.track(Instrument::Sub, "1 - . .");
    under_water(&song, 2800.0)
}

/// Drums.
fn vents() -> Sound {
    let mut song = Song::new(126.0, 8, "Am Bb Am Gm Am Bb Dm E");
    song.track(Instrument::Tom, "1 . 1? 3 . 1? 2 2? | 1 . 1? 3 . 3 2 1").louder(2.0);
    song.track(Instrument::Bass, "1 - . 1 - . 1 .");
    song.track(Instrument::Pad, "x").louder(-3.0);
    let melody =
        "E5 - - - F5 E5 D5 E5 | F5 - - - D5 - Bb4 - | A4 - D5 - F5 - A5 - | G#5 - - - E5 - - .";
    song.track(Instrument::Flute, melody).bars(4..8).echo(0.3);
    song.track(Instrument::Kick, "x . . x . . x .");
    under_water(&song, 1900.0)
}

/// A march for something huge.
fn kraken() -> Sound {
    let mut song = Song::new(138.0, 12, "Cm Cm Db Cm Cm Ab Fm G Cm Eb Db G");
    song.track(Instrument::Bass, "1 1 1? 1 1 1? 3 1").louder(2.0);
    song.track(Instrument::Pad, "x - . x").room(0.6);
    let melody = "C4 - - G4 - - F#4 G4 | Ab4 - - - Eb4 - - . | F4 - - C5 - - B4 C5 | D5 - - - G4 - - . | \
                  Eb5 - D5 - C5 - G4 - | Bb4 - - - G4 - Eb4 - | F4 - Ab4 - Db5 - F5 - | D5 - B4 - G4 - - .";
    song.track(Instrument::Lead, melody).bars(4..12).louder(2.0);
    song.track(Instrument::Tom, "1 . . 1 . . 1 . | 1 . . 1 3 3 2 2");
    song.track(Instrument::Kick, "x . x x?");
    song.track(Instrument::Cymbal, "x | . | . | .").louder(-4.0);
    under_water(&song, 2200.0)
}
