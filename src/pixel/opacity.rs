//! Whether a frame is opaque. It is worked out when asked for, from the rows that were handed out since.

use std::cell::Cell;
use std::ops::Range;

use super::{Baseline, OPAQUE, Vector};

pub(super) struct Opacity {
    /// Every row outside these is opaque.
    first_doubtful: Cell<usize>,
    end_of_doubt: usize,
    /// Whether the first doubtful row has been seen to have a hole, and has not been written since.
    has_hole: Cell<bool>,
    /// Whether the pixels can be written unseen.
    is_exposed: bool,
}

impl Opacity {
    pub fn new(height: usize) -> Self {
        Self { first_doubtful: Cell::new(0), end_of_doubt: height, has_hole: Cell::new(false), is_exposed: false }
    }

    /// Notes that `rows` may now hold anything.
    #[inline(always)]
    pub fn doubt(&mut self, rows: Range<usize>) {
        let first = self.first_doubtful.get_mut();
        let end = if *first < self.end_of_doubt { self.end_of_doubt } else { 0 };
        (*first, self.end_of_doubt) = (rows.start.min(*first), rows.end.max(end));
        self.cover();
    }

    /// Notes a write that may close holes, but opens none.
    #[inline(always)]
    pub fn cover(&mut self) {
        *self.has_hole.get_mut() = false;
    }

    pub fn is_exposed(&self) -> bool {
        self.is_exposed
    }

    pub fn expose(&mut self) {
        self.is_exposed = true;
    }

    #[inline]
    pub fn is_opaque(&self, pixels: &[u32], width: usize) -> bool {
        let is_doubtful = self.first_doubtful.get() < self.end_of_doubt;
        !self.is_exposed && !self.has_hole.get() && (!is_doubtful || self.measure(pixels, width))
    }

    #[inline(never)]
    fn measure(&self, pixels: &[u32], width: usize) -> bool {
        let mut rows = pixels.chunks_exact(width).enumerate().take(self.end_of_doubt).skip(self.first_doubtful.get());
        let hole = rows.find(|(_, row)| !are_opaque(row)).map(|(y, _)| y);
        self.first_doubtful.set(hole.unwrap_or(usize::MAX));
        self.has_hole.set(hole.is_some());
        hole.is_none()
    }
}

pub(super) fn are_opaque(pixels: &[u32]) -> bool {
    let (fours, rest) = pixels.as_chunks();
    let common = fours.iter().fold(Baseline::splat(OPAQUE), |common, four| common & Baseline::load(four));
    common.to_array().iter().chain(rest).all(|&pixel| pixel >= OPAQUE)
}

#[cfg(test)]
mod tests {
    use crate::pixel::testing::test;
    use crate::pixel::{Frame, OPAQUE};

    #[test]
    fn follows_any_sequence_of_writes() {
        let (mut random, mut frame, mut answers) = (fastrand::Rng::with_seed(1), Frame::new(3, 4).unwrap(), [0; 2]);
        for _ in 0..5000 {
            let (x, y, pixel) = (random.usize(..3), random.usize(..4), if random.u8(..6) == 0 { 7 } else { OPAQUE });
            match random.u8(..9) {
                0 => frame.pixels_mut().fill(pixel),
                1 | 2 => frame.row_span(y).pixels().fill(pixel),
                3 | 4 => frame.row_mut(y)[x] = pixel,
                5 => frame.blend(x, y, &[pixel]),
                6 => frame.blend_color(0..3, y, pixel),
                _ => {
                    assert_eq!(frame.is_opaque(), frame.pixels().iter().all(|&pixel| pixel >= OPAQUE));
                    answers[usize::from(frame.is_opaque())] += 1;
                }
            }
        }
        assert!(answers.iter().all(|&count| count > 200));
    }

    #[test]
    fn is_never_claimed_for_pixels_that_can_be_written_unseen() {
        let mut frame = Frame::new(1, 1).unwrap();
        frame.expose();
        frame.pixels_mut().fill(OPAQUE);
        assert!(!frame.is_opaque());
    }
}
