//! A font on its way in from JavaScript.

use super::{Form, Options, fields};
use crate::record::Rule;
use crate::stage::METRIC;
use crate::{Glyph, Rect, Result, TextOptions, Texture, Typeface};

fields! {
    /// A glyph's offset.
    struct Offset in "offset." { x: i32 => METRIC, y: i32 => METRIC, }
}
fields! {
    /// A [`Glyph`]. Its code point stands before it.
    struct GlyphRecord in "" { crop: Rect, offset: Offset, advance: i32 => METRIC, }
}
fields! {
    /// [`Typeface::measure`]. Its code points follow the record.
    struct MeasureCall in "" { options: Options<TextOptions>, }
}
fields! {
    /// What [`Typeface::measure`] gives.
    struct TextSize in "" { width: f64 => Rule::FINITE, height: f64 => Rule::FINITE, }
}

/// Half of a surrogate pair is no character, and shows as a missing one.
#[inline]
pub(super) fn character(code: f64) -> char {
    char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// `numbers` are the records of `glyphs` glyphs, and then two code points and an amount for each kerning pair.
pub fn typeface(image: &Texture, line_height: u32, glyphs: usize, numbers: &[f64]) -> Result<Typeface> {
    const LENGTH: usize = 1 + GlyphRecord::LENGTH;
    let (glyphs, pairs) = numbers.split_at(glyphs.saturating_mul(LENGTH).min(numbers.len()));
    let glyphs = glyphs.as_chunks::<LENGTH>().0.iter().map(|record| {
        let GlyphRecord { crop, offset, advance } = GlyphRecord::read(&record[1..])?;
        Ok((character(record[0]), Glyph::new(crop, (offset.x, offset.y), advance)))
    });
    let pair = |&[first, second, amount]: &[f64; 3]| Ok(((character(first), character(second)), amount as i32));
    Typeface::from_parts(&image.pixels(), image.width(), line_height, glyphs, pairs.as_chunks().0.iter().map(pair))
}

/// `numbers` are a [`MeasureCall`] and its code points.
pub fn measure(typeface: &Typeface, numbers: &[f64]) -> Result<TextSize> {
    let MeasureCall { options } = MeasureCall::read(numbers)?;
    let text = numbers[MeasureCall::LENGTH..].iter().copied().map(character);
    let (width, height) = typeface.measure_characters(text, options)?;
    Ok(TextSize { width: width as f64, height: height as f64 })
}
