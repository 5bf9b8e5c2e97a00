//! A sequencer that plays patterns over a chord progression, and mixes them into a loop.

use std::collections::HashMap;
use std::ops::Range;

use super::pattern::{Chord, steps};
use super::{Instrument, Sound};
use crate::Rng;

const BEATS_PER_BAR: f32 = 4.0;
const ROOM_SECONDS: f32 = 2.6;
const LOUDNESS_DB: f32 = -17.0;

/// A piece of music in four-four time.
///
/// ```no_run
/// use cabinet_art::prelude::*;
///
/// let mut song = Song::new(112.0, 8, "Am F C G");
/// song.track(Instrument::Pad, "x").room(0.6);
/// song.track(Instrument::Bass, "1 . 1 1? . 1 4 1?");
/// song.track(Instrument::Blip, "1 2 3 4 5 4 3 2").echo(0.4).pan(-0.3);
/// song.track(Instrument::Lead, "E5 - - D5 C5 - A4 - | A4 - - .").bars(4..8);
/// song.track(Instrument::Kick, "x x x x");
/// let music = song.render();
/// ```
pub struct Song {
    bar_seconds: f32,
    bars: usize,
    chords: Vec<Chord>,
    tracks: Vec<Track>,
}

/// One instrument's part in a [`Song`].
pub struct Track {
    instrument: Instrument,
    pattern: String,
    bars: Range<usize>,
    octave: i32,
    loudness_db: f32,
    pan: f32,
    room: f32,
    echo: f32,
}

impl Song {
    /// `chords` has one for each bar, and repeats. Each is a root, then nothing or one of `m`, `5`, `6`,
    /// `7`, `m7`, `maj7`, `add9`, `m9`, `sus2`, `sus4`, `dim` and `aug`. Panics at any other.
    pub fn new(beats_per_minute: f32, bars: usize, chords: &str) -> Self {
        let chords = chords.split_whitespace().map(Chord::parse).collect();
        Self {
            bar_seconds: BEATS_PER_BAR * 60.0 / beats_per_minute,
            bars,
            chords,
            tracks: Vec::new(),
        }
    }

    /// Adds a part, at a level that suits its instrument. The pattern repeats. `|` parts its bars, and
    /// the words of a bar share it evenly:
    ///
    /// | Word | Plays |
    /// |---|---|
    /// | `x` | the whole chord, or one hit of a drum |
    /// | `1`, `2`, `3`... | that note of the chord, from its root and on into higher octaves |
    /// | `F#4` | that note |
    /// | `1+3` | both |
    /// | `x?` | the same, softly |
    /// | `-` | the last note for longer |
    /// | `.` | nothing |
    pub fn track(&mut self, instrument: Instrument, pattern: &str) -> &mut Track {
        let (octave, loudness_db) = instrument.seat();
        let room = if matches!(instrument, Instrument::Kick | Instrument::Bass | Instrument::Sub) {
            0.0
        } else {
            0.3
        };
        let (pattern, bars) = (pattern.into(), 0..self.bars);
        self.tracks.push_mut(Track {
            instrument,
            pattern,
            bars,
            octave,
            loudness_db,
            pan: 0.0,
            room,
            echo: 0.0,
        })
    }

    /// The whole piece as a seamless loop, mastered to -17 dB. Panics at a word that is no note.
    pub fn render(&self) -> Sound {
        let mix = self
            .tracks
            .iter()
            .fold(Sound::default(), |mix, track| mix.with(&self.play(track), 0.0, 1.0));
        mix.looped(self.bars as f32 * self.bar_seconds).mastered(LOUDNESS_DB)
    }

    fn play(&self, track: &Track) -> Sound {
        use Instrument::{Cymbal, Hat, Kick, Snare, Tom};
        // A small gap lets a repeated note be heard as a new one.
        const SHARE_HELD: f32 = 0.92;
        let (mut part, mut played, mut touch) =
            (Sound::default(), HashMap::new(), Rng::new(track.instrument as u64));
        for step in steps(&track.pattern, track.bars.clone()) {
            let mut notes =
                self.chords[step.start as usize % self.chords.len()].notes(step.word, track.octave);
            if matches!(track.instrument, Kick | Snare | Hat | Cymbal | Tom) {
                notes.truncate(1);
            }
            let held = step.length * self.bar_seconds * SHARE_HELD;
            for hz in notes {
                let note = played
                    .entry((hz.to_bits(), held.to_bits()))
                    .or_insert_with(|| track.instrument.note(hz, held));
                let force = touch.range(0.85, 1.0) * if step.soft { 0.45 } else { 1.0 };
                part = part.with(note, step.start * self.bar_seconds, force);
            }
        }
        part = part.pan(track.pan);
        if track.echo > 0.0 {
            part = part.echo(0.75 * self.bar_seconds / BEATS_PER_BAR, track.echo);
        }
        if track.room > 0.0 {
            part = part.reverb(ROOM_SECONDS, track.room);
        }
        part.levelled(track.loudness_db)
    }
}

impl Track {
    /// Plays only in these bars, counted from 0.
    pub fn bars(&mut self, bars: Range<usize>) -> &mut Self {
        self.bars = bars;
        self
    }

    /// Plays chords and their notes so many octaves higher or lower.
    pub fn octaves(&mut self, up: i32) -> &mut Self {
        self.octave += up;
        self
    }

    /// Louder or, below zero, quieter.
    pub fn louder(&mut self, decibels: f32) -> &mut Self {
        self.loudness_db += decibels;
        self
    }

    /// From left (-1) to right (1).
    pub fn pan(&mut self, side: f32) -> &mut Self {
        self.pan = side;
        self
    }

    /// How much of a hall is heard, from 0 to 1.
    pub fn room(&mut self, wet: f32) -> &mut Self {
        self.room = wet;
        self
    }

    /// Echoes a dotted quaver apart, each `feedback` times the last.
    pub fn echo(&mut self, feedback: f32) -> &mut Self {
        self.echo = feedback;
        self
    }
}
