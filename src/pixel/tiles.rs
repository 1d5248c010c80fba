//! One layer of a tile map, read a texel at a time.

use super::places::PLACE;
use super::table::Table;
use super::tint::Tint4;
use super::{Floats, Places, Span, Texels, Tint, Vector, WholeNumbers, vectorized};
use crate::data::TileGrid;

#[derive(Clone, Copy)]
pub(crate) struct Tiles<'a> {
    pub grid: &'a TileGrid,
    pub cells: &'a [u32],
    pub tileset: Texels<'a>,
    /// By its number, the column and, 16 bits above that, the row at which the tile that now shows begins.
    pub corners: &'a [u32],
}

impl Tiles<'_> {
    /// Fills `span` with the texels at `places` of the whole map.
    #[inline(never)]
    pub fn fetch(&self, span: Span, places: &Places, tint: &Tint) {
        vectorized!(fetch(self, span.fours(), places, tint));
    }
}

#[inline(always)]
fn fetch<V: Vector>(tiles: &Tiles, fours: &mut [[u32; 4]], places: &Places, tint: &Tint) {
    let (grid, numbers, place, half) =
        (tiles.grid, WholeNumbers::<V>::new(), V::constant(PLACE), V::constant_floats(0.5));
    let (cells, corners) = (Table::<V>::new(tiles.cells), Table::<V>::new(tiles.corners));
    let (across, down) = (V::floats(1.0 / f64::from(grid.tile_width)), V::floats(1.0 / f64::from(grid.tile_height)));
    let (size, last) =
        (V::pairs(grid.tile_width, grid.tile_height), V::pairs(grid.tile_width - 1, grid.tile_height - 1));
    let (cell_strides, strides) = (V::pairs(1, grid.columns), V::pairs(1, tiles.tileset.raw().1 as u32));
    let (low_half, number) = (V::constant(0xffff), V::constant(TileGrid::NUMBER));
    // Columns and rows go side by side as pairs. They wrap, and end within a tile.
    for (four, (columns, rows)) in fours.iter_mut().zip(places.fours()) {
        let (columns, rows) = (V::load(columns) & place, V::load(rows) & place);
        let column = numbers.integers(((numbers.floats(columns) + half) * across).floor());
        let cell = column | (numbers.integers(((numbers.floats(rows) + half) * down).floor()) << 16);
        let within = ((columns & low_half) | (rows << 16)).sub_pairs(cell.mul_pairs(size));
        let tile = cells.at(cell.dot(cell_strides));
        // The top three bits flip across, down and along the diagonal, which is undone last.
        let flips = (tile.top_bit() & low_half) | (tile << 1).top_bit().without(low_half);
        let within = (last.sub_pairs(within) & flips) | within.without(flips);
        let within = (tile << 2).top_bit().choose((within << 16) | (within >> 16), within);
        let is_empty = (tile & number).equals(V::splat(0));
        ((corners.at(tile & number) + within).dot(strides) | is_empty).store(four);
    }
    let (tileset, tint) = (Table::<V>::new(tiles.tileset.raw().0), Tint4::splat(*tint));
    for four in fours {
        tint.apply(tileset.at(V::load(four)).without(V::load(four).top_bit())).store(four);
    }
}
