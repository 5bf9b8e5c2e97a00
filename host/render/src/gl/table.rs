use glam::UVec2;

use super::{Gl, Texture};
use crate::Error;

/// As in `cab_entry`.
const WIDTH: usize = 2048;
const FORMATS: [u32; 3] = [glow::RGBA32UI, glow::RGBA_INTEGER, glow::UNSIGNED_INT];

/// A list that shaders read by index, four words to an entry. ES has no better place for a long
/// one than a texture.
pub struct Table {
    pub texture: Texture,
    rows: usize,
}

impl Table {
    pub fn new(gl: &Gl) -> Result<Self, Error> {
        Ok(Self { texture: Texture::new(gl, glow::TEXTURE_2D)?, rows: 0 })
    }

    pub fn load(mut self, entries: &[[u32; 4]]) -> Self {
        let rows = entries.len().div_ceil(WIDTH).max(1);
        if rows > self.rows {
            self.rows = rows;
            self.texture.allocate(UVec2::new(WIDTH as u32, rows as u32), FORMATS);
        }
        let (whole, rest) = entries.split_at(entries.len() / WIDTH * WIDTH);
        self.texture.write_words(0, WIDTH, whole, FORMATS);
        self.texture.write_words(whole.len() / WIDTH, rest.len(), rest, FORMATS);
        self
    }
}
