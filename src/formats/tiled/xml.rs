//! Tiled's XML, put into the shape of its JSON so that one reader serves both.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::formats::error::Result;
use crate::formats::tree::{DEPTH, FIELDS, Field, Node, VALUES, Value, Xml, too_complex};

struct Element<'a> {
    name: String,
    offset: usize,
    /// Where its last run of text starts, until a child shows that the content is not text.
    text_start: Option<usize>,
    /// The text before that, where CDATA or a comment has interrupted it.
    earlier_text: Option<String>,
    node: Node<'a>,
    /// The lists that its children go in. They are kept apart, so that a child need not search its many fields.
    lists: Vec<Field<'a>>,
}

pub fn read(source: &str) -> Result<Node<'_>> {
    let (mut reader, mut open, mut values) = (Xml::new(source)?, Vec::<Element>::new(), 0);
    loop {
        let offset = reader.offset();
        let event = reader.event()?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            let node = reader.attributes(tag, offset)?;
            let is_cell = tag.name().0 == "tile" && open.last().is_some_and(Element::holds_cells);
            values += if is_cell { 0 } else { node.fields.len() + 1 };
            if open.len() == DEPTH || values > VALUES {
                return Err(too_complex());
            }
            let text_start = matches!(event, Event::Start(_)).then_some(reader.offset());
            open.push(Element {
                name: tag.name().0.into(),
                offset,
                text_start,
                earlier_text: None,
                node,
                lists: Vec::new(),
            });
        }
        match event {
            Event::CData(_) | Event::Comment(_) | Event::PI(_) => {
                if let Some(element) = open.last_mut() {
                    let markup = offset..reader.offset();
                    element.interrupt_text(markup).map_err(|cause| reader.damaged(&cause, element.offset))?;
                }
            }
            Event::End(_) | Event::Empty(_) => {
                let mut element = open.pop().ok_or_else(|| reader.damaged(&"a tag closes nothing", offset))?;
                element.close(offset).map_err(|cause| reader.damaged(&cause, element.offset))?;
                let Some(parent) = open.last_mut() else { return Ok(element.node) };
                parent.text_start = None;
                parent.adopt(element)?;
                if parent.node.fields.len() + parent.lists.len() > FIELDS {
                    return Err(too_complex());
                }
            }
            _ => {}
        }
    }
}

fn unless_blank(text: &str) -> &str {
    if text.trim_ascii().is_empty() { "" } else { text }
}

impl<'a> Element<'a> {
    fn set(&mut self, key: &'static str, offset: usize, value: Value<'a>) {
        self.node.fields.push(Field { key: key.into(), offset, value });
    }

    fn list(&mut self, key: &'static str, offset: usize, empty: Value<'a>) -> &mut Value<'a> {
        let index = self.lists.iter().position(|list| list.key == key).unwrap_or_else(|| {
            self.lists.push(Field { key: key.into(), offset, value: empty });
            self.lists.len() - 1
        });
        &mut self.lists[index].value
    }

    fn holds_cells(&self) -> bool {
        matches!(self.name.as_str(), "data" | "chunk")
    }

    /// The run of text that ends at `end`, if this element's text is wanted.
    fn text_up_to(&self, end: usize) -> std::result::Result<Option<Cow<'a, str>>, quick_xml::Error> {
        Ok(match self.text_start.and_then(|start| self.node.source.get(start..end)) {
            Some(run) if self.holds_cells() => Some(unescape(run)?),
            Some(run) if self.name == "property" => Some(unescape(&run.replace("\r\n", "\n"))?.into_owned().into()),
            _ => None,
        })
    }

    /// Takes the text before some markup, and that of CDATA. As in Tiled, a blank run beside markup is only indentation.
    fn interrupt_text(&mut self, markup: Range<usize>) -> std::result::Result<(), quick_xml::Error> {
        let Some(run) = self.text_up_to(markup.start)? else { return Ok(()) };
        self.text_start = Some(markup.end);
        let literal =
            self.node.source.get(markup).and_then(|markup| markup.strip_prefix("<![CDATA[")?.strip_suffix("]]>"));
        let literal = literal.unwrap_or_default().replace("\r\n", "\n");
        self.earlier_text.get_or_insert_default().extend([unless_blank(&run), &literal]);
        Ok(())
    }

    /// Makes fields of its lists and its text, which ends at `end`.
    fn close(&mut self, end: usize) -> std::result::Result<(), quick_xml::Error> {
        self.node.fields.append(&mut self.lists);
        if let Some(run) = self.text_up_to(end)? {
            let text = match self.earlier_text.take() {
                Some(earlier) => (earlier + unless_blank(&run)).into(),
                None => run,
            };
            self.set(if self.holds_cells() { "data" } else { "value" }, self.offset, Value::Text(text));
        }
        Ok(())
    }

    fn adopt(&mut self, mut child: Element<'a>) -> Result<()> {
        let offset = child.offset;
        let list = match (self.name.as_str(), child.name.as_str()) {
            (_, "tile") if self.holds_cells() => {
                if let Value::Integers(cells) = self.list("data", offset, Value::Integers(Vec::new())) {
                    cells.push(child.node.integer("gid")?.unwrap_or(0));
                }
                return Ok(());
            }
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
                let kind = if child.name == "layer" { "tilelayer".into() } else { child.name.clone() };
                child.node.fields.retain(|field| field.key != "type");
                child.set("type", offset, Value::Text(kind.into()));
                "layers"
            }
            ("data", "chunk") => "chunks",
            ("map", "tileset") => "tilesets",
            ("tileset", "tile") => "tiles",
            ("objectgroup", "object") => "objects",
            ("animation", "frame") => "animation",
            ("properties", "property") => "properties",
            (_, name) => {
                self.merge(name, offset, child.node);
                return Ok(());
            }
        };
        if let Value::List(list) = self.list(list, offset, Value::List(Vec::new())) {
            list.push(Value::Node(child.node));
        }
        Ok(())
    }

    /// Takes in a child that JSON has as fields of its parent.
    fn merge(&mut self, name: &str, offset: usize, mut child: Node<'a>) {
        let mut rename = |from: &str, to: &str| {
            let index = child.fields.iter().position(|field| field.key == from)?;
            Some(Field { key: to.to_owned().into(), ..child.fields.swap_remove(index) })
        };
        let fields = &mut self.node.fields;
        match name {
            "image" => {
                let renamed = [("source", "image"), ("trans", "transparentcolor"), ("data", "embedded")];
                fields.extend(renamed.into_iter().filter_map(|(from, to)| rename(from, to)));
            }
            "polygon" | "polyline" => fields.extend(rename("points", name)),
            "data" | "properties" | "animation" => fields.append(&mut child.fields),
            "ellipse" | "capsule" | "point" | "text" => {
                fields.push(Field { key: name.to_owned().into(), offset, value: Value::Bool(true) })
            }
            "tileoffset" | "tileset" | "object" => {
                fields.push(Field { key: name.to_owned().into(), offset, value: Value::Node(child) })
            }
            _ => {}
        }
    }
}
