//! What a loaded map holds.

use std::rc::Rc;

use crate::data::{Bitmap, TileGrid};
use crate::formats::error::Warning;

/// A Tiled map: its picture, and what a game's logic needs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledMap {
    /// The visible tile layers and image layers, drawn together. It is transparent where they have nothing.
    /// With a `grid`, it is the tileset.
    pub map: Bitmap,
    /// For a map that [`load_large_tiled`](super::load_large_tiled) has not drawn, its visible layers and its animations.
    pub grid: Option<TileGrid>,
    /// For an infinite map, the pixel of Tiled's that is the top left of `map`. Cells and objects count from there.
    pub origin: Option<(f64, f64)>,
    /// The width in cells.
    pub columns: u32,
    /// The height in cells.
    pub rows: u32,
    /// A cell's width in pixels.
    pub tile_width: u32,
    /// A cell's height in pixels.
    pub tile_height: u32,
    /// Every tile layer, hidden ones too, from the bottom up.
    pub layers: Vec<TiledLayer>,
    /// The tiles that have a type or properties, by rising id.
    pub tiles: Vec<TiledTile>,
    /// The picture of each tile that a visible layer or an object shows, and of each frame of those, by rising id.
    pub images: Vec<(u32, Rc<Bitmap>)>,
    /// The frames of each of those tiles that is animated, by rising id.
    pub animations: Vec<(u32, Vec<TiledFrame>)>,
    /// The objects of every object layer. They are not drawn.
    pub objects: Vec<TiledObject>,
    /// The map's custom properties.
    pub properties: TiledProperties,
    /// What was left out.
    pub warnings: Vec<Warning>,
}

/// A layer of tiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledLayer {
    /// The layer's name.
    pub name: String,
    /// Whether it and all its groups are visible.
    pub visible: bool,
    /// Each cell's global tile id, row by row, without the flip bits. 0 is empty.
    pub tiles: Vec<u32>,
    /// The layer's custom properties.
    pub properties: TiledProperties,
}

/// What a tileset says about one tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledTile {
    /// The global id, as in [`TiledLayer::tiles`].
    pub id: u32,
    /// The tile's type, which Tiled also calls its class.
    pub class: String,
    /// The tile's custom properties.
    pub properties: TiledProperties,
}

/// One frame of an animated tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledFrame {
    /// The global id of the tile that it shows.
    pub tile: u32,
    /// That tile's picture.
    pub image: Rc<Bitmap>,
    /// How long it shows.
    pub seconds: f64,
}

/// An object, with its template's fields filled in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledObject {
    /// The id that is unique in the map.
    pub id: u32,
    /// The object's name.
    pub name: String,
    /// The object's type or class, or else its tile's.
    pub class: String,
    /// Its layer's name.
    pub layer: String,
    /// Its shape.
    pub shape: TiledShape,
    /// In map pixels, with its layer's offset: the left edge.
    pub x: f64,
    /// The top edge, or the bottom edge of a tile.
    pub y: f64,
    /// The width in pixels.
    pub width: f64,
    /// The height in pixels.
    pub height: f64,
    /// In radians about (x, y), growing from +x toward +y.
    pub rotation: f64,
    /// Whether it and its layer are visible.
    pub visible: bool,
    /// The global id of its tile, or 0.
    pub tile: u32,
    /// Its tile's picture, flipped as the object is.
    pub image: Option<Rc<Bitmap>>,
    /// The corners of a polygon or a polyline, from (x, y).
    pub points: Vec<(f64, f64)>,
    /// The object's custom properties.
    pub properties: TiledProperties,
}

/// What an object is drawn as in Tiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TiledShape {
    /// A rectangle.
    Rectangle,
    /// An ellipse.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// A point.
    Point,
    /// A closed line.
    Polygon,
    /// An open line.
    Polyline,
    /// A tile.
    Tile,
    /// A box of text.
    Text,
}

impl TiledShape {
    /// The shape as Tiled and the npm package spell it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rectangle => "rectangle",
            Self::Ellipse => "ellipse",
            Self::Capsule => "capsule",
            Self::Point => "point",
            Self::Polygon => "polygon",
            Self::Polyline => "polyline",
            Self::Tile => "tile",
            Self::Text => "text",
        }
    }
}

/// Custom properties by name, each name once.
pub type TiledProperties = Vec<(String, TiledProperty)>;

/// A custom property's value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TiledProperty {
    /// A string, a colour or a file's path.
    Text(String),
    /// An int, a float or an object's id.
    Number(f64),
    /// A bool.
    Bool(bool),
    /// The members of a class that were set.
    Class(TiledProperties),
}
