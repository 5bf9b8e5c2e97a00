use std::sync::Arc;

use cabinet_media::letters::{CODE_FONT, TEXT_FONT};
use egui::epaint::text::VariationCoords;
use egui::{FontData, FontDefinitions, FontFamily, FontId, FontTweak};

const TEXT: &str = "text";
const BOLD: &str = "bold";
const CODE: &str = "code";

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Inter for text and Hack for code. Each stands in for the signs that the other lacks.
pub fn install_fonts(context: &egui::Context) {
    install_with(context, [], &[]);
}

/// Adds fonts, each as a family of its own name. Those named in `fallbacks` also stand behind all.
pub(crate) fn install_with(
    context: &egui::Context,
    others: impl IntoIterator<Item = (String, Arc<FontData>)>,
    fallbacks: &[String],
) {
    let inter = |weight: f32| {
        let coords = VariationCoords::new([(b"wght", weight)]);
        FontData::from_static(TEXT_FONT).tweak(FontTweak { coords, ..FontTweak::default() })
    };
    let mut fonts = FontDefinitions::default();
    for (name, data, family, fallback) in [
        (TEXT, inter(480.0), FontFamily::Proportional, CODE),
        (BOLD, inter(760.0), FontFamily::Name(BOLD.into()), CODE),
        (CODE, FontData::from_static(CODE_FONT), FontFamily::Monospace, TEXT),
    ] {
        fonts.font_data.insert(name.into(), data.into());
        fonts.families.insert(family, vec![name.into(), fallback.into()]);
    }
    for (name, data) in others {
        fonts.font_data.insert(name.clone(), data);
        fonts
            .families
            .insert(FontFamily::Name(name.as_str().into()), vec![name, TEXT.into(), CODE.into()]);
    }
    fonts.families.values_mut().for_each(|family| family.extend_from_slice(fallbacks));
    context.set_fonts(fonts);
}

#[test]
fn every_family_has_letters_accents_and_the_menus_signs() {
    let context = egui::Context::default();
    install_fonts(&context);
    let mut output = context.run_ui(egui::RawInput::default(), |ui| {
        for font in [FontId::proportional(14.0), bold(14.0), FontId::monospace(14.0)] {
            assert!(ui.fonts_mut(|fonts| fonts.has_glyphs(&font, "Aéжω←↑◀▶×·…")), "{font:?}");
        }
    });
    output.textures_delta.clear();
}
