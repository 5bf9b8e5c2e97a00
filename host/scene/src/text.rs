//! Finds a font for each letter of the HUD.

use std::collections::HashSet;
use std::sync::Arc;

use cabinet_media::letters::{self, Source};
use cabinet_media::{Font, Store};

/// How many missing letters a warning quotes.
const QUOTED_LETTERS: usize = 8;
/// Past this many, letters are looked up again.
const MOST_KNOWN: usize = 100_000;

#[derive(Default)]
pub struct Letters {
    /// Each with the key of the font that it was asked for in.
    known: HashSet<(char, Option<u64>)>,
    pub fallback_fonts: Vec<Arc<Font>>,
}

impl Letters {
    pub fn note(&mut self, text: &str, font: Option<(u64, &Font)>, store: &Store) {
        if self.known.len() > MOST_KNOWN {
            self.known.clear();
        }
        let ((key, font), mut missing) = (font.unzip(), Vec::new());
        for letter in text.chars().filter(|it| !it.is_ascii() && self.known.insert((*it, key))) {
            match letters::source(letter, font) {
                Source::Own => {}
                Source::System(font)
                    if self.fallback_fonts.iter().any(|it| Arc::ptr_eq(it, &font)) => {}
                Source::System(font) => self.fallback_fonts.push(font),
                Source::Nowhere => missing.push(letter),
            }
        }
        if !missing.is_empty() {
            let quoted: String = missing.into_iter().take(QUOTED_LETTERS).collect();
            store.warn(format!(
                "no font on this computer has the letters \"{quoted}\"; put a TTF or OTF file that \
                 has them in assets, and give it to the text with .font(\"name.ttf\")"
            ));
        }
    }
}
