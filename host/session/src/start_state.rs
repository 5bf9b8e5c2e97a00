//! What a game's `start` made, to tell what a later build's `start` changes.

use plugin_api::state::{self, Parts, Value};

use crate::Snapshot;
use crate::tree::{self, Path};

/// A field that the new `start` sets differently, which does nothing to a game in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct StartChange {
    pub path: Path,
    pub value: Value,
}

/// The state at tick 0, as it is saved.
pub(crate) struct StartState(pub Vec<u8>);

impl StartState {
    /// Takes up a new build's state at tick 0, but for the fields that it changes. Those are
    /// returned, and so again by each later call, until they are settled or changed back.
    pub fn replace(
        &mut self,
        fresh: Vec<u8>,
        present: &Snapshot,
        survey: &[u8],
    ) -> Vec<StartChange> {
        let old = std::mem::replace(&mut self.0, fresh);
        if old == self.0 {
            return Vec::new();
        }
        let survey = rmpv::decode::read_value(&mut &*survey).unwrap_or(Value::Nil);
        self.keep_changed_fields(&old, present, &survey).unwrap_or_default()
    }

    pub fn settle(&mut self, changes: &[StartChange]) -> Result<(), state::Error> {
        let mut parts = Parts::read(&self.0)?;
        for change in changes {
            change.path.set(&mut parts.game, &change.value);
        }
        self.0 = parts.write()?;
        Ok(())
    }

    fn keep_changed_fields(
        &mut self,
        old: &[u8],
        present: &Snapshot,
        survey: &Value,
    ) -> Result<Vec<StartChange>, state::Error> {
        let (old, present) = (Parts::read(old)?.game, present.parts()?.game);
        let mut fresh = Parts::read(&self.0)?;
        let mut changes = Vec::new();
        for path in tree::surveyed_differences(&old, &fresh.game, survey) {
            // A field that was only retyped, or that already has the value, needs nothing.
            if let Some((was, is)) = path.find(&old).zip(path.find(&present))
                && let Some(value) = path.find(&fresh.game).cloned()
                && !tree::same_meaning(was, &value)
                && !tree::same_meaning(is, &value)
            {
                path.set(&mut fresh.game, was);
                changes.push(StartChange { path, value });
            }
        }
        self.0 = fresh.write()?;
        Ok(changes)
    }
}
