//! What a game has read from its files.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cabinet_protocol::Ask;
use plugin_api::wire::{self, Question};

use crate::limits::TRIANGLES;
use crate::{Model, Store};

/// Past this much, a build's further answers come from the files as they then are.
const MAX_KEPT_BYTES: usize = 256 << 20;
/// A recording names no more files than this.
const MAX_HASHES: usize = 4096;
/// About what an answer costs besides its bytes.
const ENTRY_BYTES: usize = 256;

/// The answers that one build was given. Each of its runners gets the same, whatever has become of
/// the files since, so that its ticks replay exactly.
pub struct Readings {
    assets: Arc<Store>,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    answers: HashMap<Question, Option<Arc<[u8]>>>,
    bytes: usize,
    /// Those whose fingerprints or skeletons were asked for.
    models: HashMap<String, Option<Arc<Model>>>,
    hashes: BTreeMap<(String, String), u64>,
}

impl Readings {
    pub fn new(assets: Arc<Store>) -> Self {
        Self { assets, kept: Mutex::default() }
    }

    /// The answer to a question about a file, if it has been given before.
    pub fn known(&self, ask: &Ask) -> Option<Option<Vec<u8>>> {
        let Ask::File(question) = ask else { return None };
        self.kept().answers.get(question).map(|answer| answer.as_deref().map(Vec::from))
    }

    pub fn answer(&self, ask: Ask) -> Option<Vec<u8>> {
        if let Some(answer) = self.known(&ask) {
            return answer;
        }
        match ask {
            Ask::File(question) => return self.answer_anew(question),
            Ask::Fingerprint(file) => return Some(self.fingerprint(file)?.to_ne_bytes().into()),
            Ask::Recall(key) => return self.assets.prepared().recall(key),
            Ask::Keep(key, bytes) => self.assets.prepared().keep(key, bytes.into_vec()),
            Ask::Warn(text) => self.assets.warn(text),
        }
        None
    }

    fn fingerprint(&self, file: String) -> Option<u64> {
        let mut kept = self.kept();
        let model = kept.models.get(&file).cloned().unwrap_or_else(|| self.assets.model(&file));
        let hashed = |model: &Model| Some(cabinet_protocol::hash(&self.triangles(&file, model)?));
        let fingerprint = model.as_ref().and_then(|it| *it.fingerprint.get_or_init(|| hashed(it)));
        if kept.hashes.len() < MAX_HASHES {
            let subject = subject(&Question::Triangles(file.clone()));
            kept.hashes.entry(subject).or_insert(fingerprint.unwrap_or(0));
            kept.models.insert(file, model);
        }
        fingerprint
    }

    fn answer_anew(&self, question: Question) -> Option<Vec<u8>> {
        let mut kept = self.kept();
        // A clip that is asked for later must be of the same file as its skeleton.
        if let Question::Skeleton(file) = &question
            && kept.models.len() < MAX_HASHES
        {
            kept.models.entry(file.clone()).or_insert_with(|| self.assets.model(file));
        }
        let answer = self.read(&question, &kept);
        if kept.hashes.len() < MAX_HASHES {
            let hash = answer.as_deref().map_or(0, cabinet_protocol::hash);
            kept.hashes.entry(subject(&question)).or_insert(hash);
        }
        let bytes = kept.bytes + ENTRY_BYTES + answer.as_ref().map_or(0, Vec::len);
        if bytes <= MAX_KEPT_BYTES {
            kept.bytes = bytes;
            kept.answers.insert(question, answer.as_deref().map(Arc::from));
        }
        answer
    }

    /// As a `Provenance` has them.
    pub fn hashes(&self) -> BTreeMap<(String, String), u64> {
        self.kept().hashes.clone()
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read(&self, question: &Question, kept: &Kept) -> Option<Vec<u8>> {
        let model =
            |file| kept.models.get(file).cloned().unwrap_or_else(|| self.assets.model(file));
        Some(match question {
            Question::Bytes(file) => self.assets.bytes(file)?.to_vec(),
            Question::Text(file) => self.assets.text(file)?.as_bytes().to_vec(),
            Question::Bounds(file) => {
                let bounds = model(file)?.bounds();
                wire::encode(&[bounds.min, bounds.max])
            }
            Question::Triangles(file) => self.triangles(file, &*model(file)?)?,
            Question::Nodes(file) => wire::encode(&model(file)?.nodes),
            Question::Skeleton(file) => wire::encode(&*model(file)?.skeleton),
            Question::Clip(file, number) => wire::encode(&**model(file)?.clips.get(*number)?),
        })
    }

    fn triangles(&self, file: &str, model: &Model) -> Option<Vec<u8>> {
        let most = TRIANGLES.most as usize;
        let triangles: Vec<_> = model.triangles().take(most + 1).collect();
        if triangles.len() > most {
            let cause = format!("with its copies it has over {most}");
            self.assets.warn(format!("cannot list the triangles of \"{file}\": {cause}"));
            return None;
        }
        Some(bytemuck::cast_slice(&triangles).to_vec())
    }
}

/// The file, and what it is read as.
fn subject(question: &Question) -> (String, String) {
    let (file, kind) = match question {
        Question::Bytes(file) => (file, "bytes"),
        Question::Text(file) => (file, "text"),
        Question::Bounds(file) => (file, "bounds"),
        Question::Triangles(file) => (file, "triangles"),
        Question::Nodes(file) => (file, "nodes"),
        Question::Skeleton(file) => (file, "skeleton"),
        Question::Clip(file, number) => return (file.clone(), format!("clip {number}")),
    };
    (file.clone(), kind.into())
}
