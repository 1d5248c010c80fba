//! A Tiled map as a raycaster's level.

mod legend;
mod plan;
mod settings;
mod things;

use std::io;
use std::rc::Rc;

use plan::Plan;
use settings::{Owner, Settings, Source};
pub use things::TiledSprite;

use super::images::Images;
use super::{Opened, TiledFrame, TiledObject, TiledProperties, open, parse_map, properties};
use crate::data::{Bitmap, Color, Level, Light};
use crate::formats::error::{Result, Warning};
use crate::formats::reading::ReadFile;

/// A Tiled map that is ready to walk through.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledLevel {
    /// Each different set of a cell's tiles has a character. Uses of one tile share one bitmap.
    pub level: Level<Rc<Bitmap>>,
    /// The map's property `ceilingHeight`, or 1.
    pub ceiling_height: f64,
    /// The map's property `ambient`, or white.
    pub ambient: Color,
    /// The first object that is named or classed `start`, or else the first open cell.
    pub start: TiledStart,
    /// The tile objects.
    pub sprites: Vec<TiledSprite>,
    /// The objects that are named or classed `light`, and the tile objects that have an `intensity`.
    pub lights: Vec<Light>,
    /// Each picture of the level or of a sprite whose tile is animated, with its frames.
    pub animations: Vec<(Rc<Bitmap>, Vec<TiledFrame>)>,
    /// Every object, in map pixels, for the game's own use.
    pub objects: Vec<TiledObject>,
    /// A cell's width and height in those pixels.
    pub tile_size: (u32, u32),
    /// The map's custom properties.
    pub properties: TiledProperties,
    /// What was left out.
    pub warnings: Vec<Warning>,
}

/// Where a level's player starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TiledStart {
    /// In cells.
    pub x: f64,
    /// In cells.
    pub y: f64,
    /// The height of the floor there.
    pub floor: f64,
    /// The heading, in radians as the camera's.
    pub angle: f64,
}

/// Whether a file is a Tiled map whose class is `level`, by which it asks to be walked through and not flown over.
pub fn is_tiled_level(bytes: &[u8]) -> bool {
    parse_map(bytes).is_ok_and(|map| map.text("class").is_some_and(|class| class.trim().eq_ignore_ascii_case("level")))
}

/// Reads a `.tmx` or `.tmj` map that has tile layers named `walls`, `floor` or `ceiling`.
///
/// `read_file` is asked as by [`load_tiled`](super::load_tiled).
pub fn load_tiled_level(bytes: &[u8], mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<TiledLevel> {
    open(bytes, &mut read_file, None, &build)
}

fn build(mut opened: Opened, read_file: ReadFile) -> Result<TiledLevel> {
    let plan = Plan::new(&mut opened)?;
    let Opened { root, grid, mut objects, mut tilesets, mut budget, mut reading, .. } = opened;
    let mut cells = legend::cells_in(&plan, &tilesets)?;
    tilesets.want_cells(&cells);
    tilesets.fetch(read_file, &mut reading)?;

    let images = &mut Images::new(&tilesets, &mut reading);
    let level = legend::level_of(&plan, grid.cells.columns as usize, images)?;
    images.dress(&mut objects)?;
    cells.extend(objects.iter().map(|(_, cell)| cell));
    cells.sort_unstable();
    cells.dedup();
    let mut animations = Vec::new();
    for cell in cells {
        let frames = images.frames_of(cell)?;
        animations.extend(images.of(cell)?.filter(|_| !frames.is_empty()).map(|image| (image, frames)));
    }
    let properties = properties::read(root, &mut budget)?;
    let settings = Settings(vec![Source { owner: Owner::Map, class: "", properties: &properties }]);
    let mut loaded = TiledLevel {
        level,
        ceiling_height: settings.number("ceilingHeight", legend::HEIGHTS)?.unwrap_or(1.0),
        ambient: settings.color("ambient")?.unwrap_or(Color::WHITE),
        start: TiledStart::default(),
        sprites: Vec::new(),
        lights: Vec::new(),
        animations,
        objects: Vec::new(),
        tile_size: (grid.tile_width, grid.tile_height),
        properties,
        warnings: reading.warnings,
    };
    let objects: Vec<_> = objects.into_iter().map(|(object, _)| object).collect();
    loaded.furnish(&objects, grid, &tilesets)?;
    Ok(TiledLevel { objects, ..loaded })
}
