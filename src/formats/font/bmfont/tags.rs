//! The tags of a BMFont, which are lines of `key=value` or XML elements.

use quick_xml::events::Event;

use crate::formats::error::Result;
use crate::formats::text::offset_in;
use crate::formats::tree::{DEPTH, FIELDS, Field, Node, Value, Xml, too_complex};

/// Takes a tag's name and attributes.
pub type Take<'t, 'a> = &'t mut dyn FnMut(&str, &Node<'a>) -> Result<()>;

pub fn each<'a>(source: &'a str, take: Take<'_, 'a>) -> Result<()> {
    let mut take_placed = |name: &str, offset, mut node: Node<'a>| {
        // A node's place is that of its first field, and this makes it the tag's.
        node.fields.insert(0, Field { key: "".into(), offset, value: Value::Null });
        take(name, &node)
    };
    if source.trim_start().starts_with('<') {
        return each_element(source, &mut take_placed);
    }
    for line in source.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        let (name, attributes) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        take_placed(name, offset_in(source.as_bytes(), line.as_bytes()), read_attributes(source, attributes)?)?;
    }
    Ok(())
}

fn each_element<'a>(source: &'a str, take: &mut dyn FnMut(&str, usize, Node<'a>) -> Result<()>) -> Result<()> {
    let (mut xml, mut depth) = (Xml::new(source)?, 0);
    loop {
        let offset = xml.offset();
        let event = xml.event()?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            take(tag.name().0, offset, xml.attributes(tag, offset)?)?;
        }
        match event {
            Event::Start(_) if depth == DEPTH => return Err(too_complex()),
            Event::Start(_) => depth += 1,
            Event::End(_) if depth <= 1 => return Ok(()),
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
}

fn read_attributes<'a>(source: &'a str, mut rest: &'a str) -> Result<Node<'a>> {
    let mut fields = Vec::new();
    while let Some((before, after)) = rest.split_once('=') {
        if fields.len() == FIELDS {
            return Err(too_complex());
        }
        let key = before.split_whitespace().next_back().unwrap_or(before);
        let value;
        (value, rest) = match after.strip_prefix('"') {
            // Nothing is escaped, so a quote ends the value only at the end of a word, as in letter=""".
            Some(quoted) => {
                let mut quotes = quoted.match_indices('"').map(|(place, _)| (&quoted[..place], &quoted[place + 1..]));
                quotes.find(|(_, next)| next.chars().next().is_none_or(char::is_whitespace)).unwrap_or((quoted, ""))
            }
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        let offset = offset_in(source.as_bytes(), key.as_bytes());
        fields.push(Field { key: key.into(), offset, value: Value::Text(value.into()) });
    }
    Ok(Node { source, fields })
}
