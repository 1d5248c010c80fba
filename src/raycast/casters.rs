//! What stops light in a level: walls, and the shut parts of doors.

use super::grid::{Grid, PANE};
use super::legend::Form;
use super::solids::{Block, bounds_of};
use crate::view::{Bounds, Casters, Cell, Way};

/// A rising door lets light through once it has risen this much.
const LIT_UNDER: f64 = 0.5;
/// A block's shadow begins this far behind a face that lies within a cell, so that the points of light that the face
/// lies between are both outside it.
const BEHIND_FACE: f64 = 0.15;

/// The cells whose sights fit in one number, and the top bit of each.
const EIGHT: i32 = 8;
const TOP_BITS: u64 = 0x8080_8080_8080_8080;

impl Casters for Grid {
    #[inline(always)]
    fn caster(&self, cell: Cell) -> Option<Bounds> {
        let kind = self.kind(cell);
        match kind.form {
            Form::Wall if kind.diagonal.is_none() && !self.has_slides() => Some(bounds_of(cell)),
            Form::Wall | Form::Door => self.casters_in(cell)[0],
            _ => self.has_slides().then(|| self.casters_in(cell)[0]).flatten(),
        }
    }

    fn cast_on(&self, way: &mut Way) -> bool {
        let (right, bottom) = (way.columns.end.min(self.width), way.rows.end.min(self.height));
        let (mut left, top) = (way.columns.start.max(0), way.rows.start.max(0));
        while left < right {
            let columns = TOP_BITS >> (8 * (left + EIGHT - right).max(0));
            for y in top..bottom {
                let mut rest = self.occupied(Cell { x: left, y }) & columns;
                while rest != 0 {
                    if !self.cast_from(Cell { x: left + rest.trailing_zeros() as i32 / 8, y }, way) {
                        return false;
                    }
                    rest &= rest - 1;
                }
            }
            left += EIGHT;
        }
        true
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}

impl Grid {
    /// A byte for each of eight cells in a row on the map, whose top bit is set if it may have a caster.
    #[inline(always)]
    fn occupied(&self, first: Cell) -> u64 {
        // The margin's last rows leave room for the read, and no sight is so great that a sum carries.
        let sights = self.sight[self.index(first)..].first_chunk().map_or(0, |&eight| u64::from_le_bytes(eight));
        if self.has_slides() { u64::MAX } else { !(sights + (TOP_BITS >> 7) * u64::from(127 - PANE)) }
    }

    /// Says whether any light is left.
    #[inline(never)]
    fn cast_from(&self, cell: Cell, way: &mut Way) -> bool {
        let Some(first) = &way.is_near(cell).then(|| self.caster(cell)).flatten() else { return true };
        way.hide(first) && (!self.legend.has_shapes || self.casters_in(cell)[1].as_ref().is_none_or(|it| way.hide(it)))
    }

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
