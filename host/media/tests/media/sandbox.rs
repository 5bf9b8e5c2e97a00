//! A store over a folder of its own, and small files to put in it.

use std::fs;
use std::io::Cursor;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use cabinet_media::{Model, Store};
use glam::Vec3;
use image::{ImageFormat, RgbaImage};
use tempfile::TempDir;

use crate::gltf_file::GltfFile;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
/// Two by one, facing +Z.
pub const QUAD: &str = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4\n";

pub struct Sandbox {
    pub store: Store,
    _outside: TempDir,
}

impl Deref for Sandbox {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Sandbox {
    /// The folder above the store's is the test's own too, and is reached as `../`.
    pub fn new() -> Self {
        let outside = tempfile::tempdir().unwrap();
        let folder = outside.path().join("assets");
        fs::create_dir(&folder).unwrap();
        Self { store: Store::new(folder), _outside: outside }
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    #[track_caller]
    pub fn warning(&self) -> String {
        let [warning] = self.take_warnings().try_into().expect("exactly one warning");
        warning
    }

    /// The model, which must load with no warning.
    #[track_caller]
    pub fn clean_model(&self, name: &str, content: impl AsRef<[u8]>) -> Arc<Model> {
        self.write(name, content);
        let model = self.model(name);
        assert_eq!(self.take_warnings(), [""; 0]);
        model.unwrap()
    }
}

impl GltfFile {
    #[track_caller]
    pub fn load(&self) -> Arc<Model> {
        Sandbox::new().clean_model("model.glb", self.glb())
    }
}

/// Writes one file, which `get` must refuse with one warning that has these words.
#[track_caller]
pub fn assert_refused<T>(
    get: fn(&Store, &str) -> Option<T>,
    name: &str,
    content: impl AsRef<[u8]>,
    words: &str,
) {
    let sandbox = Sandbox::new();
    sandbox.write(name, content);
    assert!(get(&sandbox, name).is_none(), "it loaded, but should say: {words}");
    let warning = sandbox.warning();
    assert!(warning.starts_with(&format!("cannot load \"{name}\": ")), "{warning}");
    assert!(warning.contains(words), "{warning}");
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-3), "{actual} is not {expected:?}");
}

/// The way that each triangle faces, by its winding.
pub fn facings(model: &Model) -> Vec<Vec3> {
    model.triangles().map(|[a, b, c]| (b - a).cross(c - a).normalize()).collect()
}

pub fn picture(
    format: ImageFormat,
    size: [u32; 2],
    pixel: impl Fn(u32, u32) -> [u8; 4],
) -> Vec<u8> {
    let image = RgbaImage::from_fn(size[0], size[1], |x, y| pixel(x, y).into());
    let mut bytes = Cursor::new(Vec::new());
    image::DynamicImage::from(image).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(side: u32, color: [u8; 4]) -> Vec<u8> {
    picture(ImageFormat::Png, [side; 2], |_, _| color)
}

/// 16-bit PCM.
pub fn wav(sample_rate: u32, channels: u16, samples: &[i16]) -> Vec<u8> {
    let (data_bytes, frame_bytes) = (2 * samples.len() as u32, 2 * u32::from(channels));
    let tag = |letters: &[u8; 4]| u32::from_le_bytes(*letters);
    let format = [16, 1 | u32::from(channels) << 16, sample_rate, sample_rate * frame_bytes];
    let start = [tag(b"RIFF"), 36 + data_bytes, tag(b"WAVE"), tag(b"fmt ")].into_iter();
    let words = start.chain(format).chain([frame_bytes | 16 << 16, tag(b"data"), data_bytes]);
    words.flat_map(u32::to_le_bytes).chain(samples.iter().flat_map(|it| it.to_le_bytes())).collect()
}

pub fn font() -> Vec<u8> {
    epaint_default_fonts::HACK_REGULAR.to_vec()
}
