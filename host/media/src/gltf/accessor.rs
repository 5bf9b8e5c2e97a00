//! Lists of numbers in a glTF file's buffers.

use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::{Accessor, Index};

use super::document::{Document, valid};
use crate::fault::{Fault, malformed};

/// Where a list lies, and what its items are made of.
struct Run {
    view: Index<View>,
    offset: u64,
    count: u64,
    width: usize,
    component: ComponentType,
}

impl Document<'_> {
    /// How many items an accessor claims, and how many numbers are in each.
    pub fn size(&self, index: Index<Accessor>) -> Result<(u64, usize), Fault> {
        let accessor = self.get(index)?;
        Ok((accessor.count.0, valid(&accessor.type_, "an accessor type")?.multiplicity()))
    }

    /// Items of `N` numbers. A number that is not finite stays so.
    pub fn items<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, Fault> {
        let (_, width) = self.size(index)?;
        if width != N {
            return Err(malformed!("accessor {index} has {width} numbers an item, but needs {N}"));
        }
        Ok(self.floats(index)?.as_chunks().0.to_vec())
    }

    pub fn floats(&self, index: Index<Accessor>) -> Result<Vec<f32>, Fault> {
        let accessor = self.get(index)?;
        let (least, one) = match valid(&accessor.component_type, "a component type")?.0 {
            _ if !accessor.normalized => (f64::NEG_INFINITY, 1.0),
            ComponentType::I8 => (-1.0, i8::MAX.into()),
            ComponentType::U8 => (0.0, u8::MAX.into()),
            ComponentType::I16 => (-1.0, i16::MAX.into()),
            ComponentType::U16 => (0.0, u16::MAX.into()),
            ComponentType::U32 | ComponentType::F32 => (f64::NEG_INFINITY, 1.0),
        };
        self.numbers(index, |number| (number / one).clamp(least, f64::INFINITY) as f32)
    }

    pub fn integers(&self, index: Index<Accessor>) -> Result<Vec<u32>, Fault> {
        self.numbers(index, |number| number as u32)
    }

    fn numbers<T: Copy + Default>(
        &self,
        index: Index<Accessor>,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<T>, Fault> {
        let (accessor, (count, width)) = (self.get(index)?, self.size(index)?);
        let component = valid(&accessor.component_type, "a component type")?.0;
        self.admit(count.saturating_mul(width as u64))?;
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                self.read(index, Run { view, offset, count, width, component }, &convert)?
            }
            None => vec![T::default(); count as usize * width],
        };
        let Some(sparse) = &accessor.sparse else { return Ok(numbers) };
        let (places, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
        self.admit(count.saturating_mul(width as u64))?;
        let (view, offset) = (values.buffer_view, values.byte_offset.0);
        let values = self.read(index, Run { view, offset, count, width, component }, &convert)?;
        let (view, offset) = (places.buffer_view, places.byte_offset.0);
        let component = valid(&places.component_type, "a component type")?.0;
        let places =
            self.read(index, Run { view, offset, count, width: 1, component }, |it| it as usize)?;
        for (place, value) in places.into_iter().zip(values.chunks(width)) {
            let item = numbers.chunks_mut(width).nth(place);
            item.ok_or_else(|| malformed!("accessor {index} replaces item {place}, past its end"))?
                .copy_from_slice(value);
        }
        Ok(numbers)
    }

    fn read<T>(
        &self,
        index: Index<Accessor>,
        run: Run,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<T>, Fault> {
        let (bytes, size) = (self.view(run.view)?, run.component.size());
        let item_bytes = size * run.width;
        let stride = self.get(run.view)?.byte_stride.map_or(0, |stride| stride.0).max(item_bytes);
        let Some(last) = run.count.checked_sub(1) else { return Ok(Vec::new()) };
        let end = u128::from(run.offset) + u128::from(last) * stride as u128 + item_bytes as u128;
        if end > bytes.len() as u128 {
            let length = bytes.len();
            return Err(malformed!(
                "accessor {index} needs {end} bytes, but its view has {length}"
            ));
        }
        let mut numbers = Vec::with_capacity(run.count as usize * run.width);
        for item in bytes[run.offset as usize..end as usize].chunks(stride) {
            let item = item[..item_bytes].chunks(size);
            numbers.extend(item.map(|bytes| convert(number(run.component, bytes))));
        }
        Ok(numbers)
    }
}

fn number(component: ComponentType, bytes: &[u8]) -> f64 {
    let bits = bytes.iter().rev().fold(0, |bits, byte| bits << 8 | u32::from(*byte));
    match component {
        ComponentType::I8 => (bits as i8).into(),
        ComponentType::I16 => (bits as i16).into(),
        ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => bits.into(),
        ComponentType::F32 => f32::from_bits(bits).into(),
    }
}
