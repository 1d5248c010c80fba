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

/// The side of a block of cells whose bits fit in one number.
const BLOCK: i32 = 8;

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

    fn all_near(&self, way: &Way, visit: &mut dyn FnMut(&Bounds) -> bool) -> bool {
        let (right, bottom) = (way.columns.end.min(self.width), way.rows.end.min(self.height));
        let mut corner = Cell { x: way.columns.start.max(0), y: way.rows.start.max(0) };
        while corner.x < right && corner.y < bottom {
            let mut rest = self.occupied(corner, (right - corner.x).min(BLOCK), (bottom - corner.y).min(BLOCK));
            while rest != 0 {
                let bit = rest.trailing_zeros() as i32;
                let cell = Cell { x: corner.x + bit / BLOCK, y: corner.y + bit % BLOCK };
                rest &= rest - 1;
                if way.is_near(cell)
                    && let Some(first) = &self.caster(cell)
                    && !(visit(first)
                        && (!self.legend.has_shapes || self.casters_in(cell)[1].as_ref().is_none_or(&mut *visit)))
                {
                    return false;
                }
            }
            corner.x += BLOCK;
            if corner.x >= right {
                corner = Cell { x: way.columns.start.max(0), y: corner.y + BLOCK };
            }
        }
        true
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}

impl Grid {
    /// The cells of a block on the map that may have a caster, with a byte for each column and a bit for each row.
    #[inline(always)]
    fn occupied(&self, corner: Cell, columns: i32, rows: i32) -> u64 {
        const EACH: u64 = u64::MAX / 255;
        let (mut at, mut empty) = (self.index(corner), 0);
        for row in 0..rows {
            // The margin's last rows leave room for the read, and no sight is so great that a sum carries.
            let sights = self.sight[at..].first_chunk().map_or(0, |&eight| u64::from_le_bytes(eight));
            empty |= (((sights + EACH * u64::from(127 - PANE)) >> 7) & EACH) << row;
            at += self.pitch();
        }
        let block = (EACH >> (8 * (BLOCK - columns))) * ((1 << rows) - 1);
        if self.has_slides() { block } else { block & !empty }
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
