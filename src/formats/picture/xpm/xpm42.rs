//! XPM42, the textures of MLX42: plain lines with no quotes, so a space in a key or a row counts.

use super::table::Table;
use super::{Source, read_values};
use crate::data::Color;
use crate::formats::error::{Code, Result};
use crate::formats::picture::Picture;
use crate::formats::reading::{Reading, area};

pub fn read(source: Source, reading: &mut Reading) -> Result<Picture> {
    let text = source.0.trim_ascii_start();
    if text.contains(&b'\r') && !text.trim_ascii_end().contains(&b'\n') {
        return Err(source.fault(Code::Unsupported, text, "the lines end in CR alone: save the file with LF or CRLF"));
    }
    let mut lines = text.split_inclusive(|&byte| byte == b'\n').skip(1);
    let mut next_words = |awaited| lines.find(|line| !is_blank(line)).ok_or_else(|| source.ends_before(awaited));

    let values = next_words("its size")?;
    let Some(([width, height, color_count, key_bytes], Some(mode @ ("c" | "m")))) = read_values(values, 10) else {
        let fields = "the width, the height, the number of colours, 1 to 10 characters a pixel, and c or m";
        return Err(source.fault(Code::Corrupt, values, format!("the line after !XPM42 must give {fields}")));
    };
    area(width, height).map_err(|error| error.at(source.position(values)))?;
    let key_bytes = key_bytes as usize;
    let mut table = Table::new(key_bytes);
    for number in 1..=color_count {
        let line = next_words("its last colour")?;
        let (key, definition) = line.split_at(key_bytes.min(line.len()));
        let color = color(definition).ok_or_else(|| {
            let parts = format!("a key of {key_bytes} characters, a space and #RRGGBBAA");
            source.fault(Code::BadColor, line, format!("colour {number} of {color_count} must be {parts}"))
        })?;
        table.add(key, if mode == "m" { grey(color) } else { color });
    }

    let (row_bytes, mut rows) = (width as usize * key_bytes, Vec::new());
    for _ in 0..height {
        let line = lines.next().filter(|line| line.ends_with(b"\n") || without_ending(line).len() >= row_bytes);
        let row = without_ending(line.ok_or_else(|| source.ends_before("the end of its last row"))?);
        // Editors strip the spaces at the end of a line, and with them the pixels whose key is spaces.
        let fits = match row.get(row_bytes..) {
            Some(surplus) => is_blank(surplus),
            None => row_bytes - row.len() < key_bytes || table.entry(&[]).is_some(),
        };
        if !fits {
            return Err(source.wrong_row(row, width, key_bytes));
        }
        rows.push(row);
    }
    if let Some(surplus) = lines.find(|line| !is_blank(line)) {
        return Err(source.fault(Code::Corrupt, surplus, format!("the picture has more than its {height} rows")));
    }
    if let Some(short) = rows.iter().find(|row| row.len() < row_bytes) {
        let message = "this row is short, so it is read as ending in spaces";
        reading.warn(source.fault(Code::Corrupt, &short[short.len()..], message));
    }
    table.paint(&rows, width, source, reading)
}

fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

fn without_ending(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// What follows a key: a space and `#RRGGBBAA`.
fn color(definition: &[u8]) -> Option<Color> {
    let digits = definition.split_first().filter(|(gap, _)| gap.is_ascii_whitespace())?.1.trim_ascii();
    let digits = digits.strip_prefix(b"#").filter(|digits| digits.len() == 8)?;
    let value = digits.iter().try_fold(0, |value, &digit| Some(value << 4 | char::from(digit).to_digit(16)?))?;
    Some(Color::from_pixel(value.swap_bytes()))
}

/// As MLX42 does it, each share is rounded down by itself.
fn grey(color: Color) -> Color {
    let shares = color.channels().into_iter().zip([299, 587, 114]);
    let level = shares.map(|(level, thousandths)| (u32::from(level) * thousandths / 1000) as u8).sum();
    Color::rgba(level, level, level, color.alpha())
}
