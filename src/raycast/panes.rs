//! Slices that can be seen through. They take their turn among the sprites, from far to near.

use std::ops::Range;

use crate::data::{Result, memory};
use crate::pixel::{Canvas, Paints, Slice, Slices};

/// A column shows this many, the nearest ones.
const MOST: u8 = 32;

/// For each column, the panes still to draw, the nearest first.
pub(super) struct Panes {
    slices: Slices,
    /// Layer by layer, as the slices are.
    depths: Vec<f32>,
}

impl Panes {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self { slices: Slices::new(width, MOST)?, depths: memory::filled(width * usize::from(MOST), 0.0)? })
    }

    pub fn clear(&mut self) {
        self.slices.clear();
    }

    /// Adds one that is deeper than the column's others. `slice` is asked for only if there is room.
    pub fn add(&mut self, x: usize, depth: f32, slice: impl FnOnce() -> Slice<u32>) {
        if self.slices.count(x) < MOST.into()
            && let Some(layer) = self.slices.push(x, slice())
        {
            self.depths[layer * self.slices.width() + x] = depth;
        }
    }

    /// Draws those in `columns` that lie deeper than `depth`, and takes them off the lists.
    pub fn draw_behind(
        &mut self,
        canvas: &mut Canvas,
        columns: Range<usize>,
        depth: f32,
        paints: Paints,
    ) -> Result<()> {
        if self.slices.layers() == 0 {
            return Ok(());
        }
        for x in columns {
            while let Some(farthest) = self.slices.count(x).checked_sub(1)
                && self.depths[farthest * self.slices.width() + x] > depth
                && let Some(slice) = self.slices.pop(x)
            {
                slice.draw_solid(canvas, x, paints)?;
            }
        }
        Ok(())
    }
}
