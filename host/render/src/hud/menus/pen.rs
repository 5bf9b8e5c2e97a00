//! Writes and fills in a game's theme, at one scale.

use std::sync::Arc;

use cabinet_scene::menu_file_key;
use egui::load::SizedTexture;
use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontFamily, FontId, Galley, Mesh, Painter, Rect, Vec2, vec2};
use plugin_api::wire::Theme;

use crate::hud::bidi;
use crate::hud::files::Files;
use crate::hud::units::{MAX_TEXT_CHARS, color32, length};

/// A label shrinks to this share of its size before its end is cut off.
const LEAST_SHRINK: f32 = 0.7;

#[derive(Clone, Copy)]
pub struct Style {
    size: f32,
    is_bold: bool,
    pub align: Align,
}

impl Style {
    pub const HEADING: Self = Self { size: 44.0, is_bold: true, align: Align::Center };
    pub const TEXT: Self = Self { size: 21.0, is_bold: false, align: Align::Center };
    pub const SPEECH: Self = Self { size: 25.0, is_bold: false, align: Align::Min };
    pub const BUTTON: Self = Self { size: 23.0, is_bold: true, align: Align::Center };
    pub const LABEL: Self = Self { size: 21.0, is_bold: false, align: Align::Min };
    pub const VALUE: Self = Self { size: 21.0, is_bold: true, align: Align::Min };

    pub fn at(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub theme: &'a Theme,
    files: &'a Files,
    pub scale: f32,
    pub text: Color32,
    pub accent: Color32,
    /// For what is written on the accent.
    pub on_accent: Color32,
}

impl<'a> Pen<'a> {
    pub fn new(painter: &'a Painter, theme: &'a Theme, files: &'a Files, scale: f32) -> Self {
        let accent = color32(theme.accent);
        let on_accent = match accent.intensity() {
            0.55.. => Color32::BLACK.lerp_to_gamma(accent, 0.14),
            _ => Color32::WHITE,
        };
        Self { painter, theme, files, scale, text: color32(theme.text), accent, on_accent }
    }

    pub fn rounding(&self) -> f32 {
        length(self.theme.rounding).max(0.0) * self.scale
    }

    pub fn texture(&self, file: &str) -> Option<SizedTexture> {
        self.files.textures.get(&menu_file_key(file)).copied()
    }

    /// Text that wraps. Its origin is at the top, where its style aligns it.
    pub fn paragraph(&self, text: &str, style: Style, width: f32) -> Arc<Galley> {
        self.painter.layout_job(self.job(text, style, 1.0, width))
    }

    /// One line that fits in a rectangle. Returns what it covers.
    pub fn line(&self, rect: Rect, text: &str, style: Style, color: Color32) -> Rect {
        let plain = style.at(Align::Min);
        let mut galley = self.paragraph(text, plain, f32::INFINITY);
        if galley.size().x > rect.width() {
            let shrink = (rect.width() / galley.size().x * 0.95).max(LEAST_SHRINK);
            let mut job = self.job(text, plain, shrink, f32::INFINITY);
            job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(1.0));
            galley = self.painter.layout_job(job);
        }
        let covered =
            Align2([style.align, Align::Center]).align_size_within_rect(galley.size(), rect);
        self.painter.galley(covered.min, galley, color);
        covered
    }

    /// A rounded rectangle, or an image whose corners keep their shape.
    pub fn plate(&self, rect: Rect, color: Color32, image: &str, rounding: f32) {
        let Some(texture) = self.texture(image) else {
            self.painter.rect_filled(rect, rounding, color);
            return;
        };
        let corner = texture.size / 3.0 * self.scale;
        let corner = corner * (rect.size() / (2.0 * corner)).min_elem().min(1.0);
        let stops = [rect.min, rect.min + corner, rect.max - corner, rect.max];
        let mut mesh = Mesh::with_texture(texture.id);
        for (x, y) in (0..9).map(|part| (part % 3, part / 3)) {
            let [min, max] = [0, 1].map(|step| egui::pos2(stops[x + step].x, stops[y + step].y));
            let first = (vec2(x as f32, y as f32) / 3.0).to_pos2();
            mesh.add_rect_with_uv(
                Rect { min, max },
                Rect::from_min_size(first, Vec2::splat(1.0 / 3.0)),
                color,
            );
        }
        self.painter.add(mesh);
    }

    fn job(&self, text: &str, style: Style, shrink: f32, width: f32) -> LayoutJob {
        let size = (style.size * self.scale * shrink).round().max(1.0);
        let font = match self.files.families.get(&menu_file_key(&self.theme.font)) {
            Some(family) => FontId::new(size, family.clone()),
            None if style.is_bold => crate::bold(size),
            None => FontId::new(size, FontFamily::Proportional),
        };
        let text = text.chars().take(MAX_TEXT_CHARS).collect();
        let job = LayoutJob::simple(text, font, Color32::PLACEHOLDER, width.max(size));
        LayoutJob { halign: style.align, ..bidi::ordered(job, self.painter) }
    }
}
