//! Which of the game's own lines each stretch of a module's code came from.
//!
//! It stands in for the compiler's debug information, which is fifty times as large.

use std::collections::HashMap;

use cabinet_protocol::{StackFrame, cut_short};
use plugin_api::wire;
use serde::{Deserialize, Serialize};

const MAX_NAME_LETTERS: usize = 300;
/// More functions than this are never inlined into each other.
const MAX_INLINED: usize = 32;

#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
pub struct Lines {
    frames: Vec<StackFrame>,
    /// How many bytes after the last each stretch begins, and its frames, innermost first.
    stretches: Vec<(u32, Vec<u32>)>,
}

impl Lines {
    /// The custom section that holds them.
    pub const SECTION: &str = "cabinet.lines";

    /// `places` are offsets in the module, in order, each with the frames that begin there.
    pub fn new(places: impl Iterator<Item = (u32, Vec<StackFrame>)>) -> Self {
        let (mut lines, mut numbers, mut start) = (Self::default(), HashMap::new(), 0);
        for (offset, frames) in places {
            let number = |frame: StackFrame| {
                *numbers.entry((frame.function.clone(), frame.location())).or_insert_with(|| {
                    lines.frames.push(frame);
                    lines.frames.len() as u32 - 1
                })
            };
            let frames: Vec<u32> = frames.into_iter().map(number).collect();
            if lines.stretches.last().is_none_or(|(_, last)| *last != frames) {
                lines.stretches.push((offset - start, frames));
                start = offset;
            }
        }
        lines
    }

    /// A module that has no such section, or a damaged one, only has faults with no stack.
    pub fn from_section(section: Option<&[u8]>) -> Self {
        section.and_then(|bytes| wire::decode(bytes).ok()).unwrap_or_default()
    }

    pub fn frames_at(&self, offset: usize) -> impl Iterator<Item = StackFrame> {
        let mut start = 0;
        let begun = self.stretches.iter().take_while(|(distance, _)| {
            start += u64::from(*distance);
            start <= offset as u64
        });
        let numbers = begun.last().map_or(&[][..], |(_, numbers)| numbers).iter().take(MAX_INLINED);
        numbers.filter_map(|number| self.frames.get(*number as usize)).map(|frame| StackFrame {
            function: cut_short(&frame.function, MAX_NAME_LETTERS),
            file: frame.file.as_deref().map(|file| cut_short(file, MAX_NAME_LETTERS)),
            line: frame.line,
        })
    }
}
