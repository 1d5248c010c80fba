//! A map that is a tileset and a grid of numbers, and is never drawn whole.

use std::cell::RefCell;
use std::rc::Rc;

use super::tile_rows::{RowScratch, TileRows};
use crate::data::{Error, Result, TileFrame, TileGrid, limits, memory, require};
use crate::pixel::{Frame, Texture};
use crate::view::Cell;

/// A floor's map made of tiles. A clone is the same map, and a change to it or to its tileset shows in the next frame.
#[derive(Clone)]
pub struct TileMap(Rc<Shared>);

struct Shared {
    tileset: Texture,
    /// The size that the tileset was cut at.
    tileset_size: (u32, u32),
    state: RefCell<State>,
    scratch: RefCell<RowScratch>,
}

pub(super) struct State {
    pub grid: TileGrid,
    /// As `Tileset` takes them.
    pub corners: Vec<u32>,
    time: f64,
    /// How many cells of the bottom layer have no tile.
    gaps: usize,
}

impl TileMap {
    /// Cuts `tileset` as `grid` says, into at most 1,048,576 tiles. The tileset must then keep its size.
    pub fn new(tileset: &Texture, grid: TileGrid) -> Result<Self> {
        let (area, tileset_size @ (width, height)) = (grid.area()?, tileset.size());
        require(grid.margin.max(grid.spacing) <= limits::IMAGE_SIDE, &("margin and spacing", "from 0 to 8192"))?;
        let count = (fitting(&grid, width, grid.tile_width) * fitting(&grid, height, grid.tile_height)) as usize;
        require((1..=limits::TILES).contains(&count), &("tileset", "as large as 1 to 1048576 tiles"))?;
        require((1..=limits::TILE_LAYERS).contains(&grid.layers.len()), &("layers", "from 1 to 16 in number"))?;
        for layer in &grid.layers {
            require(layer.len() == area, &("layers: each", "columns × rows long"))?;
            layer.iter().enumerate().try_for_each(|(place, &tile)| check_tile(&grid, count, place, tile))?;
        }
        require(grid.animations.len() <= limits::TILE_FRAMES, &("animations", "at most 65536 frames in all"))?;
        for &TileFrame { tile, shows, seconds } in &grid.animations {
            let is_known = |tile: u32| (1..=count).contains(&(tile as usize));
            require(
                is_known(tile) && is_known(shows),
                &("animations: each tile", "in the tileset, whose first tile is 1"),
            )?;
            require((0.0..=1e9).contains(&seconds), &("animations: seconds", "from 0 to 1e9"))?;
        }
        let corners = memory::collect((0..count as u32 + 1).map(|tile| corner_of(&grid, width, tile)))?;
        let gaps = grid.layers[0].iter().map(|&tile| gap_in(tile)).sum();
        let (state, scratch) =
            (RefCell::new(State { grid, corners, time: 0.0, gaps }), RefCell::new(RowScratch::new()?));
        let map = Self(Rc::new(Shared { tileset: tileset.clone(), tileset_size, state, scratch }));
        map.set_time(0.0).map(|()| map)
    }

    /// The picture that the tiles are cut from.
    pub fn tileset(&self) -> &Texture {
        &self.0.tileset
    }

    /// The width and height in texels.
    pub fn size(&self) -> (u32, u32) {
        let grid = &self.0.state.borrow().grid;
        (grid.columns * grid.tile_width, grid.rows * grid.tile_height)
    }

    /// A cell's tile with its flips, or `None` if there is no such cell or layer.
    pub fn get(&self, cell: Cell, layer: usize) -> Option<u32> {
        let grid = &self.0.state.borrow().grid;
        Some(grid.layers.get(layer)?[place_of(grid, cell)?])
    }

    /// Changes a cell's tile and its flips.
    pub fn set(&self, cell: Cell, layer: usize, tile: u32) -> Result<()> {
        let State { grid, corners, gaps, .. } = &mut *self.0.state.borrow_mut();
        require(layer < grid.layers.len(), &("layer", "one that the map has, from 0"))?;
        let place = place_of(grid, cell).ok_or(Error::Invalid(&("column and row", "within the map")))?;
        check_tile(grid, corners.len() - 1, place, tile)?;
        let before = std::mem::replace(&mut grid.layers[layer][place], tile);
        if layer == 0 {
            *gaps = *gaps + gap_in(tile) - gap_in(before);
        }
        Ok(())
    }

    /// Lends `draw` its rows, and says whether they are opaque. `tileset` is its own.
    pub(super) fn lend(
        &self,
        tileset: &Frame,
        repeats: bool,
        draw: &mut dyn FnMut(&TileRows, bool) -> Result<()>,
    ) -> Result<()> {
        let is_as_cut = (tileset.width() as u32, tileset.height() as u32) == self.0.tileset_size;
        require(is_as_cut, &("tileset", "the size that it had when its tile map was made"))?;
        let state = &*self.0.state.borrow();
        draw(&TileRows::new(state, &self.0.scratch, tileset.texels(), repeats), state.gaps == 0 && tileset.is_opaque())
    }

    /// The moment that the animations show, in seconds. It is 0 at first.
    pub fn time(&self) -> f64 {
        self.0.state.borrow().time
    }

    /// Sets that moment. Each animation repeats.
    pub fn set_time(&self, seconds: f64) -> Result<()> {
        require(seconds.is_finite(), &("time", "a finite number"))?;
        let State { grid, corners, time, .. } = &mut *self.0.state.borrow_mut();
        *time = seconds;
        for frames in grid.animations.chunk_by(|a, b| a.tile == b.tile) {
            let period: f64 = frames.iter().map(|frame| frame.seconds).sum();
            // Sums of tenths are a hair off, and a frame must still begin on time.
            let turns = (seconds + 1e-9) / period;
            let mut left = (turns - turns.floor()) * period;
            let frame = frames.iter().find(|frame| {
                left -= frame.seconds;
                left < 0.0
            });
            corners[frames[0].tile as usize] =
                corner_of(grid, self.0.tileset_size.0, frame.unwrap_or(&frames[0]).shows);
        }
        Ok(())
    }
}

fn gap_in(tile: u32) -> usize {
    (tile & TileGrid::NUMBER == 0).into()
}

fn place_of(grid: &TileGrid, Cell { x, y }: Cell) -> Option<usize> {
    ((x as u32) < grid.columns && (y as u32) < grid.rows).then(|| (y as u32 * grid.columns + x as u32) as usize)
}

/// How many tiles lie along a side of the tileset.
fn fitting(grid: &TileGrid, side: u32, tile: u32) -> u32 {
    (side + grid.spacing).saturating_sub(grid.margin) / (tile + grid.spacing)
}

fn corner_of(grid: &TileGrid, tileset_width: u32, tile: u32) -> u32 {
    let (place, per_row) = (tile.max(1) - 1, fitting(grid, tileset_width, grid.tile_width));
    let at = |place: u32, side: u32| grid.margin + place * (side + grid.spacing);
    at(place % per_row, grid.tile_width) + at(place / per_row, grid.tile_height) * tileset_width
}

#[inline]
fn check_tile(grid: &TileGrid, count: usize, place: usize, cell: u32) -> Result<()> {
    let (tile, columns) = (cell & TileGrid::NUMBER, grid.columns as usize);
    if tile as usize > count {
        return Err(Error::UnknownTile { column: (place % columns) as u16, row: (place / columns) as u16 });
    }
    let fits = cell & TileGrid::FLIP_DIAGONAL == 0 || grid.tile_width == grid.tile_height;
    require(fits, &("a tile that is flipped along its diagonal", "square"))
}

impl std::fmt::Debug for TileMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TileMap").field("size", &self.size()).field("tileset", self.tileset()).finish_non_exhaustive()
    }
}
