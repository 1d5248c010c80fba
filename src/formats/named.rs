//! The other files that a map, an atlas or a font names.

use std::collections::{HashMap, HashSet};

use super::error::{Code, FormatError, Result};
use super::picture::read_texture;
use super::reading::{ReadFile, Reading, fetch};
use super::text::quoted;
use super::tree::Spot;
use crate::data::Bitmap;

const FILES: usize = 4096;
const PICTURE_BYTES: usize = 256 << 20;

/// A path, and where the first file names it or the file that does.
pub type Named<'a> = (String, Spot<'a>);

/// The path from the first file's folder of `name`, which stands in the file at `within`.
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

/// Another file's name and text.
pub type Text<'a> = (Named<'a>, String);

/// Each distinct picture file.
pub fn pictures<'s>(
    read_file: ReadFile,
    mut names: impl Iterator<Item = Named<'s>>,
) -> Result<Vec<(Named<'s>, Vec<u8>)>> {
    all(read_file, &mut names, &[], PICTURE_BYTES)
}

/// All are asked for before any is missed, so that a caller who fetches them can do so at once.
pub fn all<'s>(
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
            let message =
                format!("the file needs more than {FILES} files of this kind, or {} MiB of them", limit >> 20);
            return Err(Code::TooLarge.because(message).at(spot.position()));
        }
        files.push(((path, spot), bytes));
    }
    missing.map_or(Ok(files), |(fault, spot)| Err(fault.at(spot.position())))
}

/// A fault of another file, at the place where the first file names it.
pub fn blame(fault: FormatError, (path, spot): &Named) -> FormatError {
    fault.inside(path).at(spot.position())
}

/// The pictures of an atlas or a font, by path.
pub fn pages<'s>(
    read_file: ReadFile,
    names: impl Iterator<Item = Named<'s>>,
    reading: &mut Reading,
) -> Result<HashMap<String, Bitmap>> {
    let decode = |((path, spot), bytes): (Named, Vec<u8>)| {
        let page = read_texture(&bytes, &path, reading).map_err(|fault| fault.at(spot.position()))?;
        Ok((path, page))
    };
    pictures(read_file, names)?.into_iter().map(decode).collect()
}

/// Warns of a page that is not of the size that the file says, as when only one of the two was exported again.
pub fn check_size((path, spot): &Named, page: &Bitmap, said: (Option<f64>, Option<f64>), reading: &mut Reading) {
    let (Some(width @ 2.0..), Some(height @ 2.0..)) = said else { return };
    if (width, height) != (page.width().into(), page.height().into()) && reading.can_warn() {
        let message =
            format!("{} is {}×{}, not {width}×{height} as the file says", quoted(path), page.width(), page.height());
        reading.warn(FormatError { path: Some(path.clone()), ..Code::Corrupt.because(message).at(spot.position()) });
    }
}
