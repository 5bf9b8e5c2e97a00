use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use plugin_api::abi::skeleton::{Clip, Files, Skeleton};

use crate::cache::{Block, Cache, Kind, Loaded};
use crate::fault::{Fault, shortened};
use crate::folder::Folder;
use crate::prepared::Prepared;
use crate::raster::Turn;
use crate::reader::{self, Reader, Textures};
use crate::warnings::{Origin, Warnings};
use crate::{Archive, Cubemap, Font, Image, Model, Sound, cubemap};

/// More would only add to the memory that decoding takes at its peak.
const MOST_LOADS_AT_ONCE: usize = 4;

/// A file that is about to be asked for.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Cubemap(&'a str),
    Model(&'a str),
    Image(&'a str),
}

/// A cache over one game's assets folder. The default has nothing in it.
///
/// Each getter takes a name relative to the folder, in any letter case and with either slash. The
/// first call loads the file, without holding up threads that want other files, and later calls
/// are a look-up. A missing or broken file gives nothing, and one warning.
#[derive(Default)]
pub struct Store {
    folder: Folder,
    cache: Mutex<Cache>,
    textures: Textures,
    warnings: Mutex<Warnings>,
    prepared: Mutex<Prepared>,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder: Folder { path: folder, archive: None }, ..Self::default() }
    }

    pub fn of_archive(archive: Arc<dyn Archive>) -> Self {
        Self { folder: Folder { archive: Some(archive), ..Folder::default() }, ..Self::default() }
    }

    /// Sets how much it keeps, in place of [`crate::limits::STORE_BYTES`].
    pub fn with_memory(self, bytes: usize) -> Self {
        locked(&self.cache).most_bytes = bytes;
        self
    }

    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    pub fn bytes(&self, name: &str) -> Option<Arc<[u8]>> {
        let load = |reader: &mut Reader| Ok(reader.bytes(name)?.into());
        self.get(Kind::Bytes, name, load, |bytes: &[u8]| vec![Block::of(bytes)])
    }

    /// UTF-8, or what a byte-order mark says. Every line end is `\n`.
    pub fn text(&self, name: &str) -> Option<Arc<str>> {
        let load = |reader: &mut Reader| Ok(reader::text(&reader.bytes(name)?).into());
        self.get(Kind::Text, name, load, |text: &str| vec![Block::of(text.as_bytes())])
    }

    pub fn image(&self, name: &str) -> Option<Arc<Image>> {
        let load = |reader: &mut Reader| reader.image(name, Turn::Upright).map(Arc::new);
        self.get(Kind::Image, name, load, |image| vec![Block::of(image.pixels())])
    }

    /// A folder of six images, or one image: a cross, a strip or a panorama.
    pub fn cubemap(&self, name: &str) -> Option<Arc<Cubemap>> {
        let blocks = |sky: &Cubemap| sky.faces.iter().map(|it| Block::of(it.pixels())).collect();
        self.get(Kind::Cubemap, name, |reader| cubemap::load(reader).map(Arc::new), blocks)
    }

    pub fn model(&self, name: &str) -> Option<Arc<Model>> {
        self.get(
            Kind::Model,
            name,
            |reader| Model::load(reader, false).map(Arc::new),
            Model::blocks,
        )
    }

    /// The same model with every node free to move, which costs more to draw.
    pub fn jointed_model(&self, name: &str) -> Option<Arc<Model>> {
        let load = |reader: &mut Reader| Model::load(reader, true).map(Arc::new);
        let plain = self.model(name)?;
        if plain.is_jointed() {
            Some(plain)
        } else {
            self.get(Kind::JointedModel, name, load, Model::blocks)
        }
    }

    pub fn sound(&self, name: &str) -> Option<Arc<Sound>> {
        let load = |reader: &mut Reader| Sound::decode(reader.content(name)?).map(Arc::new);
        self.get(Kind::Sound, name, load, |sound| vec![Block::of(&sound.frames)])
    }

    pub fn font(&self, name: &str) -> Option<Arc<Font>> {
        let load = |reader: &mut Reader| Font::check(reader.content(name)?).map(Arc::new);
        self.get(Kind::Font, name, load, |font| vec![Block::of(&font.bytes)])
    }

    /// Loads files side by side, and waits for them all.
    pub fn load_ahead(&self, files: &[Wanted]) {
        let (queue, earlier) = (Mutex::new(files.iter()), locked(&self.warnings).unread.len());
        let work = || {
            for file in std::iter::from_fn(|| locked(&queue).next()) {
                match *file {
                    Wanted::Cubemap(name) => _ = self.cubemap(name),
                    Wanted::Model(name) => _ = self.model(name),
                    Wanted::Image(name) => _ = self.image(name),
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..files.len().min(MOST_LOADS_AT_ONCE) {
                // This thread does the share of any that cannot start.
                let _ = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
            }
            work();
        });
        // The order must not depend on which ended first.
        locked(&self.warnings).unread.get_mut(earlier..).unwrap_or_default().sort();
    }

    /// Adds a warning, unless the same one has been given.
    pub fn warn(&self, message: String) {
        locked(&self.warnings).say(Origin::Caller, message);
    }

    /// The warnings since the last call. They have also been logged.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.warnings).unread)
    }

    /// Drops each asset for which a file has changed, appeared or gone, and returns their names.
    pub fn forget_changed(&self) -> Vec<String> {
        let finished = locked(&self.cache).finished();
        let (mut stamps, mut changed) = (HashMap::new(), Vec::new());
        for (kind, name, slot) in &finished {
            let Some(loaded) = slot.get() else { continue };
            let is_current = loaded.stamps.iter().all(|(file, seen)| {
                stamps.entry(file).or_insert_with(|| self.folder.find(file).ok()) == seen
            });
            if !is_current {
                loaded.warnings.iter().for_each(|said| locked(&self.warnings).forget(said));
                locked(&self.cache).remove(*kind, name, slot);
                changed.push(name.clone());
            }
        }
        changed.sort();
        changed.dedup();
        changed
    }

    pub(crate) fn prepared(&self) -> MutexGuard<'_, Prepared> {
        locked(&self.prepared)
    }

    fn get<T: ?Sized + Send + Sync + 'static>(
        &self,
        kind: Kind,
        name: &str,
        load: impl FnOnce(&mut Reader) -> Result<Arc<T>, Fault>,
        blocks: impl FnOnce(&T) -> Vec<Block>,
    ) -> Option<Arc<T>> {
        let slot = locked(&self.cache).slot(kind, name);
        let mut is_new = false;
        let loaded = slot.get_or_init(|| {
            is_new = true;
            let mut reader = Reader::new(name, &self.folder, &self.textures);
            // The decoders are other people's code, and a file must not end the host.
            let result = catch_unwind(AssertUnwindSafe(|| load(&mut reader)));
            let (asset, warnings) = match result.unwrap_or(Err(Fault::DecoderPanicked)) {
                Ok(asset) => (Some(asset), reader.warnings),
                Err(fault) => (None, vec![format!("cannot load \"{}\": {fault}", shortened(name))]),
            };
            warnings.iter().for_each(|it| locked(&self.warnings).say(Origin::File, it.clone()));
            let blocks = asset.as_deref().map(blocks).unwrap_or_default();
            let asset = asset.map(|asset| Box::new(asset) as _);
            Loaded { asset, blocks, stamps: reader.stamps, warnings }
        });
        if is_new && locked(&self.cache).count(kind, name) {
            self.warn(
                "the game's assets do not all fit in memory, so some are dropped and read again \
                 when needed; use smaller textures or shorter sounds"
                    .to_owned(),
            );
        }
        loaded.asset.as_ref()?.downcast_ref().cloned()
    }
}

impl Files for Store {
    fn skeleton(&self, file: &str) -> Option<Arc<Skeleton>> {
        Some(self.model(file)?.skeleton.clone())
    }

    fn clip(&self, file: &str, number: usize) -> Option<Arc<Clip>> {
        self.model(file)?.clips.get(number).cloned()
    }

    fn warn(&self, text: String) {
        Self::warn(self, text);
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Store").field("folder", &self.folder()).finish_non_exhaustive()
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
