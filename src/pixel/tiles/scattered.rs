//! Pixels that may each lie in any cell.

use super::Tiles;
use crate::data::TileGrid;
use crate::pixel::places::PLACE;
use crate::pixel::table::Table;
use crate::pixel::tint::Tint4;
use crate::pixel::{Floats, Places, Span, Tint, Vector, WholeNumbers, vectorized};

impl Tiles<'_> {
    /// Fills `span` with the texels at `places` of the whole map, and says whether any cell there has a tile.
    #[inline(never)]
    pub fn fetch(&self, span: Span, places: &Places, tint: &Tint) -> bool {
        vectorized!(fetch(self, span.fours(), places, tint))
    }
}

#[inline(always)]
fn fetch<V: Vector>(tiles: &Tiles, fours: &mut [[u32; 4]], places: &Places, tint: &Tint) -> bool {
    let (grid, numbers, place, half) =
        (tiles.grid, WholeNumbers::<V>::new(), V::constant(PLACE), V::constant_floats(0.5));
    let (cells, corners) = (Table::<V>::new(tiles.cells), Table::<V>::new(tiles.tileset.corners));
    let (across, down) = (V::floats(1.0 / f64::from(grid.tile_width)), V::floats(1.0 / f64::from(grid.tile_height)));
    let (size, last) =
        (V::pairs(grid.tile_width, grid.tile_height), V::pairs(grid.tile_width - 1, grid.tile_height - 1));
    let (cell_strides, strides) = (V::pairs(1, grid.columns), V::pairs(1, tiles.tileset.texels.raw().1 as u32));
    let (low_half, number, mut all) = (V::constant(0xffff), V::constant(TileGrid::NUMBER), V::splat(0));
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
        ((corners.at(tile & number) + within.dot(strides)) | is_empty).store(four);
        all = all | tile;
    }
    let (tileset, tint) = (Table::<V>::new(tiles.tileset.texels.raw().0), Tint4::splat(*tint));
    for four in fours {
        tint.apply(tileset.at(V::load(four)).without(V::load(four).top_bit())).store(four);
    }
    !(all & number).is_zero()
}
