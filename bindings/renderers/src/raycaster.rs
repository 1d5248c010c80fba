use std::cell::RefCell;
use std::rc::Rc;

use retroraster::embedding::{self, LevelParts};
use retroraster::{Cell, CellHeights, Point, Raycaster};
use wasm_bindgen::prelude::*;

use super::texture::RawTextures;
use super::view::RawView;
use super::{JsResult, mailbox};

#[wasm_bindgen]
pub struct RawLevel(LevelParts);

#[wasm_bindgen]
impl RawLevel {
    /// `floor` and `ceiling` are places in `textures`.
    #[wasm_bindgen(constructor)]
    pub fn new(textures: &RawTextures, floor: u32, ceiling: Option<u32>) -> JsResult<Self> {
        Ok(Self(LevelParts::new(&textures.0, floor, ceiling)?))
    }

    pub fn add_row(&mut self, row: &str) -> JsResult {
        Ok(self.0.add_row(row)?)
    }

    pub fn add_tile(&mut self, character: char, record: &[f64]) -> JsResult {
        Ok(self.0.add_tile(character, record)?)
    }
}

#[wasm_bindgen]
pub struct RawRaycaster(pub(super) Rc<RefCell<Raycaster>>);

#[wasm_bindgen]
impl RawRaycaster {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, level: &RawLevel) -> JsResult<Self> {
        Ok(Self(Rc::new(Raycaster::new(width, height, level.0.level())?.into())))
    }

    pub fn split(&self, width: u32, height: u32) -> JsResult<Self> {
        Ok(Self(Rc::new(self.0.borrow().split(width, height)?.into())))
    }

    pub fn view(&self) -> RawView {
        RawView(self.0.clone())
    }

    /// `camera_height` is the one that JavaScript has, which a flat level leaves alone.
    pub fn set_level(&self, level: &RawLevel, camera_height: f64) -> JsResult {
        self.0.borrow_mut().camera.height = camera_height;
        Ok(self.0.borrow_mut().set_level(level.0.level())?)
    }

    pub fn row(&self, y: i32) -> String {
        embedding::row_of(&self.0.borrow(), y)
    }

    pub fn set_shade(&self, shade: f64) -> JsResult {
        Ok(self.0.borrow_mut().set_shade(shade)?)
    }

    pub fn set_ceiling_height(&self, height: f64) -> JsResult {
        Ok(self.0.borrow_mut().set_ceiling_height(height)?)
    }

    pub fn set_draw_distance(&self, cells: f64) -> JsResult {
        Ok(self.0.borrow_mut().set_draw_distance(cells)?)
    }

    pub fn cell_at(&self, x: f64, y: f64) -> char {
        self.0.borrow().cell_at(Cell::at(x, y))
    }

    pub fn set_cell(&self, x: f64, y: f64, character: char) -> JsResult {
        Ok(self.0.borrow_mut().set_cell(Cell::at(x, y), character)?)
    }

    pub fn door_at(&self, x: f64, y: f64) -> Option<f64> {
        self.0.borrow().door_at(Cell::at(x, y))
    }

    pub fn set_door(&self, x: f64, y: f64, open: f64) -> JsResult {
        Ok(self.0.borrow_mut().set_door(Cell::at(x, y), open)?)
    }

    /// Gives them.
    pub fn heights_at(&self, x: f64, y: f64) {
        mailbox::give(Some(self.0.borrow().heights_at(Cell::at(x, y))));
    }

    pub fn set_heights(&self, x: f64, y: f64, floor: f64, ceiling: f64) -> JsResult {
        Ok(self.0.borrow_mut().set_heights(Cell::at(x, y), CellHeights { floor, ceiling })?)
    }

    /// May give a point.
    pub fn slide_at(&self, x: f64, y: f64) -> bool {
        mailbox::give(self.0.borrow().slide_at(Cell::at(x, y)))
    }

    pub fn set_slide(&self, x: f64, y: f64, dx: f64, dy: f64) -> JsResult {
        Ok(self.0.borrow_mut().set_slide(Cell::at(x, y), Point { x: dx, y: dy })?)
    }

    pub fn light_at(&self, x: f64, y: f64) -> f64 {
        self.0.borrow().light_at(Cell::at(x, y))
    }

    pub fn set_light(&self, x: f64, y: f64, light: f64) -> JsResult {
        Ok(self.0.borrow_mut().set_light(Cell::at(x, y), light)?)
    }
}
