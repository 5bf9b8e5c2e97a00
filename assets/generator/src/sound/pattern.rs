//! The written forms of notes, chords and rhythms.

/// Semitones above the root.
const QUALITIES: [(&str, &[i32]); 13] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("5", &[0, 7]),
    ("6", &[0, 4, 7, 9]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("maj7", &[0, 4, 7, 11]),
    ("add9", &[0, 4, 7, 14]),
    ("m9", &[0, 3, 7, 10, 14]),
    ("sus2", &[0, 2, 7]),
    ("sus4", &[0, 5, 7]),
    ("dim", &[0, 3, 6]),
    ("aug", &[0, 4, 8]),
];

/// Splits a leading note name, such as `F#` or `Bb`, from a word, as semitones above C.
fn letter(word: &str) -> Option<(i32, &str)> {
    let natural = "C D EF G A B".find(word.get(..1)?)? as i32;
    Some(match word[1..].split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, &word[1..]),
    })
}

fn hertz(octave: i32, semitones: i32) -> f32 {
    440.0 * ((12 * (octave - 4) + semitones - 9) as f32 / 12.0).exp2()
}

/// The frequency of a note such as `A4`, `F#2` or `Bb5`. Panics at any other word.
pub fn pitch(note: &str) -> f32 {
    let parsed =
        letter(note).and_then(|(semitones, octave)| Some(hertz(octave.parse().ok()?, semitones)));
    parsed.unwrap_or_else(|| panic!("\"{note}\" is not a note such as A4 or F#2"))
}

pub(super) struct Chord {
    root: i32,
    steps: &'static [i32],
}

impl Chord {
    pub fn parse(name: &str) -> Self {
        let parsed = letter(name).and_then(|(root, quality)| {
            let &(_, steps) = QUALITIES.iter().find(|known| known.0 == quality)?;
            // Roots from G up drop an octave, so that a progression does not leap about.
            Some(Self { root: if root >= 7 { root - 12 } else { root }, steps })
        });
        parsed.unwrap_or_else(|| {
            panic!("\"{name}\" is not a root with one of {:?}", QUALITIES.map(|known| known.0))
        })
    }

    /// The frequencies that a word of a pattern stands for under this chord.
    pub fn notes(&self, word: &str, octave: i32) -> Vec<f32> {
        let count = self.steps.len();
        let tone = |index: usize| {
            hertz(octave + (index / count) as i32, self.root + self.steps[index % count])
        };
        let notes = |part: &str| match part.parse::<usize>() {
            Ok(number @ 1..) => vec![tone(number - 1)],
            _ if part == "x" => (0..count).map(tone).collect(),
            _ => vec![pitch(part)],
        };
        word.split('+').flat_map(notes).collect()
    }
}

/// A word of a pattern that sounds. Times are in bars.
pub(super) struct Step<'a> {
    pub word: &'a str,
    pub start: f32,
    pub length: f32,
    pub soft: bool,
}

/// The steps of a pattern, which is repeated to fill `bars`.
pub(super) fn steps(pattern: &str, bars: std::ops::Range<usize>) -> Vec<Step<'_>> {
    let (mut steps, mut sounding) = (Vec::<Step>::new(), false);
    for (bar, text) in bars.zip(pattern.split('|').cycle()) {
        let length = 1.0 / text.split_whitespace().count() as f32;
        for (index, word) in text.split_whitespace().enumerate() {
            match (word, steps.last_mut()) {
                ("-", Some(last)) if sounding => last.length += length,
                ("-" | ".", _) => sounding = false,
                _ => {
                    let start = bar as f32 + index as f32 * length;
                    steps.push(Step {
                        word: word.trim_end_matches('?'),
                        start,
                        length,
                        soft: word.ends_with('?'),
                    });
                    sounding = true;
                }
            }
        }
    }
    steps
}
