//! XPM 3. As in libXpm, only the strings count: the C around them is often not valid.

mod color;

use std::collections::HashMap;

use super::{Parts, Picture};
use crate::data::{Bitmap, Color, memory};
use crate::formats::error::{Code, FormatError, Position, Result};
use crate::formats::reading::{Reading, area};
use crate::formats::text::{self, quoted};

pub(super) fn read(text: &[u8], reading: &mut Reading) -> Result<Picture> {
    let mut strings = Strings { text, rest: text };
    let start = text.trim_ascii_start();
    let is_xpm1 = start.starts_with(b"#define")
        && start.split(u8::is_ascii_whitespace).take(8).any(|word| word.ends_with(b"_format"));
    if is_xpm1 || start.starts_with(b"! XPM") || start.starts_with(b"/* XPM2") {
        let version = if is_xpm1 { 1 } else { 2 };
        return Err(strings.fault(
            Code::Unsupported,
            start,
            format!("XPM{version} is not read: save it as XPM3 or PNG"),
        ));
    }

    let values = strings.next("its size")?;
    let [mut width, height, color_count, key_bytes] = read_values(values).ok_or_else(|| {
        let message =
            "the first string must give the width, the height, the number of colours, and 1 to 8 characters a pixel";
        strings.fault(Code::Corrupt, values, message.into())
    })?;
    let key_bytes = key_bytes as usize;
    area(width, height).map_err(|error| error.at(strings.position(values)))?;
    let table = Table::read(&mut strings, color_count, key_bytes)?;

    // The rows are found first, so that nothing is allocated for pixels that the file lacks.
    let rows = (1..=height).map(|_| strings.next("its last row of pixels")).collect::<Result<Vec<_>>>()?;
    if width > 1 && height > 1 && rows.iter().all(|row| row.len() == (width as usize - 1) * key_bytes) {
        width -= 1;
        reading.warn(strings.fault(
            Code::Corrupt,
            values,
            format!("every row has only {width} pixels, so that is the width"),
        ));
    }
    let row_bytes = width as usize * key_bytes;
    if let Some(short) = rows.iter().find(|row| row.len() < row_bytes) {
        let message = format!("this row has {} pixels, not {width}", short.len() / key_bytes);
        return Err(strings.fault(Code::Corrupt, &short[short.len()..], message));
    }
    let area = reading.admit(width, height)?;
    let entries = rows.iter().flat_map(|row| row[..row_bytes].chunks_exact(key_bytes)).map(|key| {
        table.entry(key).ok_or_else(|| {
            let message = format!("the pixel {} is not in the colour table", quoted(&String::from_utf8_lossy(key)));
            strings.fault(Code::Corrupt, key, message)
        })
    });

    if table.colors.len() > 256 {
        let mut bitmap = Bitmap::new(width, height, Color::TRANSPARENT)?;
        for (pixel, entry) in bitmap.pixels_mut().iter_mut().zip(entries) {
            *pixel = table.colors[entry?].pixel();
        }
        return Ok(Picture::TrueColor(bitmap));
    }
    let mut indices = memory::filled(area, 0)?;
    for (index, entry) in indices.iter_mut().zip(entries) {
        *index = entry? as u8;
    }
    Parts { width, height, indices, palette: table.colors, ranges: Vec::new() }.assemble(reading)
}

/// Width, height, colours and characters a pixel. A hotspot and `XPMEXT` may follow them.
fn read_values(string: &[u8]) -> Option<[u32; 4]> {
    let mut words = str::from_utf8(string).ok()?.split_ascii_whitespace();
    let mut next = || words.next()?.parse().ok();
    Some([next()?, next()?, next().filter(|&colors| colors > 0)?, next().filter(|bytes| (1..=8).contains(bytes))?])
}

struct Strings<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Strings<'a> {
    /// What lies between the next two quotes, past any comments.
    fn next(&mut self, awaited: &str) -> Result<&'a [u8]> {
        loop {
            let skipped = match self.rest {
                [b'"', string @ ..] => match string.iter().position(|&byte| byte == b'"' || byte == b'\n') {
                    Some(end) if string[end] == b'"' => {
                        self.rest = &string[end + 1..];
                        return Ok(&string[..end]);
                    }
                    Some(_) => {
                        return Err(self.fault(Code::Corrupt, self.rest, "this string has no closing quote".into()));
                    }
                    None => None,
                },
                [b'/', b'*', comment @ ..] => comment.windows(2).position(|pair| pair == b"*/").map(|end| end + 4),
                [b'/', b'/', ..] => self.rest.iter().position(|&byte| byte == b'\n'),
                [_, ..] => Some(1),
                [] => None,
            };
            let end = &self.text[self.text.len()..];
            let truncated = || self.fault(Code::Truncated, end, format!("the XPM file ends before {awaited}"));
            self.rest = &self.rest[skipped.ok_or_else(truncated)?..];
        }
    }

    fn position(&self, part: &[u8]) -> Position {
        text::position(self.text, text::offset_in(self.text, part))
    }

    fn fault(&self, code: Code, part: &[u8], message: String) -> FormatError {
        code.because(message).at(self.position(part))
    }
}

/// The colours, and which of them each key stands for.
struct Table {
    colors: Vec<Color>,
    /// Keys of one or two characters, which nearly every file has, need no hashing.
    short_keys: Vec<Option<u32>>,
    long_keys: HashMap<u64, usize>,
}

impl Table {
    fn read(strings: &mut Strings, count: u32, key_bytes: usize) -> Result<Self> {
        let short_keys = if key_bytes <= 2 { vec![None; 1 << (8 * key_bytes)] } else { Vec::new() };
        let mut table = Self { colors: Vec::new(), short_keys, long_keys: HashMap::new() };
        for entry in 0..count {
            let line = strings.next("its last colour")?;
            let (key, definition) = line.split_at(key_bytes.min(line.len()));
            let word = color::choose(&String::from_utf8_lossy(definition)).ok_or_else(|| {
                let message = format!("colour {} of {count} must be a key, then \"c\" and a colour", entry + 1);
                strings.fault(Code::BadColor, line, message)
            })?;
            let unknown = || {
                strings.fault(
                    Code::BadColor,
                    definition.trim_ascii_start(),
                    format!("{} is not a colour", quoted(&word)),
                )
            };
            table.colors.push(color::parse(&word).ok_or_else(unknown)?);
            if key_bytes <= 2 {
                table.short_keys[packed(key) as usize] = Some(entry);
            } else {
                table.long_keys.insert(packed(key), entry as usize);
            }
        }
        Ok(table)
    }

    fn entry(&self, key: &[u8]) -> Option<usize> {
        match key {
            [_] | [_, _] => self.short_keys[packed(key) as usize].map(|entry| entry as usize),
            _ => self.long_keys.get(&packed(key)).copied(),
        }
    }
}

fn packed(key: &[u8]) -> u64 {
    key.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte))
}
