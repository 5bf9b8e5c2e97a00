//! What a worker tells the page. It is sent batches of `Op`s.

use std::collections::BTreeMap;

use cabinet_protocol::Reply;
use cabinet_runner::Progress;
use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// All that has happened since the last one.
#[derive(Serialize, Deserialize, Default)]
pub struct News {
    /// Each with the objects of its drawing, if it is one.
    pub replies: Vec<(Reply, ByteBuf)>,
    /// What the game is doing from now on. A worker that is in a loop can be asked nothing.
    pub progress: Progress,
    pub is_reading: bool,
    pub printed: String,
    pub warnings: Vec<String>,
    /// As a `Provenance` has them, if the game has read another file.
    pub files: Option<BTreeMap<(String, String), u64>>,
}

/// The two arguments of `postMessage`.
pub fn encode(message: &impl Serialize) -> (Uint8Array, Array) {
    let bytes = Uint8Array::from(&rmp_serde::to_vec(message).unwrap_or_default()[..]);
    let moved = Array::of1(&bytes.buffer());
    (bytes, moved)
}
