//! A module's memory. Each address and length from the module is checked here.

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::Pod;

use crate::Stop;

/// A module's memory, as an engine gives it.
pub trait Memory {
    fn size(&self) -> u64;

    /// The range is inside the memory, and holds whole records that are aligned.
    fn read<T: Pod>(&self, range: Range<usize>) -> Cow<'_, [T]>;

    /// The bytes fit there.
    fn write(&mut self, address: usize, bytes: &[u8]);
}

impl Memory for [u8] {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read<T: Pod>(&self, range: Range<usize>) -> Cow<'_, [T]> {
        bytemuck::cast_slice(&self[range]).into()
    }

    fn write(&mut self, address: usize, bytes: &[u8]) {
        self[address..][..bytes.len()].copy_from_slice(bytes);
    }
}

pub fn check_range(
    memory: &(impl Memory + ?Sized),
    address: u32,
    bytes: u32,
) -> Result<Range<usize>, Stop> {
    match address.checked_add(bytes).filter(|end| u64::from(*end) <= memory.size()) {
        Some(end) => Ok(address as usize..end as usize),
        None => Err(misnamed(address, bytes, "lie outside its memory")),
    }
}

/// The records, or the plain bytes, that lie there.
pub fn records<T: Pod>(
    memory: &(impl Memory + ?Sized),
    address: u32,
    bytes: u32,
) -> Result<Cow<'_, [T]>, Stop> {
    let range = check_range(memory, address, bytes)?;
    if range.is_empty() {
        Ok(Cow::Borrowed(&[]))
    } else if range.start.is_multiple_of(align_of::<T>())
        && range.len().is_multiple_of(size_of::<T>())
    {
        Ok(memory.read(range))
    } else {
        Err(misnamed(address, bytes, "are not whole records"))
    }
}

fn misnamed(address: u32, bytes: u32, flaw: &str) -> Stop {
    Stop::Other(format!("it named {bytes} bytes at {address:#x}, which {flaw}"))
}
