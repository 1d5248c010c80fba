//! The order in which a frame's rays pass the cells.
//!
//! Neighbouring columns whose rays are in one cell go through it together, as a *beam*. A beam parts at the cell's far
//! corner, and beams that come into one cell join. Each round takes every ray one cell further, so a cell is visited
//! about once, however many columns it covers.

use std::ops::Range;

use crate::data::{Result, memory};
use crate::raycast::grid::Cell;
use crate::view::{Face, Lens, Point};

#[derive(Clone)]
pub(super) struct Beam {
    pub cell: Cell,
    /// 1 or −1 on each axis.
    pub step: Cell,
    pub columns: Range<usize>,
}

impl Beam {
    /// The beams that leave it, from left to right, each with the face of the next cell that it meets.
    #[inline(always)]
    pub fn exits(&self, lens: &Lens) -> [(Self, Face); 2] {
        let Self { cell, step, .. } = *self;
        let to_edge = |at: i32, step: i32, origin: f64| f64::from(at + step.max(0)) - origin;
        let (x, y) = (to_edge(cell.x, step.x, lens.origin.x), to_edge(cell.y, step.y, lens.origin.y));
        let [left, right] = lens.either_side_of(x, y, self.columns.clone());
        let exit = |columns, crosses_row: bool| {
            let cell =
                if crosses_row { Cell { y: cell.y + step.y, ..cell } } else { Cell { x: cell.x + step.x, ..cell } };
            (Self { cell, step, columns }, Face::met_by(Point { x: step.x.into(), y: step.y.into() }, crosses_row))
        };
        [exit(left, step.x != step.y), exit(right, step.x == step.y)]
    }
}

/// The beams of one round. No two share a column.
#[derive(Default)]
pub(super) struct Beams(pub Vec<Beam>);

impl Beams {
    pub fn new(width: usize) -> Result<Self> {
        let mut beams = Vec::new();
        memory::reserve(&mut beams, width)?;
        Ok(Self(beams))
    }

    /// The beams in the camera's own cell: one for each quarter of the compass that it sees.
    pub fn start(&mut self, lens: &Lens) {
        self.0.clear();
        let cell = Cell::at(lens.origin.x, lens.origin.y);
        for (columns, y) in lens.either_side_of(1.0, 0.0, 0..lens.width).into_iter().zip([-1, 1]) {
            for (columns, x) in lens.either_side_of(0.0, 1.0, columns).into_iter().zip([1, -1]) {
                self.add(Beam { cell, step: Cell { x, y }, columns });
            }
        }
    }

    /// Within a quarter, go from left to right.
    #[inline(always)]
    pub fn add(&mut self, beam: Beam) {
        match self.0.last_mut() {
            _ if beam.columns.is_empty() => {}
            Some(last) if (last.cell, last.step, last.columns.end) == (beam.cell, beam.step, beam.columns.start) => {
                last.columns.end = beam.columns.end;
            }
            _ => self.0.push(beam),
        }
    }
}
