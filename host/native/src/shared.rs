//! Memory that a host shares with its child process. A drawing's objects cross in it, since a socket
//! takes several times as long over them, and on some systems carries only a few kilobytes at a time.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;

use memmap2::MmapRaw;
use plugin_api::abi::Instance;

/// How many objects it holds: 2 MB, which stay in a processor's cache. Any more take turns.
pub const ROOM: usize = (2 << 20) / size_of::<Instance>();
const BYTES: usize = ROOM * size_of::<Instance>();

/// The other process may write to it at any time, so it is only ever copied, and never borrowed.
pub struct SharedObjects(MmapRaw);

impl SharedObjects {
    /// Takes an empty file from `platform::shareable_file`.
    pub fn create(file: &File) -> io::Result<Self> {
        file.set_len(BYTES as u64)?;
        Self::map(file)
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        Self::map(&File::options().read(true).write(true).open(path)?)
    }

    fn map(file: &File) -> io::Result<Self> {
        memmap2::MmapOptions::new().len(BYTES).map_raw(file).map(Self)
    }

    /// Writes as many of them as there is room for from `start` on, and says where they are.
    pub fn write(&self, start: usize, objects: &[Instance]) -> Range<usize> {
        let start = start.min(ROOM);
        let count = objects.len().min(ROOM - start);
        // SAFETY: the mapping begins on a page and has room for them, and the slice is not in it.
        unsafe {
            self.0.as_mut_ptr().cast::<Instance>().add(start).copy_from(objects.as_ptr(), count)
        }
        start..start + count
    }

    /// Adds some of them to a list.
    pub fn read(&self, range: Range<usize>, list: &mut Vec<Instance>) -> io::Result<()> {
        if range.start > range.end || range.end > ROOM {
            return Err(io::ErrorKind::InvalidData.into());
        }
        list.reserve(range.len());
        // SAFETY: the range is within the mapping, the list has room, and any bytes make an `Instance`.
        unsafe {
            let from = self.0.as_ptr().cast::<Instance>().add(range.start);
            from.copy_to(list.as_mut_ptr().add(list.len()), range.len());
            list.set_len(list.len() + range.len());
        }
        Ok(())
    }
}
