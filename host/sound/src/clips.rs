//! Sound files, in the form that kira plays.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use cabinet_media::{Sound, Store};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

/// kira steps through every sample, so a file that claims more would stall the device.
const MAX_SAMPLE_RATE: u32 = 384_000;
const MAX_KEPT_FILES: usize = 1024;
const MAX_KEPT_FRAMES: usize = 64 << 20;
const MAX_BACKGROUND_LOADS: usize = 4;

/// A sound that is not empty. Copies share its samples.
#[derive(Clone)]
pub struct Clip {
    pub(crate) data: StaticSoundData,
    source: Arc<[[f32; 2]]>,
}

impl Clip {
    pub fn new(sound: &Sound) -> Option<Self> {
        let data = StaticSoundData {
            sample_rate: sound.sample_rate.clamp(1, MAX_SAMPLE_RATE),
            frames: sound.frames.iter().map(|[left, right]| Frame::new(*left, *right)).collect(),
            settings: Default::default(),
            slice: None,
        };
        (!sound.frames.is_empty()).then(|| Self { data, source: sound.frames.clone() })
    }

    /// Whether both come from one reading of one file.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }
}

/// Where a mixer gets its sounds.
pub trait Clips {
    /// Nothing if the file is missing or broken.
    fn now(&mut self, file: &str) -> Option<Clip>;

    /// For a loop, which is asked for again in the next frame, and so need not be ready in this.
    fn soon(&mut self, file: &str) -> Option<Clip> {
        self.now(file)
    }
}

/// Reads sounds from a store. Loops, which may be long, are read in the background, so that they
/// hold up no effect.
pub struct Loader {
    assets: Arc<Store>,
    ready: HashMap<String, Option<Clip>>,
    loading: HashMap<String, JoinHandle<Option<Clip>>>,
}

fn read(assets: &Store, file: &str) -> Option<Clip> {
    Clip::new(&*assets.sound(file)?)
}

impl Loader {
    pub fn new(assets: Arc<Store>) -> Self {
        Self { assets, ready: HashMap::new(), loading: HashMap::new() }
    }

    /// Asks the store for each file again.
    pub fn forget(&mut self) {
        self.ready.clear();
        self.loading.clear();
    }

    fn keep(&mut self, file: String, clip: Option<Clip>) {
        let frames: usize = self.ready.values().flatten().map(|clip| clip.source.len()).sum();
        if self.ready.len() >= MAX_KEPT_FILES || frames > MAX_KEPT_FRAMES {
            self.ready.clear();
        }
        self.ready.insert(file, clip);
    }
}

impl Clips for Loader {
    fn now(&mut self, file: &str) -> Option<Clip> {
        if !self.ready.contains_key(file) {
            self.keep(file.into(), read(&self.assets, file));
        }
        self.ready.get(file)?.clone()
    }

    fn soon(&mut self, file: &str) -> Option<Clip> {
        // A page has no other thread.
        if cfg!(target_family = "wasm") {
            return self.now(file);
        }
        let finished: Vec<_> = self.loading.extract_if(|_, load| load.is_finished()).collect();
        for (file, load) in finished {
            self.keep(file, load.join().ok().flatten());
        }
        let is_new = !self.ready.contains_key(file) && !self.loading.contains_key(file);
        if is_new && self.loading.len() < MAX_BACKGROUND_LOADS {
            let (assets, name) = (self.assets.clone(), file.to_owned());
            let load =
                thread::Builder::new().name("decoder".into()).spawn(move || read(&assets, &name));
            self.loading.extend(load.map(|load| (file.into(), load)));
        }
        self.ready.get(file)?.clone()
    }
}
