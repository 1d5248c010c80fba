//! The tilesets and templates that a map names.

use std::collections::HashMap;

use crate::formats::error::Result;
use crate::formats::named::{Named, Text, all, blame, join};
use crate::formats::reading::{ReadFile, check_file};
use crate::formats::text;
use crate::formats::tree::Node;

/// Less, because a parsed document is many times the size of its text.
const TEXT_BYTES: usize = 16 << 20;

/// Each distinct tileset or template that is not among the `known`.
pub fn texts<'s>(
    read_file: ReadFile,
    mut names: impl Iterator<Item = Named<'s>>,
    known: &[Text],
) -> Result<Vec<Text<'s>>> {
    let decode = |(name, bytes): (Named<'s>, Vec<u8>)| {
        let text =
            check_file(&bytes).and_then(|()| text::decode_exactly(&bytes)).map_err(|fault| blame(fault, &name))?;
        Ok((name, text.to_owned()))
    };
    all(read_file, &mut names, known, TEXT_BYTES)?.into_iter().map(decode).collect()
}

/// External tilesets and templates.
#[derive(Default)]
pub struct Documents<'a> {
    documents: Vec<(&'a Named<'a>, Node<'a>)>,
    by_path: HashMap<&'a str, usize>,
}

impl<'a> Documents<'a> {
    pub fn parse(&mut self, texts: &'a [Text<'a>]) -> Result<()> {
        for (name, text) in texts {
            self.by_path.insert(&name.0, self.documents.len());
            self.documents.push((name, super::parse(text).map_err(|fault| blame(fault, name))?));
        }
        Ok(())
    }

    pub fn at(&self, path: &str) -> Option<(&'a Named<'a>, &Node<'a>)> {
        let (name, document) = &self.documents[*self.by_path.get(path)?];
        Some((name, document))
    }

    /// The document that a field of the map names.
    pub fn named_by(&self, node: &Node, key: &str) -> Option<(&'a Named<'a>, &Node<'a>)> {
        self.at(&join("", node.text(key)?))
    }
}
