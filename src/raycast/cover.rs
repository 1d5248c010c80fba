//! Which parts of each row the walls leave bare: to the nearest strip, or exactly.

use crate::data::{Result, memory};
use crate::pixel::{STRIP, Slices};
use crate::view::Lens;

const WORD: usize = u64::BITS as usize;

pub(super) struct Cover {
    /// For each row, a bit for each piece that no wall covers whole.
    bare: Vec<u64>,
    /// The columns in a piece, and the numbers in a row.
    piece: usize,
    words: usize,
    width: usize,
    /// The columns at which one row's stretches start and end.
    edges: Vec<usize>,
}

impl Cover {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let bare = memory::filled(width.div_ceil(WORD) * (height + 1), 0)?;
        Ok(Self { bare, piece: STRIP, words: 0, width, edges: memory::filled(width + 3, 0)? })
    }

    /// Flips each piece's bit in the rows where its cover begins and ends, and then adds the flips up down the frame.
    #[inline(never)]
    pub fn measure(&mut self, walls: &Slices, lens: &Lens, is_exact: bool) {
        self.piece = if is_exact { 1 } else { STRIP };
        self.words = self.width.div_ceil(self.piece * WORD);
        let (words, bare) = (self.words, &mut self.bare[..self.words * (lens.height + 1)]);
        bare.fill(0);
        for x in (0..self.width).step_by(STRIP) {
            let first = if is_exact { x } else { x / STRIP };
            let mut flip = |y: usize, bits: u64| bare[y * words + first / WORD] ^= bits;
            let (shown, mut bit) = (lens.shown_rows(x..x + STRIP), 1u64 << (first % WORD));
            let count = STRIP.min(self.width - x);
            let all = if is_exact { (bit << count).wrapping_sub(bit) } else { bit };
            flip(shown.start, all);
            flip(shown.end, all);
            if is_exact {
                let (tops, bottoms) = (walls.strip(x).top.as_flattened(), walls.strip(x).bottom.as_flattened());
                for (&top, &bottom) in tops[..count].iter().zip(bottoms) {
                    flip(top as usize, bit);
                    flip(bottom.max(top) as usize, bit);
                    bit <<= 1;
                }
            } else {
                let hidden = walls.hidden_rows(x);
                flip(hidden.start, bit);
                flip(hidden.end, bit);
            }
        }
        for place in words..bare.len() {
            bare[place] ^= bare[place - words];
        }
    }

    /// Where each bare stretch of row `y` starts and ends, from left to right, and whether the `other` row has the same.
    #[inline(always)]
    pub fn stretches(&mut self, y: usize, other: usize) -> (&[[usize; 2]], bool) {
        let Self { piece, words, width, .. } = *self;
        let (edges, mut count, mut left, mut carry) = (&mut self.edges[..], 0, 0, 0);
        let mut add = |place: usize| {
            edges[count] = width.min(place * piece);
            count += 1;
        };
        let (row, other, mut differences) = (&self.bare[y * words..][..words], &self.bare[other * words..][..words], 0);
        for (place, &word) in row.iter().enumerate() {
            differences |= word ^ other[place];
            let mut changes = word ^ ((word << 1) | carry);
            while changes != 0 {
                add(left + changes.trailing_zeros() as usize);
                changes &= changes - 1;
            }
            (left, carry) = (left + WORD, word >> (WORD - 1));
            // The texels that a span shows depend a little on where it starts, so strips keep to their number.
            if piece == STRIP && std::mem::take(&mut carry) == 1 {
                add(left);
            }
        }
        add(left);
        (self.edges[..count].as_chunks().0, differences == 0)
    }
}
