//! Sizes past which input is refused, before any large allocation.

use super::{Result, require};

/// The longest side of a frame or an image, in pixels.
pub const IMAGE_SIDE: u32 = 8192;
/// The longest diagonal of a frame that is drawn with roll, in pixels.
pub const ROLLED_DIAGONAL: u32 = 8000;
/// The longest side of a level, in cells.
pub const LEVEL_SIDE: u32 = 4096;
/// The longest side of a tile map, in texels. In cells it is [`LEVEL_SIDE`].
pub const TILE_MAP_SIDE: u32 = 1 << 20;
/// The most layers in a tile map.
pub const TILE_LAYERS: usize = 16;
/// The most tiles in a tileset.
pub const TILES: usize = 1 << 20;
/// The most frames of all a tile map's animations.
pub const TILE_FRAMES: usize = 65_536;
/// The most planes over and under a floor.
pub const PLANES: usize = 8;
/// The most characters in a level's legend.
pub const LEGEND_ENTRIES: usize = 4096;
/// How far a cell's floor or ceiling may lie from 0, in cells.
pub const CELL_HEIGHT: f64 = 1000.0;
/// The most runs of cells in a level's saved state.
pub const STATE_RUNS: usize = 1 << 18;
/// How many cells away exploring can see.
pub const EXPLORING_DISTANCE: f64 = 256.0;
/// The most decals that come and go in one level, and the most that are kept.
pub const DECALS: usize = 4096;
/// The most sprites in one world.
pub const SPRITES: usize = 65_536;
/// The most lights in one world.
pub const LIGHTS: usize = 1024;
/// The greatest radius of a light that casts shadows, in cells.
pub const MAZE_LIGHT_RADIUS: f64 = 64.0;
/// The most bands from dark to full brightness.
pub const LIGHT_BANDS: u32 = 64;
/// The most cycle ranges in one picture.
pub const CYCLE_RANGES: usize = 256;
/// The most palettes for a picture's hours.
pub const HOUR_PALETTES: usize = 96;
/// The longest attachment of a picture, in bytes.
pub const ATTACHMENT_BYTES: usize = 32 << 20;
/// The most points in a flow's path.
pub const FLOW_PATH: usize = 4096;
/// The most drawing calls in one frame of a stage.
pub const STAGE_CALLS: usize = 1 << 20;
/// The longest side of a frame for a terminal, in pixels.
pub const TERMINAL_SIDE: u32 = 2048;
/// The largest file, in bytes.
pub const FILE_BYTES: usize = 64 << 20;

/// The most colours in a palette.
pub(crate) const PALETTE_COLORS: usize = 256;
/// The largest side of a font pixel.
pub(crate) const TEXT_SCALE: u32 = 1024;
/// The most colours in a sky's gradient.
pub(crate) const SKY_COLORS: usize = 256;
/// The most layers in a sky.
pub(crate) const SKY_LAYERS: usize = 16;
/// How many times a sky's layer may fit into a full turn.
pub(crate) const SKY_REPEATS: std::ops::RangeInclusive<f64> = 0.01..=1000.0;
/// How far from 0 a field of a floor's matrix may be.
pub(crate) const AFFINE_REACH: f64 = 1e9;

/// The number of pixels in an image of a size that is allowed.
pub(crate) fn image_area(width: u32, height: u32) -> Result<usize> {
    require((1..=IMAGE_SIDE).contains(&width), &("width", "from 1 to 8192"))?;
    require((1..=IMAGE_SIDE).contains(&height), &("height", "from 1 to 8192"))?;
    Ok(width as usize * height as usize)
}
