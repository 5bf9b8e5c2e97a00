//! A canvas as PNG or JPEG.

use std::io;

use glam::{Vec4Swizzles, ivec2};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::canvas::mean;
use super::{Canvas, over, to_srgb};
use crate::folder::{Asset, wrong_ending};

const JPEG_QUALITY: u8 = 90;
const FAINTEST_ALPHA: f32 = 0.5 / 255.0;

impl Canvas {
    /// Gives clear pixels the colour of what is near, or filtering would draw a dark line round a sprite.
    fn bled(&self) -> Self {
        const REACH_PIXELS: i32 = 3;
        let span = || -REACH_PIXELS..=REACH_PIXELS;
        Self::from_pixels(self.size, &|at| match self.pixel(at) {
            seen if seen.w >= FAINTEST_ALPHA => seen,
            _ => {
                mean(span().flat_map(|y| span().map(move |x| (self.pixel(at + ivec2(x, y)), 1.0))))
                    .with_w(0.0)
            }
        })
    }

    fn encode(&self, encoder: impl ImageEncoder, layout: ExtendedColorType) -> io::Result<()> {
        let channels = self.pixels.iter().flat_map(|pixel| {
            pixel
                .xyz()
                .map(to_srgb)
                .extend(pixel.w)
                .to_array()
                .into_iter()
                .take(layout.channel_count().into())
        });
        let bytes: Vec<u8> = channels.map(|level| (level * 255.0).round() as u8).collect();
        encoder
            .write_image(&bytes, self.size.x as u32, self.size.y as u32, layout)
            .map_err(io::Error::other)
    }

    fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel.w > 1.0 - FAINTEST_ALPHA)
    }

    pub(crate) fn png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let layout =
            if self.is_opaque() { ExtendedColorType::Rgb8 } else { ExtendedColorType::Rgba8 };
        self.bled().encode(
            PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive),
            layout,
        )?;
        Ok(bytes)
    }

    fn jpeg(&self) -> io::Result<Vec<u8>> {
        if !self.is_opaque() {
            return Err(io::Error::other("the picture has transparent parts, which need a .png"));
        }
        let mut bytes = Vec::new();
        self.encode(
            JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY),
            ExtendedColorType::Rgb8,
        )?;
        Ok(bytes)
    }
}

impl Asset for Canvas {
    fn files(&self, name: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
        if !self.pixels.iter().all(|pixel| pixel.is_finite()) {
            return Err(io::Error::other("a pixel is not a number"));
        }
        let bytes = match name.rsplit('.').next() {
            Some("png") => self.png()?,
            Some("jpg") => self.jpeg()?,
            _ => return Err(wrong_ending(".png or .jpg")),
        };
        Ok(vec![(name.into(), bytes)])
    }

    fn summary(&self) -> String {
        format!("{} by {}", self.size.x, self.size.y)
    }

    /// Over a chequerboard, and shown half as far again each way, so that seams can be seen.
    fn preview(&self) -> Canvas {
        let size = if self.is_opaque() { self.size * 3 / 2 } else { self.size };
        Self::from_pixels(size, &|at| {
            over(self.pixel(at), if (at / 16).element_sum() % 2 == 0 { 0.05 } else { 0.08 })
        })
    }
}
