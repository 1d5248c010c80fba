//! A JSON document, or an XML one put into the same shape, that remembers where its fields stand.

mod json;
mod xml;

use std::borrow::Cow;

pub use json::{read_json, read_json_with_tables};
pub use xml::Xml;

use super::error::{Code, FormatError, Position, Result};
use super::text;

const WHOLE: &str = "a whole number from 0 to 4294967295";
/// How deep a document may nest, so that walking it cannot overflow the stack.
pub const DEPTH: usize = 64;
/// The most fields in a node, so that looking one up stays quick.
pub const FIELDS: usize = 1024;
/// The most values in a document, apart from lists of integers, so that a file cannot swell in memory.
pub const VALUES: usize = 1 << 21;

pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// A list of nothing but integers, such as pixels or tile ids, at four bytes each.
    Integers(Vec<u32>),
    List(Vec<Value<'a>>),
    Node(Node<'a>),
}

pub struct Field<'a> {
    pub key: Cow<'a, str>,
    pub offset: usize,
    pub value: Value<'a>,
}

/// An object or an element.
pub struct Node<'a> {
    /// The whole document.
    pub source: &'a str,
    pub fields: Vec<Field<'a>>,
}

/// A place whose line is not counted until a fault needs it.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    source: &'a str,
    offset: usize,
}

impl<'a> Spot<'a> {
    pub fn new(source: &'a str, offset: usize) -> Self {
        Self { source, offset }
    }

    pub fn position(self) -> Position {
        text::position(self.source.as_bytes(), self.offset)
    }
}

pub fn too_complex() -> FormatError {
    let limits = format!("{DEPTH} levels of nesting, {FIELDS} fields in one object, or {VALUES} values");
    Code::TooLarge.because(format!("the file has more than {limits}"))
}

impl Value<'_> {
    /// XML has only text, so a number may be spelt as that.
    pub fn as_number(&self) -> Option<f64> {
        let number = match self {
            Value::Number(number) => *number,
            Value::Bool(flag) => f64::from(*flag),
            Value::Text(text) => text.trim().parse().ok()?,
            _ => return None,
        };
        number.is_finite().then_some(number)
    }
}

impl<'a> Node<'a> {
    pub fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.fields.iter().find(|field| field.key == key).map(|field| &field.value)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    pub fn node(&self, key: &str) -> Option<&Node<'a>> {
        if let Value::Node(node) = self.get(key)? { Some(node) } else { None }
    }

    pub fn list(&self, key: &str) -> &[Value<'a>] {
        if let Some(Value::List(list)) = self.get(key) { list } else { &[] }
    }

    pub fn children(&self, key: &str) -> impl Iterator<Item = &Node<'a>> {
        self.list(key).iter().filter_map(|value| if let Value::Node(node) = value { Some(node) } else { None })
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.get(key).map(|value| value.as_number().ok_or_else(|| self.must_be(key, "a number"))).transpose()
    }

    pub fn integer(&self, key: &str) -> Result<Option<u32>> {
        let whole = |number: f64| Some(number as u32).filter(|&whole| f64::from(whole) == number);
        let integer = |value: &Value| value.as_number().and_then(whole).ok_or_else(|| self.must_be(key, WHOLE));
        self.get(key).map(integer).transpose()
    }

    pub fn required_integer(&self, key: &str) -> Result<u32> {
        self.integer(key)?.ok_or_else(|| self.must_be(key, WHOLE))
    }

    pub fn positive(&self, key: &str) -> Result<u32> {
        Some(self.required_integer(key)?).filter(|&number| number > 0).ok_or_else(|| self.must_be(key, "above 0"))
    }

    pub fn required_node(&self, key: &str) -> Result<&Node<'a>> {
        self.node(key).ok_or_else(|| self.must_be(key, "an object, in { }"))
    }

    pub fn required_number(&self, key: &str) -> Result<f64> {
        self.number(key)?.ok_or_else(|| self.must_be(key, "a number"))
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        match self.text(key) {
            Some(word @ ("true" | "false")) => Ok(Some(word == "true")),
            _ => Ok(self.number(key).map_err(|_| self.must_be(key, "true or false"))?.map(|number| number != 0.0)),
        }
    }

    /// Where a field stands, or where the node does if it has no such field.
    pub fn spot(&self, key: &str) -> Spot<'a> {
        let field = self.fields.iter().find(|field| field.key == key).or(self.fields.first());
        Spot { source: self.source, offset: field.map_or(0, |field| field.offset) }
    }

    pub fn position_of(&self, key: &str) -> Position {
        self.spot(key).position()
    }

    pub fn must_be(&self, key: &str, expected: &str) -> FormatError {
        let lack = if self.get(key).is_some() { "" } else { "is missing, and " };
        Code::Corrupt.because(format!("\"{key}\" {lack}must be {expected}")).at(self.position_of(key))
    }
}
