//! XPM 3 and XPM42: text with a table of keys and their colours, and then rows of keys.

mod color;
mod table;
mod xpm3;
mod xpm42;

use super::Picture;
use crate::formats::error::{Code, FormatError, Position, Result};
use crate::formats::reading::Reading;
use crate::formats::text;

pub(super) fn read(text: &[u8], reading: &mut Reading) -> Result<Picture> {
    let (source, start) = (Source(text), text.trim_ascii_start());
    if start.starts_with(b"!XPM42") {
        return xpm42::read(source, reading);
    }
    let is_xpm1 = start.starts_with(b"#define")
        && start.split(u8::is_ascii_whitespace).take(8).any(|word| word.ends_with(b"_format"));
    if is_xpm1 || start.starts_with(b"! XPM") || start.starts_with(b"/* XPM2") {
        let version = if is_xpm1 { 1 } else { 2 };
        return Err(source.fault(
            Code::Unsupported,
            start,
            format!("XPM{version} is not read: save it as XPM3 or PNG"),
        ));
    }
    xpm3::read(source, reading)
}

/// The whole file, which tells where its slices stand.
#[derive(Clone, Copy)]
struct Source<'a>(&'a [u8]);

impl Source<'_> {
    fn position(self, part: &[u8]) -> Position {
        text::position(self.0, text::offset_in(self.0, part))
    }

    fn fault(self, code: Code, part: &[u8], message: impl Into<String>) -> FormatError {
        code.because(message).at(self.position(part))
    }

    fn ends_before(self, awaited: &str) -> FormatError {
        self.fault(Code::Truncated, &self.0[self.0.len()..], format!("the XPM file ends before {awaited}"))
    }

    fn wrong_row(self, row: &[u8], width: u32, key_bytes: usize) -> FormatError {
        let message = format!("this row has {} pixels, not {width}", row.len() / key_bytes);
        self.fault(Code::Corrupt, &row[row.len().min(width as usize * key_bytes)..], message)
    }
}

/// Width, height, colours and characters a pixel, and the word after them.
fn read_values(line: &[u8], longest_key: u32) -> Option<([u32; 4], Option<&str>)> {
    let mut words = str::from_utf8(line).ok()?.split_ascii_whitespace();
    let mut next = || words.next()?.parse().ok();
    let values @ [_, _, colors, key_bytes] = [next()?, next()?, next()?, next()?];
    (colors > 0 && (1..=longest_key).contains(&key_bytes)).then(|| (values, words.next()))
}
