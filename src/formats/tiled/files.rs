//! The other files that a map names.

use std::collections::HashMap;

use crate::formats::error::{Code, FormatError, Result};
use crate::formats::reading::{ReadFile, check_file, fetch};
use crate::formats::text;
use crate::formats::tree::{Node, Spot};

const FILES: usize = 4096;
const TOTAL_BYTES: usize = 256 << 20;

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

pub struct Files<'a> {
    read_file: ReadFile<'a>,
    bytes: usize,
}

impl<'a> Files<'a> {
    pub fn new(read_file: ReadFile<'a>) -> Self {
        Self { read_file, bytes: 0 }
    }

    /// Each distinct file. All are asked for before any is missed, so that a caller who fetches them can do so at once.
    pub fn all<'s>(&mut self, names: &mut dyn Iterator<Item = Named<'s>>) -> Result<Vec<(Named<'s>, Vec<u8>)>> {
        let (mut files, mut asked, mut missing) = (Vec::new(), HashMap::new(), None);
        for (path, spot) in names.filter(|(path, _)| asked.insert(path.clone(), 0_usize).is_none()) {
            let bytes = fetch(self.read_file, &path).unwrap_or_else(|fault| {
                missing.get_or_insert((fault, spot));
                Vec::new()
            });
            self.bytes += bytes.len();
            if files.len() == FILES || self.bytes > TOTAL_BYTES {
                let message = format!("the map needs more than {FILES} files, or more than 256 MiB of them");
                return Err(Code::TooLarge.because(message).at(spot.position()));
            }
            files.push(((path, spot), bytes));
        }
        missing.map_or(Ok(files), |(fault, spot)| Err(fault.at(spot.position())))
    }

    pub fn texts<'s>(&mut self, mut names: impl Iterator<Item = Named<'s>>) -> Result<Vec<(Named<'s>, String)>> {
        let decode = |(name, bytes): (Named<'s>, Vec<u8>)| {
            let text = check_file(&bytes).and_then(|()| text::decode(&bytes)).map_err(|fault| blame(fault, &name))?;
            Ok((name, text.into_owned()))
        };
        self.all(&mut names)?.into_iter().map(decode).collect()
    }
}

/// A fault of another file, at the place where the map names it.
pub fn blame(fault: FormatError, (path, spot): &Named) -> FormatError {
    fault.inside(path).at(spot.position())
}

/// External tilesets and templates.
pub struct Documents<'a> {
    documents: Vec<(&'a Named<'a>, Node<'a>)>,
    by_path: HashMap<String, usize>,
}

impl<'a> Documents<'a> {
    pub fn parse(texts: &'a [(Named<'a>, String)]) -> Result<Self> {
        let (mut documents, mut by_path) = (Vec::new(), HashMap::new());
        for (name, text) in texts {
            by_path.insert(name.0.clone(), documents.len());
            documents.push((name, super::parse(text).map_err(|fault| blame(fault, name))?));
        }
        Ok(Self { documents, by_path })
    }

    /// The document that a field of the map names.
    pub fn named_by(&self, node: &Node, key: &str) -> Option<(&Named<'a>, &Node<'a>)> {
        let (name, document) = &self.documents[*self.by_path.get(&join("", node.text(key)?))?];
        Some((name, document))
    }
}
