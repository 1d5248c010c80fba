//! The very columns at which the walls begin and end in each row. A row has few, so only those are kept.

use std::ops::Range;

use crate::data::{Result, memory};
use crate::pixel::{STRIP, Slices, fill};
use crate::view::Lens;

/// A *word* has a bit for each of this many columns, which is set at an edge, and above those the first column.
const WORD: usize = 3 * STRIP;
const EDGES: u64 = (1 << WORD) - 1;

pub(super) struct Outline {
    /// Lists with a number for each row: how its edges differ from those above in the word in hand, how many of its
    /// words have an edge, the first of those, the second, and so on.
    lists: Vec<u64>,
    rows: usize,
}

impl Outline {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Ok(Self { lists: memory::filled((2 + width.div_ceil(WORD)) * (height + 1), 0)?, rows: height + 1 })
    }

    #[inline(never)]
    pub fn measure(&mut self, walls: &Slices, lens: &Lens, width: usize) {
        let (flips, rest) = self.lists.split_at_mut(self.rows);
        let (counts, words) = rest.split_at_mut(self.rows);
        fill(bytemuck::cast_slice_mut(counts), 0);
        let (mut last_shown, mut last_wall) = (0..0, (0, 0));
        let (mut rows, mut bit) = (Flipped::NONE, 1);
        for x in (0..width).step_by(STRIP) {
            if bit == 1 {
                flip(flips, &mut rows, last_wall, bit);
            }
            let shown = lens.shown_rows(x..x + STRIP);
            if shown != last_shown {
                flip(flips, &mut rows, (last_shown.start, last_shown.end), bit);
                flip(flips, &mut rows, (shown.start, shown.end), bit);
                last_shown = shown;
            }
            let (tops, bottoms) = (walls.strip(x).top.as_flattened(), walls.strip(x).bottom.as_flattened());
            for (&top, &bottom) in tops[..STRIP.min(width - x)].iter().zip(bottoms) {
                last_wall = (top as usize, bottom.max(top) as usize);
                // A column has an edge on either side, and a neighbour's cancels it.
                flip(flips, &mut rows, last_wall, 3 * bit);
                bit <<= 1;
            }
            if bit > EDGES || x + STRIP >= width {
                let (left, mut edges, height) = ((x / WORD * WORD) as u64, 0, counts.len());
                let mut y = rows.outer.start;
                while y <= rows.outer.end {
                    edges ^= std::mem::take(&mut flips[y]) & (bit - 1);
                    if edges != 0 {
                        words[counts[y] as usize * height + y] = (left << WORD) | edges;
                        counts[y] += 1;
                    } else if y == rows.inner.start {
                        // One wall fills the word down to there.
                        y = y.max(rows.inner.end.saturating_sub(1));
                    }
                    y += 1;
                }
                (rows, bit) = (Flipped::NONE, 1);
            }
        }
    }

    /// Writes the edges of row `y`. Gives their number, and whether the `other` row has the same.
    #[inline(never)]
    pub fn edges(&self, y: usize, other: usize, columns: &mut [usize]) -> (usize, bool) {
        let of = |list: usize, y: usize| self.lists[list * self.rows + y];
        let (mut count, mut is_same) = (0, of(1, y) == of(1, other));
        for list in 2..2 + of(1, y) as usize {
            let word = of(list, y);
            is_same &= word == of(list, other);
            let mut edges = word & EDGES;
            while edges != 0 {
                columns[count] = (word >> WORD) as usize + edges.trailing_zeros() as usize;
                (count, edges) = (count + 1, edges & (edges - 1));
            }
        }
        (count, is_same)
    }
}

/// The rows in which a word has flips: from the first to the last of `outer`, and none between the two of `inner`.
struct Flipped {
    outer: Range<usize>,
    inner: Range<usize>,
}

impl Flipped {
    const NONE: Self = Self { outer: Range { start: usize::MAX, end: 0 }, inner: 0..usize::MAX };
}

/// Flips some edges from one row down to another, and notes both in `rows`.
#[inline(always)]
fn flip(flips: &mut [u64], Flipped { outer, inner }: &mut Flipped, (top, bottom): (usize, usize), bits: u64) {
    flips[top] ^= bits;
    flips[bottom] ^= bits;
    (*outer, *inner) = (outer.start.min(top)..outer.end.max(bottom), inner.start.max(top)..inner.end.min(bottom));
}
