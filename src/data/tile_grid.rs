//! A map as a grid of tile numbers.

use super::{Result, limits, require};

/// The cells of a tile map, and how its tileset is cut. Tiles count from 1, along the tileset's rows, and 0 is no tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileGrid {
    /// The width in cells, from 1 to 4096.
    pub columns: u32,
    /// The height in cells, from 1 to 4096.
    pub rows: u32,
    /// A tile's width in texels. The map is at most 1,048,576 texels a side.
    pub tile_width: u32,
    /// A tile's height in texels.
    pub tile_height: u32,
    /// Texels before the tileset's first tile, across and down. 0 at first.
    pub margin: u32,
    /// Texels between its tiles. 0 at first.
    pub spacing: u32,
    /// 1 to 16 layers from the bottom up, each with a tile's number and its flips at `row × columns + column`.
    pub layers: Vec<Vec<u32>>,
    /// The frames of the tiles that are animated. Each tile's are side by side, in their order.
    pub animations: Vec<TileFrame>,
}

/// One frame of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileFrame {
    /// The number that the cells hold.
    pub tile: u32,
    /// The tile that they show in this frame.
    pub shows: u32,
    /// How long it shows.
    pub seconds: f64,
}

impl TileGrid {
    /// The bit of a cell that mirrors its tile from left to right, as in Tiled.
    pub const FLIP_X: u32 = 1 << 31;
    /// The bit that mirrors it from top to bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// The bit that swaps a square tile's x and y, before the other two.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// The bits that hold the tile's number.
    pub const NUMBER: u32 = Self::FLIP_DIAGONAL - 1;

    /// A grid with no layers yet.
    pub fn new(columns: u32, rows: u32, tile_width: u32, tile_height: u32) -> Self {
        Self {
            columns,
            rows,
            tile_width,
            tile_height,
            margin: 0,
            spacing: 0,
            layers: Vec::new(),
            animations: Vec::new(),
        }
    }

    /// How many cells a layer has, if the sizes are allowed.
    pub(crate) fn area(&self) -> Result<usize> {
        for (cells, texels) in [(self.columns, self.tile_width), (self.rows, self.tile_height)] {
            require((1..=limits::LEVEL_SIDE).contains(&cells), &("columns and rows", "from 1 to 4096"))?;
            require((1..=limits::IMAGE_SIDE).contains(&texels), &("tile_width and tile_height", "from 1 to 8192"))?;
            require(cells * texels <= limits::TILE_MAP_SIDE, &("a tile map", "at most 1048576 texels a side"))?;
        }
        Ok(self.columns as usize * self.rows as usize)
    }
}
