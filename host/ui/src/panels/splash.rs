//! What the window shows while a game is compiled for this computer.

use std::cell::OnceCell;

use cabinet_render::bold;
use egui::{Align2, ColorImage, FontId, Rect, TextureHandle, TextureOptions, Ui, vec2};

use crate::theme::{self, FAINT, TEXT};

const COVER: egui::Vec2 = vec2(416.0, 234.0);

pub struct Splash {
    title: String,
    cover: Option<ColorImage>,
    texture: OnceCell<TextureHandle>,
}

impl Splash {
    pub fn new(title: String, cover: Option<ColorImage>) -> Self {
        Self { title, cover, texture: OnceCell::new() }
    }

    pub fn show(&self, ui: &Ui) {
        let (painter, mut at) = (ui.painter(), ui.max_rect().center() - vec2(0.0, 30.0));
        if let Some(cover) = &self.cover {
            let load = || ui.load_texture("splash", cover.clone(), TextureOptions::LINEAR);
            let place = Rect::from_center_size(at - vec2(0.0, 50.0), COVER);
            egui::Image::new(self.texture.get_or_init(load)).corner_radius(16).paint_at(ui, place);
            at.y = place.bottom() + 52.0;
        }
        painter.text(at, Align2::CENTER_CENTER, &self.title, bold(40.0), TEXT);
        theme::busy_bar(ui, Rect::from_center_size(at + vec2(0.0, 50.0), vec2(COVER.x, 6.0)));
        let words = "Getting ready for this computer. It is needed only once.";
        painter.text(
            at + vec2(0.0, 82.0),
            Align2::CENTER_CENTER,
            words,
            FontId::proportional(16.0),
            FAINT,
        );
    }
}
