//! What the window shows while a game is compiled for this computer, or downloaded.

use std::sync::Arc;

use cabinet_render::bold;
use egui::{Align2, ColorImage, FontId, Rect, Ui, vec2};

use crate::cover;
use crate::theme::{self, FAINT, TEXT};

const COVER: egui::Vec2 = vec2(416.0, 234.0);

pub struct Splash {
    pub title: String,
    pub cover: Option<Arc<ColorImage>>,
    /// For a download: gives the share of it that has come.
    pub progress: Option<Box<dyn Fn() -> f32>>,
}

impl Splash {
    pub(crate) fn show(&self, ui: &Ui) {
        let (painter, mut at) = (ui.painter(), ui.max_rect().center() - vec2(0.0, 30.0));
        if let Some(cover) = &self.cover {
            let place = Rect::from_center_size(at - vec2(0.0, 50.0), COVER);
            cover::image(ui, cover).corner_radius(16).paint_at(ui, place);
            at.y = place.bottom() + 52.0;
        }
        painter.text(at, Align2::CENTER_CENTER, &self.title, bold(40.0), TEXT);
        let share = self.progress.as_ref().map(|progress| progress());
        theme::progress_bar(
            ui,
            Rect::from_center_size(at + vec2(0.0, 50.0), vec2(COVER.x, 6.0)),
            share,
        );
        let words =
            share.map_or("Getting ready for this computer. It is needed only once.", |_| "Loading");
        let font = FontId::proportional(16.0);
        painter.text(at + vec2(0.0, 82.0), Align2::CENTER_CENTER, words, font, FAINT);
    }
}
