//! One layer of a tile map.

mod scattered;
mod walk;

use super::{Line, Sampler, Texels};
use crate::data::TileGrid;

#[derive(Clone, Copy)]
pub(crate) struct Tiles<'a> {
    pub grid: &'a TileGrid,
    pub cells: &'a [u32],
    pub tileset: &'a Tileset<'a>,
    pub repeats: bool,
}

pub(crate) struct Tileset<'a> {
    texels: Texels<'a>,
    /// One tile's, whose texels are swapped for each cell's.
    sampler: Sampler<'a>,
    /// By its number, the place of the top left texel of the tile that now shows.
    corners: &'a [u32],
    /// By a cell's three flips, where in its tile its first texel lies, and the pair that a column and a row add.
    flips: [(u32, u32); 8],
    /// One over a tile's width and height, and over the map's.
    tile_density: [f64; 2],
    map_density: [f64; 2],
}

impl<'a> Tileset<'a> {
    pub fn new(texels: Texels<'a>, corners: &'a [u32], grid: &TileGrid) -> Self {
        let (pitch, mut flips) = (texels.raw().1 as u32, [(0, 0); 8]);
        for (cell, flip) in (0..8).map(|bits: u32| bits << 29).zip(&mut flips) {
            let is_swapped = cell & TileGrid::FLIP_DIAGONAL != 0 && grid.tile_width == grid.tile_height;
            let (across, down) = if is_swapped { (pitch, 1) } else { (1, pitch) };
            let along = |bit: u32, side: u32, stride: u32| match cell & bit {
                0 => (0, stride),
                _ => ((side - 1) * stride, stride.wrapping_neg() & 0xffff),
            };
            let (x, y) =
                (along(TileGrid::FLIP_X, grid.tile_width, across), along(TileGrid::FLIP_Y, grid.tile_height, down));
            *flip = (x.0 + y.0, x.1 | y.1 << 16);
        }
        let density = |across: u32, down: u32| [1.0 / f64::from(across), 1.0 / f64::from(down)];
        let map_density = density(grid.columns * grid.tile_width, grid.rows * grid.tile_height);
        let sampler = Sampler::of_texels(texels.part(0, 0, grid.tile_width as usize, grid.tile_height as usize), false);
        Self { texels, sampler, corners, flips, tile_density: density(grid.tile_width, grid.tile_height), map_density }
    }

    /// The edges of cells that a line crosses in a pixel.
    #[inline(always)]
    pub fn edges_along(&self, Line { u, v }: &Line) -> f64 {
        u.step.abs() * self.tile_density[0] + v.step.abs() * self.tile_density[1]
    }
}
