//! For each column of a frame, the rows through which deeper things can be seen. They only narrow with depth.

use std::ops::Range;

use crate::data::{Result, memory};
use crate::pixel::RowLimits;

/// From `depth` on, a column shows only the rows `top..bottom`: a step or a beam hides the rest.
#[derive(Clone, Copy, Default)]
struct Opening {
    depth: f32,
    top: u16,
    bottom: u16,
}

pub(crate) struct Openings {
    /// For each column, the depth from which it shows nothing. In a flat world this is all there is.
    ends: Vec<f32>,
    /// `most` places for each column, the nearest opening first, and how many are filled.
    lists: Vec<Opening>,
    counts: Vec<u16>,
    most: usize,
    is_flat: bool,
    /// Scratch for `limits`.
    tops: Vec<[u32; 4]>,
    bottoms: Vec<[u32; 4]>,
}

impl Openings {
    /// Columns that hide nothing, with room for `most` openings each.
    pub fn new(width: usize, most: u16) -> Result<Self> {
        let (most, listed) = (usize::from(most), if most > 0 { width } else { 0 });
        Ok(Self {
            ends: memory::filled(width + 3, f32::INFINITY)?,
            lists: memory::filled(width * most, Opening::default())?,
            counts: memory::filled(listed, 0)?,
            most,
            is_flat: true,
            tops: memory::filled(listed.div_ceil(4), [0; 4])?,
            bottoms: memory::filled(listed.div_ceil(4), [0; 4])?,
        })
    }

    /// Empties the lists. The ends stay, since whoever sets one sets them all in each frame.
    pub fn clear(&mut self) {
        if !std::mem::replace(&mut self.is_flat, true) {
            self.counts.fill(0);
        }
    }

    /// Sets the depths at which the four columns from `x` on end.
    #[inline(always)]
    pub fn end_four(&mut self, x: usize, depths: [f32; 4]) {
        if let Some(four) = self.ends.get_mut(x..).and_then(|ends| ends.first_chunk_mut()) {
            *four = depths;
        }
    }

    /// Narrows column `x` to `rows` from `depth` on. Go from near to far. Returns false if its list is full.
    #[cfg_attr(not(test), expect(dead_code, reason = "no world has steps yet"))]
    pub fn narrow(&mut self, x: usize, depth: f32, rows: Range<u16>) -> bool {
        let Some(count) = self.counts.get_mut(x).filter(|count| usize::from(**count) < self.most) else { return false };
        self.lists[x * self.most + usize::from(*count)] = Opening { depth, top: rows.start, bottom: rows.end };
        (*count, self.is_flat) = (*count + 1, false);
        true
    }

    /// The first stretch of `columns` that has not ended by `depth`.
    pub fn open_columns(&self, columns: Range<usize>, depth: f32) -> Range<usize> {
        let ends = &self.ends[columns.clone()];
        let hidden = ends.iter().take_while(|&&end| end <= depth).count();
        let open = ends[hidden..].iter().take_while(|&&end| end > depth).count();
        columns.start + hidden..columns.start + hidden + open
    }

    /// The rows of `columns` in which something at `depth` shows, or `None` if that is all of them.
    #[inline]
    pub fn limits(&mut self, columns: Range<usize>, depth: f32) -> Option<RowLimits<'_>> {
        if self.is_flat {
            return None;
        }
        for (place, x) in columns.enumerate() {
            let list = &self.lists[x * self.most..][..self.counts[x].into()];
            let passed = list[..list.partition_point(|opening| opening.depth <= depth)].last();
            let (top, bottom) = passed.map_or((0, u16::MAX), |opening| (opening.top, opening.bottom));
            (self.tops[place / 4][place % 4], self.bottoms[place / 4][place % 4]) = (top.into(), bottom.into());
        }
        Some(RowLimits { tops: &self.tops, bottoms: &self.bottoms })
    }
}
