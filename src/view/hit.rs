//! What a ray or a pixel meets.

use super::{Point, SpriteId};

/// A cell's column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column, from 0.
    pub x: i32,
    /// The row, from 0.
    pub y: i32,
}

impl Cell {
    /// The cell that holds a point.
    pub fn at(x: f64, y: f64) -> Self {
        Self { x: x.floor() as i32, y: y.floor() as i32 }
    }

    /// Whether its centre lies further than `reach` from a point.
    #[inline(always)]
    pub(crate) fn is_beyond(self, point: Point, reach: f64) -> bool {
        let (x, y) = (f64::from(self.x) + 0.5 - point.x, f64::from(self.y) + 0.5 - point.y);
        x * x + y * y > reach * reach
    }
}

/// A side of a wall, named as its texture is: `North` is what you see when you look north, toward −y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// Seen when looking toward −y.
    North,
    /// Seen when looking toward +y.
    South,
    /// Seen when looking toward +x.
    East,
    /// Seen when looking toward −x.
    West,
}

/// The kind of thing that was hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A wall, a door, a pane, or the side of a step or a lintel.
    Wall,
    /// The floor.
    Floor,
    /// The ceiling.
    Ceiling,
    /// A sprite.
    Sprite,
}

/// The first thing in a ray's way, or what a pixel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it is.
    pub kind: Target,
    /// The true distance along the ray.
    pub distance: f64,
    /// Where the ray ends, on the map.
    pub point: Point,
    /// How far that is above z = 0.
    pub z: f64,
    /// The cell that was hit, or the one that the sprite stands in. A texel of a floor's map counts as a cell.
    pub cell: Cell,
    /// The side of the wall.
    pub face: Option<Face>,
    /// The sprite that was hit.
    pub sprite: Option<SpriteId>,
    /// The place on the picture of the face, the sprite or the cell: from 0 at its left edge to 1 at its right.
    pub u: f64,
    /// The same from its top edge to its bottom.
    pub v: f64,
}

impl Hit {
    /// With the cell and the place of a level surface.
    #[inline(never)]
    pub(crate) fn new(kind: Target, distance: f64, point @ Point { x, y }: Point, z: f64) -> Self {
        let (u, v) = (x - x.floor(), y - y.floor());
        Self { kind, distance, point, z, cell: Cell::at(x, y), face: None, sprite: None, u, v }
    }
}
