//! A glTF file's images.

use std::collections::HashMap;
use std::sync::Arc;

use gltf::json::{self, Index};

use super::document::{Document, Uri};
use crate::Image;
use crate::fault::{Fault, malformed};
use crate::raster::Turn;
use crate::reader::Reader;

/// Decodes each image when a material first needs it.
#[derive(Default)]
pub(super) struct Images(HashMap<usize, Option<Arc<Image>>>);

impl Images {
    pub fn get(
        &mut self,
        reader: &mut Reader,
        document: &Document,
        index: Index<json::Image>,
    ) -> Option<Arc<Image>> {
        let image = self.0.entry(index.value()).or_insert_with(|| {
            let image = decode(reader, document, index);
            image.map_err(|fault| reader.lacks("one of its textures", fault)).ok().flatten()
        });
        image.clone()
    }
}

/// Nothing, if the reader has given a warning of its own.
fn decode(
    reader: &mut Reader,
    document: &Document,
    index: Index<json::Image>,
) -> Result<Option<Arc<Image>>, Fault> {
    let image = document.get(index)?;
    let bytes = match (image.buffer_view, image.uri.as_deref().map(Uri::parse).transpose()?) {
        (Some(view), _) => document.view(view)?,
        (None, Some(Uri::Data(bytes))) => &{ bytes },
        (None, Some(Uri::File(file))) => return Ok(reader.texture(reader.name, &file)),
        (None, None) => return Err(malformed!("image {index} has no data")),
    };
    Ok(Some(Arc::new(reader.decode(bytes, "", Turn::AsStored)?)))
}
