//! What stands within a cell: a wall's block, or the leaves of a door or a pane.

use super::grid::{Cell, Grid};
use super::legend::Form;
use crate::data::{Corner, Opens};
use crate::view::{Bounds, Point};

/// The part of a wall that lies in one cell. It has no top and no bottom.
#[derive(Clone, Copy)]
pub(super) struct Block {
    /// The wall's own cell, which is a neighbour if it has slid in from there.
    pub owner: Cell,
    /// How far it has slid.
    pub slide: Point,
    pub bounds: Bounds,
    /// If there is one, only the triangle at this corner of `bounds` is solid.
    pub corner: Option<Corner>,
}

impl Block {
    /// The box round the part of it that lies from `low` to `high` across `axis`. For one who meets a diagonal there,
    /// going along the axis by `sign`, it also gives the way across in which that leads, and otherwise 0.
    pub fn within_lane(&self, axis: usize, sign: f64, [low, high]: [f64; 2]) -> (Bounds, f64) {
        let (mut bounds, Some(toward)) = (self.bounds, self.corner.map(Corner::direction)) else {
            return (self.bounds, 0.0);
        };
        let short =
            if toward[1 - axis] > 0.0 { bounds[1 - axis][1] - high } else { low - bounds[1 - axis][0] }.max(0.0);
        bounds[axis][usize::from(toward[axis] < 0.0)] += toward[axis] * short;
        (bounds, if toward[axis] == sign && short > 0.0 { -toward[1 - axis] } else { 0.0 })
    }
}

/// The part of a door or a pane that is still in the way.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    /// A line across the cell's middle.
    pub bounds: Bounds,
    /// How far its picture has moved east or south.
    pub slide: f64,
    /// How far it has risen, as a share of the cell's height.
    pub rise: f64,
}

impl Grid {
    /// A cell holds one block at most: its own, or else one that has slid into it.
    #[inline(always)]
    pub fn block(&self, cell: Cell) -> Option<Block> {
        let kind = self.kind(cell);
        match kind.form {
            Form::Wall if !self.has_slides() => {
                Some(Block { owner: cell, slide: Point::default(), bounds: bounds_of(cell), corner: kind.diagonal })
            }
            Form::Door | Form::Thin => None,
            _ => self.has_slides().then(|| self.slid_block(cell)).flatten(),
        }
    }

    #[inline(never)]
    fn slid_block(&self, cell: Cell) -> Option<Block> {
        const OWNERS: &[(i32, i32); 5] = &[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)];
        OWNERS.iter().find_map(|&(x, y)| {
            let owner = Cell { x: cell.x.wrapping_add(x), y: cell.y.wrapping_add(y) };
            let (kind, slide) = (self.kind(owner), self.slide_of(owner));
            let within = |edge: i32, by: f64| [f64::from(edge) + by.max(0.0), f64::from(edge) + by.min(0.0) + 1.0];
            let bounds = [within(cell.x, f64::from(x) + slide.x), within(cell.y, f64::from(y) + slide.y)];
            let is_there = kind.form == Form::Wall && bounds[0][0] < bounds[0][1] && bounds[1][0] < bounds[1][1];
            is_there.then_some(Block { owner, slide, bounds, corner: kind.diagonal })
        })
    }

    /// Whether a cell is filled by its own wall.
    #[inline(always)]
    pub fn is_whole_wall(&self, cell: Cell) -> bool {
        let kind = self.kind(cell);
        kind.form == Form::Wall
            && kind.diagonal.is_none()
            && !(self.has_slides() && self.slide_of(cell) != Point::default())
    }

    /// False if the cell is sure to have no block and no leaves.
    #[inline(always)]
    pub fn may_hold_solids(&self, cell: Cell) -> bool {
        matches!(self.kind(cell).form, Form::Wall | Form::Door | Form::Thin) || self.has_slides()
    }

    /// How far a door has risen, as a share of its cell's height.
    pub fn rise_of(&self, cell: Cell) -> f64 {
        if self.kind(cell).opens == Some(Opens::Up) { self.opening(cell) } else { 0.0 }
    }

    /// None unless the cell has a door or a pane. Only a door that parts has two.
    #[inline(never)]
    pub fn leaves(&self, cell: Cell) -> [Option<Leaf>; 2] {
        let (kind, open) = (self.kind(cell), self.opening(cell));
        if !matches!(kind.form, Form::Door | Form::Thin) || open >= 1.0 {
            return [None; 2];
        }
        let (x, y, runs_east) = (f64::from(cell.x), f64::from(cell.y), self.pane_runs_east(cell));
        let leaf = |start: f64, end: f64, slide, rise| {
            let bounds =
                if runs_east { [[x + start, x + end], [y + 0.5; 2]] } else { [[x + 0.5; 2], [y + start, y + end]] };
            Some(Leaf { bounds, slide, rise })
        };
        let half = open / 2.0;
        match kind.opens {
            Some(Opens::Up) => [leaf(0.0, 1.0, 0.0, open), None],
            Some(Opens::Apart) if open > 0.0 => [leaf(0.0, 0.5 - half, -half, 0.0), leaf(0.5 + half, 1.0, half, 0.0)],
            _ => [leaf(open, 1.0, open, 0.0), None],
        }
    }
}

#[inline(always)]
pub(super) fn bounds_of(Cell { x, y }: Cell) -> Bounds {
    let (x, y) = (f64::from(x), f64::from(y));
    [[x, x + 1.0], [y, y + 1.0]]
}
