//! The rows at a frame's top that have one colour each, as a sky's have. Copying the next frame need not write them again.

use std::ops::Range;

use super::fill::{fill, is_filled, is_filled_and_copy};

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
        // What was not plain last time is copied meanwhile, from here on.
        let mut copied = held.end * width..held.end * width;
        while let Some(texels) = source.get(y * width..(y + 1) * width) {
            let next = copied.end..copied.end + width;
            let is_plain = match source.get(next.clone()).filter(|_| y < held.end && width >= 16) {
                Some(from) => {
                    copied.end = next.end;
                    is_filled_and_copy(texels, from, &mut pixels[next])
                }
                None => is_filled(texels),
            };
            if !is_plain {
                break;
            }
            let (row, color) = (&mut pixels[y * width..][..width], source[y * width]);
            if !(held.contains(&y) && row[0] == color) {
                row[0] = color;
                if self.may_stay_unfilled && y == self.unfilled { self.unfilled += 1 } else { fill(row, color) }
            }
            y += 1;
        }
        for rest in [copied.start.min(y * width)..copied.start, copied.end.max(y * width)..source.len()] {
            pixels[rest.clone()].copy_from_slice(&source[rest]);
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::test;

    #[test]
    fn each_copy_is_whole_however_the_plain_rows_come_and_go() {
        let mut random = fastrand::Rng::with_seed(9);
        for width in [1, 15, 16, 17, 40] {
            let (mut rows, mut pixels) = (TopRows::default(), vec![0; 8 * width]);
            for _ in 0..1000 {
                let (plain, sky) = (random.usize(..=8) * width, random.u32(..2));
                let mut source: Vec<_> =
                    (0..8 * width).map(|at| if at < plain { sky } else { random.u32(..) }).collect();
                if random.bool() {
                    source[random.usize(..8 * width)] = 7;
                }
                rows.may_stay_unfilled = random.bool();
                rows.copy(&mut pixels, &source, width);
                rows.fill(&mut pixels, width);
                assert_eq!(pixels, source, "width {width}");
            }
        }
    }
}
