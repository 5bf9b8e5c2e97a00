use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

const KEPT_LINES: usize = 500;
/// A longer line is kept in pieces.
const MAX_LINE_BYTES: u64 = 2000;

/// The last lines that a game printed. They also go to standard error.
#[derive(Clone, Debug, Default)]
pub struct GameLog {
    lines: Arc<Mutex<VecDeque<String>>>,
    quiet: bool,
}

impl GameLog {
    /// A log that keeps its lines to itself.
    pub fn quiet() -> Self {
        Self { quiet: true, ..Self::default() }
    }

    pub fn lines(&self) -> Vec<String> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub(super) fn pass_on(&self, output: impl Read) {
        let mut output = BufReader::new(output);
        let mut line = Vec::new();
        while output
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .is_ok_and(|count| count > 0)
        {
            if !self.quiet {
                let _ = io::stderr().write_all(&line);
            }
            let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
            if lines.len() == KEPT_LINES {
                lines.pop_front();
            }
            lines.push_back(String::from_utf8_lossy(&line).trim_end().into());
            line.clear();
        }
    }
}
