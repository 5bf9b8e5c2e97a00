use damascene_fonts_inter::INTER_VARIABLE;
use egui::epaint::text::VariationCoords;
use egui::{FontData, FontDefinitions, FontFamily, FontId, FontTweak};

const BOLD: &str = "bold";

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Makes Inter the text font, with egui's own fonts behind it for the signs that it lacks.
pub fn install_fonts(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, weight, family) in
        [("regular", 480.0, FontFamily::Proportional), (BOLD, 760.0, FontFamily::Name(BOLD.into()))]
    {
        let tweak =
            FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        fonts
            .font_data
            .insert(name.into(), FontData::from_static(INTER_VARIABLE).tweak(tweak).into());
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    context.set_fonts(fonts);
}
