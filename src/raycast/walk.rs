//! A ray's way from cell to cell, by DDA.

use super::grid::{Cell, Grid, PANE};
use crate::pixel::{at_most, round_bits};
use crate::view::Point;

/// A ray leaps where at least this many cells round it are empty.
pub(super) const LEAP_CLEARANCE: u8 = 6;

/// A ray's progress along one axis of the grid.
pub(super) struct Axis {
    pub cell: i32,
    pub step: i32,
    /// The depth of the next cell edge, and the depth from one edge to the next.
    pub next: f64,
    stride: f64,
}

/// Where along one axis a ray sets out.
#[derive(Clone, Copy)]
pub(super) struct Outset {
    cell: i32,
    /// From the ray's origin back to the cell's first edge, and on to its last.
    gaps: [f64; 2],
}

impl Outset {
    #[inline(always)]
    pub fn new(origin: f64, place: f64, side: i32) -> Self {
        let cell = round_bits(at_most(place.floor() + 1.0, f64::from(side + 1))) as i32 - 1;
        Self { cell, gaps: [origin - f64::from(cell), f64::from(cell + 1) - origin] }
    }

    #[inline(always)]
    fn toward(&self, direction: f64) -> Axis {
        let (stride, is_back) = ((1.0 / direction).abs(), direction < 0.0);
        let next = if stride < 1e100 { self.gaps[usize::from(!is_back)] * stride } else { f64::INFINITY };
        Axis { cell: self.cell, step: 1 - 2 * i32::from(is_back), next, stride }
    }
}

impl Axis {
    #[inline]
    pub fn new(origin: f64, direction: f64, depth: f64, side: i32) -> Self {
        Outset::new(origin, origin + direction * depth, side).toward(direction)
    }

    #[inline]
    pub fn cross(&mut self) -> f64 {
        let depth = self.next;
        self.next += self.stride;
        self.cell += self.step;
        depth
    }
}

/// A ray's progress along both axes.
pub(super) struct Walk<'a> {
    across: Axis,
    down: Axis,
    sights: &'a [u8],
    /// Its cell's place among them, what a step down adds to that, and what is there.
    index: usize,
    row_step: isize,
    pub sight: u8,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, outsets: &[Outset; 2], direction: Point) -> Self {
        let (across, down) = (outsets[0].toward(direction.x), outsets[1].toward(direction.y));
        let (index, row_step) =
            (grid.index(Cell { x: across.cell, y: down.cell }), down.step as isize * grid.pitch() as isize);
        Self { across, down, sights: &grid.sight, index, row_step, sight: grid.sight[index] }
    }

    /// Whether a cell is empty, but with too little room round it for a leap.
    #[inline(always)]
    pub fn is_stepped(sight: u8) -> bool {
        (PANE + 1..PANE + LEAP_CLEARANCE).contains(&sight)
    }

    /// Goes on to the next cell that is not such a one. Gives the depth of its edge, and whether that parts two rows.
    #[inline(always)]
    pub fn go(&mut self) -> (f64, bool) {
        loop {
            let crosses_row = self.down.next <= self.across.next;
            let (edge, step) = if crosses_row {
                (self.down.cross(), self.row_step)
            } else {
                (self.across.cross(), self.across.step as isize)
            };
            self.index = self.index.wrapping_add_signed(step);
            self.sight = self.sights[self.index];
            if !Self::is_stepped(self.sight) {
                return (edge, crosses_row);
            }
        }
    }

    #[inline(always)]
    pub fn cell(&self) -> Cell {
        Cell { x: self.across.cell, y: self.down.cell }
    }
}
