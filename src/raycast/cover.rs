//! Which parts of each row the walls leave bare, to the nearest strip.

use std::ops::Range;

use crate::data::{Result, memory};
use crate::pixel::{STRIP, Slices};
use crate::view::Lens;

/// The columns whose strips fit in one number, at a bit a strip.
const BAND: usize = 64 * STRIP;

pub(super) struct Cover {
    /// For each row and each band, a bit for each strip that no wall covers whole.
    bare: Vec<u64>,
    bands: usize,
    width: usize,
}

impl Cover {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let bands = width.div_ceil(BAND);
        Ok(Self { bare: memory::filled(bands * (height + 1), 0)?, bands, width })
    }

    /// Flips each strip's bit in the rows where its cover begins and ends, and then adds the flips up down the frame.
    #[inline(never)]
    pub fn measure(&mut self, walls: &Slices, lens: &Lens) {
        self.bare.fill(0);
        for x in (0..self.width).step_by(STRIP) {
            let (hidden, shown) = (walls.hidden_rows(x), lens.shown_rows(x..x + STRIP));
            let mut flip = |y: usize| self.bare[y * self.bands + x / BAND] ^= 1 << (x % BAND / STRIP);
            flip(shown.start);
            flip(shown.end);
            flip(hidden.start);
            flip(hidden.end);
        }
        for place in self.bands..self.bare.len() {
            self.bare[place] ^= self.bare[place - self.bands];
        }
    }

    /// Whether two rows are bare in the same places.
    #[inline(always)]
    pub fn is_same(&self, y: usize, other: usize) -> bool {
        (0..self.bands).all(|band| self.bare[y * self.bands + band] == self.bare[other * self.bands + band])
    }

    /// Calls `visit` with each bare stretch of row `y`, from left to right.
    #[inline(always)]
    pub fn for_each_bare(&self, y: usize, mut visit: impl FnMut(Range<usize>) -> Result<()>) -> Result<()> {
        for band in 0..self.bands {
            let (mut rest, left) = (self.bare[y * self.bands + band], band * BAND);
            while rest != 0 {
                let first = rest.trailing_zeros();
                let end = first + (rest >> first).trailing_ones();
                rest &= u64::MAX.unbounded_shl(end);
                visit(left + first as usize * STRIP..self.width.min(left + end as usize * STRIP))?;
            }
        }
        Ok(())
    }
}
