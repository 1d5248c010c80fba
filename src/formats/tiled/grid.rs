//! The map's cells: how many there are, how large, and where the first one lies.

use super::cells;
use crate::data::limits;
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::reading;
use crate::formats::text::quoted;
use crate::formats::tree::Node;

/// A rectangle of cells, in Tiled's own coordinates.
#[derive(Clone, Copy, PartialEq)]
pub struct Block {
    pub left: i64,
    pub top: i64,
    pub columns: u32,
    pub rows: u32,
}

impl Block {
    /// The least block that holds both.
    fn with(self, other: Self) -> Self {
        let span = |a: i64, a_length: u32, b: i64, b_length: u32| {
            let end = (a + i64::from(a_length)).max(b + i64::from(b_length));
            (a.min(b), u32::try_from(end - a.min(b)).unwrap_or(u32::MAX))
        };
        let (left, columns) = span(self.left, self.columns, other.left, other.columns);
        let (top, rows) = span(self.top, self.rows, other.top, other.rows);
        Self { left, top, columns, rows }
    }
}

#[derive(Clone, Copy)]
pub struct Grid {
    /// An infinite map is cut to its chunks. Any other starts at (0, 0).
    pub cells: Block,
    pub is_infinite: bool,
    pub tile_width: u32,
    pub tile_height: u32,
    /// The order of drawing, which matters where tiles are larger than their cells.
    pub goes_left: bool,
    pub goes_up: bool,
}

impl Grid {
    pub fn read(map: &Node) -> Result<Self> {
        if let Some(orientation) = map.text("orientation").filter(|&orientation| orientation != "orthogonal") {
            let message = format!("the map is {}, and only orthogonal maps are read", quoted(orientation));
            return Err(Code::Unsupported.because(message).at(map.position_of("orientation")));
        }
        let is_infinite = map.flag("infinite")? == Some(true);
        let cells = match is_infinite.then(|| chunks_within(map)).transpose()?.flatten() {
            Some(chunks) => chunks,
            None => Block { left: 0, top: 0, columns: map.positive("width")?, rows: map.positive("height")? },
        };
        let order = map.text("renderorder").unwrap_or_default();
        let grid = Self {
            cells,
            is_infinite,
            tile_width: map.positive("tilewidth")?,
            tile_height: map.positive("tileheight")?,
            goes_left: order.starts_with("left"),
            goes_up: order.ends_with("up"),
        };
        if cells.columns.max(cells.rows) > limits::LEVEL_SIDE {
            Err(grid.too_large(map, limits::TILE_MAP_SIDE))
        } else {
            Ok(grid)
        }
    }

    /// Refuses a map that is more than `side` pixels wide or high, and a cell that no picture can hold.
    pub fn require_within(self, side: u32, map: &Node) -> Result<()> {
        if self.longer_side() > side {
            return Err(self.too_large(map, side));
        }
        reading::area(self.tile_width, self.tile_height)
            .map(drop)
            .map_err(|fault| fault.at(map.position_of("tilewidth")))
    }

    fn too_large(self, map: &Node, side: u32) -> FormatError {
        let size =
            format!("{}×{} cells and {}×{} pixels", self.cells.columns, self.cells.rows, self.width(), self.height());
        let way_out = if side == limits::IMAGE_SIDE { ", unless it is loaded as a tile map" } else { "" };
        let message = format!("the map is {size}; the limits are {} and {side} a side{way_out}", limits::LEVEL_SIDE);
        Code::TooLarge.because(message).at(map.position_of("width"))
    }

    pub fn longer_side(self) -> u32 {
        self.width().max(self.height())
    }

    pub fn width(self) -> u32 {
        self.cells.columns.saturating_mul(self.tile_width)
    }

    pub fn height(self) -> u32 {
        self.cells.rows.saturating_mul(self.tile_height)
    }

    /// Where the picture's top left corner is among Tiled's pixels.
    pub fn origin(self) -> (f64, f64) {
        (self.cells.left as f64 * f64::from(self.tile_width), self.cells.top as f64 * f64::from(self.tile_height))
    }
}

/// The block that holds every chunk of a map's or a group's layers.
fn chunks_within(group: &Node) -> Result<Option<Block>> {
    let mut all: Option<Block> = None;
    for layer in group.children("layers") {
        let own = cells::chunks(layer)?.into_iter().map(|(_, block)| block);
        all = own.chain(chunks_within(layer)?).chain(all).reduce(Block::with);
    }
    Ok(all)
}
