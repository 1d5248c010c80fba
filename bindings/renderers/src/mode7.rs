use std::cell::RefCell;
use std::rc::Rc;

use retroraster::embedding::{self, Choice, Scanlines, SharedSprites, Viewpoint};
use retroraster::{Filter, Mode7};
use wasm_bindgen::prelude::*;

use super::maps::{RawMap, RawOutside, RawPlanes};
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
    pub fn new(width: u32, height: u32, map: &RawMap) -> JsResult<Self> {
        Ok(Mode7::over(width, height, map.0.clone())?.into())
    }

    pub fn split(&self, width: u32, height: u32) -> JsResult<Self> {
        Ok(self.floor.borrow().split(width, height)?.into())
    }

    pub fn view(&self) -> RawView {
        RawView(self.floor.clone())
    }

    pub fn set_map(&self, map: &RawMap) {
        self.floor.borrow_mut().cover_with(map.0.clone());
    }

    pub fn set_outside(&self, outside: &RawOutside) -> JsResult {
        Ok(self.floor.borrow_mut().set_outside(outside.0.clone())?)
    }

    /// Takes the rest of them from the mailbox.
    pub fn set_heights(&self, image: &RawTexture) -> JsResult {
        let heights = mailbox::with(|record| embedding::heights(&image.0, record))?;
        Ok(self.floor.borrow_mut().set_heights(Some(heights))?)
    }

    pub fn clear_heights(&self) -> JsResult {
        Ok(self.floor.borrow_mut().set_heights(None)?)
    }

    pub fn height_at(&self, x: f64, y: f64) -> JsResult<f64> {
        Ok(self.floor.borrow().height_at(x, y)?)
    }

    pub fn set_planes(&self, planes: &RawPlanes) -> JsResult {
        Ok(self.floor.borrow_mut().set_planes(&planes.0)?)
    }

    pub fn set_curvature(&self, curvature: f64) -> JsResult {
        Ok(self.floor.borrow_mut().set_curvature(curvature)?)
    }

    pub fn set_wrap_sprites(&self, wraps: bool) {
        self.floor.borrow_mut().set_wrap_sprites(wraps);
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
        mailbox::take::<Viewpoint>()?.give_to(&mut floor);
        Ok(self.scanlines.write(&floor)?)
    }

    /// Takes the matrices and the sprites from their records.
    pub fn render_scanlines(&mut self) -> JsResult {
        let mut floor = self.floor.borrow_mut();
        SharedSprites::read_records(floor.sprites())?;
        Ok(floor.render_scanlines(self.scanlines.read()?)?)
    }
}
