//! Paints text a line at a time. A line's glyphs are gathered first, so that they share one outline.

use super::lines::Lines;
use super::typeface::{Letter, Tables, Typeface};
use super::{TextOptions, colors};
use crate::data::Color;
use crate::pixel::{Frame, blend_rows, fill};

/// Glyphs are gathered in tiles of the scratch, with a border of one font pixel for the outline to look at.
const TILE_WIDTH: i64 = 254;
const TILE_HEIGHT: i64 = 30;

/// A character, and the pen before it.
pub(in crate::stage) type Spot = (char, i64);

/// What a call asked for, but for its characters.
pub(in crate::stage) struct Text {
    pub typeface: Typeface,
    pub place: (i32, i32),
    pub color: Color,
    pub options: TextOptions,
}

/// In font pixels from the start of a line.
#[derive(Clone, Copy)]
struct Area {
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
}

impl Area {
    const NONE: Self = Self { left: i64::MAX, top: i64::MAX, right: i64::MIN, bottom: i64::MIN };

    #[inline(always)]
    fn of(letter: &Letter, pen: i64) -> Self {
        let (left, top) = (pen + i64::from(letter.offset.0), i64::from(letter.offset.1));
        Self { left, top, right: left + i64::from(letter.width), bottom: top + i64::from(letter.height) }
    }

    #[inline(always)]
    fn grown(self, by: i64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    #[inline(always)]
    fn within(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    #[inline(always)]
    fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }
}

impl Text {
    /// `spots` is empty, with room for all the characters, and `scratch` is as long as the widest frame and its spill.
    pub fn draw(&self, characters: &[char], frame: &mut Frame, spots: &mut Vec<Spot>, scratch: &mut [u32]) {
        let (font, scale) = (self.typeface.tables(), i64::from(self.options.scale));
        let reach = i64::from(self.options.outline.alpha() > 0);
        // Such glyphs look the same however they overlap, so they need not be gathered.
        let is_stencilled = font.is_stencil && reach == 0 && self.color.alpha() == 255;
        let mut y = i64::from(self.place.1);
        for line in Lines::new(font, characters, &self.options) {
            let x = i64::from(self.place.0) - line.width * scale * self.options.align as i64 / 2;
            let (left, right) = font_pixels(x, frame.width(), scale);
            let (top, bottom) = font_pixels(y, frame.height(), scale);
            let visible = Area { left, top, right, bottom };
            let (mut pen, mut before, mut inked) = (0, None, Area::NONE);
            for &character in line.characters {
                pen += font.kerning(before.replace(character), character);
                let letter = font.letter(character);
                let whole = Area::of(letter, pen);
                if let Some(seen) = whole.within(visible.grown(reach)) {
                    let corner = (x + whole.left * scale, y + whole.top * scale);
                    if !(is_stencilled
                        && frame.stencil(corner, &font.texels(letter), scale as usize, self.color.pixel()))
                    {
                        inked = inked.joined(seen.grown(reach));
                        spots.push((character, pen));
                    }
                }
                pen += i64::from(letter.advance);
            }
            let mut rest = inked.within(visible);
            while let Some(area) = rest {
                let (mut left, bottom) = (area.left, area.bottom.min(area.top + TILE_HEIGHT));
                while left < area.right {
                    let tile = Area { left, right: area.right.min(left + TILE_WIDTH), bottom, ..area };
                    gather(font, spots, tile.grown(1), scratch);
                    self.paint(scratch, tile, (x, y), frame);
                    left = tile.right;
                }
                rest = (bottom < area.bottom).then_some(Area { top: bottom, ..area });
            }
            spots.clear();
            y += font.line_height * scale;
        }
    }

    /// Soft edges lie on the outline, so that nothing shows between the two.
    #[inline(never)]
    fn paint(&self, ink: &[u32], tile: Area, (x, y): (i64, i64), frame: &mut Frame) {
        let (scale, width) = (i64::from(self.options.scale), (tile.right - tile.left) as usize);
        let (pitch, outline, left) = (width + 2, self.options.outline, x + tile.left * scale);
        let mut room = [0; TILE_WIDTH as usize + 2];
        let fours = &mut room.as_chunks_mut().0[..width.div_ceil(4)];
        for row in 0..(tile.bottom - tile.top) as usize {
            let (ink, top) = (&ink[row * pitch..], y + (tile.top + row as i64) * scale);
            if outline.alpha() > 0 {
                colors::of_outline(fours, ink, pitch, outline.pixel());
                paint_row(&fours.as_flattened()[..width], (left, top), scale, frame);
            }
            colors::of_ink(fours, &ink[pitch + 1..], self.color.pixel());
            paint_row(&fours.as_flattened()[..width], (left, top), scale, frame);
        }
    }
}

/// Paints a row of font pixels, each of which reaches the frame.
#[inline(never)]
fn paint_row(colors: &[u32], (x, y): (i64, i64), scale: i64, frame: &mut Frame) {
    if scale == 1 {
        return frame.blend(x as usize, y as usize, colors);
    }
    let (right, bottom) = (frame.width() as i64, frame.height() as i64);
    let column = |at: usize| (x + at as i64 * scale).max(0).min(right) as usize;
    let (rows, mut start) = (y.max(0) as usize..(y + scale).min(bottom) as usize, 0);
    // Each run of one colour is a rectangle, so that a large scale costs only its pixels.
    for (at, &color) in colors.iter().enumerate() {
        if colors.get(at + 1) != Some(&color) {
            if color >> 24 != 0 {
                frame.blend_color_rows(column(start)..column(at + 1), rows.clone(), color);
            }
            start = at + 1;
        }
    }
}

/// Along one axis of a line that begins at `start`: the first font pixel that the frame shows, and the one past the last.
#[inline(never)]
fn font_pixels(start: i64, side: usize, scale: i64) -> (i64, i64) {
    ((-start).div_euclid(scale), (side as i64 - 1 - start).div_euclid(scale) + 1)
}

/// Fills `ink` with the rows of `area`.
#[inline(never)]
fn gather(font: &Tables, spots: &[Spot], area: Area, ink: &mut [u32]) {
    let pitch = area.right - area.left;
    fill(&mut ink[..(pitch * (area.bottom - area.top)) as usize], 0);
    for &(character, pen) in spots {
        let letter = font.letter(character);
        let whole = Area::of(letter, pen);
        let Some(Area { left, top, right, bottom }) = whole.within(area) else { continue };
        let (x, y) = ((left - whole.left) as usize, (top - whole.top) as usize);
        let texels = &font.texels(letter).part(x, y, (right - left) as usize, (bottom - top) as usize);
        blend_rows(&mut ink[((top - area.top) * pitch + left - area.left) as usize..], pitch as usize, texels);
    }
}
