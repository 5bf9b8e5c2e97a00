use std::collections::HashSet;

use crate::limits;

/// Files and callers each have an allowance, so that a flood from one does not silence the other.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    File,
    Caller,
}

/// Says each thing once.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    said: [HashSet<String>; 2],
    overflowed: bool,
    pub unread: Vec<String>,
}

impl Warnings {
    pub fn say(&mut self, origin: Origin, mut message: String) {
        if self.said.iter().any(|said| said.contains(&message)) {
            return;
        }
        let said = &mut self.said[origin as usize];
        if said.len() < limits::WARNINGS {
            said.insert(message.clone());
        } else if std::mem::replace(&mut self.overflowed, true) {
            return;
        } else {
            message = format!("there are over {} warnings; the rest are left out", said.len());
        }
        log::warn!("{message}");
        // Reloads free their allowance, so a list that nobody reads needs a bound of its own.
        if self.unread.len() > 2 * limits::WARNINGS {
            self.unread.remove(0);
        }
        self.unread.push(message);
    }

    /// Lets a warning about a file be given again.
    pub fn forget(&mut self, message: &str) {
        self.said[Origin::File as usize].remove(message);
    }
}
