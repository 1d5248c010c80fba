//! What the columns of a frame show. A survey fills it in, and the painters need nothing else of the level.

use super::panes::Panes;
use crate::data::Result;
use crate::pixel::Slices;
use crate::view::Openings;

/// How many of each a column has room for.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    pub walls: u8,
    pub openings: u16,
}

impl Capacity {
    /// On one storey, the first wall fills a column and ends it.
    pub const FLAT: Self = Self { walls: 1, openings: 0 };
}

pub(super) struct Visible {
    /// Opaque slices. Those of one column do not overlap.
    pub walls: Slices,
    pub panes: Panes,
    /// What hides sprites.
    pub openings: Openings,
}

impl Visible {
    pub fn new(width: usize, capacity: Capacity) -> Result<Self> {
        Ok(Self {
            walls: Slices::new(width, capacity.walls)?,
            panes: Panes::new(width)?,
            openings: Openings::new(width, capacity.openings)?,
        })
    }

    /// Empties all but each column's first wall and its end, which a survey sets in any case.
    pub fn clear(&mut self) {
        if self.walls.layers() > 1 {
            self.walls.clear();
        }
        self.panes.clear();
        self.openings.clear();
    }
}
