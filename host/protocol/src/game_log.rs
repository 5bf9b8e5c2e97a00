use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

const KEPT_LINES: usize = 500;

/// The last lines that a game printed.
#[derive(Clone, Debug, Default)]
pub struct GameLog(Arc<Mutex<VecDeque<String>>>);

impl GameLog {
    pub fn lines(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub fn push(&self, line: String) {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if lines.len() == KEPT_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
    }
}
