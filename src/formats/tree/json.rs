//! JSON and JSON5, through the `json5` crate.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use json5::ErrorCode;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{DEPTH, FIELDS, Field, Node, VALUES, Value, too_complex};
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::text;

/// The document's object. It may stand inside a call, `name({ … });`, as CanvasCycle's scenes do.
pub fn read_json(source: &str) -> Result<Node<'_>> {
    read_json_with_tables(source, &[])
}

/// The objects under the keys `tables` may have any number of fields, so go through them and look nothing up.
pub fn read_json_with_tables<'a>(source: &'a str, tables: &[&str]) -> Result<Node<'a>> {
    let is_name =
        |name: &str| name.trim().chars().all(|character| character.is_alphanumeric() || "._$".contains(character));
    let json = match source.split_once('(') {
        Some((name, argument)) if is_name(name) => argument.trim_end().trim_end_matches([';', ')']),
        _ => source,
    };
    let (values, mut deserializer) = (Cell::new(0), json5::Deserializer::from_str(json));
    match (Seed { source, depth: 0, values: &values, tables, is_table: false }).deserialize(&mut deserializer) {
        Ok(Value::Node(node)) => Ok(node),
        Ok(_) => Err(Code::Corrupt.because("the file must hold one object, in { }").at(text::START)),
        Err(_) if values.get() > VALUES => Err(too_complex()),
        Err(error) => Err(refusal(&error, source, json)),
    }
}

fn refusal(error: &json5::Error, source: &str, json: &str) -> FormatError {
    use ErrorCode::*;
    let Some(code) = error.code() else { return FormatError::damaged("JSON", error) };
    if let EofParsingArray
    | EofParsingBool
    | EofParsingComment
    | EofParsingEscapeSequence
    | EofParsingIdentifier
    | EofParsingNull
    | EofParsingNumber
    | EofParsingObject
    | EofParsingString
    | EofParsingValue = code
    {
        return FormatError::truncated("JSON").at(text::position(source.as_bytes(), source.len()));
    }
    let mut place = text::position(source.as_bytes(), text::offset_in(source.as_bytes(), json.as_bytes()));
    if let Some(within) = error.position() {
        place.line += within.line as u32;
        place.column = within.column as u32 + if within.line == 0 { place.column } else { 1 };
    }
    FormatError::damaged("JSON", &code).at(place)
}

#[derive(Clone, Copy)]
struct Seed<'a, 'count> {
    source: &'a str,
    depth: usize,
    values: &'count Cell<usize>,
    tables: &'count [&'count str],
    is_table: bool,
}

impl Seed<'_, '_> {
    fn count<E: de::Error>(self, more: usize) -> std::result::Result<(), E> {
        self.values.set(self.values.get().saturating_add(more));
        if self.values.get() > VALUES { Err(E::custom("too complex")) } else { Ok(()) }
    }

    fn deeper<E: de::Error>(self) -> std::result::Result<Self, E> {
        self.count(if self.depth < DEPTH { 0 } else { usize::MAX })?;
        Ok(Self { depth: self.depth + 1, is_table: false, ..self })
    }
}

type Visited<'a, E> = std::result::Result<Value<'a>, E>;

impl<'a> DeserializeSeed<'a> for Seed<'a, '_> {
    type Value = Value<'a>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Visited<'a, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Seed<'a, '_> {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Visited<'a, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Visited<'a, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Visited<'a, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Visited<'a, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Visited<'a, E> {
        Ok(Value::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Visited<'a, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Visited<'a, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Visited<'a, A::Error> {
        let (seed, mut integers, mut list) = (self.deeper()?, Vec::new(), Vec::new());
        while let Some(item) = items.next_element_seed(seed)? {
            match item {
                Value::Number(number) if list.is_empty() && f64::from(number as u32) == number => {
                    integers.push(number as u32)
                }
                other => {
                    self.count(integers.len() + 1)?;
                    list.extend(integers.drain(..).map(|integer| Value::Number(integer.into())));
                    list.push(other);
                }
            }
        }
        Ok(if list.is_empty() { Value::Integers(integers) } else { Value::List(list) })
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Visited<'a, A::Error> {
        let (seed, mut fields) = (self.deeper()?, Vec::new());
        while let Some(Value::Text(key)) = entries.next_key_seed(seed)? {
            self.count(if fields.len() < FIELDS || self.is_table { 1 } else { usize::MAX })?;
            // A key with no escapes is a slice of the source, and so tells where it stands.
            let offset =
                if let Cow::Borrowed(key) = key { text::offset_in(self.source.as_bytes(), key.as_bytes()) } else { 0 };
            let is_table = self.depth == 0 && self.tables.contains(&&*key);
            match entries.next_value_seed(Seed { is_table, ..seed })? {
                Value::Null => {}
                value => fields.push(Field { key, offset, value }),
            }
        }
        Ok(Value::Node(Node { source: self.source, fields }))
    }
}
