//! The picture that stands for a game.

use std::io::{BufRead, Seek};
use std::sync::{Arc, Weak};

use egui::{ColorImage, Id, TextureHandle, TextureOptions, Vec2};
use image::imageops::FilterType;
use image::{ImageReader, Limits};

pub const CARD_SIZE: Vec2 = Vec2::new(208.0, 117.0);
const MAX_SIDE: u32 = 4096;

/// Reads a picture, and cuts it to the shape of a card.
pub fn read_cover(file: impl BufRead + Seek) -> Option<Arc<ColorImage>> {
    let mut reader = ImageReader::new(file).with_guessed_format().ok()?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    reader.limits(limits);
    let [width, height] = [CARD_SIZE.x, CARD_SIZE.y].map(|side| 2 * side as u32);
    let image = reader.decode().ok()?.resize_to_fill(width, height, FilterType::Triangle);
    Some(ColorImage::from_rgb([width as usize, height as usize], &image.to_rgb8()).into())
}

/// The textures are kept in the context, as they go when it does.
pub fn image(context: &egui::Context, cover: &Arc<ColorImage>) -> egui::Image<'static> {
    type Loaded = Vec<(Weak<ColorImage>, TextureHandle)>;
    let mut loaded: Loaded =
        context.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    loaded.retain(|(cover, _)| cover.strong_count() > 0);
    let known = loaded.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(cover));
    let index = known.unwrap_or_else(|| {
        let texture = context.load_texture("cover", cover.clone(), TextureOptions::LINEAR);
        loaded.push((Arc::downgrade(cover), texture));
        loaded.len() - 1
    });
    let image = egui::Image::new(&loaded[index].1);
    context.data_mut(|data| data.insert_temp(Id::NULL, loaded));
    image
}
