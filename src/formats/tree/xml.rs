//! XML, through the `quick-xml` crate, with each fault's place.

use std::fmt::Display;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{FIELDS, Field, Node, Value, too_complex};
use crate::formats::error::{FormatError, Result};
use crate::formats::text;

pub struct Xml<'a> {
    source: &'a str,
    reader: Reader<&'a [u8]>,
}

impl<'a> Xml<'a> {
    pub fn new(source: &'a str) -> Result<Self> {
        let xml = Self { source, reader: Reader::from_str(source) };
        // The crate skips a second byte order mark without counting it, which would shift every offset.
        if source.starts_with('\u{feff}') { Err(xml.damaged(&"it has two byte order marks", 0)) } else { Ok(xml) }
    }

    /// Where the next event starts.
    pub fn offset(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    /// Callers stop when the root closes, so the end of the text is a fault.
    pub fn event(&mut self) -> Result<Event<'a>> {
        match self.reader.read_event() {
            Ok(Event::Eof) => Err(self.truncated()),
            Ok(event) => Ok(event),
            Err(quick_xml::Error::Syntax(_)) if self.offset() >= self.source.len() => Err(self.truncated()),
            Err(error) => Err(self.damaged(&error, self.reader.error_position() as usize)),
        }
    }

    /// Those of the tag that starts at `offset`.
    pub fn attributes(&self, tag: &BytesStart, offset: usize) -> Result<Node<'a>> {
        let mut fields = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            if fields.len() == FIELDS {
                return Err(too_complex());
            }
            let attribute = attribute.map_err(|cause| self.damaged(&quick_xml::Error::from(cause), offset))?;
            let value = unescape(&attribute.value).map_err(|cause| self.damaged(&cause, offset))?;
            let key = attribute.key.0;
            let offset = offset + 1 + text::offset_in(tag.as_bytes(), key.as_bytes());
            fields.push(Field { key: key.to_owned().into(), offset, value: Value::Text(value.into_owned().into()) });
        }
        Ok(Node { source: self.source, fields })
    }

    pub fn damaged(&self, cause: &dyn Display, offset: usize) -> FormatError {
        FormatError::damaged("XML", cause).at(text::position(self.source.as_bytes(), offset))
    }

    fn truncated(&self) -> FormatError {
        FormatError::truncated("XML").at(text::position(self.source.as_bytes(), self.source.len()))
    }
}
