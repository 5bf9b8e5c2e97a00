//! Every program that has been asked for, however far the driver has got with it.

use std::rc::Rc;

use cabinet_scene::ShaderSource;
use rustc_hash::FxHashMap;

use super::source;
use super::unit::SAMPLERS;
use super::variant::Variant;
use crate::gl::{Compiling, Gl, Program};

/// A program, and the variant that it is of. That may be a stand-in for the one that was asked for.
pub type Chosen = (Rc<Program>, Variant);

/// What a picture does about a program that is not ready.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Patience {
    #[default]
    Waits,
    /// It draws with the most similar one that is, or leaves the object out.
    StandsIn,
    /// Nobody sees it, so it only sets the driver to work.
    Rehearses,
}

pub enum Lookup<'a> {
    Ready(Rc<Program>),
    Compiling,
    /// With the driver's log, unless one of the game's files cannot be read.
    Failed(Option<&'a str>),
}

enum Entry {
    /// With the number of the picture that first asked for it.
    Compiling(Compiling, u64),
    Ready(Rc<Program>),
    Failed(Option<String>),
}

/// The hash of a game's source, if it has one.
type Key = (Option<u64>, Variant);

pub struct Cache {
    gl: Gl,
    entries: FxHashMap<Key, Entry>,
    picture: u64,
    pub patience: Patience,
    /// How many programs this picture has given the driver, and how many it has waited for.
    pub started: usize,
    pub awaited: usize,
}

impl Cache {
    pub fn new(gl: &Gl) -> Self {
        let (entries, picture, patience, started, awaited) = Default::default();
        Self { gl: gl.clone(), entries, picture, patience, started, awaited }
    }

    pub fn begin_picture(&mut self) {
        self.picture += 1;
        self.started = 0;
        self.awaited = 0;
    }

    pub fn get(&mut self, variant: Variant, source: Option<&ShaderSource>) -> Lookup<'_> {
        let entry = self.entries.entry((source.map(|it| it.hash), variant)).or_insert_with(|| {
            let Some([vertex, fragment]) = source::assemble(variant, source, self.gl.is_es())
            else {
                return Entry::Failed(None);
            };
            log::trace!("compiling {variant:?} for {:?}", source.map(|it| &it.file.name));
            self.started += 1;
            match Compiling::start(&self.gl, &vertex, &fragment) {
                Ok(compiling) => Entry::Compiling(compiling, self.picture),
                Err(log) => Entry::Failed(Some(log)),
            }
        });
        if let Entry::Compiling(compiling, picture) = entry {
            let is_due = match self.patience {
                Patience::Waits => true,
                // A driver that cannot say when it is done may still use the time between pictures.
                Patience::StandsIn => *picture < self.picture && compiling.is_done(),
                Patience::Rehearses => compiling.is_done(),
            };
            if is_due
                && let Entry::Compiling(compiling, _) =
                    std::mem::replace(entry, Entry::Failed(None))
            {
                self.awaited += usize::from(self.patience == Patience::Waits);
                *entry = finished(compiling);
            }
        }
        match entry {
            Entry::Compiling(..) => Lookup::Compiling,
            Entry::Ready(program) => Lookup::Ready(program.clone()),
            Entry::Failed(log) => Lookup::Failed(log.as_deref()),
        }
    }

    /// The ready program that is most like a variant, of those that can be drawn with in its place.
    pub fn stand_in(&self, wanted: Variant, source: Option<&ShaderSource>) -> Option<Chosen> {
        let hash = source.map(|it| it.hash);
        let ready = self.entries.iter().filter_map(|((own, variant), entry)| match entry {
            Entry::Ready(program) if *own == hash && self.patience == Patience::StandsIn => {
                Some((variant.distance_as_stand_in(wanted)?, program, variant))
            }
            _ => None,
        });
        let (_, program, variant) = ready.min_by_key(|(distance, ..)| *distance)?;
        Some((program.clone(), *variant))
    }

    /// Makes ready one of those that the driver is done with. Returns whether any was still to come.
    pub fn finish_one(&mut self) -> bool {
        let mut is_any_left = false;
        let mut done = self.entries.extract_if(|_, entry| {
            is_any_left |= matches!(entry, Entry::Compiling(..));
            matches!(entry, Entry::Compiling(compiling, _) if compiling.is_done())
        });
        if let Some((key, Entry::Compiling(compiling, _))) = done.next() {
            self.entries.insert(key, finished(compiling));
        }
        is_any_left
    }

    pub fn forget(&mut self, source: &ShaderSource) {
        self.entries.retain(|(hash, _), _| *hash != Some(source.hash));
    }
}

fn finished(compiling: Compiling) -> Entry {
    match compiling.finish() {
        Ok(program) => {
            program.bind();
            (0..).zip(SAMPLERS).for_each(|(unit, name)| program.set_sampler(name, unit));
            Entry::Ready(Rc::new(program))
        }
        Err(log) => Entry::Failed(Some(log)),
    }
}
