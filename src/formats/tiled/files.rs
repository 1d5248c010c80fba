//! The other files that a map names.

use std::collections::{HashMap, HashSet};

use crate::formats::error::{Code, FormatError, Result};
use crate::formats::reading::{ReadFile, check_file, fetch};
use crate::formats::text;
use crate::formats::tree::{Node, Spot};

const FILES: usize = 4096;
const PICTURE_BYTES: usize = 256 << 20;
/// Less, because a parsed document is many times the size of its text.
const TEXT_BYTES: usize = 16 << 20;

/// A path, and where the map names it or the file that does.
pub type Named<'a> = (String, Spot<'a>);

/// The path from the map's folder of `name`, which stands in the file at `within`.
pub fn join(within: &str, name: &str) -> String {
    let name = name.replace('\\', "/");
    if name.starts_with('/') || name.contains(':') {
        return name;
    }
    let mut parts: Vec<_> = within.split('/').collect();
    parts.pop();
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A tileset's or a template's name and text.
pub type Text<'a> = (Named<'a>, String);

/// Each distinct picture file.
pub fn pictures<'s>(
    read_file: ReadFile,
    mut names: impl Iterator<Item = Named<'s>>,
) -> Result<Vec<(Named<'s>, Vec<u8>)>> {
    all(read_file, &mut names, &[], PICTURE_BYTES)
}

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

/// All are asked for before any is missed, so that a caller who fetches them can do so at once.
fn all<'s>(
    read_file: ReadFile,
    names: &mut dyn Iterator<Item = Named<'s>>,
    known: &[Text],
    limit: usize,
) -> Result<Vec<(Named<'s>, Vec<u8>)>> {
    let mut asked: HashSet<_> = known.iter().map(|((path, _), _)| path.clone()).collect();
    let mut total: usize = known.iter().map(|(_, text)| text.len()).sum();
    let (mut files, mut missing) = (Vec::new(), None);
    for (path, spot) in names.filter(|(path, _)| asked.insert(path.clone())) {
        let bytes = fetch(read_file, &path).unwrap_or_else(|fault| {
            missing.get_or_insert((fault, spot));
            Vec::new()
        });
        total += bytes.len();
        if known.len() + files.len() == FILES || total > limit {
            let message = format!("the map needs more than {FILES} files of this kind, or {} MiB of them", limit >> 20);
            return Err(Code::TooLarge.because(message).at(spot.position()));
        }
        files.push(((path, spot), bytes));
    }
    missing.map_or(Ok(files), |(fault, spot)| Err(fault.at(spot.position())))
}

/// A fault of another file, at the place where the map names it.
pub fn blame(fault: FormatError, (path, spot): &Named) -> FormatError {
    fault.inside(path).at(spot.position())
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
