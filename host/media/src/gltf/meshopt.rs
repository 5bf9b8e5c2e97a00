//! Buffer views with meshopt compression.

use optimesh::{indexcodec, vertexcodec, vertexfilter as filters};
use serde::Deserialize;

use crate::fault::{Fault, malformed};

/// Where a view's compressed bytes are, and what they unpack to.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Packed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    pub byte_stride: u8,
    pub count: u32,
    mode: String,
    filter: Option<String>,
}

impl Packed {
    pub fn unpack(&self, packed: &[u8]) -> Result<Vec<u8>, Fault> {
        let (count, stride) = (self.count as usize, usize::from(self.byte_stride));
        let damaged = || malformed!("its meshopt data is damaged");
        let bytes = |words: &[u32]| bytemuck::cast_slice(words).to_vec();
        if self.mode != "ATTRIBUTES" {
            let mut indices = vec![0u32; count];
            let decoded = match self.mode.as_str() {
                "TRIANGLES" if count % 3 == 0 => {
                    indexcodec::decode_index_buffer(&mut indices, packed)
                }
                "INDICES" => indexcodec::decode_index_sequence(&mut indices, packed),
                _ => return Err(damaged()),
            };
            return match (decoded, stride) {
                (Ok(()), 2) => {
                    Ok(indices.iter().flat_map(|it| (*it as u16).to_le_bytes()).collect())
                }
                (Ok(()), 4) => Ok(bytes(&indices)),
                _ => Err(damaged()),
            };
        }
        if stride == 0 || stride % 4 != 0 {
            return Err(damaged());
        }
        let mut words = vec![0u32; count * stride / 4];
        vertexcodec::decode_vertex_buffer(
            bytemuck::cast_slice_mut(&mut words),
            count,
            stride,
            packed,
        )
        .map_err(|_| damaged())?;
        match (self.filter.as_deref().unwrap_or("NONE"), stride) {
            ("NONE", _) => {}
            ("OCTAHEDRAL", 4) => filters::decode_filter_oct8(bytemuck::cast_slice_mut(&mut words)),
            ("OCTAHEDRAL", 8) => filters::decode_filter_oct16(bytemuck::cast_slice_mut(&mut words)),
            ("QUATERNION", 8) => filters::decode_filter_quat(bytemuck::cast_slice_mut(&mut words)),
            ("EXPONENTIAL", _) => filters::decode_filter_exp(&mut words),
            ("COLOR", 4) => filters::decode_filter_color8(bytemuck::cast_slice_mut(&mut words)),
            ("COLOR", 8) => filters::decode_filter_color16(bytemuck::cast_slice_mut(&mut words)),
            _ => return Err(damaged()),
        }
        Ok(bytes(&words))
    }
}
