//! A level on its way in, and a maze's answers on their way out.

use super::sprites::fit_to_sheet;
use super::{Form, choices, fields};
use crate::data::{Error, Figure, memory};
use crate::raycast::HEIGHT;
use crate::record::Rule;
use crate::{Axis, Cell, CellHeights, Corner, Faces, Level, Opens, Raycaster, Result, Shape, Surface, Texture, Tile};

choices! {
    /// The fields of a legend's entry, of which it has at most one.
    enum ShapeName as "SHAPES" { Wall = "wall", Sprite = "sprite", Door = "door", Thin = "thin", }
}
choices!(Opens as "OPENINGS" { Sideways = "sideways", Up = "up", Apart = "apart", });
choices!(Axis as "AXES" { X = "x", Y = "y", });
choices!(Corner as "CORNERS" {
    Northwest = "northwest", Northeast = "northeast", Southwest = "southwest", Southeast = "southeast",
});

fields!(CellHeights in "" { floor: f64, ceiling: f64, });

fields! {
    /// Four places among the level's textures.
    struct FacesRecord in "" { north: u32, south: u32, east: u32, west: u32, }
}

fields! {
    /// A legend's entry. Each surface is a place among the level's textures.
    struct TileRecord in "" {
        shape: Option<ShapeName>,
        /// Any shape but a wall has the same in all four.
        faces: FacesRecord,
        floor: Option<u32>,
        ceiling: Option<u32>,
        is_under_sky: bool,
        light: f64 => Rule::FRACTION,
        /// Whether the sprite's rows follow from its sheet.
        has_square_cells: bool,
        floor_height: f64 => HEIGHT,
        ceiling_height: Option<f64> => HEIGHT,
        side: Option<FacesRecord>,
        opens: Option<Opens>,
        jamb: Option<u32>,
        axis: Option<Axis>,
        diagonal: Option<Corner>,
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

    /// Adds an entry of the legend, from its record and then its sprite's.
    pub fn add_tile(&mut self, character: char, record: &[f64]) -> Result<()> {
        let (given, mut figure) = (TileRecord::read(record)?, Figure::read(&record[TileRecord::LENGTH..])?);
        let (picture, surface) = (given.faces.north, |place| texture(&self.textures, place).map(Surface::Image));
        let shape = match given.shape {
            None => Shape::Open,
            Some(ShapeName::Wall) => Shape::Wall(self.faces(given.faces)?),
            Some(ShapeName::Sprite) => {
                let sheet = texture(&self.textures, picture)?;
                fit_to_sheet(&mut figure, &sheet, given.has_square_cells)?;
                Shape::Sprite(sheet)
            }
            Some(ShapeName::Door) => Shape::Door(surface(picture)?),
            Some(ShapeName::Thin) => Shape::Thin(surface(picture)?),
        };
        let optional = |place: Option<u32>| place.map(surface).transpose();
        let tile = Tile {
            shape,
            floor: optional(given.floor)?,
            ceiling: if given.is_under_sky { Some(None) } else { optional(given.ceiling)?.map(Some) },
            light: given.light,
            sprite: figure.sprite,
            look: figure.look,
            floor_height: given.floor_height,
            ceiling_height: given.ceiling_height,
            side: given.side.map(|side| self.faces(side)).transpose()?,
            opens: given.opens,
            jamb: optional(given.jamb)?,
            axis: given.axis,
            diagonal: given.diagonal,
        };
        memory::push(&mut self.level.legend, (character, tile))
    }

    /// The level so far.
    pub fn level(&self) -> &Level<Texture> {
        &self.level
    }

    #[inline(never)]
    fn faces(&self, FacesRecord { north, south, east, west }: FacesRecord) -> Result<Faces<Texture>> {
        let surface = |place| texture(&self.textures, place).map(Surface::Image);
        Ok(Faces { north: surface(north)?, south: surface(south)?, east: surface(east)?, west: surface(west)? })
    }
}

/// A row of a maze's level as it now is.
pub fn row_of(maze: &Raycaster, y: i32) -> String {
    (0..maze.row_length(y)).map(|x| maze.cell_at(Cell { x, y })).collect()
}
