use retroraster::{Cell, Faces, Level, Point, Ray, Raycaster, Shape, Surface, Texture, Tile, embedding};
use wasm_bindgen::prelude::*;

use crate::JsResult;
use crate::view::{RawTextures, RawView, Renderer};

/// A level on its way in. Surfaces are places in a [`RawTextures`], and a negative place is none.
#[wasm_bindgen]
pub struct RawLevel(Level<Texture>);

/// A tile's ceiling that is the level's. Any other negative place is the sky.
const INHERITED: i32 = -2;

fn surface(textures: &RawTextures, place: i32) -> Option<Surface<Texture>> {
    textures.0.get(place as usize).cloned().map(Surface::Image)
}

#[wasm_bindgen]
impl RawLevel {
    #[wasm_bindgen(constructor)]
    pub fn new(textures: &RawTextures, floor: i32, ceiling: i32) -> JsResult<Self> {
        let floor = surface(textures, floor).ok_or(JsValue::UNDEFINED)?;
        Ok(Self(Level { rows: Vec::new(), legend: Vec::new(), floor, ceiling: surface(textures, ceiling) }))
    }

    pub fn add_row(&mut self, row: String) {
        self.0.rows.push(row);
    }

    /// `shape` counts the variants of [`Shape`] in their order. `places` has four faces, the floor and the ceiling.
    pub fn add_tile(
        &mut self,
        textures: &RawTextures,
        character: u32,
        shape: u8,
        places: &[i32],
        light: f64,
    ) -> JsResult {
        let at = |which: usize| surface(textures, *places.get(which)?);
        let mut build = || {
            let shape = match shape {
                0 => Shape::Open,
                1 => Shape::Wall(Faces { north: at(0)?, south: at(1)?, east: at(2)?, west: at(3)? }),
                2 => Shape::Sprite(textures.0.get(*places.first()? as usize)?.clone()),
                3 => Shape::Door(at(0)?),
                _ => Shape::Thin(at(0)?),
            };
            let ceiling = (*places.get(5)? != INHERITED).then(|| at(5));
            let mut tile = Tile::new(shape);
            (tile.floor, tile.ceiling, tile.light) = (at(4), ceiling, light);
            self.0.legend.push((char::from_u32(character)?, tile));
            Some(())
        };
        Ok(build().ok_or(JsValue::UNDEFINED)?)
    }
}

impl RawView {
    fn maze(&mut self) -> JsResult<&mut Raycaster> {
        if let Renderer::Raycaster(maze) = &mut self.renderer { Ok(maze) } else { Err(JsValue::UNDEFINED.into()) }
    }
}

#[wasm_bindgen]
impl RawView {
    pub fn raycaster(width: u32, height: u32, level: &RawLevel) -> JsResult<Self> {
        Ok(Self::around(Renderer::Raycaster(Raycaster::new(width, height, &level.0)?)))
    }

    pub fn set_level(&mut self, level: &RawLevel) -> JsResult {
        Ok(self.maze()?.set_level(&level.0)?)
    }

    pub fn set_shade(&mut self, shade: f64) -> JsResult {
        Ok(self.maze()?.set_shade(shade)?)
    }

    /// A slot, a column and a row for each sprite of the legend.
    pub fn legend_sprites(&mut self) -> JsResult<Vec<u32>> {
        let mut numbers = Vec::new();
        self.maze()?
            .legend_sprites()
            .for_each(|(cell, id)| numbers.extend([embedding::slot_of(id), cell.x as u32, cell.y as u32]));
        Ok(numbers)
    }

    pub fn cell_at(&mut self, x: f64, y: f64) -> JsResult<u32> {
        Ok(self.maze()?.cell_at(Cell::at(x, y)).into())
    }

    pub fn set_cell(&mut self, x: f64, y: f64, character: u32) -> JsResult {
        let character = char::from_u32(character).unwrap_or(char::REPLACEMENT_CHARACTER);
        Ok(self.maze()?.set_cell(Cell::at(x, y), character)?)
    }

    /// Negative where there is no door.
    pub fn door_at(&mut self, x: f64, y: f64) -> JsResult<f64> {
        Ok(self.maze()?.door_at(Cell::at(x, y)).unwrap_or(-1.0))
    }

    pub fn set_door(&mut self, x: f64, y: f64, open: f64) -> JsResult {
        Ok(self.maze()?.set_door(Cell::at(x, y), open)?)
    }

    pub fn light_at(&mut self, x: f64, y: f64) -> JsResult<f64> {
        Ok(self.maze()?.light_at(Cell::at(x, y)))
    }

    pub fn set_light(&mut self, x: f64, y: f64, light: f64) -> JsResult {
        Ok(self.maze()?.set_light(Cell::at(x, y), light)?)
    }

    pub fn slide(&mut self, x: f64, y: f64, dx: f64, dy: f64, radius: f64) -> JsResult {
        let Point { x, y } = self.maze()?.slide(Point { x, y }, dx, dy, radius)?;
        self.give(Some([x, y]));
        Ok(())
    }

    /// A face counts the variants of `Face`, and a sprite is its slot. Either is -1 for none.
    pub fn cast(&mut self, x: f64, y: f64, angle: f64, max_distance: f64, z: f64, sprites: bool) -> JsResult<bool> {
        let mut ray = Ray::new(x, y, angle);
        (ray.max_distance, ray.height, ray.sprites) = (max_distance, z, sprites);
        let hit = self.maze()?.cast(&ray)?;
        Ok(self.give(hit.map(|hit| {
            let face = hit.face.map_or(-1.0, |face| f64::from(face as u8));
            let sprite = hit.sprite.map_or(-1.0, |id| f64::from(embedding::slot_of(id)));
            [hit.distance, hit.point.x, hit.point.y, f64::from(hit.cell.x), f64::from(hit.cell.y), face, sprite]
        })))
    }
}
