use super::font::{ADVANCE, LINE_HEIGHT, glyph};
use super::shapes::{Rect, fill_rect};
use crate::data::{Color, limits};
use crate::pixel::Frame;
use crate::record::{Rule, record};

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

record! {
    /// How [`Stage::text`](super::Stage::text) draws.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct TextOptions in "" {
        /// The higher is drawn on top. Default 0.
        pub order: f64 = 0.0 => Rule::FINITE,
        /// The side of a font pixel, from 1 to 1024. Default 1.
        pub scale: u32 = 1 => Rule::whole(1, limits::TEXT_SCALE, "a whole number from 1 to 1024"),
        /// Default [`Align::Left`].
        pub align: Align = Align::Left,
        /// The colour of a border of one font pixel. Default transparent.
        pub outline: Color = Color::TRANSPARENT,
    }
}

impl Default for TextOptions {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The width and height of text in font pixels, without the gaps after its last character and its last line.
pub(super) fn measure(text: &str) -> (u64, u64) {
    let longest = text.split('\n').map(|line| line.chars().count()).max().unwrap_or(0) as u64;
    let lines = text.split('\n').count() as u64;
    ((longest * ADVANCE as u64).saturating_sub(1), lines * LINE_HEIGHT as u64 - 1)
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
