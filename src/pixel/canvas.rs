//! A 3D frame while it is painted: first its background, a row at a time, and then what stands in front.
//!
//! A row of one colour, such as a sky or an untextured floor, is kept from frame to frame, and repainted only where
//! something was drawn over it. The types here hand out every pixel, so they know where that was.

use std::cell::RefMut;
use std::ops::Range;

use super::fill::fill_line;
use super::frame::SPILL;
use super::{Frame, Lines, STRIP, Shader, Span, Texture, fill};
use crate::data::{Result, memory};

/// What a frame still holds of its plain rows.
pub(crate) struct PlainRows {
    /// Each row's colour, if it is plain.
    colors: Vec<Option<u32>>,
    /// For each strip of columns, the rows that may have been drawn over.
    overdrawn: Vec<Range<usize>>,
    /// Until a row has been plain, there is nothing to repaint.
    is_used: bool,
}

const NO_ROWS: Range<usize> = Range { start: usize::MAX, end: 0 };

impl PlainRows {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let overdrawn = memory::filled(width.div_ceil(STRIP), NO_ROWS)?;
        Ok(Self { colors: memory::filled(height, None)?, overdrawn, is_used: false })
    }

    /// Lists the colours of the rows from the top that have only one each, in the frame that was last finished, and
    /// gives their number.
    pub fn list_top(&self, list: &mut [u32]) -> usize {
        let untouched = self.overdrawn.iter().fold(usize::MAX, |untouched, rows| untouched.min(rows.start));
        let colors = self.colors.iter().take(untouched).map_while(|&color| color);
        list.iter_mut().zip(colors).map(|(listed, color)| *listed = color).count()
    }
}

/// A frame whose background is done.
pub(crate) struct Canvas<'a> {
    /// With the frame's spill.
    pixels: RefMut<'a, [u32]>,
    width: usize,
    plain: &'a mut PlainRows,
}

impl Canvas<'_> {
    pub(super) fn height(&self) -> usize {
        self.plain.colors.len()
    }

    /// The pixels from a rectangle's top left corner on, and the distance from one row to the next.
    ///
    /// A kernel may read and write up to [`SPILL`] pixels to the right of it, but must leave them as they were.
    #[inline(always)]
    pub(super) fn area(&mut self, columns: Range<usize>, rows: Range<usize>) -> (&mut [u32], usize) {
        let start = rows.start * self.width + columns.start;
        self.note(columns.start..columns.end.min(self.width), rows);
        (&mut self.pixels[start..], self.width)
    }

    /// Lays `texels` on row `y`, from column `x` on.
    pub fn shade(&mut self, x: usize, y: usize, texels: &[u32], shader: &Shader) {
        shader.draw(&mut self.area(x..x + texels.len(), y..y + 1).0[..texels.len()], texels);
    }

    #[inline(always)]
    fn note(&mut self, columns: Range<usize>, rows: Range<usize>) {
        for noted in &mut self.plain.overdrawn[columns.start / STRIP..columns.end.div_ceil(STRIP)] {
            *noted = noted.start.min(rows.start)..noted.end.max(rows.end);
        }
    }
}

/// A frame whose sky, floor and ceiling are being painted.
pub(crate) struct Background<'a>(Canvas<'a>);

impl<'a> Background<'a> {
    /// `plain` is as large as `target`, and serves no other.
    pub fn new(target: &'a Texture, plain: &'a mut PlainRows) -> Result<Self> {
        let (frame, is_as_left) = target.resume()?;
        if !is_as_left {
            plain.colors.fill(None);
        }
        Ok(Self(Canvas { width: frame.width(), pixels: RefMut::map(frame, Frame::with_spill), plain }))
    }

    /// Gives `rows` one colour.
    #[inline(never)]
    pub fn fill_rows(&mut self, rows: Range<usize>, color: u32) {
        let Canvas { pixels, width, plain } = &mut self.0;
        if plain.colors.get(rows.clone()).is_some_and(|held| held.iter().all(|&held| held == Some(color))) {
            return;
        }
        for y in rows {
            if plain.colors[y].replace(color) != Some(color) {
                plain.is_used = true;
                fill(&mut pixels[y * *width..][..*width], color);
            }
        }
    }

    /// For a frame whose every pixel is about to be drawn, in any order.
    pub fn bare(&mut self) -> &mut Canvas<'a> {
        if std::mem::take(&mut self.0.plain.is_used) {
            self.0.plain.colors.fill(None);
        }
        &mut self.0
    }

    /// Row `y`, to draw. Ask for rows from the top down, because a span spills into the next.
    #[inline(always)]
    pub fn row(&mut self, y: usize) -> Span<'_> {
        self.rows(y, None).0
    }

    /// The same with a `lower` row too, which must lie past the first one's spill.
    #[inline(always)]
    pub fn rows(&mut self, y: usize, lower: Option<usize>) -> (Span<'_>, Option<Span<'_>>) {
        if self.0.plain.is_used {
            self.hand_out(y);
            lower.inspect(|&y| self.hand_out(y));
        }
        let Canvas { pixels, width, .. } = &mut self.0;
        let split = lower.map_or(pixels.len(), |y| y * *width);
        let (before, after) = pixels.split_at_mut(split);
        (Span::new(&mut before[y * *width..], *width), lower.map(|_| Span::new(after, *width)))
    }

    #[inline(always)]
    fn hand_out(&mut self, y: usize) {
        const { assert!(SPILL <= STRIP) };
        let canvas = &mut self.0;
        canvas.plain.colors[y] = None;
        if let Some(Some(_)) = canvas.plain.colors.get(y + 1) {
            canvas.note(0..1, y + 1..y + 2);
        }
    }

    /// Repaints what was drawn over the plain rows. `hidden` gives, for the strip at a column, rows that are not worth
    /// it because a wall is about to cover them.
    #[inline(never)]
    pub fn finish(mut self, hidden: &dyn Fn(usize) -> Range<usize>) -> Canvas<'a> {
        let Canvas { pixels, width, plain } = &mut self.0;
        if *width < STRIP {
            for (row, color) in pixels.chunks_mut(*width).zip(&plain.colors) {
                color.inspect(|&color| fill(row, color));
            }
        } else if plain.is_used {
            for (rows, x) in plain.overdrawn.iter_mut().zip((0..).step_by(STRIP)) {
                let (Range { start, end }, hidden) = (rows.clone(), hidden(x));
                // A last strip that is cut short reaches back into its neighbour.
                let pixels = &mut pixels[x.min(*width - STRIP)..];
                repaint(pixels, *width, &plain.colors, start..end.min(hidden.start));
                repaint(pixels, *width, &plain.colors, start.max(hidden.end)..end);
                let left = start.max(hidden.start)..end.min(hidden.end);
                *rows = if left.is_empty() { NO_ROWS } else { left };
            }
        }
        self.0
    }
}

/// Repaints those of `rows` that are plain, in the strip that `pixels` starts with.
#[inline(always)]
fn repaint(pixels: &mut [u32], pitch: usize, colors: &[Option<u32>], rows: Range<usize>) {
    let Some(colors) = colors.get(rows.clone()) else { return };
    Lines::<4>::new(pixels, pitch, rows.start as u32).draw_each(
        colors,
        #[inline(always)]
        |line, color| {
            if let Some(color) = color {
                fill_line(bytemuck::cast_mut(line), *color);
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Color;
    use crate::pixel::testing::test;

    #[test]
    fn plain_rows_come_back_whoever_drew_over_them() {
        let mut random = fastrand::Rng::with_seed(4);
        for width in [1, 15, 16, 17, 50] {
            let (target, mut plain) = (Texture::blank(width as u32, 9).unwrap(), PlainRows::new(width, 9).unwrap());
            for _ in 0..300 {
                let (mut background, drawn) = (Background::new(&target, &mut plain).unwrap(), random.usize(..40));
                background.fill_rows(0..drawn.min(9), 1);
                background.fill_rows(drawn + 1..9, 1);
                if drawn < 9 {
                    background.row(drawn).with_spill().fill(2);
                }
                // A wall that was promised and never came must not leave anything behind either.
                let hidden = if random.bool() { 0..0 } else { 3..6 };
                let mut canvas = background.finish(&|_| hidden.clone());
                for (y, row) in canvas.pixels.chunks(width).enumerate().take(9).filter(|(y, _)| !hidden.contains(y)) {
                    assert_eq!(row, vec![if y == drawn { 2 } else { 1 }; width], "row {y} of width {width}");
                }
                let (x, y) = (random.usize(..width), random.usize(..9));
                canvas.area(x..x + 1, y..y + 1).0[0] = 3;
                drop(canvas);
                if random.u8(..9) == 0 {
                    target.fill_rect(0, 0, 99, 99, Color::BLACK).unwrap();
                }
            }
        }
    }
}
