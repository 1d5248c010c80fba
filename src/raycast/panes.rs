//! Slices that can be seen through. They take their turn among the sprites, from far to near.

use std::ops::Range;

use crate::data::{Figure, Result, memory};
use crate::pixel::{Brightness, Canvas, Paints, Slice, Slices};

/// A column shows this many, the nearest ones.
const MOST: u8 = 32;

/// For each column, the panes still to draw, the nearest first.
pub(super) struct Panes {
    slices: Slices,
    /// Layer by layer, as the slices are: each one's depth, and the place of its figure in the legend.
    extras: Vec<(f32, u16)>,
}

impl Panes {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self { slices: Slices::new(width, MOST)?, extras: memory::filled(width * usize::from(MOST), (0.0, 0))? })
    }

    pub fn clear(&mut self) {
        self.slices.clear();
    }

    /// Adds one that is deeper than the column's others. `slice` is asked for only if there is room.
    pub fn add(&mut self, x: usize, depth: f32, figure: u16, slice: impl FnOnce() -> Slice<u32>) {
        if self.slices.count(x) < MOST.into()
            && let Some(layer) = self.slices.push(x, slice())
        {
            self.extras[layer * self.slices.width() + x] = (depth, figure);
        }
    }

    /// Draws those in `columns` that lie deeper than `depth`, and takes them off the lists.
    pub fn draw_behind(
        &mut self,
        canvas: &mut Canvas,
        columns: Range<usize>,
        depth: f32,
        (paints, figures): (Paints, &[Figure]),
    ) -> Result<()> {
        if self.slices.layers() == 0 {
            return Ok(());
        }
        for x in columns {
            while let Some(farthest) = self.slices.count(x).checked_sub(1)
                && let (pane_depth, figure) = self.extras[farthest * self.slices.width() + x]
                && pane_depth > depth
                && let Some(slice) = self.slices.pop(x)
            {
                let shader = figures[usize::from(figure)].look.shader().lit(Brightness::from_bits(slice.light));
                slice.draw_pane(canvas, x, paints.textures, &shader.fogged(slice.tint(paints.fog)))?;
            }
        }
        Ok(())
    }
}
