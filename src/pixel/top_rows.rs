//! The rows at a frame's top that have one colour each, as a sky's have. Copying the next frame need not write them again.

use std::ops::Range;

use super::fill::{fill, is_filled};

#[derive(Default)]
pub(super) struct TopRows {
    /// Rows that are known to have one colour each.
    plain: Range<usize>,
    /// In this many of them from the top, only the first pixel is painted yet. A bar that is laid across them then
    /// changes that pixel, and they are filled once instead of twice.
    unfilled: usize,
    pub may_stay_unfilled: bool,
}

impl TopRows {
    /// Copies `source` to `pixels`. Its plain rows are still read, since JavaScript can write any frame unseen.
    #[inline(always)]
    pub fn copy(&mut self, pixels: &mut [u32], source: &[u32], width: usize) {
        let (held, mut y) = (self.plain.clone(), 0);
        self.fill(pixels, width);
        while source.get(y * width..(y + 1) * width).is_some_and(is_filled) {
            let (row, color) = (&mut pixels[y * width..][..width], source[y * width]);
            if !(held.contains(&y) && row[0] == color) {
                row[0] = color;
                if self.may_stay_unfilled && y == self.unfilled { self.unfilled += 1 } else { fill(row, color) }
            }
            y += 1;
        }
        pixels[y * width..source.len()].copy_from_slice(&source[y * width..]);
        self.plain = 0..y;
    }

    #[inline(always)]
    pub fn are_plain(&self, rows: &Range<usize>) -> bool {
        rows.start >= self.plain.start && rows.end <= self.plain.end
    }

    #[inline(always)]
    pub fn are_unfilled(&self, rows: &Range<usize>) -> bool {
        rows.end <= self.unfilled
    }

    /// Notes a write to `rows`, and tells whether [`fill`](Self::fill) must come before it.
    #[inline(always)]
    pub fn give_up(&mut self, rows: Range<usize>) -> bool {
        if rows.start < self.plain.end {
            self.plain.start = self.plain.start.max(rows.end);
        }
        self.unfilled > 0
    }

    #[inline(never)]
    pub fn fill(&mut self, pixels: &mut [u32], width: usize) {
        for y in 0..std::mem::take(&mut self.unfilled) {
            let row = &mut pixels[y * width..][..width];
            fill(row, row[0]);
        }
    }
}
