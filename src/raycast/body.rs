//! What a body is, and the room that it has where it stands.

use super::grid::{Cell, Grid};
use super::legend::Form;
use super::solids::{Leaf, bounds_of};
use crate::data::CellHeights;
use crate::record::{Rule, record};
use crate::view::{Bounds, Point};

const SIZE: Rule = Rule::within(0.0, 1e6, "from 0 to 1e6");

record! {
    /// An upright box, which [`Raycaster::move_body`](super::Raycaster::move_body) moves.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Body in "" {
        /// How far its square reaches from its centre, at most 16. Default 0.25.
        pub radius: f64 = 0.25 => Rule::within(0.0, 16.0, "from 0 to 16"),
        /// The height of its feet above z = 0. Without one, or where the floor is higher, it stands on the floor.
        pub feet: Option<f64> = None,
        /// From its feet to its head. Default 0.75.
        pub height: f64 = 0.75 => SIZE,
        /// The highest step that it climbs. Default 0.3.
        pub step: f64 = 0.3 => SIZE,
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Where a body has come to, and the room that it has there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footing {
    /// Its centre.
    pub point: Point,
    /// The highest floor under its square.
    pub floor: f64,
    /// The lowest ceiling or rising door over its square. It is infinite under the sky.
    pub ceiling: f64,
}

impl Grid {
    /// The highest floor and the lowest ceiling or risen door in an area. Each is infinitely far if there is none.
    #[inline(never)]
    pub fn room_in(&self, area: Bounds) -> CellHeights {
        let mut room = CellHeights { floor: f64::NEG_INFINITY, ceiling: f64::INFINITY };
        let [columns, rows] = area.map(|[low, high]| low.floor().max(0.0) as i32..high.ceil() as i32);
        for y in rows.start..rows.end.min(self.height) {
            for x in columns.start..columns.end.min(self.width) {
                let cell = Cell { x, y };
                if self.is_filled(cell) {
                    continue;
                }
                room.floor = room.floor.max(self.heights(cell).floor);
                room.ceiling = room.ceiling.min(self.roof(cell));
                if let [Some(leaf), _] = self.leaves(cell)
                    && let Some(bottom) = self.gap_under(cell, &leaf)
                    && (0..2).all(|axis| leaf.bounds[axis][0] < area[axis][1] && leaf.bounds[axis][1] > area[axis][0])
                {
                    room.ceiling = room.ceiling.min(bottom);
                }
            }
        }
        room
    }

    /// The height of a cell's ceiling, which is infinite under the sky.
    pub fn roof(&self, cell: Cell) -> f64 {
        if self.kind(cell).ceiling.is_some() { self.heights(cell).ceiling } else { f64::INFINITY }
    }

    /// Whether a cell has no room at all: it is blank, a wall fills it, or its floor meets its ceiling.
    pub fn is_filled(&self, cell: Cell) -> bool {
        self.kind(cell).form == Form::Blank
            || self.block(cell).is_some_and(|block| block.corner.is_none() && block.bounds == bounds_of(cell))
            || self.heights(cell).floor >= self.roof(cell)
    }

    /// The height of a leaf's lower edge, if it has left the floor.
    pub fn gap_under(&self, cell: Cell, leaf: &Leaf) -> Option<f64> {
        let CellHeights { floor, ceiling } = self.heights(cell);
        (leaf.rise > 0.0).then_some(floor + (ceiling - floor) * leaf.rise)
    }
}
