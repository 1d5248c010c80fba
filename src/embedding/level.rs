//! A level on its way in, and a maze's answers on their way out.

use super::{Flat, Form, choices, fields};
use crate::data::{Error, memory};
use crate::record::Rule;
use crate::{Cell, Face, Faces, Hit, Level, Point, Raycaster, Result, Shape, SpriteId, Surface, Texture, Tile};

choices!(Face as "FACES" { North = "north", South = "south", East = "east", West = "west", });
choices! {
    /// The fields of a legend's entry, of which it has at most one.
    enum ShapeName as "SHAPES" { Wall = "wall", Sprite = "sprite", Door = "door", Thin = "thin", }
}

fields!(Cell in "cell." { x: i32, y: i32, });
fields!(Hit in "" { distance: f64, point: Flat<Point>, cell: Cell, face: Option<Face>, sprite: Option<SpriteId>, });

fields! {
    /// A legend's entry. Each surface is a place among the level's textures.
    struct TileRecord in "" {
        shape: Option<ShapeName>,
        /// Any shape but a wall has the same in all four.
        north: u32,
        south: u32,
        east: u32,
        west: u32,
        floor: Option<u32>,
        ceiling: Option<u32>,
        is_under_sky: bool,
        light: f64 => Rule::FRACTION,
    }
}

/// A level that comes a row and an entry at a time, so that no part is too large to hand over.
#[derive(Debug)]
pub struct LevelParts {
    textures: Vec<Texture>,
    level: Level<Texture>,
}

fn texture(textures: &[Texture], place: u32) -> Result<Texture> {
    textures.get(place as usize).cloned().ok_or(Error::Invalid(&("a surface", "one of the level's")))
}

impl LevelParts {
    /// A level with no rows. `floor` and `ceiling` are places in `textures`.
    pub fn new(textures: &[Texture], floor: u32, ceiling: Option<u32>) -> Result<Self> {
        let surface = |place| texture(textures, place).map(Surface::Image);
        let (floor, ceiling) = (surface(floor)?, ceiling.map(surface).transpose()?);
        let level = Level { rows: Vec::new(), legend: Vec::new(), floor, ceiling };
        Ok(Self { textures: memory::collect(textures.iter().cloned())?, level })
    }

    /// Adds the next row.
    pub fn add_row(&mut self, row: &str) -> Result<()> {
        let copy = String::from_utf8(memory::collect(row.bytes())?).unwrap_or_default();
        memory::push(&mut self.level.rows, copy)
    }

    /// Adds an entry of the legend, from its record.
    pub fn add_tile(&mut self, character: char, record: &[f64]) -> Result<()> {
        let TileRecord { shape, north, south, east, west, floor, ceiling, is_under_sky, light } =
            TileRecord::read(record)?;
        let surface = |place| texture(&self.textures, place).map(Surface::Image);
        let shape = match shape {
            None => Shape::Open,
            Some(ShapeName::Wall) => Shape::Wall(Faces {
                north: surface(north)?,
                south: surface(south)?,
                east: surface(east)?,
                west: surface(west)?,
            }),
            Some(ShapeName::Sprite) => Shape::Sprite(texture(&self.textures, north)?),
            Some(ShapeName::Door) => Shape::Door(surface(north)?),
            Some(ShapeName::Thin) => Shape::Thin(surface(north)?),
        };
        let ceiling = if is_under_sky { Some(None) } else { ceiling.map(surface).transpose()?.map(Some) };
        let tile = Tile { shape, floor: floor.map(surface).transpose()?, ceiling, light };
        memory::push(&mut self.level.legend, (character, tile))
    }

    /// The level so far.
    pub fn level(&self) -> &Level<Texture> {
        &self.level
    }
}

/// A row of a maze's level as it now is.
pub fn row_of(maze: &Raycaster, y: i32) -> String {
    (0..maze.row_length(y)).map(|x| maze.cell_at(Cell { x, y })).collect()
}
