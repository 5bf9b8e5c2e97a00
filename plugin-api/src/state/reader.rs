//! Reads a state by asking the new type what it wants at each place.

use std::sync::LazyLock;

use glam::{Affine2, Affine3A, DQuat, Mat2, Mat3, Mat3A, Mat4, Quat};
use serde::de::{DeserializeSeed, Deserializer, Visitor};

use super::access::{Entries, Fields, Items, Variant};
use super::lessons::{Lessons, Path, Step};
use super::{Error, MAX_DEPTH, Problem, Value, to_tree};
use crate::Color;
use crate::wire::ResetCause;

/// One place in the state, with the values that could fill it.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub(super) old: Option<&'a Value>,
    pub(super) fresh: Option<&'a Value>,
    pub(super) path: Path<'a>,
    pub(super) lessons: &'a Lessons,
    /// Whether a place further up was reset, so that this one needs no mention.
    reset: bool,
}

/// The neutral value of a type for which all zeros is no use.
fn identity(name: &str) -> Option<&'static Value> {
    macro_rules! defaults {
        ($($type:ident)*) => { [$((stringify!($type), to_tree(&$type::default()).ok())),*] };
    }
    static IDENTITIES: LazyLock<[(&str, Option<Value>); 9]> =
        LazyLock::new(|| defaults!(Quat DQuat Mat2 Mat3 Mat3A Mat4 Affine2 Affine3A Color));
    IDENTITIES.iter().find(|(known, _)| *known == name)?.1.as_ref()
}

fn whole_number(value: &Value) -> Option<i128> {
    match value {
        Value::Integer(n) => n.as_i64().map(i128::from).or(n.as_u64().map(i128::from)),
        Value::F32(_) | Value::F64(_) => {
            value.as_f64().filter(|n| n.is_finite()).map(|n| n.round() as i128)
        }
        Value::Boolean(flag) => Some(i128::from(*flag)),
        _ => value.as_str()?.parse().ok(),
    }
}

/// Takes off the `{nil: x}` that marks a `Some` around something like a `None`.
fn inside_some(value: &Value) -> &Value {
    match value.as_map().map(Vec::as_slice) {
        Some([(Value::Nil, inner)]) => inner,
        _ => value,
    }
}

impl<'a> Reader<'a> {
    pub(super) fn root(old: &'a Value, fresh: Option<&'a Value>, lessons: &'a Lessons) -> Self {
        Self { old: Some(old), fresh, path: Path::ROOT, lessons, reset: false }
    }

    pub(super) fn part(
        &'a self,
        step: Step<'a>,
        old: Option<&'a Value>,
        fresh: Option<&'a Value>,
    ) -> Self {
        Self { old, fresh, path: self.path.join(step), ..*self }
    }

    pub(super) fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.check_depth()?;
        match seed.deserialize(self) {
            Err(error) => Err(self.learn(error)),
            value => value,
        }
    }

    fn check_depth(&self) -> Result<(), Error> {
        if self.path.depth > 2 * MAX_DEPTH {
            Err(Error::new("the state is nested too deeply"))
        } else {
            Ok(())
        }
    }

    pub(super) fn learn(&self, mut error: Error) -> Error {
        if !matches!(*error.0, Problem::Learned)
            && self.lessons.learn(&self.path, &error.0, self.old, self.fresh.is_some())
        {
            *error.0 = Problem::Learned;
        }
        error
    }

    pub(super) fn note(&self, cause: ResetCause) {
        if !self.reset {
            self.lessons.note(&self.path, cause);
        }
    }

    /// Settles where this place's value comes from. In the result, `old` is that value, or `None`
    /// if it must be a neutral one.
    pub(super) fn choose(self, fits: &dyn Fn(&Value) -> bool) -> Self {
        let lesson = self.lessons.at(&self.path);
        let fresh = self
            .fresh
            .filter(|fresh| fits(fresh) && lesson.as_ref().is_none_or(|l| l.takes_fresh()));
        if self.old.is_some_and(|old| fits(old) && lesson.as_ref().is_none_or(|l| l.takes_old(old)))
        {
            return Self { fresh, ..self };
        }
        self.note(if self.old.is_some() { ResetCause::Unfit } else { ResetCause::New });
        Self { old: fresh, fresh: None, reset: true, ..self }
    }

    /// Which neutral value to try: 0 first, then 1 for types such as `NonZero`.
    pub(super) fn neutral(&self) -> usize {
        self.lessons.at(&self.path).map_or(0, |lesson| lesson.neutral)
    }

    fn integer(self, min: i128, max: i128) -> i128 {
        let chosen =
            self.choose(&|value| whole_number(value).is_some_and(|n| (min..=max).contains(&n)));
        if chosen.old.is_some_and(|value| value.as_f64().is_some_and(|n| n.fract() != 0.0)) {
            chosen.note(ResetCause::Rounded);
        }
        chosen.old.and_then(whole_number).unwrap_or_else(|| self.neutral() as i128)
    }

    fn unsigned_128(self) -> u128 {
        let digits = self.old.and_then(Value::as_str).and_then(|digits| digits.parse().ok());
        digits.unwrap_or_else(|| self.integer(0, i128::MAX) as u128)
    }

    fn float(self, max: f64) -> f64 {
        let fits = |value: &Value| value.as_f64().is_some_and(|n| !n.is_finite() || n.abs() <= max);
        self.choose(&fits).old.and_then(Value::as_f64).unwrap_or_else(|| self.neutral() as f64)
    }

    fn flag(self) -> bool {
        let flag =
            |value: &Value| value.as_bool().or(value.as_u64().filter(|n| *n <= 1).map(|n| n == 1));
        self.choose(&|value| flag(value).is_some()).old.and_then(flag).unwrap_or_default()
    }

    fn text(self) -> &'a str {
        self.choose(&Value::is_str).old.and_then(Value::as_str).unwrap_or_default()
    }

    fn letter(self) -> char {
        let letter = |value: &Value| value.as_str()?.parse::<char>().ok();
        self.choose(&|value| letter(value).is_some()).old.and_then(letter).unwrap_or(' ')
    }

    fn bytes(self) -> &'a [u8] {
        self.choose(&Value::is_bin).old.and_then(Value::as_slice).unwrap_or_default()
    }

    fn some(self) -> Option<Self> {
        let chosen = self.choose(&|_| true);
        let present =
            |value: Option<&'a Value>| value.filter(|value| !value.is_nil()).map(inside_some);
        Some(Self { old: Some(present(chosen.old)?), fresh: present(chosen.fresh), ..chosen })
    }

    fn tuple(self, name: &str, len: usize) -> Items<'a> {
        match identity(name).filter(|identity| identity.is_array()) {
            // A rotation or a matrix cannot be made from a part of something else.
            Some(identity) => {
                let whole =
                    |value: &Value| value.as_array().is_some_and(|items| items.len() == len);
                Items::tuple(
                    Self { fresh: self.fresh.or(Some(identity)), ..self }.choose(&whole),
                    len,
                )
            }
            None => Items::tuple(self.choose(&Value::is_array), len),
        }
    }

    fn record(self, name: &str, names: &'static [&'static str]) -> Fields<'a> {
        let fresh = self.fresh.or_else(|| self.old.is_none().then(|| identity(name))?);
        Fields::new(Self { fresh, ..self }.choose(&Value::is_map), names)
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.integer(<$type>::MIN.into(), <$type>::MAX.into()) as $type)
        }
    )*};
}

macro_rules! visits {
    ($($method:ident($($argument:ident: $type:ty),*) => |$reader:pat_param| $visit:ident($($value:expr)?);)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Error> {
            let $reader = self;
            visitor.$visit($($value)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    integers! {
        deserialize_i8 visit_i8 i8;
        deserialize_i16 visit_i16 i16;
        deserialize_i32 visit_i32 i32;
        deserialize_i64 visit_i64 i64;
        deserialize_i128 visit_i128 i128;
        deserialize_u8 visit_u8 u8;
        deserialize_u16 visit_u16 u16;
        deserialize_u32 visit_u32 u32;
        deserialize_u64 visit_u64 u64;
    }

    visits! {
        deserialize_u128() => |r| visit_u128(r.unsigned_128());
        deserialize_f32() => |r| visit_f32(r.float(f32::MAX.into()) as f32);
        deserialize_f64() => |r| visit_f64(r.float(f64::MAX));
        deserialize_bool() => |r| visit_bool(r.flag());
        deserialize_char() => |r| visit_char(r.letter());
        deserialize_str() => |r| visit_str(r.text());
        deserialize_string() => |r| visit_str(r.text());
        deserialize_identifier() => |r| visit_str(r.text());
        deserialize_bytes() => |r| visit_bytes(r.bytes());
        deserialize_byte_buf() => |r| visit_bytes(r.bytes());
        deserialize_unit() => |_| visit_unit();
        deserialize_unit_struct(_name: &'static str) => |_| visit_unit();
        deserialize_ignored_any() => |_| visit_unit();
        deserialize_newtype_struct(_name: &'static str) => |r| visit_newtype_struct(r);
        deserialize_seq() => |r| visit_seq(Items::list(r.choose(&Value::is_array)));
        deserialize_tuple(len: usize) => |r| visit_seq(r.tuple("", len));
        deserialize_tuple_struct(name: &'static str, len: usize) => |r| visit_seq(r.tuple(name, len));
        deserialize_map() => |r| visit_map(Entries::new(r.choose(&Value::is_map)));
        deserialize_struct(name: &'static str, names: &'static [&'static str]) => |r| visit_map(r.record(name, names));
        deserialize_enum(name: &'static str, names: &'static [&'static str]) => |r| visit_enum(Variant::new(r, name, names));
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.some() {
            Some(inner) => visitor.visit_some(inner),
            None => visitor.visit_none(),
        }
    }

    /// Untagged and flattened types do not say what they want, so they get what there is.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let chosen = self.choose(&|_| true);
        match chosen.old {
            None => visitor.visit_u64(self.neutral() as u64),
            Some(Value::Nil | Value::Ext(..)) => visitor.visit_unit(),
            Some(Value::Boolean(flag)) => visitor.visit_bool(*flag),
            Some(Value::Integer(n)) => match n.as_u64() {
                Some(n) => visitor.visit_u64(n),
                None => visitor.visit_i64(n.as_i64().unwrap_or_default()),
            },
            Some(Value::F32(n)) => visitor.visit_f32(*n),
            Some(Value::F64(n)) => visitor.visit_f64(*n),
            Some(Value::String(text)) => visitor.visit_str(text.as_str().unwrap_or_default()),
            Some(Value::Binary(bytes)) => visitor.visit_bytes(bytes),
            Some(Value::Array(_)) => visitor.visit_seq(Items::list(chosen)),
            Some(value) if !std::ptr::eq(inside_some(value), value) => {
                chosen.deserialize_option(visitor)
            }
            Some(Value::Map(_)) => visitor.visit_map(Entries::new(chosen)),
        }
    }
}
