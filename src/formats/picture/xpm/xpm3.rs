//! XPM 3. As in libXpm, only the strings count: the C around them is often not valid.

use super::table::Table;
use super::{Source, color, read_values};
use crate::formats::error::{Code, Result};
use crate::formats::picture::Picture;
use crate::formats::reading::{Reading, area};
use crate::formats::text::quoted;

pub fn read(source: Source, reading: &mut Reading) -> Result<Picture> {
    let mut strings = Strings { source, rest: source.0 };
    let values = strings.next("its size")?;
    // A hotspot and `XPMEXT` may follow the values.
    let ([mut width, height, color_count, key_bytes], _) = read_values(values, 8).ok_or_else(|| {
        let message =
            "the first string must give the width, the height, the number of colours, and 1 to 8 characters a pixel";
        source.fault(Code::Corrupt, values, message)
    })?;
    let key_bytes = key_bytes as usize;
    area(width, height).map_err(|error| error.at(source.position(values)))?;
    let table = read_table(&mut strings, color_count, key_bytes)?;

    // The rows are found first, so that nothing is allocated for pixels that the file lacks.
    let rows = (1..=height).map(|_| strings.next("its last row of pixels")).collect::<Result<Vec<_>>>()?;
    if width > 1 && height > 1 && rows.iter().all(|row| row.len() == (width as usize - 1) * key_bytes) {
        width -= 1;
        let message = format!("every row has only {width} pixels, so that is the width");
        reading.warn(source.fault(Code::Corrupt, values, message));
    }
    if let Some(short) = rows.iter().find(|row| row.len() < width as usize * key_bytes) {
        return Err(source.wrong_row(short, width, key_bytes));
    }
    table.paint(&rows, width, source, reading)
}

fn read_table(strings: &mut Strings, count: u32, key_bytes: usize) -> Result<Table> {
    let (source, mut table) = (strings.source, Table::new(key_bytes));
    for number in 1..=count {
        let line = strings.next("its last colour")?;
        let (key, definition) = line.split_at(key_bytes.min(line.len()));
        let word = color::choose(&String::from_utf8_lossy(definition)).ok_or_else(|| {
            let message = format!("colour {number} of {count} must be a key, then \"c\" and a colour");
            source.fault(Code::BadColor, line, message)
        })?;
        let unknown = || {
            source.fault(Code::BadColor, definition.trim_ascii_start(), format!("{} is not a colour", quoted(&word)))
        };
        table.add(key, color::parse(&word).ok_or_else(unknown)?);
    }
    Ok(table)
}

struct Strings<'a> {
    source: Source<'a>,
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
                        return Err(self.source.fault(Code::Corrupt, self.rest, "this string has no closing quote"));
                    }
                    None => None,
                },
                [b'/', b'*', comment @ ..] => comment.windows(2).position(|pair| pair == b"*/").map(|end| end + 4),
                [b'/', b'/', ..] => self.rest.iter().position(|&byte| byte == b'\n'),
                [_, ..] => Some(1),
                [] => None,
            };
            self.rest = &self.rest[skipped.ok_or_else(|| self.source.ends_before(awaited))?..];
        }
    }
}
