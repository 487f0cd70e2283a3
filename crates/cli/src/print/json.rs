//! One line of JSON. `serde_json` looks at each byte of each field's name for escapes, which took a quarter of
//! `inspect`'s time, so the structure is written here. Numbers and escapes are still spelled by it.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, ser};
use serde_json::Error;
use serde_json::ser::{CompactFormatter, Formatter};
use triplet_core::text::{ByteSet, invisible};

type Written<T = ()> = Result<T, Error>;

/// Fails only if `out` does.
pub fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    // Its many short writes are quicker than a `Vec`'s.
    let mut buffer = BufWriter::new(out);
    value.serialize(Json(&mut buffer))?;
    buffer.write_all(b"\n")?;
    buffer.into_inner()?;
    Ok(())
}

/// Writes invisible characters as `\uXXXX`, which reads back the same and cannot act on a terminal.
struct Visible;

impl Formatter for Visible {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        let mut done = 0;
        for (at, character, _) in invisible::find(fragment) {
            writer.write_all(&fragment.as_bytes()[done..at])?;
            character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(writer, "\\u{unit:04x}"))?;
            done = at + character.len_utf8();
        }
        writer.write_all(&fragment.as_bytes()[done..])
    }
}

/// A string that holds one of these may need an escape.
const UNUSUAL: &ByteSet = &ByteSet::of(b"\"\\").and_range(0, b' ' - 1).and_range(b'~' + 1, u8::MAX);

/// Writes one value.
struct Json<'a, W>(&'a mut W);

/// A list or an object that has been opened.
struct Members<'a, W> {
    out: &'a mut W,
    is_first: bool,
    closing: &'static str,
}

#[inline(always)]
fn put(out: &mut impl Write, text: &str) -> Written {
    out.write_all(text.as_bytes()).map_err(Error::io)
}

impl<'a, W: Write> Json<'a, W> {
    #[inline(always)]
    fn open(self, opening: &str, closing: &'static str) -> Written<Members<'a, W>> {
        put(self.0, opening)?;
        Ok(Members { out: self.0, is_first: true, closing })
    }

    #[inline(always)]
    fn after_name(self, name: &str) -> Written<Self> {
        put(self.0, "\"")?;
        put(self.0, name)?;
        put(self.0, "\":")?;
        Ok(self)
    }

    #[cold]
    fn by_serde_json(self, value: impl Serialize) -> Written {
        value.serialize(&mut serde_json::Serializer::with_formatter(self.0, Visible))
    }
}

impl<W: Write> Members<'_, W> {
    #[inline(always)]
    fn separate(&mut self) -> Written {
        if std::mem::take(&mut self.is_first) { Ok(()) } else { put(self.out, ",") }
    }

    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Written {
        self.separate()?;
        value.serialize(Json(self.out))
    }
}

/// Methods for the types that are too rare to matter.
macro_rules! by_serde_json {
    ($($method:ident($type:ty)),+) => {
        $(fn $method(self, value: $type) -> Written {
            self.by_serde_json(value)
        })+
    };
}

impl<'a, W: Write> ser::Serializer for Json<'a, W> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Members<'a, W>;
    type SerializeTuple = Members<'a, W>;
    type SerializeMap = Members<'a, W>;
    type SerializeStruct = Members<'a, W>;
    type SerializeTupleStruct = Members<'a, W>;
    type SerializeTupleVariant = Members<'a, W>;
    type SerializeStructVariant = Members<'a, W>;

    by_serde_json!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    by_serde_json!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32));
    by_serde_json!(serialize_f32(f32), serialize_f64(f64), serialize_char(char), serialize_bytes(&[u8]));

    fn serialize_bool(self, value: bool) -> Written {
        put(self.0, if value { "true" } else { "false" })
    }

    fn serialize_u64(self, value: u64) -> Written {
        CompactFormatter.write_u64(self.0, value).map_err(Error::io)
    }

    fn serialize_str(self, text: &str) -> Written {
        if text.bytes().fold(false, |has_any, byte| has_any | UNUSUAL.has(byte)) {
            return self.by_serde_json(text);
        }
        put(self.0, "\"")?;
        put(self.0, text)?;
        put(self.0, "\"")
    }

    fn serialize_none(self) -> Written {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Written {
        put(self.0, "null")
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Written {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Written {
        self.collect_map([(variant, value)])
    }

    fn serialize_seq(self, _: Option<usize>) -> Written<Members<'a, W>> {
        self.open("[", "]")
    }

    fn serialize_tuple(self, _: usize) -> Written<Members<'a, W>> {
        self.open("[", "]")
    }

    fn serialize_map(self, _: Option<usize>) -> Written<Members<'a, W>> {
        self.open("{", "}")
    }

    fn serialize_struct(self, _: &str, _: usize) -> Written<Members<'a, W>> {
        self.open("{", "}")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Written<Members<'a, W>> {
        self.open("[", "]")
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Written<Members<'a, W>> {
        put(self.0, "{")?;
        self.after_name(variant)?.open("[", "]}")
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Written<Members<'a, W>> {
        put(self.0, "{")?;
        self.after_name(variant)?.open("{", "}}")
    }
}

/// The traits for the kinds of list.
macro_rules! lists {
    ($($kind:ident::$method:ident),+) => {
        $(impl<W: Write> ser::$kind for Members<'_, W> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
                self.item(value)
            }

            fn end(self) -> Written {
                put(self.out, self.closing)
            }
        })+
    };
}

lists!(SerializeSeq::serialize_element, SerializeTuple::serialize_element);
lists!(SerializeTupleStruct::serialize_field, SerializeTupleVariant::serialize_field);

/// The traits for the kinds of object whose names are written in our code, and so need no escapes.
macro_rules! structs {
    ($($kind:ident),+) => {
        $(impl<W: Write> ser::$kind for Members<'_, W> {
            type Ok = ();
            type Error = Error;

            #[inline(always)]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Written {
                self.separate()?;
                value.serialize(Json(self.out).after_name(name)?)
            }

            #[inline(always)]
            fn end(self) -> Written {
                put(self.out, self.closing)
            }
        })+
    };
}

structs!(SerializeStruct, SerializeStructVariant);

/// Its keys must be strings.
impl<W: Write> ser::SerializeMap for Members<'_, W> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        self.item(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        put(self.out, ":")?;
        value.serialize(Json(self.out))
    }

    fn end(self) -> Written {
        put(self.out, self.closing)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Serialize)]
    enum Shape {
        Unit,
        One(Option<u16>),
        Two(i64, bool),
        Named { text: &'static str, map: BTreeMap<&'static str, usize> },
    }

    #[test]
    fn writes_what_serde_json_does() {
        let named = Shape::Named { text: "\"é\\\n", map: BTreeMap::from([("\"", 1), ("b", 2)]) };
        let value = (vec![Shape::Unit, Shape::One(None), Shape::One(Some(80)), Shape::Two(-1, true), named], [(); 0]);
        let mut written = Vec::new();
        json(&mut written, &value).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), serde_json::to_string(&value).unwrap() + "\n");
    }
}
