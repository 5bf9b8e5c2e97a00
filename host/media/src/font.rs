//! TTF and OTF.

use std::ops::RangeInclusive;
use std::sync::Arc;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::ControlBoundsPen;
use skrifa::{FontRef, MetadataProvider};

use crate::fault::{Fault, malformed};

/// What OpenType allows. egui divides by it.
const UNITS_PER_EM: RangeInclusive<u16> = 16..=16_384;
/// egui draws each glyph whole before it looks at the size. Real ones stay under about 12.
const LARGEST_GLYPH_EMS: f32 = 16.0;

/// A font that egui can use. egui panics on one that it cannot.
#[derive(Clone, Debug)]
pub struct Font {
    pub bytes: Vec<u8>,
    /// Which of a collection's fonts it is.
    pub index: u32,
}

impl Font {
    pub(crate) fn check(bytes: Vec<u8>) -> Result<Self, Fault> {
        let not_a_font = || malformed!("it is not a TTF or OTF font");
        let font = FontRef::from_index(&bytes, 0).map_err(|_| not_a_font())?;
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes.clone());
        harfrust::Font::new(harfrust::font::Blob::from(shared), 0).ok_or_else(not_a_font)?;

        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        let largest = LARGEST_GLYPH_EMS * f32::from(metrics.units_per_em);
        let line_height = metrics.ascent - metrics.descent + metrics.leading;
        if !UNITS_PER_EM.contains(&metrics.units_per_em) || !(1.0..=largest).contains(&line_height)
        {
            return Err(malformed!("the font is damaged or cut short (it has no usable size)"));
        }
        let mut has_shapes = false;
        for (id, glyph) in font.outline_glyphs().iter() {
            let mut pen = ControlBoundsPen::new();
            let drawn = glyph.draw(Size::unscaled(), &mut pen);
            let Some(edges) = drawn.ok().and(pen.bounding_box()) else { continue };
            if (edges.x_max - edges.x_min).max(edges.y_max - edges.y_min) > largest {
                return Err(malformed!("the font is damaged (glyph {id} is far too large)"));
            }
            has_shapes = true;
        }
        if !has_shapes || !font.charmap().has_map() {
            return Err(malformed!("the font has no outlines of letters"));
        }
        Ok(Self { bytes, index: 0 })
    }
}
