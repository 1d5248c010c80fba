use std::collections::BTreeMap;

use super::{Bitmap, Rect};

/// A bitmap font: a picture of its glyphs, and how to space them. All sizes are in texels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Font {
    /// The ink: white, or the font's own colours, with alpha. It is multiplied by the text's colour.
    pub image: Bitmap,
    /// From the top of one line to the top of the next.
    pub line_height: u32,
    /// The characters that the font has.
    pub glyphs: BTreeMap<char, Glyph>,
    /// What is added to the first character's advance when the second follows it.
    pub kerning: BTreeMap<(char, char), i32>,
}

impl Font {
    /// A font with these glyphs, and no kerning.
    pub fn new(image: Bitmap, line_height: u32, glyphs: impl IntoIterator<Item = (char, Glyph)>) -> Self {
        Self { image, line_height, glyphs: glyphs.into_iter().collect(), kerning: BTreeMap::new() }
    }
}

/// One character of a [`Font`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glyph {
    /// Its part of the font's image. It may be empty, as a space's is.
    pub crop: Rect,
    /// From the pen, which is at the top of the line, to the crop's top left corner: across and down.
    pub offset: (i32, i32),
    /// How far the pen then moves to the right.
    pub advance: i32,
}

impl Glyph {
    /// A glyph that is drawn at `offset` from the pen, and then moves it by `advance`.
    pub const fn new(crop: Rect, offset: (i32, i32), advance: i32) -> Self {
        Self { crop, offset, advance }
    }
}
