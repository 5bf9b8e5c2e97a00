//! Finds what a state lost on its way into changed types, by comparing it with what came out.
//!
//! The game's own reader names the values that it gives up. It cannot see those that a type takes
//! and then drops, as a shorter array and a set do.

use std::collections::{BTreeSet, HashMap};

use plugin_api::state::{Parts, Value};
use plugin_api::wire::{Reset, ResetCause};

use crate::tree::identical;

const MAX_LOSSES: usize = 200;
/// How many new fields are searched for the value of one that was renamed.
const MAX_RENAMED: usize = 64;
/// The steps of a path, as the game's reader spells them.
const EACH: &str = "[]";
const KEYS: &str = " (keys)";
const ROOT: &str = "the whole state";

type Entry = (Value, Value);

/// Adds the fields that have arrived only in part to those that the game has named.
pub(crate) fn complete(mut resets: Vec<Reset>, old: &[u8], new: &[u8]) -> Vec<Reset> {
    if old != new
        && let (Ok(old), Ok(new)) = (Parts::read(old), Parts::read(new))
    {
        let cut = find(&old.game, &new.game, &resets).into_iter();
        resets.extend(cut.map(|field| Reset { field, cause: ResetCause::Cut }));
    }
    resets
}

fn find(old: &Value, new: &Value, resets: &[Reset]) -> Vec<String> {
    let as_steps = |reset: &Reset| match reset.field.as_str() {
        ROOT => String::new(),
        field if field.starts_with(['[', ' ']) => field.into(),
        field => format!(".{field}"),
    };
    let named = resets.iter().filter(|reset| reset.cause != ResetCause::New).map(as_steps);
    let named: Vec<String> = named.collect();
    let mut search = Search::default();
    search.compare(old, new, &Vec::from_iter(named.iter().map(String::as_str)));
    let name = |path: &String| match path.as_str() {
        "" => ROOT.into(),
        path => path.trim_start_matches('.').into(),
    };
    search.found.iter().map(name).collect()
}

#[derive(Default)]
struct Search {
    path: String,
    found: BTreeSet<String>,
}

impl Search {
    /// `named` has what is left, from this place on, of each path that the game has named.
    fn compare(&mut self, old: &Value, new: &Value, named: &[&str]) {
        if named.contains(&"") || identical(old, new) {
            return;
        }
        match (inside_some(old), inside_some(new)) {
            (Value::Array(old), Value::Array(new)) => self.compare_items(old, new, named),
            (Value::Map(old), Value::Map(new)) => self.compare_entries(old, new, named),
            (old, new) if holds(new, old) => {}
            _ => self.note(),
        }
    }

    fn compare_items(&mut self, old: &[Value], new: &[Value], named: &[&str]) {
        if new.len() < old.len() {
            return self.note();
        }
        if is_reordered(old, new) {
            return;
        }
        for (index, (old, new)) in old.iter().zip(new).enumerate() {
            let named =
                if named.is_empty() { Vec::new() } else { beyond(named, &index.to_string()) };
            self.at(EACH, |search| search.compare(old, new, &named));
        }
    }

    fn compare_entries(&mut self, old: &[Entry], new: &[Entry], named: &[&str]) {
        let numbered = new.iter().enumerate().map(|(index, (key, _))| (key.to_string(), index));
        let mut unmatched: HashMap<String, usize> = numbered.collect();
        let mut missing = Vec::new();
        for entry in old {
            match unmatched.remove(&entry.0.to_string()) {
                Some(index) => self.compare_values(entry, &new[index].1, named),
                None => missing.push(entry),
            }
        }
        // Once a key has been refused, nothing tells which of the entries are left.
        if named.iter().any(|path| path.starts_with(KEYS)) {
            return;
        }
        let mut added: BTreeSet<usize> = unmatched.into_values().collect();
        for entry @ (key, value) in missing {
            if let Some(name) = key.as_str() {
                let is_renamed = |index: &usize| is_whole(value, &new[*index].1);
                if let Some(index) = added.iter().copied().take(MAX_RENAMED).find(is_renamed) {
                    added.remove(&index);
                } else {
                    let named = beyond(named, name);
                    self.at(&format!(".{name}"), |it| it.compare(value, &Value::Nil, &named));
                }
            } else if let Some(index) = added.pop_first() {
                // The keys have another type now, and most likely the same order.
                self.at(KEYS, |search| search.compare(key, &new[index].0, &[]));
                self.compare_values(entry, &new[index].1, named);
            } else {
                self.note();
            }
        }
    }

    fn compare_values(&mut self, (key, old): &Entry, new: &Value, named: &[&str]) {
        let step = key.as_str().map_or(EACH.into(), |name| format!(".{name}"));
        let named = beyond(named, key.as_str().unwrap_or_default());
        self.at(&step, |search| search.compare(old, new, &named));
    }

    fn at(&mut self, step: &str, visit: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        self.path += step;
        visit(self);
        self.path.truncate(length);
    }

    fn note(&mut self) {
        if self.found.len() < MAX_LOSSES {
            self.found.insert(self.path.clone());
        }
    }
}

fn is_whole(old: &Value, new: &Value) -> bool {
    let mut search = Search::default();
    search.compare(old, new, &[]);
    search.found.is_empty()
}

/// What is left of each path after the step to a part with this name or number.
fn beyond<'a>(paths: &[&'a str], name: &str) -> Vec<&'a str> {
    let rest = |path: &&'a str| {
        let rest = path
            .strip_prefix(EACH)
            .or(path.strip_prefix('.').and_then(|it| it.strip_prefix(name)))?;
        (rest.is_empty() || rest.starts_with(['.', '[', ' '])).then_some(rest)
    };
    paths.iter().filter_map(rest).collect()
}

/// Takes off each `{nil: x}`, which marks a `Some`.
fn inside_some(mut value: &Value) -> &Value {
    while let Some([(Value::Nil, inner)]) = value.as_map().map(Vec::as_slice) {
        value = inner;
    }
    value
}

/// Whether `new` says all that `old` did, where they are not two lists or two maps.
fn holds(new: &Value, old: &Value) -> bool {
    match (old, new) {
        // An extension is a field that was left out for being empty.
        (Value::Nil | Value::Ext(..), _) | (_, Value::Ext(..)) => true,
        // A variant has been renamed, or has gained contents.
        (Value::String(_), Value::String(_) | Value::Map(_)) => true,
        (Value::Map(variant), Value::String(_)) => variant.iter().all(|(_, it)| is_empty(it)),
        (Value::F32(_) | Value::F64(_), Value::F32(_) | Value::F64(_)) => {
            old.as_f64().is_some_and(|old| old.is_nan() || new.as_f64() == Some(old))
        }
        _ => is_empty(old) || whole_number(old).is_some_and(|it| whole_number(new) == Some(it)),
    }
}

fn is_empty(value: &Value) -> bool {
    value.is_nil()
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_map().is_some_and(Vec::is_empty)
}

fn whole_number(value: &Value) -> Option<i128> {
    match value {
        Value::Integer(n) => n.as_i64().map(i128::from).or(n.as_u64().map(i128::from)),
        Value::Boolean(flag) => Some(i128::from(*flag)),
        Value::String(digits) => digits.as_str()?.parse().ok(),
        _ => value.as_f64().filter(|n| n.fract() == 0.0).map(|n| n as i128),
    }
}

/// Whether a list has the same items in another order, as when it has become a set.
fn is_reordered(old: &[Value], new: &[Value]) -> bool {
    let [mut old, mut new] = [old, new].map(|items| Vec::from_iter(items.iter().map(fingerprint)));
    let is_in_order = old == new;
    old.sort_unstable();
    new.sort_unstable();
    !is_in_order && old == new
}

/// A hash of a value's numbers and words, whatever their types and their order.
fn fingerprint(value: &Value) -> u64 {
    match value {
        Value::Array(items) => items.iter().map(fingerprint).fold(0, u64::wrapping_add),
        Value::Map(entries) => {
            entries.iter().map(|it| fingerprint(&it.1)).fold(0, u64::wrapping_add)
        }
        Value::Boolean(flag) => u64::from(*flag),
        _ if let Some(number) = value.as_f64() => cabinet_protocol::hash(&number.to_le_bytes()),
        _ => value.as_slice().map_or(0, cabinet_protocol::hash),
    }
}

#[cfg(test)]
mod tests;
