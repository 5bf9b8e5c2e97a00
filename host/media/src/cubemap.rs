//! A sky from six images, or from one that holds them all.

use std::sync::OnceLock;

use crate::fault::{Fault, malformed};
use crate::raster::{self, Turn};
use crate::reader::Reader;
use crate::{Image, SkyLight, folder, panorama};

/// What the name of each face's file may end in.
const FACE_NAMES: [&[&str]; 6] = [
    &["px", "posx", "right"],
    &["nx", "negx", "left"],
    &["py", "posy", "top", "up"],
    &["ny", "negy", "bottom", "down"],
    &["pz", "posz", "front"],
    &["nz", "negz", "back"],
];
const ENDINGS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "bmp", "tga"];

/// Squares across and down, and the square that holds each face.
type Layout = ([u32; 2], [[u32; 2]; 6]);
const VERTICAL_CROSS: Layout = ([3, 4], [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [1, 3]]);
const LAYOUTS: [Layout; 4] = [
    ([4, 3], [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]]),
    VERTICAL_CROSS,
    ([6, 1], [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]]),
    ([1, 6], [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, 5]]),
];
const BACK: usize = 5;

/// Six squares of one size, in OpenGL's order and orientation: +X, -X, +Y, -Y, +Z, -Z.
///
/// That layout is left-handed, so the world direction (x, y, z) is looked up at (x, y, -z): a
/// camera that faces forward sees the +Z face, unmirrored.
#[derive(Clone, Debug)]
pub struct Cubemap {
    pub faces: [Image; 6],
    /// Whether it is from an HDR file, whose light can stand in for the ambient light.
    pub is_hdr: bool,
    light: OnceLock<SkyLight>,
}

impl Cubemap {
    pub fn new(faces: [Image; 6]) -> Self {
        Self { faces, is_hdr: false, light: OnceLock::new() }
    }

    /// Unless it is from an HDR file, this is worked out when it is first asked for.
    pub fn light(&self) -> &SkyLight {
        self.light.get_or_init(|| SkyLight::of_faces(&self.faces))
    }
}

pub(crate) fn load(reader: &mut Reader) -> Result<Cubemap, Fault> {
    let (found, mut light) = (reader.find(reader.name)?, None);
    let faces = if found.is_file {
        let bytes = reader.content(reader.name)?;
        match raster::radiance(|width, height| reader.admit_image(width, height), &bytes)? {
            Some(panorama) if panorama.width().abs_diff(2 * panorama.height()) <= 2 => {
                light = Some(SkyLight::of_panorama(&panorama));
                panorama::faces(&raster::shown(&panorama)?)
            }
            Some(other) => {
                let (width, height) = other.dimensions();
                return Err(malformed!(
                    "it is {width}x{height}, but an HDR sky is a panorama (2:1)"
                ));
            }
            None => unfold(&reader.decode(&bytes, reader.name, Turn::Upright)?)?,
        }
    } else {
        gather(reader, reader.folder.names_in(&found.path))?
    };
    let faces = faces.try_into().map_err(|_| malformed!("it is too small for a sky"))?;
    Ok(Cubemap {
        faces,
        is_hdr: light.is_some(),
        light: light.map_or_else(OnceLock::new, From::from),
    })
}

fn gather(reader: &mut Reader, mut files: Vec<String>) -> Result<Vec<Image>, Fault> {
    files.retain(|file| !file.starts_with('.') && ENDINGS.contains(&&*folder::ending(file)));
    files.sort();
    let mut faces: Vec<Image> = Vec::new();
    for names in FACE_NAMES {
        let is_face = |file: &&String| {
            let stem = folder::stem(file).to_lowercase().replace(['_', '-', ' '], "");
            names.iter().any(|name| stem.ends_with(name))
        };
        let file = files.iter().filter(is_face).min_by_key(|file| file.len());
        let file =
            file.ok_or_else(|| malformed!("the folder has no image named {}", names.join(" or ")))?;
        let face = reader.image(&format!("{}/{file}", reader.name), Turn::Upright);
        let face = face.map_err(|fault| fault.within(file))?;
        let (width, height) = (face.width(), face.height());
        let side = faces.first().map_or(width, Image::width);
        if [width, height] != [side; 2] {
            return Err(malformed!(
                "\"{file}\" is {width}x{height}, but each face must be {side}x{side}"
            ));
        }
        faces.push(face);
    }
    Ok(faces)
}

fn unfold(image: &Image) -> Result<Vec<Image>, Fault> {
    let (width, height) = (image.width(), image.height());
    // A sheet that was scaled may be off by a pixel.
    let shaped = |[across, down]: [u32; 2]| (width * down).abs_diff(height * across) <= across;
    let Some(layout @ ([across, down], squares)) = LAYOUTS.into_iter().find(|it| shaped(it.0))
    else {
        if shaped([2, 1]) {
            return Ok(panorama::faces(image));
        }
        return Err(malformed!(
            "it is {width}x{height}, but a sky in one image is a cross (4:3 or 3:4), a strip (6:1) \
             or a panorama (2:1)"
        ));
    };
    let side = (width / across).min(height / down);
    Ok(faces(side, |face, x, y| {
        let upside_down = layout == VERTICAL_CROSS && face == BACK;
        let (x, y) = if upside_down { (side - 1 - x, side - 1 - y) } else { (x, y) };
        let [column, row] = squares[face];
        image.pixels()[((row * height / down + y) * width + column * width / across + x) as usize]
    }))
}

fn faces(side: u32, pixel: impl Fn(usize, u32, u32) -> [u8; 4]) -> Vec<Image> {
    let face = |face| (0..side * side).map(|at| pixel(face, at % side, at / side)).collect();
    (0..6).filter_map(|index| Image::new(side, side, face(index))).collect()
}
