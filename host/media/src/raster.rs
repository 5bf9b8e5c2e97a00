//! PNG, JPEG, WebP, BMP, TGA and Radiance HDR.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb32FImage};

use crate::color::to_display;
use crate::fault::{Fault, malformed};
use crate::{Image, folder};

/// Whether a photograph is turned as its camera noted. Modelling programs do not turn textures.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    Upright,
    AsStored,
}

/// `admit` is given the image's size, and may refuse it before it is made. What has a high range of
/// light is tone-mapped.
pub(crate) fn decode(
    admit: impl FnOnce(u32, u32) -> Result<(), Fault>,
    bytes: &[u8],
    name: &str,
    turn: Turn,
) -> Result<Image, Fault> {
    let format = format_of(bytes, name)?;
    let image = match open(admit, bytes, format, turn)? {
        DynamicImage::ImageRgb32F(light) => return shown(&light),
        other => other,
    };
    let image = image.into_rgba8();
    let mut pixels = image.as_chunks::<4>().0.to_vec();
    // Many programs that write these two leave the fourth byte of each pixel at zero.
    let may_be_padding = matches!(format, ImageFormat::Bmp | ImageFormat::Tga);
    if may_be_padding && pixels.iter().all(|pixel| pixel[3] == 0) {
        pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    Image::new(image.width(), image.height(), pixels).ok_or_else(|| malformed!("it has no pixels"))
}

/// The linear light of an HDR file. Nothing if it is of another kind.
pub(crate) fn radiance(
    admit: impl FnOnce(u32, u32) -> Result<(), Fault>,
    bytes: &[u8],
) -> Result<Option<Rgb32FImage>, Fault> {
    let is_hdr = matches!(format_of(bytes, ""), Ok(ImageFormat::Hdr));
    let light = is_hdr.then(|| open(admit, bytes, ImageFormat::Hdr, Turn::AsStored));
    Ok(light.transpose()?.map(DynamicImage::into_rgb32f))
}

pub(crate) fn shown(light: &Rgb32FImage) -> Result<Image, Fault> {
    let pixels = light.pixels().map(|pixel| to_display(pixel.0.into())).collect();
    Image::new(light.width(), light.height(), pixels).ok_or_else(|| malformed!("it has no pixels"))
}

fn open(
    admit: impl FnOnce(u32, u32) -> Result<(), Fault>,
    bytes: &[u8],
    format: ImageFormat,
    turn: Turn,
) -> Result<DynamicImage, Fault> {
    let damaged = |error: ImageError| malformed!("the image is damaged or cut short ({error})");
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let mut decoder = decoder.map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    admit(width, height)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    if turn == Turn::Upright {
        image.apply_orientation(orientation);
    }
    Ok(image)
}

fn format_of(bytes: &[u8], name: &str) -> Result<ImageFormat, Fault> {
    use ImageFormat::{Bmp, Hdr, Jpeg, OpenExr, Png, WebP};
    match image::guess_format(bytes) {
        Ok(format @ (Png | Jpeg | WebP | Bmp | Hdr)) => Ok(format),
        Ok(OpenExr) => {
            Err(malformed!("it is an OpenEXR image; save or download it as Radiance HDR"))
        }
        _ if bytes.starts_with(b"\xabKTX") => {
            Err(malformed!("it is a KTX texture; turn it into PNG with `ktx extract`"))
        }
        // TGA has no signature, so it goes by its ending or by a likely header.
        _ if matches!(bytes, [_, 0, 2 | 3 | 10 | 11, ..] | [_, 1, 1 | 9, ..]) => {
            Ok(ImageFormat::Tga)
        }
        Ok(other) => Err(malformed!("it is a {other:?} image; save it as PNG, JPEG or WebP")),
        Err(_) if folder::ending(name) == "tga" => Ok(ImageFormat::Tga),
        Err(_) => Err(malformed!("it is not a PNG, JPEG, WebP, BMP, TGA or HDR image")),
    }
}
