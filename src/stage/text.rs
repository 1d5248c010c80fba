use super::font::{ADVANCE, LINE_HEIGHT, glyph};
use super::shapes::{Rect, fill_rect};
use crate::data::Color;
use crate::pixel::Frame;

/// Which part of each line of text lies at its x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// The left edge.
    #[default]
    Left,
    /// The middle.
    Center,
    /// The right edge.
    Right,
}

/// How [`Stage::text`](super::Stage::text) draws.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextOptions {
    /// The higher is drawn on top. Default 0.
    pub order: f64,
    /// The side of a font pixel, from 1 to 1024. Default 1.
    pub scale: u32,
    /// Default [`Align::Left`].
    pub align: Align,
    /// The colour of a border of one font pixel. Default transparent.
    pub outline: Color,
}

impl Default for TextOptions {
    fn default() -> Self {
        Self { order: 0.0, scale: 1, align: Align::Left, outline: Color::TRANSPARENT }
    }
}

pub(super) fn draw(frame: &mut Frame, text: &[char], (x, y): (i32, i32), color: Color, options: TextOptions) {
    let scale = i64::from(options.scale);
    let mut top = i64::from(y) - scale;
    for line in text.split(|&character| character == '\n') {
        let width = (line.len() as i64 * ADVANCE as i64 - 1) * scale;
        let mut left = i64::from(x) - scale - width * options.align as i64 / 2;
        // Each column is drawn once its right neighbour is known, because the outline depends on both neighbours.
        let [mut before, mut ink] = [0u32; 2];
        for column in 0..line.len() * ADVANCE + 1 {
            let character = line.get(column / ADVANCE).copied().unwrap_or(' ');
            // Bit 0 is the outline's row above the glyph.
            let after = u32::from(glyph(character).get(column % ADVANCE).copied().unwrap_or(0)) << 1;
            let beside = before | ink | after;
            let outline = (beside | beside << 1 | beside >> 1) & !ink;
            draw_column(frame, outline, (left, top), options.scale, options.outline);
            draw_column(frame, ink, (left, top), options.scale, color);
            (before, ink, left) = (ink, after, left + scale);
        }
        top += i64::from(LINE_HEIGHT) * scale;
    }
}

/// Draws each run of set bits as one rectangle.
#[inline(never)]
fn draw_column(frame: &mut Frame, mut bits: u32, (left, top): (i64, i64), scale: u32, color: Color) {
    let (Ok(left), Ok(top), 1..) = (i32::try_from(left), i32::try_from(top), color.alpha()) else { return };
    while bits != 0 {
        let start = bits.trailing_zeros();
        let length = (bits >> start).trailing_ones();
        fill_rect(frame, Rect::new(left, top.saturating_add_unsigned(start * scale), scale, length * scale), color);
        bits &= u32::MAX << (start + length);
    }
}
