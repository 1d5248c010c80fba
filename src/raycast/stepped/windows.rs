//! The rows that are still open in each column, and the pieces that are cut from them.

use std::ops::Range;

use crate::data::{Result, memory};
use crate::pixel::{Floats, STRIP, Vector, vectorized};
use crate::raycast::slicer::Nearness;
use crate::view::{FourRows, Lens, RowFinder};

/// Four neighbouring columns, from a multiple of four on.
#[derive(Clone, Copy, Default)]
pub(super) struct Four {
    pub open: FourRows,
    /// What was last cut off. It is 0 in a column that lost nothing.
    pub piece: FourRows,
    /// The bits of one over the depth at which the cuts are made. It is 0 in a column that is left alone.
    pub nearness: [u32; 4],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Above,
    Below,
}

pub(super) struct Windows {
    fours: Vec<Four>,
    /// The columns that are being cut.
    pub columns: Range<usize>,
}

impl Windows {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self { fours: memory::filled(width.div_ceil(4), Four::default())?, columns: 0..0 })
    }

    pub fn open_all(&mut self, lens: &Lens) {
        for (fours, x) in self.fours.chunks_mut(STRIP / 4).zip((0..).step_by(STRIP)) {
            let rows = lens.shown_rows(x..x + STRIP);
            let open = (rows.start | rows.end << 16) as u32;
            fours.iter_mut().for_each(|four| four.open = [open, open, open, open]);
        }
    }

    /// The place of the first four that is being cut, and all of them.
    #[inline(always)]
    pub fn fours(&self) -> (usize, &[Four]) {
        (self.columns.start / 4, &self.fours[self.columns.start / 4..self.columns.end.div_ceil(4)])
    }

    #[inline(always)]
    pub fn open_rows(&self, x: usize) -> Range<u32> {
        unpack(self.fours[x / 4].open[x % 4])
    }

    pub fn piece_rows(&self, x: usize) -> Range<u32> {
        unpack(self.fours[x / 4].piece[x % 4])
    }

    /// Leaves out the shut columns at either end.
    #[inline(always)]
    pub fn trim(&self, Range { mut start, mut end }: Range<usize>) -> Range<usize> {
        while start < end && self.open_rows(start).is_empty() {
            start += 1;
        }
        while start < end && self.open_rows(end - 1).is_empty() {
            end -= 1;
        }
        start..end
    }

    /// Says where the next cuts are made. `nearness` is that in the first four's first column, and what each adds.
    #[inline(never)]
    pub fn aim(&mut self, columns: Range<usize>, nearness: [f64; 2]) {
        self.columns = columns;
        vectorized!(Self::aim_with(self, nearness));
    }

    /// Cuts off the open rows on one side of the height `z`, and says whether there were any.
    #[inline(never)]
    pub fn cut(&mut self, lens: &Lens, side: Side, z: f64) -> bool {
        vectorized!(Self::cut_with(self, lens, side, lens.drop_of(z)))
    }

    #[inline(always)]
    fn aim_with<V: Vector>(&mut self, [start, step]: [f64; 2]) {
        let Range { start: first, end } = self.columns;
        let (mut nearness, mut columns, stride) =
            (Nearness::<V>::new(start, step), V::ramp(first as u32 & !3, 1), V::constant(4));
        for four in &mut self.fours[first / 4..end.div_ceil(4)] {
            let is_inside = V::splat(end as u32).exceeds(columns).without(V::splat(first as u32).exceeds(columns));
            (nearness.next().to_bits() & is_inside).store(&mut four.nearness);
            columns = columns + stride;
        }
    }

    #[inline(always)]
    fn cut_with<V: Vector>(&mut self, lens: &Lens, side: Side, drop: f32) -> bool {
        let (low_half, none, rows) = (V::constant(0xffff), V::splat(0), RowFinder::<V>::new(lens));
        let (is_above, mut pieces) = (V::splat(if side == Side::Above { u32::MAX } else { 0 }), none);
        for four in &mut self.fours[self.columns.start / 4..self.columns.end.div_ceil(4)] {
            let (open, nearness) = (V::load(&four.open), V::load(&four.nearness));
            let (top, bottom) = (open & low_half, open >> 16);
            let row = rows.below(V::Floats::splat(drop), V::Floats::from_bits(nearness)).max(top).min(bottom);
            let (upper, lower) = (top | (row << 16), row | open.without(low_half));
            let loses = nearness.exceeds(none).without(row.equals(is_above.choose(top, bottom)));
            let piece = is_above.choose(upper, lower) & loses;
            loses.choose(is_above.choose(lower, upper), open).store(&mut four.open);
            piece.store(&mut four.piece);
            pieces = pieces | piece;
        }
        !pieces.is_zero()
    }
}

/// One lane of a [`FourRows`].
#[inline(always)]
pub(super) fn unpack(rows: u32) -> Range<u32> {
    rows & 0xffff..rows >> 16
}
