use retroraster::Color;
use retroraster::embedding::RecordedStage;
use wasm_bindgen::prelude::*;

use super::texture::RawTexture;
use super::typeface::RawTypeface;
use super::{JsResult, address_of};

#[wasm_bindgen]
pub struct RawStage(RecordedStage);

#[wasm_bindgen]
impl RawStage {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32) -> JsResult<Self> {
        Ok(Self(RecordedStage::new(width, height)?))
    }

    pub fn frame(&self) -> RawTexture {
        RawTexture(self.0.stage.frame().clone())
    }

    pub fn resize(&mut self, width: u32, height: u32) -> JsResult {
        Ok(self.0.stage.resize(width, height)?)
    }

    pub fn set_virtual_size(&mut self, width: Option<u32>, height: Option<u32>) -> JsResult {
        Ok(self.0.stage.set_virtual_size(width.zip(height))?)
    }

    pub fn set_background(&mut self, pixel: u32) {
        self.0.stage.background = Color::from_pixel(pixel);
    }

    pub fn set_palette(&mut self, pixels: Option<Vec<u32>>) -> JsResult {
        let colors: Option<Vec<_>> = pixels.map(|pixels| pixels.into_iter().map(Color::from_pixel).collect());
        Ok(self.0.stage.set_palette(colors.as_deref())?)
    }

    pub fn set_dither(&mut self, dither: bool) {
        self.0.stage.dither = dither;
    }

    pub fn grow(&mut self, more: usize) -> JsResult<usize> {
        Ok(self.0.grow(more)?)
    }

    pub fn hold(&mut self, place: usize, source: &RawTexture) -> JsResult {
        Ok(self.0.hold(place, &source.0)?)
    }

    pub fn hold_typeface(&mut self, typeface: &RawTypeface) -> JsResult {
        Ok(self.0.hold_typeface(&typeface.0)?)
    }

    /// Where the pixels of the source at a place are.
    pub fn source_address(&self, place: usize) -> Option<usize> {
        self.0.source(place).map(|source| address_of(&source.pixels()))
    }

    pub fn release(&mut self, place: usize) {
        self.0.release(place);
    }

    pub fn render(&mut self, length: usize) -> JsResult {
        Ok(self.0.render(length)?)
    }
}
