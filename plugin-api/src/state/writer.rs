//! Writes a state. Nearly all of the work is in functions that are not generic, because a game
//! compiles the generic ones again on every edit.

use std::any::type_name;
use std::ops::Range;

use rmp::encode::{self, ByteBuf};
use serde::ser::{self, Serialize};

use super::survey::is_foreign;
use super::{Error, Value, heaviest_field};

/// The largest state, in bytes.
pub const MAX_BYTES: usize = 32 << 20;
/// How the error for a larger one begins, in a plugin of any release.
pub const TOO_LARGE: &str = "it is over the limit";
/// The deepest nesting of lists, maps and structs.
pub const MAX_DEPTH: usize = 200;
pub(super) const NIL: u8 = 0xc0;
/// The start of `{nil: x}`.
pub(super) const SOME: [u8; 2] = [0x81, NIL];
/// An empty extension, which stands for a field that `skip_serializing_if` left out.
pub(super) const SKIPPED: [u8; 3] = [0xc7, 0, 0];

type Done = Result<(), Error>;

#[derive(Default)]
pub struct Writer {
    out: ByteBuf,
    depth: usize,
    /// The name of the game's type, in a survey.
    surveyed: Option<&'static str>,
}

/// A list or map whose items are being written.
pub struct Compound<'a> {
    writer: &'a mut Writer,
    is_map: bool,
    header: Range<usize>,
    promised: usize,
    count: usize,
    /// Where each item starts, if they are to be sorted.
    starts: Option<Vec<usize>>,
}

fn header(is_map: bool, count: usize, out: &mut ByteBuf) {
    let _ = if is_map {
        encode::write_map_len(out, count as u32)
    } else {
        encode::write_array_len(out, count as u32)
    };
}

// Writing to memory cannot fail, so the encoder's results are dropped throughout.
impl Writer {
    /// Writes a game's state with an empty binary in place of each value of another crate's.
    pub(crate) fn survey(
        game_type: &'static str,
        game: &dyn Fn(&mut Self) -> Done,
    ) -> Result<Vec<u8>, Error> {
        let mut writer = Self { surveyed: Some(game_type), ..Self::default() };
        game(&mut writer)?;
        writer.finish()
    }

    fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        if self.surveyed.is_some() && self.leaves_out(type_name::<T>()) {
            return Ok(());
        }
        value.serialize(self)
    }

    fn leaves_out(&mut self, name: &str) -> bool {
        let is_left_out = self.surveyed.is_some_and(|game| is_foreign(name, game));
        if is_left_out {
            let _ = encode::write_bin(&mut self.out, &[]);
        }
        is_left_out
    }

    pub(super) fn map_header(&mut self, count: usize) {
        header(true, count, &mut self.out);
    }

    pub(super) fn text(&mut self, text: &str) {
        let _ = encode::write_str(&mut self.out, text);
    }

    pub(super) fn tree(&mut self, tree: &Value) -> Done {
        rmpv::encode::write_value(self.out.as_mut_vec(), tree).map_err(Error::new)
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, Error> {
        self.check_size()?;
        Ok(self.out.into_vec())
    }

    fn len(&self) -> usize {
        self.out.as_slice().len()
    }

    fn check_size(&self) -> Done {
        if self.len() > MAX_BYTES { Err(self.too_large()) } else { Ok(()) }
    }

    #[cold]
    fn too_large(&self) -> Error {
        let field = heaviest_field(self.out.as_slice(), None);
        Error::new(format_args!(
            "{TOO_LARGE} of {} MB{}; remove what the game is done with, and make what never changes in `cached`",
            MAX_BYTES >> 20,
            field.map(|field| format!(", most of it in `{field}`")).unwrap_or_default()
        ))
    }

    fn descend(&mut self) -> Result<usize, Error> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Error::new(format_args!(
                "it is nested over {MAX_DEPTH} deep; use a `Vec` for long chains"
            )));
        }
        Ok(self.len())
    }

    fn variant(&mut self, name: &str) -> &mut Self {
        self.map_header(1);
        self.text(name);
        self
    }

    fn begin(&mut self, is_map: bool, promised: usize) -> Result<Compound<'_>, Error> {
        let start = self.descend()?;
        header(is_map, promised, &mut self.out);
        let header = start..self.len();
        Ok(Compound { writer: self, is_map, header, promised, count: 0, starts: None })
    }

    /// Hash collections iterate in a different order in each process, so equal ones are sorted
    /// into equal bytes. Serde tells them from ordered ones only by the type that it hands over.
    fn begin_collection(
        &mut self,
        is_map: bool,
        promised: usize,
        collection: &str,
    ) -> Result<Compound<'_>, Error> {
        let outer = collection.split('<').next().unwrap_or_default();
        let hashed = outer.ends_with("::HashMap") || outer.ends_with("::HashSet");
        Ok(Compound { starts: hashed.then(Vec::new), ..self.begin(is_map, promised)? })
    }

    fn end_some(&mut self, start: usize) -> Done {
        self.depth -= 1;
        let inner = &self.out.as_slice()[start..];
        if inner.starts_with(&[NIL]) || inner.starts_with(&SOME) {
            self.out.as_mut_vec().splice(start..start, SOME);
        }
        Ok(())
    }

    fn big_number(&mut self, digits: String) -> Done {
        use ser::Serializer;
        match (digits.parse(), digits.parse()) {
            (Ok(signed), _) => self.serialize_i64(signed),
            (_, Ok(unsigned)) => self.serialize_u64(unsigned),
            _ => self.serialize_str(&digits),
        }
    }
}

impl Compound<'_> {
    fn item(&mut self) -> Result<&mut Writer, Error> {
        self.writer.check_size()?;
        self.count += 1;
        if let Some(starts) = &mut self.starts {
            starts.push(self.writer.len());
        }
        Ok(self.writer)
    }

    fn field(&mut self, name: &str) -> Result<&mut Writer, Error> {
        let writer = self.item()?;
        writer.text(name);
        Ok(writer)
    }

    fn skipped(&mut self, name: &str) -> Done {
        self.field(name)?.out.as_mut_vec().extend(SKIPPED);
        Ok(())
    }

    fn close(self) -> Done {
        self.writer.depth -= 1;
        let out = self.writer.out.as_mut_vec();
        if let Some(mut starts) = self.starts {
            starts.push(out.len());
            let mut items: Vec<&[u8]> =
                starts.windows(2).map(|item| &out[item[0]..item[1]]).collect();
            items.sort_unstable();
            let sorted = items.concat();
            out[self.header.end..].copy_from_slice(&sorted);
        }
        if self.count != self.promised {
            let mut corrected = ByteBuf::new();
            header(self.is_map, self.count, &mut corrected);
            out.splice(self.header, corrected.into_vec());
        }
        Ok(())
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) $write:ident;)*) => {$(
        fn $method(self, value: $type) -> Done {
            let _ = encode::$write(&mut self.out, value.into());
            Ok(())
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Writer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    scalars! {
        serialize_bool(bool) write_bool;
        serialize_i8(i8) write_sint;
        serialize_i16(i16) write_sint;
        serialize_i32(i32) write_sint;
        serialize_i64(i64) write_sint;
        serialize_u8(u8) write_uint;
        serialize_u16(u16) write_uint;
        serialize_u32(u32) write_uint;
        serialize_u64(u64) write_uint;
        serialize_str(&str) write_str;
        serialize_bytes(&[u8]) write_bin;
    }

    // The bits of a NaN differ between one browser's processor and another's, so a module saves all alike.
    fn serialize_f32(self, value: f32) -> Done {
        let is_unportable = cfg!(target_family = "wasm") && value.is_nan();
        let _ = encode::write_f32(&mut self.out, if is_unportable { f32::NAN } else { value });
        Ok(())
    }

    fn serialize_f64(self, value: f64) -> Done {
        let is_unportable = cfg!(target_family = "wasm") && value.is_nan();
        let _ = encode::write_f64(&mut self.out, if is_unportable { f64::NAN } else { value });
        Ok(())
    }

    fn serialize_i128(self, value: i128) -> Done {
        self.big_number(value.to_string())
    }

    fn serialize_u128(self, value: u128) -> Done {
        self.big_number(value.to_string())
    }

    fn serialize_char(self, value: char) -> Done {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_none(self) -> Done {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        let start = self.descend()?;
        value.serialize(&mut *self)?;
        self.end_some(start)
    }

    fn serialize_unit(self) -> Done {
        self.out.as_mut_vec().push(NIL);
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> Done {
        self.serialize_str(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        self.value(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Done {
        let mut map = self.begin(true, 1)?;
        map.field(name)?.value(value)?;
        map.close()
    }

    fn serialize_seq(self, len: Option<usize>) -> Result<Compound<'a>, Error> {
        self.begin(false, len.unwrap_or(0))
    }

    fn serialize_tuple(self, len: usize) -> Result<Compound<'a>, Error> {
        self.begin(false, len)
    }

    fn serialize_tuple_struct(self, _: &'static str, len: usize) -> Result<Compound<'a>, Error> {
        self.begin(false, len)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        len: usize,
    ) -> Result<Compound<'a>, Error> {
        self.variant(name).begin(false, len)
    }

    fn serialize_map(self, len: Option<usize>) -> Result<Compound<'a>, Error> {
        self.begin(true, len.unwrap_or(0))
    }

    fn serialize_struct(self, _: &'static str, len: usize) -> Result<Compound<'a>, Error> {
        self.begin(true, len)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        len: usize,
    ) -> Result<Compound<'a>, Error> {
        self.variant(name).begin(true, len)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        let items = items.into_iter();
        let mut list = self.begin_collection(false, items.size_hint().0, type_name::<I>())?;
        for item in items {
            list.item()?.value(&item)?;
        }
        list.close()
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Done {
        let entries = entries.into_iter();
        let mut map = self.begin_collection(true, entries.size_hint().0, type_name::<I>())?;
        for (key, value) in entries {
            ser::SerializeMap::serialize_entry(&mut map, &key, &value)?;
        }
        map.close()
    }
}

macro_rules! compounds {
    ($($($name:ident)|+ { $($body:tt)* })*) => {$(compounds!(@each [$($name)+] { $($body)* });)*};
    (@each [$($name:ident)+] $body:tt) => {$(compounds!(@one $name $body);)+};
    (@one $name:ident { $($body:tt)* }) => {
        impl ser::$name for Compound<'_> {
            type Ok = ();
            type Error = Error;
            $($body)*
            fn end(self) -> Done {
                self.close()
            }
        }
    };
}

compounds! {
    SerializeSeq | SerializeTuple {
        fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
            self.item()?.value(value)
        }
    }
    SerializeTupleStruct | SerializeTupleVariant {
        fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
            self.item()?.value(value)
        }
    }
    SerializeStruct | SerializeStructVariant {
        fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Done {
            self.field(name)?.value(value)
        }
        fn skip_field(&mut self, name: &'static str) -> Done {
            self.skipped(name)
        }
    }
    SerializeMap {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
            key.serialize(self.item()?)
        }
        fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
            self.writer.value(value)
        }
    }
}
