use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use glam::Vec3;

use super::cache_key::hash_key;
use super::loading::Loading;
use crate::abi::Services;
use crate::abi::physics::Verb;
use crate::wire::{self, Question};

/// Past this many values, the half that were used longest ago are forgotten.
const MAX_MEMOS: usize = 1024;

/// A value, after the count that `uses` had when it was last asked for.
type Memo = (u64, Rc<dyn Any>);

/// The box around a model, in its own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// The corner with the least X, Y and Z.
    pub min: Vec3,
    /// The opposite corner.
    pub max: Vec3,
}

impl Bounds {
    /// The least box that holds all of these points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let corners = points.into_iter().map(|point| (point, point));
        let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        Self { min, max }
    }

    /// Its width, height and depth.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// Its middle.
    pub fn center(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }
}

/// The files in the game's `assets` folder, from [`Context::assets`](crate::Context::assets).
///
/// Each is read once, with the clock stopped, so ask for it whenever you need it rather than keep
/// it in your state. Under `cabinet dev` the answer then changes when you save the file. The host
/// warns of a file that is missing or broken.
pub struct Assets {
    pub(crate) host: Rc<dyn Services>,
    memos: RefCell<HashMap<u64, Memo>>,
    uses: Cell<u64>,
}

impl Assets {
    pub(crate) fn new(host: Rc<dyn Services>) -> Self {
        Self { host, memos: RefCell::default(), uses: Cell::new(0) }
    }

    /// A file as it is.
    pub fn bytes(&self, file: &str) -> Option<Rc<[u8]>> {
        self.read(file, Question::Bytes, |answer| answer.map(Rc::from))
    }

    /// A text file, with `\n` between its lines however it was saved.
    pub fn text(&self, file: &str) -> Option<Rc<str>> {
        self.read(file, Question::Text, |answer| Some(str::from_utf8(answer?).ok()?.into()))
    }

    /// The box around a model at rest. A missing model is drawn as a cube of size 1, and has its box.
    pub fn bounds(&self, model: &str) -> Bounds {
        self.read(model, Question::Bounds, |answer| {
            let corners = answer.and_then(crate::state::from_host);
            let [min, max] = corners.unwrap_or([Vec3::splat(-0.5), Vec3::splat(0.5)]);
            Bounds { min, max }
        })
    }

    /// A model's triangles at rest, each anticlockwise from the front.
    pub fn triangles(&self, model: &str) -> Rc<[[Vec3; 3]]> {
        self.read(model, Question::Triangles, |answer| {
            let corners = answer.unwrap_or_default().chunks_exact(size_of::<[Vec3; 3]>());
            corners
                .map(|bytes| bytemuck::pod_read_unaligned::<[[f32; 3]; 3]>(bytes).map(Vec3::from))
                .collect()
        })
    }

    /// A value that is slow to make and need not be saved, such as a parsed level.
    ///
    /// `make` runs only when `key` is new, so put in it all that the value depends on but files.
    /// It may take 20 seconds, as `start` may.
    pub fn memo<T: 'static>(&self, key: impl Hash, make: impl FnOnce() -> T) -> Rc<T> {
        let key = hash_key((TypeId::of::<T>(), key));
        self.recall(key).and_then(|value| value.downcast().ok()).unwrap_or_else(|| {
            let _loading = Loading::begin(&self.host);
            let value = Rc::new(make());
            self.remember(key, value.clone());
            value
        })
    }

    /// Tells the developer, once for each different text.
    pub(crate) fn warn(&self, text: &str) {
        self.host.request(&Verb::Warning.request().with(text.as_bytes()).0);
    }

    fn recall(&self, key: u64) -> Option<Rc<dyn Any>> {
        self.uses.update(|uses| uses + 1);
        let mut memos = self.memos.borrow_mut();
        let (used, value) = memos.get_mut(&key)?;
        *used = self.uses.get();
        Some(value.clone())
    }

    fn remember(&self, key: u64, value: Rc<dyn Any>) {
        let mut memos = self.memos.borrow_mut();
        if memos.len() >= MAX_MEMOS {
            let mut times: Vec<u64> = memos.values().map(|(used, _)| *used).collect();
            let middle = *times.select_nth_unstable(MAX_MEMOS / 2).1;
            memos.retain(|_, (used, _)| *used >= middle);
        }
        memos.insert(key, (self.uses.get(), value));
    }

    /// Each kind of question has its own `T`, which keeps their answers apart.
    pub(crate) fn read<T: Clone + 'static>(
        &self,
        file: &str,
        question: fn(String) -> Question,
        convert: fn(Option<&[u8]>) -> T,
    ) -> T {
        struct Answer<T>(T);
        let answer = self.memo(file, || {
            let answer = self.host.request(&wire::encode(&question(file.into())));
            Answer(convert(answer.as_deref()))
        });
        answer.0.clone()
    }
}
