use std::cell::RefCell;
use std::rc::Rc;

use retroraster::embedding::{Choice, OutsideName, Scanlines, SharedSprites};
use retroraster::{Color, Filter, Mode7, Outside};
use wasm_bindgen::prelude::*;

use super::texture::RawTexture;
use super::view::RawView;
use super::{JsResult, address_of, mailbox};

#[wasm_bindgen]
pub struct RawMode7 {
    floor: Rc<RefCell<Mode7>>,
    scanlines: Scanlines,
}

impl From<Mode7> for RawMode7 {
    fn from(floor: Mode7) -> Self {
        Self { floor: Rc::new(RefCell::new(floor)), scanlines: Scanlines::default() }
    }
}

#[wasm_bindgen]
impl RawMode7 {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, map: &RawTexture) -> JsResult<Self> {
        Ok(Mode7::new(width, height, &map.0)?.into())
    }

    pub fn split(&self, width: u32, height: u32) -> JsResult<Self> {
        Ok(self.floor.borrow().split(width, height)?.into())
    }

    pub fn view(&self) -> RawView {
        RawView(self.floor.clone())
    }

    pub fn set_map(&self, map: &RawTexture) {
        self.floor.borrow_mut().set_map(&map.0);
    }

    pub fn set_outside_name(&self, place: usize) -> JsResult {
        self.set_outside(OutsideName::at(place).into())
    }

    pub fn set_outside_color(&self, pixel: u32) -> JsResult {
        self.set_outside(Outside::Color(Color::from_pixel(pixel)))
    }

    pub fn set_outside_checker(&self, even: u32, odd: u32, size: f64) -> JsResult {
        self.set_outside(Outside::Checker { colors: [even, odd].map(Color::from_pixel), size })
    }

    pub fn set_outside_tile(&self, tile: &RawTexture) -> JsResult {
        self.set_outside(Outside::Tile(tile.0.clone()))
    }

    pub fn set_filter(&self, place: usize) {
        self.floor.borrow_mut().set_filter(Filter::at(place));
    }

    /// Takes a matrix from the mailbox, if there is one.
    pub fn set_affine(&self, has_matrix: bool) -> JsResult {
        Ok(self.floor.borrow_mut().set_affine(has_matrix.then(mailbox::take).transpose()?)?)
    }

    /// Makes room for a matrix a row, and returns its address.
    pub fn reserve_scanlines(&mut self, rows: usize) -> JsResult<usize> {
        self.scanlines = Scanlines::new(rows)?;
        Ok(address_of(self.scanlines.records()))
    }

    /// Takes a camera from the mailbox, writes the rows' matrices, and returns the first row of the floor.
    pub fn write_scanlines(&mut self) -> JsResult<usize> {
        let mut floor = self.floor.borrow_mut();
        floor.camera = mailbox::take()?;
        Ok(self.scanlines.write(&floor)?)
    }

    /// Takes the matrices and the sprites from their records.
    pub fn render_scanlines(&mut self) -> JsResult {
        let mut floor = self.floor.borrow_mut();
        SharedSprites::read_records(floor.sprites())?;
        Ok(floor.render_scanlines(self.scanlines.read()?)?)
    }

    fn set_outside(&self, outside: Outside) -> JsResult {
        Ok(self.floor.borrow_mut().set_outside(outside)?)
    }
}
