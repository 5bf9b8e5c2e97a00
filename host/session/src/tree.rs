//! Looking into a saved state: paths, differences, and JSON.

use std::collections::HashMap;
use std::fmt;

use cabinet_protocol::{cut_short, same_name};
use plugin_api::state::Value;
use serde_json::Value as Json;

const MAX_DIFFERENCES: usize = 200;
const MAX_SHOWN_CHARS: usize = 60;
const MAX_KEY_DEPTH: usize = 3;

/// The way to a value: field names, map keys and list indices. It prints as `ship.position.0`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub Vec<String>);

impl Path {
    pub fn join(&self, step: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([step.to_string()]).collect())
    }

    /// A name matches in any letter case, unless there is an exact match. A vector's items
    /// can be called `x`, `y`, `z` and `w`.
    pub fn find<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, step| match (value, position(value, step)?) {
            (Value::Array(items), index) => items.get(index),
            (Value::Map(entries), index) => Some(&entries[index].1),
            _ => None,
        })
    }

    /// Does nothing if there is no such place.
    pub fn set(&self, root: &mut Value, value: &Value) {
        if let Some(place) = self.find_mut(root) {
            place.clone_from(value);
        }
    }

    fn find_mut<'a>(&self, root: &'a mut Value) -> Option<&'a mut Value> {
        self.0.iter().try_fold(root, |value, step| match (position(value, step)?, value) {
            (index, Value::Array(items)) => items.get_mut(index),
            (index, Value::Map(entries)) => Some(&mut entries[index].1),
            _ => None,
        })
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("."))
    }
}

fn position(value: &Value, step: &str) -> Option<usize> {
    let axis = || ["x", "y", "z", "w"].iter().position(|axis| axis.eq_ignore_ascii_case(step));
    let Value::Map(entries) = value else { return step.parse().ok().or_else(axis) };
    let names = || entries.iter().map(|(key, _)| key_name(key));
    names()
        .position(|name| name == step)
        .or_else(|| names().position(|name| same_name(&name, step)))
}

fn key_name(key: &Value) -> String {
    match key.as_str() {
        Some(name) => name.into(),
        // As JSON, each key within a key would double the backslashes of those within it.
        None if key_depth(key) > MAX_KEY_DEPTH => key.to_string(),
        None => to_json(key).to_string(),
    }
}

/// How many maps lie within each other's keys.
fn key_depth(value: &Value) -> usize {
    let of_entry = |(key, value): &(Value, Value)| key_depth(value).max(1 + key_depth(key));
    match value {
        Value::Array(items) => items.iter().map(key_depth).max().unwrap_or(0),
        Value::Map(entries) => entries.iter().map(of_entry).max().unwrap_or(0),
        _ => 0,
    }
}

/// The named parts of a list or map.
pub fn children(value: &Value) -> impl Iterator<Item = (String, &Value)> {
    let items = value.as_array().into_iter().flatten().enumerate();
    let items = items.map(|(index, item)| (index.to_string(), item));
    let entries = value.as_map().into_iter().flatten().filter(|(_, value)| !value.is_ext());
    items.chain(entries.map(|(key, value)| (key_name(key), value)))
}

/// An `f32` becomes the number that it prints as, so that 0.1 stays 0.1.
pub fn number(value: &Value) -> Option<f64> {
    match value {
        Value::F32(single) => single.to_string().parse().ok(),
        _ => value.as_f64(),
    }
}

/// JSON has no NaN or infinity, so those become strings.
pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Nil | Value::Ext(..) => Json::Null,
        Value::Boolean(flag) => Json::from(*flag),
        Value::Integer(n) => n.as_u64().map_or_else(|| n.as_i64().into(), Json::from),
        Value::F32(_) | Value::F64(_) => number(value)
            .map_or(Json::Null, |n| if n.is_finite() { n.into() } else { n.to_string().into() }),
        Value::String(text) => text.as_str().into(),
        Value::Binary(bytes) => bytes.as_slice().into(),
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::Map(_) => {
            Json::Object(children(value).map(|(name, value)| (name, to_json(value))).collect())
        }
    }
}

/// A value in a few words, for a message.
pub fn show(value: Option<&Value>) -> String {
    let text = value.map_or_else(|| "absent".into(), |value| to_json(value).to_string());
    cut_short(&text, MAX_SHOWN_CHARS)
}

/// Where two trees differ, up to a limit. A vector such as a position counts as one value.
pub fn differences(a: &Value, b: &Value) -> Vec<Path> {
    surveyed_differences(a, b, &Value::Nil)
}

/// The same, where each value that a game's survey leaves out counts as one too.
pub(crate) fn surveyed_differences(a: &Value, b: &Value, survey: &Value) -> Vec<Path> {
    let mut found = Vec::new();
    compare(a, b, survey, &mut Path::default(), &mut found);
    found
}

fn compare(a: &Value, b: &Value, survey: &Value, path: &mut Path, found: &mut Vec<Path>) {
    if found.len() >= MAX_DIFFERENCES || identical(a, b) {
        return;
    }
    let names = |value| children(value).map(|(name, _)| name).collect::<Vec<_>>();
    let descend = match (a, b) {
        (Value::Array(x), Value::Array(y)) => {
            x.len() == y.len() && !(x.len() <= 4 && x.iter().all(Value::is_number))
        }
        // Two variants of an enum have nothing to compare.
        (Value::Map(x), Value::Map(y)) => x.len() != 1 || y.len() != 1 || names(a) == names(b),
        _ => false,
    };
    if !descend || path.find(survey).is_some_and(Value::is_bin) {
        return found.push(path.clone());
    }
    let mut others: HashMap<String, &Value> = children(b).collect();
    for (name, part) in children(a) {
        let other = others.remove(&name);
        path.0.push(name);
        match other {
            Some(other) => compare(part, other, survey, path, found),
            None => found.push(path.clone()),
        }
        path.0.pop();
    }
    found.extend(
        names(b).into_iter().filter(|name| others.contains_key(name)).map(|name| path.join(name)),
    );
    found.truncate(MAX_DIFFERENCES);
}

/// Bit for bit, as a hash sees them.
pub(crate) fn identical(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::F32(x), Value::F32(y)) => x.to_bits() == y.to_bits(),
        (Value::F64(x), Value::F64(y)) => x.to_bits() == y.to_bits(),
        (Value::Array(x), Value::Array(y)) => {
            x.len() == y.len() && x.iter().zip(y).all(|(x, y)| identical(x, y))
        }
        (Value::Map(x), Value::Map(y)) => {
            x.len() == y.len() && x.iter().zip(y).all(|(x, y)| x.0 == y.0 && identical(&x.1, &y.1))
        }
        _ => a == b,
    }
}

/// Equal but for the types of their numbers.
pub fn same_meaning(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Integer(x), Value::Integer(y)) => x == y,
        (Value::Array(x), Value::Array(y)) => {
            x.len() == y.len() && x.iter().zip(y).all(|(x, y)| same_meaning(x, y))
        }
        _ => identical(a, b) || number(a).is_some_and(|n| number(b) == Some(n)),
    }
}

/// The first NaN in a tree.
pub fn find_nan(value: &Value) -> Option<Path> {
    fn has_nan(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().any(has_nan),
            Value::Map(entries) => entries.iter().any(|(_, value)| has_nan(value)),
            _ => value.as_f64().is_some_and(f64::is_nan),
        }
    }
    let (mut path, mut value) = (Path::default(), Some(value).filter(|value| has_nan(value))?);
    while let Some((name, part)) = children(value).find(|(_, part)| has_nan(part)) {
        path.0.push(name);
        value = part;
    }
    Some(path)
}

/// Names the first field in which two saved states differ, as `state.x is 1, but 2`.
pub fn first_difference(ours: &[u8], theirs: &[u8], theirs_name: &str) -> Option<String> {
    let read = |mut bytes| rmpv::decode::read_value(&mut bytes).ok();
    let (ours, theirs) = (read(ours)?, read(theirs)?);
    let paths = differences(&ours, &theirs);
    let is_the_games = |path: &&Path| path.0.first().is_some_and(|half| half == "game");
    let path = paths.iter().find(is_the_games).or(paths.first())?;
    let name = match path.to_string().as_str() {
        "context.status.players.0.score" => "the score".into(),
        "context.status.players.0.outcome" => "the outcome".into(),
        "context.rng" => "the random generator".into(),
        other if let Some(field) = other.strip_prefix("game") => format!("`state{field}`"),
        other => format!("`{other}`"),
    };
    let [ours, theirs] = [&ours, &theirs].map(|state| show(path.find(state)));
    Some(format!("{name} is {ours}, but {theirs} {theirs_name}"))
}

#[cfg(test)]
mod tests {
    use plugin_api::state::to_tree;
    use serde_json::json;

    use super::*;

    #[test]
    fn differences_name_fields_and_take_a_vector_whole() {
        let a =
            json!({"ship": {"at": [1, 2, 3], "fuel": 5}, "rocks": [{"r": 1}, {"r": 2}], "gone": 0});
        let b =
            json!({"ship": {"fuel": 5, "at": [1, 2, 4]}, "rocks": [{"r": 1}, {"r": 3}], "new": 0});
        let paths = differences(&to_tree(&a).unwrap(), &to_tree(&b).unwrap());
        assert_eq!(
            paths.iter().map(Path::to_string).collect::<Vec<_>>(),
            ["ship.at", "rocks.1.r", "gone", "new"]
        );
    }

    #[test]
    fn keys_within_keys_take_room_in_proportion() {
        let nested = (0..100).fold(Value::from("a"), |key, _| Value::Map(vec![(key, Value::Nil)]));
        assert!(to_json(&nested).to_string().len() < 2000);
    }

    #[test]
    fn json_shows_a_float_as_it_was_typed_and_a_nan_by_name() {
        let tree = to_tree(&(0.1_f32, [f32::NAN])).unwrap();
        assert_eq!(to_json(&tree).to_string(), r#"[0.1,["NaN"]]"#);
        assert_eq!(find_nan(&tree).unwrap().to_string(), "1.0");
    }
}
