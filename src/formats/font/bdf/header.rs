//! What a BDF font says before its first glyph.

use super::lines::{Line, Lines};
use crate::formats::error::{Code, Result};
use crate::formats::font::FARTHEST;
use crate::formats::font::charset::Charset;

pub struct Header {
    pub charset: Charset,
    /// From the top of a line to its baseline.
    pub ascent: i32,
    pub line_height: u32,
    /// For glyphs that give none.
    pub advance: Option<i32>,
    /// Above 1 in the grey fonts of version 2.3.
    pub bits_per_pixel: u32,
}

impl Header {
    /// Also gives the line that follows it.
    pub fn read<'a>(lines: &mut Lines<'a>) -> Result<(Self, Line<'a>)> {
        let (mut ascent, mut descent, mut bounds, mut advance, mut bits_per_pixel) = (None, None, None, None, 1);
        let (mut name, mut registry, mut encoding) = ("", String::new(), String::new());
        let next = loop {
            let line = lines.take()?;
            match line.keyword {
                "STARTCHAR" | "ENDFONT" => break line,
                "FONT" if name.is_empty() => name = line.values,
                "CHARSET_REGISTRY" => registry = line.unquoted().into(),
                "CHARSET_ENCODING" => encoding = line.unquoted().into(),
                "FONT_ASCENT" => ascent = Some(line.pixels::<1>()?[0]),
                "FONT_DESCENT" => descent = Some(line.pixels::<1>()?[0]),
                "FONTBOUNDINGBOX" => bounds = Some(line.pixels::<4>()?),
                "DWIDTH" => advance = Some(line.pixels::<1>()?[0]),
                "SIZE" | "BITS_PER_PIXEL" => {
                    let depth = line.values.split_whitespace().nth(if line.keyword == "SIZE" { 3 } else { 0 });
                    bits_per_pixel = match depth.map(str::parse) {
                        None => bits_per_pixel,
                        Some(Ok(bits @ (1 | 2 | 4 | 8))) => bits,
                        _ => return Err(line.fault(Code::Unsupported, "only 1, 2, 4 or 8 bits a pixel are read")),
                    };
                }
                "METRICSSET" if line.values == "1" => {
                    return Err(line.fault(Code::Unsupported, "the font is only for vertical writing"));
                }
                _ => {}
            }
        };

        let ascent = ascent.or(bounds.map(|[_, height, _, bottom]| height + bottom));
        let descent = descent.or(bounds.map(|[_, _, _, bottom]| -bottom));
        let heights = ascent.zip(descent).filter(|(ascent, descent)| (1..=FARTHEST).contains(&(ascent + descent)));
        let (ascent, descent) = heights.ok_or_else(|| {
            let keywords = "FONT_ASCENT and FONT_DESCENT, or FONTBOUNDINGBOX,";
            next.fault(Code::Corrupt, format!("{keywords} must give a height from 1 to {FARTHEST} before the glyphs"))
        })?;
        // X11's long name ends with the same two words.
        if registry.is_empty() && name.starts_with('-') && name.split('-').count() > 13 {
            let mut words = name.rsplit('-').map(String::from);
            (encoding, registry) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        }
        let charset =
            if registry.is_empty() { Charset::Unicode } else { Charset::named(&format!("{registry}-{encoding}")) };
        Ok((Self { charset, ascent, line_height: (ascent + descent) as u32, advance, bits_per_pixel }, next))
    }
}
