//! What stops light in a level: walls, and the shut parts of doors.

use std::ops::Range;

use super::grid::{Grid, PANE};
use super::legend::Form;
use super::solids::{Block, bounds_of};
use crate::view::{Bounds, Casters, Cell};

/// A rising door lets light through once it has risen this much.
const LIT_UNDER: f64 = 0.5;
/// A block's shadow begins this far behind a face that lies within a cell, so that the points of light that the face
/// lies between are both outside it.
const BEHIND_FACE: f64 = 0.15;

impl Casters for Grid {
    fn caster(&self, cell: Cell) -> Option<Bounds> {
        let kind = self.kind(cell);
        match kind.form {
            Form::Wall if kind.diagonal.is_none() && !self.has_slides() => Some(bounds_of(cell)),
            Form::Wall | Form::Door => self.casters_in(cell)[0],
            _ => self.has_slides().then(|| self.casters_in(cell)[0]).flatten(),
        }
    }

    fn next_column(&self, y: i32, mut columns: Range<i32>) -> Option<i32> {
        if self.has_slides() {
            return columns.next();
        }
        let (mut x, end) = (columns.start.max(0), columns.end.min(self.width));
        while x < end && (0..self.height).contains(&y) {
            match self.sight[self.index(Cell { x, y })] {
                ..=PANE => return Some(x),
                sight => x += i32::from(sight - PANE),
            }
        }
        None
    }

    fn second_caster(&self, cell: Cell) -> Option<Bounds> {
        self.legend.has_shapes.then(|| self.casters_in(cell)[1]).flatten()
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}

impl Grid {
    #[inline(never)]
    fn casters_in(&self, cell: Cell) -> [Option<Bounds>; 2] {
        match self.block(cell) {
            // No ray crosses a triangle without crossing one of its two straight sides.
            Some(Block { corner: Some(corner), bounds: [x, y], .. }) => {
                let [is_east, is_south] = corner.direction().map(|sign| sign > 0.0);
                [Some([x, [y[usize::from(is_south)]; 2]]), Some([[x[usize::from(is_east)]; 2], y])]
            }
            Some(Block { bounds: [x, y], .. }) => [Some([behind_faces(x), behind_faces(y)]), None],
            None if self.kind(cell).form == Form::Door => {
                self.leaves(cell).map(|leaf| leaf.filter(|leaf| leaf.rise < LIT_UNDER).map(|leaf| leaf.bounds))
            }
            None => [None; 2],
        }
    }
}

/// Draws back whichever end of a block does not lie on its cell's edge.
fn behind_faces([low, high]: [f64; 2]) -> [f64; 2] {
    if low != low.floor() {
        [(low + BEHIND_FACE).min(high), high]
    } else if high != high.floor() {
        [low, (high - BEHIND_FACE).max(low)]
    } else {
        [low, high]
    }
}
