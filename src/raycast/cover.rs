//! Which parts of each row the walls leave bare: to the nearest strip, or exactly.

use super::outline::Outline;
use crate::data::{Result, memory};
use crate::pixel::{STRIP, Slices};
use crate::view::Lens;

const WORD: usize = u64::BITS as usize;

pub(super) struct Cover {
    /// For each row, a bit for each strip that no wall covers whole.
    bare: Vec<u64>,
    /// It stands in for that if the frame `is_exact`.
    outline: Outline,
    is_exact: bool,
    /// The numbers in a row.
    words: usize,
    width: usize,
    /// The columns at which one row's stretches start and end.
    edges: Vec<usize>,
}

impl Cover {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let words = width.div_ceil(STRIP * WORD);
        let (bare, edges) = (memory::filled(words * (height + 1), 0)?, memory::filled(width + 3, 0)?);
        Ok(Self { bare, outline: Outline::new(width, height)?, is_exact: false, words, width, edges })
    }

    /// Flips each strip's bit in the rows where its cover begins and ends, and then adds the flips up down the frame.
    #[inline(never)]
    pub fn measure(&mut self, walls: &Slices, lens: &Lens, is_exact: bool) {
        self.is_exact = is_exact;
        if is_exact {
            return self.outline.measure(walls, lens, self.width);
        }
        let (words, bare) = (self.words, &mut self.bare[..self.words * (lens.height + 1)]);
        bare.fill(0);
        for x in (0..self.width).step_by(STRIP) {
            let mut flip = |y: usize| bare[y * words + x / STRIP / WORD] ^= 1 << (x / STRIP % WORD);
            let (shown, hidden) = (lens.shown_rows(x..x + STRIP), walls.hidden_rows(x));
            flip(shown.start);
            flip(shown.end);
            flip(hidden.start);
            flip(hidden.end);
        }
        for place in words..bare.len() {
            bare[place] ^= bare[place - words];
        }
    }

    /// Where each bare stretch of row `y` starts and ends, from left to right, and whether the `other` row has the same.
    #[inline(always)]
    pub fn stretches(&mut self, y: usize, other: usize) -> (&[[usize; 2]], bool) {
        if self.is_exact {
            let (count, is_same) = self.outline.edges(y, other, &mut self.edges);
            self.edges[count] = self.width;
            return (self.edges[..count + 1].as_chunks().0, is_same);
        }
        let Self { words, width, .. } = *self;
        let (edges, mut count, mut left) = (&mut self.edges[..], 0, 0);
        let mut add = |strip: usize| {
            edges[count] = width.min(strip * STRIP);
            count += 1;
        };
        let (row, other, mut differences) = (&self.bare[y * words..][..words], &self.bare[other * words..][..words], 0);
        for (place, &word) in row.iter().enumerate() {
            differences |= word ^ other[place];
            let mut changes = word ^ (word << 1);
            while changes != 0 {
                add(left + changes.trailing_zeros() as usize);
                changes &= changes - 1;
            }
            left += WORD;
            // The texels that a span shows depend a little on where it starts, so strips keep to their number.
            if word >> (WORD - 1) == 1 {
                add(left);
            }
        }
        (self.edges[..count].as_chunks().0, differences == 0)
    }
}
