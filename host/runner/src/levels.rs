//! Makes a game's models and meshes ready to collide with and to find paths on.
//!
//! The store of the run's files keeps what took long. So only the first runner waits for it.

use std::collections::{BTreeMap, HashSet};

use cabinet_protocol::{Ask, cut_short, hash, printable, unpack};
use cabinet_world::{Forms, Ground, Patches, Triangle};
use plugin_api::abi::physics::{Figure, Lists, Search};
use plugin_api::glam::Vec3;
use plugin_api::wire::Question;

const MAX_NAME_BYTES: usize = 4096;
const MAX_WARNINGS: usize = 64;
const MAX_WARNING_LETTERS: usize = 600;

/// Gets an answer from the store of a run's files.
pub type ReadFile = Box<dyn Fn(Ask) -> Option<Vec<u8>>>;

pub(crate) struct Levels {
    pub read_file: ReadFile,
    grounds: BTreeMap<u32, Ground>,
    warned: HashSet<String>,
}

impl Levels {
    pub fn new(read_file: ReadFile) -> Self {
        Self { read_file, grounds: BTreeMap::new(), warned: HashSet::new() }
    }

    pub fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.grounds.values()
    }

    pub fn define_geometry(&self, mut lists: Lists<'_>, forms: &mut Forms) {
        if let Some(number) = lists.list::<u32>().first().and_then(|it| u16::try_from(*it).ok()) {
            forms.define(number, self.source(&mut lists).map(|source| self.patches(source)));
        }
    }

    pub fn define_ground(&mut self, mut lists: Lists<'_>) {
        let Some(&number) = lists.list::<u32>().first() else { return };
        self.grounds.remove(&number);
        let source = self.source(&mut lists);
        let Some((source, &figure)) = source.zip(lists.list::<Figure>().first()) else { return };
        let name = source.file.as_ref().map_or("a mesh".into(), |file| format!("\"{file}\""));
        let key = hash(&[&source.fingerprint.to_le_bytes(), bytemuck::bytes_of(&figure)].concat());
        let survey = (self.read_file)(Ask::Recall(key)).map(Ok).unwrap_or_else(|| {
            let survey = Ground::survey(&self.patches(source), &figure);
            survey.inspect(|bytes| self.keep(key, bytes.clone()))
        });
        match survey {
            Ok(survey) => _ = self.grounds.insert(number, Ground::new(&survey, figure)),
            Err(cause) => self.warn(&format!("there are no paths over {name}, since {cause}")),
        }
    }

    pub fn search(&mut self, mut lists: Lists<'_>) -> Option<Vec<Vec3>> {
        let search = *lists.list::<Search>().first()?;
        Some(self.grounds.get_mut(&search.ground)?.search(&search))
    }

    pub fn warn(&mut self, text: &str) {
        let text = printable(&cut_short(text, MAX_WARNING_LETTERS)).into_owned();
        if self.warned.len() < MAX_WARNINGS && self.warned.insert(text.clone()) {
            (self.read_file)(Ask::Warn(text));
        }
    }

    /// Nothing if the lists name none. A missing model is the cube that is drawn for it.
    fn source(&self, lists: &mut Lists<'_>) -> Option<Source> {
        let (file, mut triangles) = (lists.text(), lists.list::<Triangle>());
        if (1..=MAX_NAME_BYTES).contains(&file.len()) {
            match (self.read_file)(Ask::Fingerprint(file.clone()))
                .map(|bytes| unpack::<u64>(&bytes))
            {
                Some(found) => {
                    return Some(Source {
                        fingerprint: *found.first()?,
                        file: Some(file),
                        triangles,
                    });
                }
                None => triangles = cabinet_world::unit_cube(),
            }
        }
        let fingerprint = hash(bytemuck::cast_slice(&triangles));
        (!triangles.is_empty()).then_some(Source { fingerprint, file: None, triangles })
    }

    fn patches(&self, Source { fingerprint, file, triangles }: Source) -> Patches {
        let Some(file) = file else { return Patches::cut(triangles, fingerprint) };
        if let Some(bytes) = (self.read_file)(Ask::Recall(fingerprint)) {
            return Patches::from_bytes(&bytes, fingerprint);
        }
        let bytes = (self.read_file)(Ask::File(Question::Triangles(file))).unwrap_or_default();
        let patches = Patches::cut(unpack(&bytes), fingerprint);
        self.keep(fingerprint, patches.to_bytes());
        patches
    }

    fn keep(&self, key: u64, bytes: Vec<u8>) {
        (self.read_file)(Ask::Keep(key, bytes.into()));
    }
}

/// Triangles: those of a file, which are read only if they are needed, or else these.
struct Source {
    fingerprint: u64,
    file: Option<String>,
    triangles: Vec<Triangle>,
}
