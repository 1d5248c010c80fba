//! The floor, and the further planes over and under it.

use super::{Outside, TileMap};
use crate::data::{Blend, Color, Result};
use crate::pixel::{Shader, Texture};
use crate::record::{Rule, record};
use crate::view::{MapLine, Point};

/// What a plane is covered with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Map {
    /// One picture.
    Texture(Texture),
    /// A grid of tiles.
    Tiles(TileMap),
}

impl From<&Texture> for Map {
    fn from(texture: &Texture) -> Self {
        Self::Texture(texture.clone())
    }
}

impl From<&TileMap> for Map {
    fn from(tiles: &TileMap) -> Self {
        Self::Tiles(tiles.clone())
    }
}

impl Map {
    /// The width and height in texels.
    pub fn size(&self) -> (u32, u32) {
        match self {
            Self::Texture(texture) => texture.size(),
            Self::Tiles(tiles) => tiles.size(),
        }
    }

    /// The picture, or the tileset.
    pub(super) fn texture(&self) -> &Texture {
        match self {
            Self::Texture(texture) => texture,
            Self::Tiles(tiles) => tiles.tileset(),
        }
    }
}

const PLACE: Rule = Rule::within(-1e9, 1e9, "from -1e9 to 1e9");

record! {
    /// Where a [`Plane`] lies, and how it is drawn.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Placing in "plane." {
        /// Where its map's left edge lies. Change it to make clouds drift.
        pub x: f64 = 0.0 => PLACE,
        /// Where its map's top edge lies.
        pub y: f64 = 0.0 => PLACE,
        /// How far it is above the floor.
        pub z: f64 = 0.0 => Rule::within(-1e6, 1e6, "from -1e6 to 1e6"),
        /// A texel's side in the world's units. 1 at first.
        pub texel_size: f64 = 1.0 => Rule::within(0.001, 1e6, "from 0.001 to 1e6"),
        /// From 0 to 1. It multiplies each texel's alpha.
        pub opacity: f64 = 1.0 => Rule::FRACTION,
        /// How its texels meet what is behind them. By their alpha at first.
        pub blend: Blend = Blend::Alpha,
    }
}

impl Default for Placing {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A level map at its own height, such as clouds, a roof, or the city under a track. It is seen from both sides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plane {
    /// What it is covered with.
    pub map: Map,
    /// What lies beyond that. It repeats at first.
    pub outside: Outside,
    /// Where it lies.
    pub placing: Placing,
}

impl Plane {
    /// A plane `z` above the floor, which repeats its map without end.
    pub fn new(map: impl Into<Map>, z: f64) -> Self {
        Self { map: map.into(), outside: Outside::Wrap, placing: Placing { z, ..Placing::DEFAULT } }
    }

    pub(super) fn check(&self) -> Result<()> {
        self.placing.check().and(self.outside.check())
    }

    /// A line of the world, in its map's texels.
    #[inline(always)]
    pub(super) fn on_map(&self, line: MapLine) -> MapLine {
        let Placing { x, y, texel_size, .. } = self.placing;
        let density = 1.0 / texel_size;
        MapLine { start: line.start.moved(Point { x, y }, -1.0), ..line }.scaled([density, density])
    }

    pub(super) fn shader(&self) -> Shader {
        Shader::new(self.placing.blend, self.placing.opacity, Color::WHITE, Color::TRANSPARENT)
    }
}
