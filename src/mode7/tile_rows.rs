//! Rows of a tile map, with all its layers.

use std::cell::RefCell;

use super::tile_map::State;
use crate::data::{Result, TileGrid, limits, memory};
use crate::pixel::{Coordinate, Fan, Line, Places, SPILL, Span, Texels, Tiles, Tileset, Tint, blend};

/// Working memory for the widest row.
pub(super) struct RowScratch {
    places: Places,
    ones: Vec<[f32; 4]>,
    upper: Vec<u32>,
}

impl RowScratch {
    pub fn new() -> Result<Self> {
        let width = limits::IMAGE_SIDE as usize;
        let (ones, upper) = (memory::filled(width / 4, [1.0; 4])?, memory::filled(width + SPILL, 0)?);
        Ok(Self { places: Places::new(width)?, ones, upper })
    }
}

/// A tile map, borrowed for one frame.
pub(super) struct TileRows<'a> {
    grid: &'a TileGrid,
    tileset: Tileset<'a>,
    repeats: bool,
    scratch: &'a RefCell<RowScratch>,
}

impl<'a> TileRows<'a> {
    pub fn new(
        State { grid, corners, .. }: &'a State,
        scratch: &'a RefCell<RowScratch>,
        tileset: Texels<'a>,
        repeats: bool,
    ) -> Self {
        Self { grid, tileset: Tileset::new(tileset, corners, grid), repeats, scratch }
    }

    /// As `Sampler::draw`.
    #[inline(never)]
    pub fn draw(&self, span: Span, line: &Line, tint: &Tint) {
        let (RowScratch { places, ones, upper }, grid) = (&mut *self.scratch.borrow_mut(), self.grid);
        if self.tileset.edges_along(line) < Tiles::DENSEST {
            return self.stack(span, upper, &|tiles, span| tiles.draw(span, line, tint));
        }
        let fan = |Coordinate { start, step }| Fan { origin: start, ray: Coordinate { start: 0.0, step } };
        let sides = [(grid.columns * grid.tile_width) as usize, (grid.rows * grid.tile_height) as usize];
        places.locate(&[fan(line.u), fan(line.v)], &ones[..span.len().div_ceil(4)], sides, self.repeats);
        self.stack(span, upper, &|tiles, span| tiles.fetch(span, places, tint));
    }

    pub fn fetch(&self, span: Span, places: &Places) {
        self.stack(span, &mut self.scratch.borrow_mut().upper, &|tiles, span| tiles.fetch(span, places, &Tint::NONE));
    }

    /// `draw` says whether it found any tile.
    #[inline(never)]
    fn stack(&self, mut span: Span, upper: &mut [u32], draw: &dyn Fn(&Tiles, Span) -> bool) {
        let (length, mut is_bare) = (span.len(), true);
        for cells in &self.grid.layers {
            let tiles = &Tiles { grid: self.grid, cells, tileset: &self.tileset, repeats: self.repeats };
            if is_bare {
                is_bare = !draw(tiles, span.reborrow());
            } else if draw(tiles, Span::new(upper, length)) {
                blend(span.reborrow().pixels(), &upper[..length]);
            }
        }
    }
}
