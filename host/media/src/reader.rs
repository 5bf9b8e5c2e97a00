//! The loading of one asset: every file that it reads or looks for goes through here.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::fault::{Fault, shortened};
use crate::folder::{self, Folder, Stamp};
use crate::raster::{self, Turn};
use crate::{Image, limits};

const WARNINGS_PER_ASSET: usize = 16;
/// How many of the last steps of an author's own path are tried beside the model.
const KEPT_STEPS: usize = 3;

/// The names that were looked for, and what each led to.
pub(crate) type FileStamps = HashMap<String, Option<Stamp>>;

/// The textures in use, so that a kit of models with one atlas holds it once.
pub(crate) type Textures = Mutex<HashMap<Stamp, Weak<Image>>>;

pub(crate) struct Reader<'a> {
    /// The asset's own name.
    pub name: &'a str,
    pub stamps: FileStamps,
    pub warnings: Vec<String>,
    pub folder: &'a Folder,
    textures: &'a Textures,
    bytes_read: u64,
    pixels_made: u64,
}

impl<'a> Reader<'a> {
    pub fn new(name: &'a str, folder: &'a Folder, textures: &'a Textures) -> Self {
        let (stamps, warnings) = Default::default();
        Self { name, stamps, warnings, folder, textures, bytes_read: 0, pixels_made: 0 }
    }

    /// Notes something that the asset does without, such as `its texture "wood.png"`.
    pub fn lacks(&mut self, what: &str, why: impl std::fmt::Display) {
        let warning = format!("\"{}\" is drawn without {what}: {why}", shortened(self.name));
        if self.warnings.len() < WARNINGS_PER_ASSET && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn look_for(&mut self, name: &str) -> Result<Stamp, Fault> {
        let found = self.folder.find(name);
        self.stamps.entry(name.to_owned()).or_insert_with(|| found.as_ref().ok().cloned());
        found
    }

    /// As [`Self::look_for`], with suggestions if it is missing.
    pub fn find(&mut self, name: &str) -> Result<Stamp, Fault> {
        self.look_for(name).map_err(|fault| match fault {
            Fault::Missing { .. } if self.warnings.len() < WARNINGS_PER_ASSET => {
                let mut nearest = self.folder.nearest(name);
                // What a model lacks is never the model itself.
                nearest.retain(|it| !it.eq_ignore_ascii_case(self.name));
                Fault::Missing { nearest }
            }
            other => other,
        })
    }

    /// The name in the folder of a file that the file `from` mentions. Exporters write paths that
    /// held on the author's machine, so the path's end is also tried beside `from` and the asset.
    pub fn locate(&mut self, from: &str, written: &str) -> Result<String, Fault> {
        let here = folder::parent(from);
        let steps: Vec<&str> = written.rsplit(['/', '\\']).take(KEPT_STEPS).collect();
        let file = steps.first().copied().unwrap_or_default();
        let first = format!("{here}{}", if folder::is_absolute(written) { file } else { written });
        let mut tails = vec![file.to_owned()];
        for step in steps.iter().skip(1) {
            tails.insert(0, format!("{step}/{}", tails[0]));
        }
        tails.push(format!("textures/{file}"));
        let places = [here, folder::parent(self.name)];
        let others = places.iter().flat_map(|at| tails.iter().map(move |end| format!("{at}{end}")));
        let exact = (!folder::is_absolute(written)).then(|| first.clone());
        for name in exact.into_iter().chain(others) {
            if self.look_for(&name).is_ok_and(|found| found.is_file) {
                return Ok(name);
            }
        }
        self.find(&first).and(Err(Fault::NotAFile))
    }

    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>, Fault> {
        let stamp = self.find(name)?;
        if !stamp.is_file {
            return Err(Fault::NotAFile);
        }
        limits::FILE_BYTES.check(stamp.bytes)?;
        self.bytes_read += stamp.bytes;
        limits::ASSET_BYTES.check(self.bytes_read)?;
        Ok(self.folder.read(&stamp)?)
    }

    /// The bytes of a file in a format that cannot be empty.
    pub fn content(&mut self, name: &str) -> Result<Vec<u8>, Fault> {
        Some(self.bytes(name)?).filter(|bytes| !bytes.is_empty()).ok_or(Fault::Empty)
    }

    /// Counts an image against the asset's limits, before it is made.
    pub fn admit_image(&mut self, width: u32, height: u32) -> Result<(), Fault> {
        limits::IMAGE_SIDE.check(width.max(height))?;
        self.pixels_made += u64::from(width) * u64::from(height);
        limits::ASSET_PIXELS.check(self.pixels_made)
    }

    pub fn image(&mut self, name: &str, turn: Turn) -> Result<Image, Fault> {
        let bytes = self.content(name)?;
        self.decode(&bytes, name, turn)
    }

    pub fn decode(&mut self, bytes: &[u8], name: &str, turn: Turn) -> Result<Image, Fault> {
        raster::decode(|width, height| self.admit_image(width, height), bytes, name, turn)
    }

    /// The texture that the file `from` mentions, or a warning.
    pub fn texture(&mut self, from: &str, written: &str) -> Option<Arc<Image>> {
        let texture = self.locate(from, written).and_then(|name| self.shared_texture(&name));
        let what = format!("its texture \"{}\"", shortened(written));
        texture.map_err(|fault| self.lacks(&what, fault)).ok()
    }

    fn shared_texture(&mut self, name: &str) -> Result<Arc<Image>, Fault> {
        let (stamp, shared) = (self.find(name)?, self.textures);
        let textures = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let known = textures().get(&stamp).and_then(Weak::upgrade);
        if let Some(image) = known {
            return Ok(image);
        }
        let image = Arc::new(self.image(name, Turn::AsStored)?);
        let mut textures = textures();
        textures.retain(|_, image| image.strong_count() > 0);
        // Another thread may have read it meanwhile.
        let image = textures.get(&stamp).and_then(Weak::upgrade).unwrap_or(image);
        textures.insert(stamp, Arc::downgrade(&image));
        Ok(image)
    }
}

/// UTF-8, or what a byte-order mark says, with every line end as `\n`.
pub(crate) fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
