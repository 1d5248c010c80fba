//! Rows of one colour, such as a sky or an untextured floor, are painted once and then only mended.

use std::ops::Range;

use super::fill::fill_line;
use super::frame::SPILL;
use super::{Frame, STRIP, fill};
use crate::data::{Result, memory};

/// What a frame still holds of its plain rows. Whoever draws over them must say so with [`stain`](Self::stain).
pub(crate) struct Backdrop {
    /// Each row's colour, if it is plain.
    colors: Vec<Option<u32>>,
    /// For each strip of columns, the rows that may have been drawn over.
    stains: Vec<Range<usize>>,
    /// Until a row has been plain, there is nothing to mend.
    pub is_used: bool,
}

const CLEAN: Range<usize> = Range { start: usize::MAX, end: 0 };

impl Backdrop {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let stains = memory::filled(width.div_ceil(STRIP), CLEAN)?;
        Ok(Self { colors: memory::filled(height, None)?, stains, is_used: false })
    }

    /// Makes `rows` plain. Go down the frame, with this or [`release`](Self::release) for each row, and then mend.
    #[inline(never)]
    pub fn paint(&mut self, frame: &mut Frame, rows: Range<usize>, color: u32) {
        for y in rows {
            // A frame narrower than a strip cannot be mended.
            if self.colors[y] != Some(color) || frame.width() < STRIP {
                (self.colors[y], self.is_used) = (Some(color), true);
                fill(frame.row_mut(y), color);
            }
        }
    }

    /// Leaves row `y` to the caller, whose spans may spill into the next.
    #[inline(always)]
    pub fn release(&mut self, y: usize) {
        const { assert!(SPILL <= STRIP) };
        self.colors[y] = None;
        if let Some(Some(_)) = self.colors.get(y + 1) {
            self.stain(0..1, y + 1..y + 2);
        }
    }

    #[inline(never)]
    pub fn stain(&mut self, columns: Range<usize>, rows: Range<usize>) {
        for stain in &mut self.stains[columns.start / STRIP..columns.end.div_ceil(STRIP)] {
            *stain = stain.start.min(rows.start)..stain.end.max(rows.end);
        }
    }

    /// Paints over the stain of the strip at `x`, but for the `hidden` rows, which are about to be covered.
    ///
    /// A last strip that is cut short reaches back into its neighbour, so mend them all before drawing on any.
    #[inline(never)]
    pub fn mend(&mut self, frame: &mut Frame, x: usize, hidden: Range<usize>) {
        let (Range { start, end }, width) = (std::mem::replace(&mut self.stains[x / STRIP], CLEAN), frame.width());
        let Some(last) = width.checked_sub(STRIP) else { return };
        let pixels = &mut frame.pixels_mut()[x.min(last)..];
        for is_below in [false, true] {
            let (top, bottom) = if is_below { (start.max(hidden.end), end) } else { (start, end.min(hidden.start)) };
            let mut at = top.wrapping_mul(width);
            for color in self.colors.get(top..bottom).unwrap_or_default() {
                if let (Some(color), Some(line)) = (color, pixels[at..].first_chunk_mut()) {
                    fill_line(line, *color);
                }
                at += width;
            }
        }
    }
}
