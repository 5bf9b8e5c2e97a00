//! The places inside lists, structs, maps and enums.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::vec;

use glam::{Affine2, Affine3A, DQuat, Mat2, Mat3, Mat3A, Mat4, Quat};

use super::Place;
use super::lessons::Step;
use crate::Color;
use crate::state::{Error, Value, field, to_tree};
use crate::wire::ResetCause;

/// The neutral value of a type for which all zeros is no use.
fn identity(name: &str) -> Option<&'static Value> {
    macro_rules! defaults {
        ($($type:ident)*) => { [$((stringify!($type), to_tree(&$type::default()).ok())),*] };
    }
    static IDENTITIES: LazyLock<[(&str, Option<Value>); 9]> =
        LazyLock::new(|| defaults!(Quat DQuat Mat2 Mat3 Mat3A Mat4 Affine2 Affine3A Color));
    IDENTITIES.iter().find(|(known, _)| *known == name)?.1.as_ref()
}

fn items(value: Option<&Value>) -> &[Value] {
    value.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn entries(value: Option<&Value>) -> &[(Value, Value)] {
    value.and_then(Value::as_map).map_or(&[], Vec::as_slice)
}

pub struct Items<'a> {
    place: Place<'a>,
    next: usize,
    len: usize,
    is_tuple: bool,
}

impl<'a> Items<'a> {
    pub fn list(place: Place<'a>) -> Self {
        Self::of(place.choose(&Value::is_array))
    }

    /// The items of a place that has been given its value.
    pub fn of(place: Place<'a>) -> Self {
        Self { place, next: 0, len: items(place.old).len(), is_tuple: false }
    }

    pub fn tuple(place: Place<'a>, name: &str, len: usize) -> Self {
        let place = match identity(name).filter(|identity| identity.is_array()) {
            // A rotation or a matrix cannot be made from a part of something else.
            Some(identity) => {
                let is_whole = |value: &Value| value.as_array().is_some_and(|it| it.len() == len);
                Place { fresh: place.fresh.or(Some(identity)), ..place }.choose(&is_whole)
            }
            None => place.choose(&Value::is_array),
        };
        Self { place, next: 0, len, is_tuple: true }
    }

    pub fn left(&self) -> usize {
        self.len - self.next
    }

    pub fn next(&mut self) -> Option<Place<'_>> {
        let index = Some(self.next).filter(|index| *index < self.len)?;
        self.next += 1;
        let (old, fresh) = (items(self.place.old).get(index), items(self.place.fresh));
        Some(if self.is_tuple {
            self.place.part(Step::Index(index), old, fresh.get(index))
        } else {
            // Items added during play take after the last one that `start` makes.
            self.place.part(Step::Each, old, fresh.get(index).or(fresh.last()))
        })
    }
}

/// A struct's fields: those that the old state has, then the new ones.
pub struct Fields<'a> {
    place: Place<'a>,
    waiting: vec::IntoIter<(&'static str, Option<&'a Value>)>,
    current: (&'static str, Option<&'a Value>),
}

impl<'a> Fields<'a> {
    /// `names` includes aliases, and fields that have a default, so not all of them can be given.
    pub fn new(place: Place<'a>, name: &str, names: &'static [&'static str]) -> Self {
        let fresh = place.fresh.or_else(|| place.old.is_none().then(|| identity(name))?);
        let place = Place { fresh, ..place }.choose(&Value::is_map);
        let lesson = place.lessons.at(&place.path);
        let mut list = Vec::with_capacity(names.len());
        for name in names {
            let old = place.old.and_then(|old| field(old, name));
            let skipped = old.is_some_and(Value::is_ext);
            let in_fresh = || {
                !skipped
                    && place.fresh.and_then(|fresh| field(fresh, name)).is_some_and(|v| !v.is_ext())
            };
            let required = lesson.as_ref().is_some_and(|lesson| lesson.required.contains(name));
            let aliased = lesson.as_ref().is_some_and(|lesson| lesson.aliased.contains(name));
            if old.is_some() && !skipped {
                list.push((*name, old));
            } else if !aliased && (required || in_fresh()) {
                list.push((*name, None));
            }
        }
        list.sort_by_key(|(_, old)| old.is_none());
        let old_names = entries(place.old).iter().filter_map(|(name, _)| name.as_str());
        for name in old_names.filter(|name| place.lessons.open && !names.contains(name)) {
            place.part(Step::Field(name), None, None).note(ResetCause::Removed);
        }
        Self { place, waiting: list.into_iter(), current: ("", None) }
    }

    pub fn name(&mut self) -> Option<&'static str> {
        self.current = self.waiting.next()?;
        Some(self.current.0)
    }

    pub fn value(&self) -> Place<'_> {
        let (name, old) = self.current;
        let fresh =
            self.place.fresh.and_then(|fresh| field(fresh, name)).filter(|fresh| !fresh.is_ext());
        self.place.part(Step::Field(name), old, fresh)
    }
}

/// A map's entries. A flattened struct reads as a map too, so it can ask for fields by name.
pub struct Entries<'a> {
    place: Place<'a>,
    old: &'a [(Value, Value)],
    required: Vec<Value>,
    /// One past the entry that is being read, counting `old` and then `required`.
    position: usize,
    fresh: HashMap<String, &'a Value>,
    /// How many values had not fitted before the present key was read.
    misfits: usize,
}

impl<'a> Entries<'a> {
    pub fn new(place: Place<'a>) -> Self {
        Self::of(place.choose(&Value::is_map))
    }

    /// The entries of a place that has been given its value.
    pub fn of(place: Place<'a>) -> Self {
        let lesson = place.lessons.at(&place.path);
        let required = lesson.iter().flat_map(|lesson| &lesson.required);
        let absent = required.filter(|name| place.old.and_then(|old| field(old, name)).is_none());
        Self {
            place,
            old: entries(place.old),
            required: absent.map(|name| Value::from(*name)).collect(),
            position: 0,
            misfits: 0,
            fresh: entries(place.fresh)
                .iter()
                .map(|(key, value)| (key.to_string(), value))
                .collect(),
        }
    }

    pub fn key(&self) -> Place<'_> {
        let index = self.position - 1;
        let key = self
            .old
            .get(index)
            .map_or_else(|| &self.required[index - self.old.len()], |(key, _)| key);
        self.place.part(Step::Key, Some(key), None)
    }

    /// Moves on, past entries whose keys the new type has refused.
    pub fn advance(&mut self) -> bool {
        while self.position < self.old.len() + self.required.len() {
            self.position += 1;
            let key = self.key();
            if key
                .lessons
                .at(&key.path)
                .zip(key.old)
                .is_some_and(|(lesson, old)| !lesson.takes_old(old))
            {
                key.note(ResetCause::Unfit);
            } else if !self.old.get(self.position - 1).is_some_and(|(_, value)| value.is_ext()) {
                self.misfits = self.place.lessons.misfits.get();
                return true;
            }
        }
        false
    }

    /// A key that was changed to fit could land on another entry, so its own entry is dropped.
    pub fn check_key(&self) -> Result<(), Error> {
        if self.place.lessons.misfits.get() == self.misfits {
            return Ok(());
        }
        Err(self.key().learn(Error::new("a map's key does not read back as it was saved")))
    }

    pub fn value(&self) -> Place<'_> {
        let key = self.key().old.unwrap_or(&Value::Nil);
        let fresh =
            if self.fresh.is_empty() { None } else { self.fresh.get(&key.to_string()).copied() };
        match self.old.get(self.position - 1) {
            Some((_, old)) => {
                let any_fresh = entries(self.place.fresh).last().map(|(_, value)| value);
                self.place.part(Step::Each, Some(old), fresh.or(any_fresh))
            }
            None => self.place.part(Step::Field(key.as_str().unwrap_or_default()), None, fresh),
        }
    }
}

pub struct Variant<'a> {
    place: Place<'a>,
    owner: &'static str,
    pub name: &'a str,
}

/// A variant's name, and its contents if it has any.
fn split_variant(value: &Value) -> Option<(&str, Option<&Value>)> {
    match entries(Some(value)) {
        [(name, contents)] => Some((name.as_str()?, Some(contents))),
        _ => Some((value.as_str()?, None)),
    }
}

impl<'a> Variant<'a> {
    pub fn new(place: Place<'a>, owner: &'static str, names: &'static [&'static str]) -> Self {
        let place = place
            .choose(&|value| split_variant(value).is_some_and(|(name, _)| names.contains(&name)));
        // A neutral value takes the first variant. Inside itself it takes the next, so that it ends.
        let neutral = || {
            names.get((place.neutral() + place.path.nesting(owner)) % names.len().max(1)).copied()
        };
        let name = place
            .old
            .and_then(split_variant)
            .map(|(name, _)| name)
            .or_else(neutral)
            .unwrap_or_default();
        Self { place, owner, name }
    }

    pub fn contents(&self) -> Place<'_> {
        let contents = |value: Option<&'a Value>| {
            split_variant(value?).filter(|(name, _)| *name == self.name)?.1
        };
        self.place.part(
            Step::Variant(self.owner, self.name),
            contents(self.place.old),
            contents(self.place.fresh),
        )
    }
}
