//! Hands the parts of lists, structs, maps and enums to the type that is being read.

use std::collections::HashMap;
use std::vec;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};

use super::lessons::Step;
use super::{Error, Reader, Value, field};
use crate::wire::ResetCause;

fn items(value: Option<&Value>) -> &[Value] {
    value.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn entries(value: Option<&Value>) -> &[(Value, Value)] {
    value.and_then(Value::as_map).map_or(&[], Vec::as_slice)
}

pub(super) struct Items<'a> {
    reader: Reader<'a>,
    next: usize,
    len: usize,
    is_tuple: bool,
}

impl<'a> Items<'a> {
    pub fn list(reader: Reader<'a>) -> Self {
        Self { reader, next: 0, len: items(reader.old).len(), is_tuple: false }
    }

    pub fn tuple(reader: Reader<'a>, len: usize) -> Self {
        Self { reader, next: 0, len, is_tuple: true }
    }

    fn next(&mut self) -> Option<Reader<'_>> {
        let index = Some(self.next).filter(|index| *index < self.len)?;
        self.next += 1;
        let (old, fresh) = (items(self.reader.old).get(index), items(self.reader.fresh));
        Some(if self.is_tuple {
            self.reader.part(Step::Index(index), old, fresh.get(index))
        } else {
            // Items added during play take after the last one that `start` makes.
            self.reader.part(Step::Each, old, fresh.get(index).or(fresh.last()))
        })
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        match self.next() {
            Some(item) => item.read(seed).map(Some),
            None => Ok(None),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.len - self.next)
    }
}

/// A struct's fields: those that the old state has, then the new ones.
pub(super) struct Fields<'a> {
    reader: Reader<'a>,
    waiting: vec::IntoIter<(&'static str, Option<&'a Value>)>,
    current: (&'static str, Option<&'a Value>),
}

impl<'a> Fields<'a> {
    /// `names` includes aliases, and fields that have a default, so not all of them can be given.
    pub fn new(reader: Reader<'a>, names: &'static [&'static str]) -> Self {
        let lesson = reader.lessons.at(&reader.path);
        let mut list = Vec::with_capacity(names.len());
        for name in names {
            let old = reader.old.and_then(|old| field(old, name));
            let skipped = old.is_some_and(Value::is_ext);
            let in_fresh = || {
                !skipped
                    && reader
                        .fresh
                        .and_then(|fresh| field(fresh, name))
                        .is_some_and(|v| !v.is_ext())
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
        let old_names = entries(reader.old).iter().filter_map(|(name, _)| name.as_str());
        for name in old_names.filter(|name| reader.lessons.open && !names.contains(name)) {
            reader.part(Step::Field(name), None, None).note(ResetCause::Removed);
        }
        Self { reader, waiting: list.into_iter(), current: ("", None) }
    }

    fn name(&mut self) -> Option<StrDeserializer<'static, Error>> {
        self.current = self.waiting.next()?;
        Some(StrDeserializer::new(self.current.0))
    }

    fn value(&self) -> Reader<'_> {
        let (name, old) = self.current;
        let fresh =
            self.reader.fresh.and_then(|fresh| field(fresh, name)).filter(|fresh| !fresh.is_ext());
        self.reader.part(Step::Field(name), old, fresh)
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        match self.name() {
            Some(name) => seed.deserialize(name).map(Some),
            None => Ok(None),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.value().read(seed)
    }
}

/// A map's entries. A flattened struct reads as a map too, so it can ask for fields by name.
pub(super) struct Entries<'a> {
    reader: Reader<'a>,
    old: &'a [(Value, Value)],
    required: Vec<Value>,
    /// One past the entry that is being read, counting `old` and then `required`.
    position: usize,
    fresh: HashMap<String, &'a Value>,
}

impl<'a> Entries<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        let lesson = reader.lessons.at(&reader.path);
        let required = lesson.iter().flat_map(|lesson| &lesson.required);
        let absent = required.filter(|name| reader.old.and_then(|old| field(old, name)).is_none());
        Self {
            reader,
            old: entries(reader.old),
            required: absent.map(|name| Value::from(*name)).collect(),
            position: 0,
            fresh: entries(reader.fresh)
                .iter()
                .map(|(key, value)| (key.to_string(), value))
                .collect(),
        }
    }

    fn key(&self) -> Reader<'_> {
        let index = self.position - 1;
        let key = self
            .old
            .get(index)
            .map_or_else(|| &self.required[index - self.old.len()], |(key, _)| key);
        self.reader.part(Step::Key, Some(key), None)
    }

    /// Moves on, past entries whose keys the new type has refused.
    fn advance(&mut self) -> bool {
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
                return true;
            }
        }
        false
    }

    /// A key that was changed to fit could land on another entry, so its own entry is dropped.
    fn check_key(&self, misfits_before: usize) -> Result<(), Error> {
        if self.reader.lessons.misfits.get() == misfits_before {
            return Ok(());
        }
        Err(self.key().learn(Error::new("a map's key does not read back as it was saved")))
    }

    fn value(&self) -> Reader<'_> {
        let key = self.key().old.unwrap_or(&Value::Nil);
        let fresh =
            if self.fresh.is_empty() { None } else { self.fresh.get(&key.to_string()).copied() };
        match self.old.get(self.position - 1) {
            Some((_, old)) => {
                let any_fresh = entries(self.reader.fresh).last().map(|(_, value)| value);
                self.reader.part(Step::Each, Some(old), fresh.or(any_fresh))
            }
            None => self.reader.part(Step::Field(key.as_str().unwrap_or_default()), None, fresh),
        }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if !self.advance() {
            return Ok(None);
        }
        let misfits = self.reader.lessons.misfits.get();
        let key = self.key().read(seed)?;
        self.check_key(misfits)?;
        Ok(Some(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.value().read(seed)
    }
}

pub(super) struct Variant<'a> {
    reader: Reader<'a>,
    owner: &'static str,
    name: &'a str,
}

/// A variant's name, and its contents if it has any.
fn split_variant(value: &Value) -> Option<(&str, Option<&Value>)> {
    match entries(Some(value)) {
        [(name, contents)] => Some((name.as_str()?, Some(contents))),
        _ => Some((value.as_str()?, None)),
    }
}

impl<'a> Variant<'a> {
    pub fn new(reader: Reader<'a>, owner: &'static str, names: &'static [&'static str]) -> Self {
        let reader = reader
            .choose(&|value| split_variant(value).is_some_and(|(name, _)| names.contains(&name)));
        // A neutral value takes the first variant. Inside itself it takes the next, so that it ends.
        let neutral = || {
            names.get((reader.neutral() + reader.path.nesting(owner)) % names.len().max(1)).copied()
        };
        let name = reader
            .old
            .and_then(split_variant)
            .map(|(name, _)| name)
            .or_else(neutral)
            .unwrap_or_default();
        Self { reader, owner, name }
    }

    fn contents(&self) -> Reader<'_> {
        let contents = |value: Option<&'a Value>| {
            split_variant(value?).filter(|(name, _)| *name == self.name)?.1
        };
        self.reader.part(
            Step::Variant(self.owner, self.name),
            contents(self.reader.old),
            contents(self.reader.fresh),
        )
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.contents().read(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        let contents = self.contents();
        contents.deserialize_tuple(len, visitor).map_err(|error| contents.learn(error))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let contents = self.contents();
        contents.deserialize_struct("", names, visitor).map_err(|error| contents.learn(error))
    }
}
