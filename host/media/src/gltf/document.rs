//! A glTF file's JSON and buffers, with every reference checked as it is followed.
//!
//! Only the `gltf` crate's data model is used. Its validator and its readers index and unwrap what
//! a file gives them, so a damaged file makes them panic.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashMap;

use base64::Engine;
use gltf::json::root::Get;
use gltf::json::validation::Checked;
use gltf::json::{self, Index, Root};
use serde::Deserialize;
use serde_json::Value;

use super::extensions;
use super::meshopt::Packed;
use crate::fault::{Fault, malformed, shortened};
use crate::limits;
use crate::reader::{self, Reader};

const GLB_HEADER_BYTES: usize = 12;

pub(super) struct Document<'a> {
    pub root: Root,
    /// The same, for materials and for extensions.
    pub json: Value,
    buffers: Vec<Cow<'a, [u8]>>,
    /// The bytes of each compressed view.
    unpacked: HashMap<usize, Vec<u8>>,
    numbers_read: Cell<u64>,
}

impl<'a> Document<'a> {
    pub fn open(reader: &mut Reader, bytes: &'a [u8]) -> Result<Self, Fault> {
        let (text, mut blob) = unpack(bytes)?;
        let (root, json) = parse(reader, &reader::text(&text))?;
        let mut buffers = Vec::new();
        for (number, buffer) in root.buffers.iter().enumerate() {
            let is_fallback =
                compression(&json["buffers"][number]).is_some_and(|it| it["fallback"] == true);
            buffers.push(match buffer.uri.as_deref().map(Uri::parse).transpose()? {
                _ if is_fallback => Cow::default(),
                None => blob.take().unwrap_or_default(),
                Some(Uri::Data(bytes)) => bytes.into(),
                Some(Uri::File(file)) => {
                    let bytes = reader.locate(reader.name, &file).and_then(|it| reader.bytes(&it));
                    bytes.map_err(|fault| fault.within(&file))?.into()
                }
            });
        }
        let mut document =
            Self { root, json, buffers, unpacked: HashMap::new(), numbers_read: Cell::new(0) };
        let mut total = 0;
        for view in 0..document.root.buffer_views.len() {
            let Some(packed) = compression(&document.json["bufferViews"][view]) else { continue };
            let packed = Packed::deserialize(packed).map_err(not_gltf)?;
            total += u64::from(packed.count) * u64::from(packed.byte_stride.max(4));
            limits::FILE_BYTES.check(total)?;
            let bytes = document.bytes(packed.buffer, packed.byte_offset, packed.byte_length)?;
            document.unpacked.insert(view, packed.unpack(bytes)?);
        }
        Ok(document)
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T, Fault>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| {
            let kind = std::any::type_name::<T>().rsplit(':').next().unwrap_or_default();
            malformed!("it uses {} {index}, which it does not have", kind.to_lowercase())
        })
    }

    pub fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8], Fault> {
        let view = self.get(index)?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        match self.unpacked.get(&index.value()) {
            Some(bytes) => Ok(bytes),
            None => self.bytes(view.buffer.value(), start, view.byte_length.0),
        }
    }

    fn bytes(&self, number: usize, start: u64, count: u64) -> Result<&[u8], Fault> {
        let missing = || malformed!("it uses buffer {number}, which it does not have");
        let (buffer, end) =
            (self.buffers.get(number).ok_or_else(missing)?, start.saturating_add(count));
        if end > buffer.len() as u64 {
            let length = buffer.len();
            return Err(malformed!("it needs {end} bytes of buffer {number}, which has {length}"));
        }
        Ok(&buffer[start as usize..end as usize])
    }

    /// Counts numbers against the file's limit, before room is made for them.
    pub fn admit(&self, numbers: u64) -> Result<(), Fault> {
        self.numbers_read.set(self.numbers_read.get().saturating_add(numbers));
        limits::NUMBERS.check(self.numbers_read.get())
    }
}

pub(super) fn valid<T: Copy>(value: &Checked<T>, what: &str) -> Result<T, Fault> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(malformed!("it has {what} that glTF does not define")),
    }
}

pub(super) enum Uri {
    Data(Vec<u8>),
    File(String),
}

impl Uri {
    pub fn parse(uri: &str) -> Result<Self, Fault> {
        let Some(data) = uri.strip_prefix("data:") else {
            let path = uri.strip_prefix("file://").unwrap_or(uri);
            return Ok(Self::File(
                percent_encoding::percent_decode_str(path).decode_utf8_lossy().into(),
            ));
        };
        let digits = data.split_once(";base64,").map(|(_, digits)| digits);
        let engine = base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
        let bytes = digits.and_then(|digits| engine.decode(digits).ok());
        bytes.map(Self::Data).ok_or_else(|| malformed!("data that is embedded in it is not base64"))
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn unpack(bytes: &[u8]) -> Result<Chunks<'_>, Fault> {
    let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes else {
        return Ok((bytes.into(), None));
    };
    let (length, actual) = (u32::from_le_bytes([a, b, c, d]) as usize, bytes.len());
    if !(GLB_HEADER_BYTES..=actual).contains(&length) {
        return Err(malformed!("its header says that it has {length} bytes, but it has {actual}"));
    }
    let glb = gltf::Glb::from_slice(&bytes[..length]);
    let glb = glb.map_err(|error| malformed!("it is not a whole GLB 2.0 file ({error})"))?;
    Ok((glb.json, glb.bin))
}

fn compression(object: &Value) -> Option<&Value> {
    let extensions = &object["extensions"];
    extensions.get("EXT_meshopt_compression").or(extensions.get("KHR_meshopt_compression"))
}

fn not_gltf(error: serde_json::Error) -> Fault {
    malformed!("it is not valid glTF: {}", shortened(&error.to_string()))
}

fn parse(reader: &mut Reader, text: &str) -> Result<(Root, Value), Fault> {
    let mut value: Value = serde_json::from_str(text.trim_end_matches('\0')).map_err(not_gltf)?;
    if let Some(version) = value["asset"]["version"].as_str().filter(|it| !it.starts_with('2')) {
        return Err(malformed!("it is glTF {}; export it as glTF 2.0", shortened(version)));
    }
    extensions::check(reader, &value)?;
    // The format allows an empty scene and a channel with no node, but the data model does not.
    for scene in items(&mut value, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in items(&mut value, "animations") {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
    Ok((Root::deserialize(&value).map_err(not_gltf)?, value))
}

fn items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}
