//! Cabinet's own fonts, and those of the system for letters that they lack.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

pub use damascene_fonts_inter::INTER_VARIABLE as TEXT_FONT;
use fontdb::{Database, FaceInfo, Style};
use skrifa::{FontRef, MetadataProvider};

use crate::Font;

/// As a constant, it would be in the program once for each crate that names it.
pub static CODE_FONT: &[u8] = epaint_default_fonts::HACK_REGULAR;

/// A search opens every font, so the letters that one run may ask for are limited.
const MOST_SEARCHES: usize = 64;

/// Where a letter's shape comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// One of Cabinet's fonts, or the one that was asked for. Or it has no shape.
    Own,
    System(Arc<Font>),
    Nowhere,
}

struct System {
    installed: Database,
    loaded: Vec<Arc<Font>>,
    known: HashMap<char, Source>,
    searches: usize,
}

static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(|| {
    let mut installed = Database::new();
    // A page is given none, and finds none here.
    installed.load_system_fonts();
    Mutex::new(System { installed, loaded: Vec::new(), known: HashMap::new(), searches: 0 })
});

/// The system's fonts are first listed when a letter needs them.
pub fn source(letter: char, chosen: Option<&Font>) -> Source {
    let is_unseen = letter.is_control()
        || letter.is_whitespace()
        || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(letter, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    let is_own = || {
        [TEXT_FONT, CODE_FONT].iter().any(|font| has(font, 0, letter))
            || chosen.is_some_and(|font| has(&font.bytes, font.index, letter))
    };
    if letter.is_ascii() || is_unseen || is_own() {
        return Source::Own;
    }
    let mut system = SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = system.known.get(&letter) {
        return known.clone();
    }
    let found = system.find(letter).map_or(Source::Nowhere, Source::System);
    system.known.insert(letter, found.clone());
    found
}

impl System {
    fn find(&mut self, letter: char) -> Option<Arc<Font>> {
        if let Some(font) = self.loaded.iter().find(|font| has(&font.bytes, font.index, letter)) {
            return Some(font.clone());
        }
        self.searches += 1;
        if self.searches > MOST_SEARCHES {
            return None;
        }
        // Upright sans-serif text first. Apple's last resort has a box for every letter.
        let faces = self.installed.faces().filter(|it| !it.post_script_name.contains("LastResort"));
        let mut faces: Vec<&FaceInfo> = faces.collect();
        faces.sort_by_key(|face| {
            let name = &face.post_script_name;
            let is_plain =
                face.style == Style::Normal && !face.monospaced && !name.contains("Serif");
            (!is_plain, face.weight.0.abs_diff(400), name)
        });
        let read = |bytes: &[u8], index: u32| {
            has(bytes, index, letter).then(|| Arc::new(Font { bytes: bytes.into(), index }))
        };
        let font = faces.iter().find_map(|face| self.installed.with_face_data(face.id, read)?)?;
        self.loaded.push(font.clone());
        Some(font)
    }
}

/// A font of coloured pictures has no outlines, and does not count.
fn has(bytes: &[u8], index: u32, letter: char) -> bool {
    let Ok(font) = FontRef::from_index(bytes, index) else { return false };
    font.charmap().map(letter).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
}
