//! Hands a state to a type. There is one `Deserializer` for both ways of reading, because a game
//! compiles its `Deserialize` again for each, on every edit.

use rmp::Marker;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};

use super::{Error, Value, carrying, exact};

/// Declares a type that is either of the exact way of reading or of the carrying way.
macro_rules! both_ways {
    ($($(#[$note:meta])* $name:ident($exact:ident, $carry:ident);)*) => {$(
        $(#[$note])*
        pub enum $name<'a> {
            Exact(exact::$exact<'a>),
            Carry(carrying::$carry<'a>),
        }
    )*};
}

both_ways! {
    /// One value of a state.
    #[derive(Clone, Copy)]
    Reader(Next, Place);
    Items(Parts, Items);
    Fields(Parts, Fields);
    Entries(Parts, Entries);
    Variant(Variant, Variant);
}

/// Does the same either way. With a name, it gives that type of the same way.
macro_rules! either {
    ($value:expr, $it:ident => $body:expr) => {
        match $value {
            Self::Exact($it) => $body,
            Self::Carry($it) => $body,
        }
    };
    ($value:expr, $it:ident => $name:ident: $exact:expr, $carry:expr) => {
        match $value {
            Self::Exact($it) => $name::Exact($exact),
            Self::Carry($it) => $name::Carry($carry),
        }
    };
}

/// What a value is, for a type that does not say what it wants.
enum Any<'a> {
    Unit,
    Flag(bool),
    Unsigned(u64),
    Signed(i64),
    Single(f32),
    Double(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    Some(Reader<'a>),
    List(Items<'a>),
    Map(Entries<'a>),
}

// None of these but `read` is generic, so they are compiled once, with this crate.
impl<'a> Reader<'a> {
    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.check_depth()?;
        match seed.deserialize(self) {
            Err(error) => Err(self.learn(error)),
            value => value,
        }
    }

    fn check_depth(&self) -> Result<(), Error> {
        if let Self::Carry(place) = self { place.check_depth() } else { Ok(()) }
    }

    fn learn(&self, error: Error) -> Error {
        if let Self::Carry(place) = self { place.learn(error) } else { error }
    }

    fn integer(self, min: i128, max: i128) -> i128 {
        either!(self, it => it.integer(min, max))
    }

    fn unsigned_128(self) -> u128 {
        either!(self, it => it.unsigned_128())
    }

    fn single(self) -> f32 {
        either!(self, it => it.single())
    }

    fn double(self) -> f64 {
        either!(self, it => it.double())
    }

    fn flag(self) -> bool {
        either!(self, it => it.flag())
    }

    fn letter(self) -> char {
        either!(self, it => it.letter())
    }

    fn text(self) -> &'a str {
        either!(self, it => it.text())
    }

    fn bytes(self) -> &'a [u8] {
        either!(self, it => it.bytes())
    }

    fn skip(self) {
        if let Self::Exact(next) = self {
            next.skip();
        }
    }

    fn some(self) -> Option<Self> {
        Some(either!(self, it => Self: it.some()?, it.some()?))
    }

    fn list(self) -> Items<'a> {
        either!(self, it => Items: it.items(), carrying::Items::list(it))
    }

    fn tuple(self, name: &str, len: usize) -> Items<'a> {
        either!(self, it => Items: it.items(), carrying::Items::tuple(it, name, len))
    }

    fn map(self) -> Entries<'a> {
        either!(self, it => Entries: it.entries(), carrying::Entries::new(it))
    }

    fn record(self, name: &str, names: &'static [&'static str]) -> Fields<'a> {
        either!(self, it => Fields: it.entries(), carrying::Fields::new(it, name, names))
    }

    fn variant(self, name: &'static str, names: &'static [&'static str]) -> Variant<'a> {
        either!(self, it => Variant: it.variant(), carrying::Variant::new(it, name, names))
    }

    fn any(self) -> Any<'a> {
        match self {
            Self::Exact(next) => Self::any_exact(next),
            Self::Carry(place) => Self::any_carried(place.choose(&|_| true)),
        }
    }

    fn any_exact(next: exact::Next<'a>) -> Any<'a> {
        use Marker::*;
        let reader = Self::Exact(next);
        match next.marker() {
            _ if next.is_marked_some() => reader.some().map_or(Any::Unit, Any::Some),
            Some(True | False) => Any::Flag(next.flag()),
            Some(FixPos(_) | U8 | U16 | U32 | U64) => Any::Unsigned(next.unsigned_128() as u64),
            Some(FixNeg(_) | I8 | I16 | I32 | I64) => {
                Any::Signed(next.integer(i64::MIN.into(), -1) as i64)
            }
            Some(F32) => Any::Single(next.single()),
            Some(F64) => Any::Double(next.double()),
            Some(FixStr(_) | Str8 | Str16 | Str32) => Any::Text(next.text()),
            Some(Bin8 | Bin16 | Bin32) => Any::Bytes(next.bytes()),
            Some(FixArray(_) | Array16 | Array32) => Any::List(reader.list()),
            Some(FixMap(_) | Map16 | Map32) => Any::Map(reader.map()),
            _ => {
                next.skip();
                Any::Unit
            }
        }
    }

    fn any_carried(place: carrying::Place<'a>) -> Any<'a> {
        let reader = Self::Carry(place);
        match place.old {
            _ if place.is_marked_some() => reader.some().map_or(Any::Unit, Any::Some),
            None => Any::Unsigned(place.neutral() as u64),
            Some(Value::Nil | Value::Ext(..)) => Any::Unit,
            Some(Value::Boolean(flag)) => Any::Flag(*flag),
            Some(Value::Integer(number)) => match number.as_u64() {
                Some(number) => Any::Unsigned(number),
                None => Any::Signed(number.as_i64().unwrap_or_default()),
            },
            Some(Value::F32(number)) => Any::Single(*number),
            Some(Value::F64(number)) => Any::Double(*number),
            Some(Value::String(text)) => Any::Text(text.as_str().unwrap_or_default()),
            Some(Value::Binary(bytes)) => Any::Bytes(bytes),
            Some(Value::Array(_)) => Any::List(Items::Carry(carrying::Items::of(place))),
            Some(Value::Map(_)) => Any::Map(Entries::Carry(carrying::Entries::of(place))),
        }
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
    ($($method:ident($($argument:ident: $type:ty),*) => |$reader:ident| $visit:ident($value:expr);)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Error> {
            let $reader = self;
            visitor.$visit($value)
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
        deserialize_f32() => |r| visit_f32(r.single());
        deserialize_f64() => |r| visit_f64(r.double());
        deserialize_bool() => |r| visit_bool(r.flag());
        deserialize_char() => |r| visit_char(r.letter());
        deserialize_str() => |r| visit_str(r.text());
        deserialize_string() => |r| visit_str(r.text());
        deserialize_identifier() => |r| visit_str(r.text());
        deserialize_bytes() => |r| visit_bytes(r.bytes());
        deserialize_byte_buf() => |r| visit_bytes(r.bytes());
        deserialize_newtype_struct(_name: &'static str) => |r| visit_newtype_struct(r);
        deserialize_seq() => |r| visit_seq(r.list());
        deserialize_tuple(len: usize) => |r| visit_seq(r.tuple("", len));
        deserialize_tuple_struct(name: &'static str, len: usize) => |r| visit_seq(r.tuple(name, len));
        deserialize_map() => |r| visit_map(r.map());
        deserialize_struct(name: &'static str, names: &'static [&'static str]) => |r| visit_map(r.record(name, names));
        deserialize_enum(name: &'static str, names: &'static [&'static str]) => |r| visit_enum(r.variant(name, names));
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.skip();
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.some() {
            Some(inner) => visitor.visit_some(inner),
            None => visitor.visit_none(),
        }
    }

    /// Untagged and flattened types do not say what they want, so they get what there is.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.any() {
            Any::Unit => visitor.visit_unit(),
            Any::Flag(flag) => visitor.visit_bool(flag),
            Any::Unsigned(number) => visitor.visit_u64(number),
            Any::Signed(number) => visitor.visit_i64(number),
            Any::Single(number) => visitor.visit_f32(number),
            Any::Double(number) => visitor.visit_f64(number),
            Any::Text(text) => visitor.visit_str(text),
            Any::Bytes(bytes) => visitor.visit_bytes(bytes),
            Any::Some(inner) => visitor.visit_some(inner),
            Any::List(items) => visitor.visit_seq(items),
            Any::Map(entries) => visitor.visit_map(entries),
        }
    }
}

impl Items<'_> {
    fn next(&mut self) -> Option<Reader<'_>> {
        Some(either!(self, it => Reader: it.next()?, it.next()?))
    }

    fn left(&self) -> usize {
        either!(self, it => it.left())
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
        Some(self.left())
    }
}

impl Fields<'_> {
    fn name(&mut self) -> Option<StrDeserializer<'_, Error>> {
        Some(StrDeserializer::new(either!(self, it => it.name()?)))
    }

    fn value(&self) -> Reader<'_> {
        either!(self, it => Reader: it.value(), it.value())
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

impl Entries<'_> {
    fn next_key(&mut self) -> Option<Reader<'_>> {
        if !either!(self, it => it.advance()) {
            return None;
        }
        Some(either!(self, it => Reader: it.value(), it.key()))
    }

    fn check_key(&self) -> Result<(), Error> {
        if let Self::Carry(entries) = self { entries.check_key() } else { Ok(()) }
    }

    fn value(&self) -> Reader<'_> {
        either!(self, it => Reader: it.value(), it.value())
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(key) = Entries::next_key(self) else { return Ok(None) };
        let key = key.read(seed)?;
        self.check_key()?;
        Ok(Some(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.value().read(seed)
    }
}

impl Variant<'_> {
    fn name(&self) -> StrDeserializer<'_, Error> {
        StrDeserializer::new(either!(self, it => it.name))
    }

    fn contents(&self) -> Reader<'_> {
        either!(self, it => Reader: it.contents(), it.contents())
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(self.name())?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if let Self::Exact(variant) = self {
            variant.unit();
        }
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
