//! What covers a floor and its planes.

use retroraster::embedding::{self, Choice, OutsideName};
use retroraster::{Cell, Color, Map, Outside, Plane, TileGrid, TileMap};
use wasm_bindgen::prelude::*;

use super::texture::RawTexture;
use super::{JsResult, address_of, mailbox, parcel};

#[wasm_bindgen]
pub struct RawMap(pub(super) Map);

#[wasm_bindgen]
impl RawMap {
    pub fn of_texture(texture: &RawTexture) -> Self {
        Self((&texture.0).into())
    }

    pub fn of_tiles(tiles: &RawTileMap) -> Self {
        Self((&tiles.0).into())
    }
}

#[wasm_bindgen]
pub struct RawOutside(pub(super) Outside);

#[wasm_bindgen]
impl RawOutside {
    pub fn named(place: usize) -> Self {
        Self(OutsideName::at(place).into())
    }

    pub fn color(pixel: u32) -> Self {
        Self(Outside::Color(Color::from_pixel(pixel)))
    }

    pub fn checker(even: u32, odd: u32, size: f64) -> Self {
        Self(Outside::Checker { colors: [even, odd].map(Color::from_pixel), size })
    }

    pub fn tile(tile: &RawTexture) -> Self {
        Self(Outside::Tile(tile.0.clone()))
    }
}

/// A list of planes to pass in one call.
#[wasm_bindgen]
pub struct RawPlanes(pub(super) Vec<Plane>);

#[wasm_bindgen]
impl RawPlanes {
    #[wasm_bindgen(constructor)]
    pub fn new() -> JsResult<Self> {
        embedding::require_slack()?;
        Ok(Self(Vec::new()))
    }

    /// Takes its placing from the mailbox.
    pub fn push(&mut self, map: &RawMap, outside: &RawOutside) -> JsResult {
        let mut plane = Plane::new(map.0.clone(), 0.0);
        (plane.outside, plane.placing) = (outside.0.clone(), mailbox::take()?);
        Ok(embedding::push(&mut self.0, plane)?)
    }
}

/// A grid whose layers JavaScript writes.
#[wasm_bindgen]
pub struct RawTileGrid(TileGrid);

#[wasm_bindgen]
impl RawTileGrid {
    /// Takes its sizes from the mailbox, and its frames from the parcel.
    #[wasm_bindgen(constructor)]
    pub fn new(layers: usize) -> JsResult<Self> {
        Ok(Self(mailbox::with(|record| embedding::tile_grid(record, layers, &parcel::take()))?))
    }

    pub fn address(&self, layer: usize) -> usize {
        self.0.layers.get(layer).map_or(0, |cells| address_of(cells))
    }
}

#[wasm_bindgen]
pub struct RawTileMap(TileMap);

#[wasm_bindgen]
impl RawTileMap {
    /// It leaves `grid` empty.
    #[wasm_bindgen(constructor)]
    pub fn new(tileset: &RawTexture, grid: &mut RawTileGrid) -> JsResult<Self> {
        Ok(Self(TileMap::new(&tileset.0, std::mem::replace(&mut grid.0, TileGrid::new(0, 0, 0, 0)))?))
    }

    /// −1 if there is no such cell.
    pub fn get(&self, x: i32, y: i32, layer: usize) -> f64 {
        self.0.get(Cell { x, y }, layer).map_or(-1.0, f64::from)
    }

    pub fn set(&self, x: i32, y: i32, layer: usize, tile: u32) -> JsResult {
        Ok(self.0.set(Cell { x, y }, layer, tile)?)
    }

    pub fn set_time(&self, seconds: f64) -> JsResult {
        Ok(self.0.set_time(seconds)?)
    }
}
