//! Adobe's Glyph Bitmap Distribution Format, versions 2.1 and 2.2, and the grey fonts of Microsoft's 2.3.

mod header;
mod lines;

use super::charset::warn_of_strays;
use super::{FARTHEST, FONT_GLYPHS, too_many_glyphs, white};
use crate::data::{Font, Glyph};
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;
use crate::formats::sheet;
use crate::formats::text::quoted;
use header::Header;
use lines::{Line, Lines};

/// A glyph that has been checked, and has no place in the picture yet.
struct Listed<'a> {
    /// With the line that gives it.
    code: Option<(u32, Line<'a>)>,
    size: (u32, u32),
    offset: (i32, i32),
    advance: i32,
    /// At its first row.
    rows: Lines<'a>,
}

pub fn read(source: &str, reading: &mut Reading) -> Result<Font> {
    let mut lines = Lines::new(source);
    let (header, mut line) = Header::read(&mut lines)?;
    let (mut listed, mut stray) = (Vec::new(), None);
    while line.keyword != "ENDFONT" {
        if line.keyword != "STARTCHAR" {
            return Err(line.fault(Code::Corrupt, format!("{} stands between two glyphs", quoted(line.keyword))));
        }
        let glyph = read_glyph(&mut lines, &header)?;
        if let Some((code, Line { spot, .. })) = glyph.code {
            match header.charset.character(code, spot)? {
                Some(_) if listed.len() == FONT_GLYPHS => return Err(too_many_glyphs().at(line.spot.position())),
                Some(character) => listed.push((character, glyph)),
                None => stray = stray.or(Some((code, spot))),
            }
        }
        line = lines.take()?;
    }
    if listed.is_empty() {
        return Err(line.fault(Code::Corrupt, "the font has no glyph with a character's code in ENCODING"));
    }
    warn_of_strays(stray, reading);

    let sizes: Vec<_> = listed.iter().map(|(_, glyph)| glyph.size).collect();
    let (mut image, places) = sheet::arrange(&sizes, "glyphs")?;
    let mut glyphs = Vec::new();
    for ((character, mut glyph), place) in listed.into_iter().zip(places) {
        for row in sheet::rows_mut(&mut image, place) {
            paint(row, glyph.rows.take()?.keyword.as_bytes(), header.bits_per_pixel as usize);
        }
        glyphs.push((character, Glyph::new(place, glyph.offset, glyph.advance)));
    }
    Ok(Font::new(image, header.line_height, glyphs))
}

/// What follows a `STARTCHAR`.
fn read_glyph<'a>(lines: &mut Lines<'a>, header: &Header) -> Result<Listed<'a>> {
    let (mut code, mut bounds, mut advance) = (None, None, header.advance);
    let mut line = loop {
        let line = lines.take()?;
        match line.keyword {
            "ENCODING" => code = Some(read_code(&line)?.map(|code| (code, line))),
            "DWIDTH" => advance = Some(line.pixels::<1>()?[0]),
            "BBX" => match line.pixels()? {
                given @ [width, height, _, _] if width.min(height) >= 0 => bounds = Some(given),
                _ => return Err(line.must_be("a width and a height that are not negative")),
            },
            "BITMAP" | "ENDCHAR" | "STARTCHAR" | "ENDFONT" => break line,
            _ => {}
        }
    };
    let lacks = |keyword: &str| line.fault(Code::Corrupt, format!("the glyph has no {keyword} before this line"));
    let code = code.ok_or_else(|| lacks("ENCODING"))?;
    let [width, height, left, bottom] = bounds.ok_or_else(|| lacks("BBX"))?;
    let top = header.ascent - bottom - height;
    if top.abs() > FARTHEST {
        return Err(line.fault(Code::TooLarge, format!("the glyph lies more than {FARTHEST} pixels from its line")));
    }
    let size = (width as u32, height as u32);
    let glyph = Listed { code, size, offset: (left, top), advance: advance.unwrap_or(width), rows: *lines };

    let (digits, mut count) = ((size.0 * header.bits_per_pixel).div_ceil(4) as usize, 0);
    if line.keyword == "BITMAP" {
        line = lines.take()?;
    }
    while line.keyword != "ENDCHAR" {
        let row = line.keyword;
        if row.len() < digits || !row.bytes().all(|digit| digit.is_ascii_hexdigit()) || !line.values.is_empty() {
            let wanted = format!("ENDCHAR or a row of {} hexadecimal digits", digits.next_multiple_of(2));
            return Err(line.fault(Code::Corrupt, format!("{} stands where the glyph needs {wanted}", quoted(row))));
        }
        (count, line) = (count + 1, lines.take()?);
    }
    if count != height && width.min(height) > 0 {
        return Err(line.fault(Code::Corrupt, format!("the glyph has {count} rows, but its BBX says {height}")));
    }
    Ok(glyph)
}

/// A glyph outside Adobe's standard encoding has -1, and then perhaps its code in the font's own.
fn read_code(line: &Line) -> Result<Option<u32>> {
    let code = line.values.split_whitespace().find(|&word| word != "-1");
    match code.map(str::parse) {
        Some(Ok(code)) => Ok(Some(code)),
        None if !line.values.is_empty() => Ok(None),
        _ => Err(line.must_be("a character's code in decimal, or -1")),
    }
}

fn paint(row: &mut [u32], digits: &[u8], bits: usize) {
    let digit = |place: usize| digits.get(place).and_then(|&digit| char::from(digit).to_digit(16)).unwrap_or(0);
    let full = (1 << bits) - 1;
    for (pixels, place) in row.chunks_mut(8 / bits).zip((0..).step_by(2)) {
        let byte = digit(place) << 4 | digit(place + 1);
        for (pixel, nth) in pixels.iter_mut().zip(1..) {
            *pixel = white(((byte >> (8 - nth * bits) & full) * (255 / full)) as u8);
        }
    }
}
