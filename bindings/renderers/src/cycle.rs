use retroraster::PaletteCycle;
use retroraster::embedding::{self, colors};
use wasm_bindgen::prelude::*;

use super::texture::RawTexture;
use super::{JsResult, address_of};

#[wasm_bindgen]
pub struct RawCycle(PaletteCycle);

#[wasm_bindgen]
impl RawCycle {
    /// `indices` stays outside until there is room for it, so that a lack of memory is an error and not a trap.
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, indices: &js_sys::Uint8Array, palette: &[u8]) -> JsResult<Self> {
        let length = indices.length() as usize;
        let picture = embedding::indexed_picture((width, height), palette, length, |copy| indices.copy_to(copy))?;
        Ok(Self(PaletteCycle::new(picture)?))
    }

    pub fn frame(&self) -> RawTexture {
        RawTexture(self.0.frame().clone())
    }

    pub fn shown_palette_address(&self) -> usize {
        address_of(self.0.shown_palette())
    }

    pub fn set_palette(&mut self, rgba: &[u8]) -> JsResult {
        Ok(self.0.set_palette(&colors(rgba)?)?)
    }

    pub fn set_fade(&mut self, rgba: &[u8], amount: f64) -> JsResult {
        Ok(self.0.set_fade(Some((colors(rgba)?, amount)))?)
    }

    pub fn clear_fade(&mut self) -> JsResult {
        Ok(self.0.set_fade(None)?)
    }

    /// `heads` has a record for each range, and `entries` has all their entries in a row.
    pub fn set_ranges(&mut self, heads: &[f64], entries: &[u8]) -> JsResult {
        Ok(self.0.set_ranges(embedding::ranges(heads, entries)?)?)
    }

    pub fn render(&mut self, time: f64, blend: bool) -> JsResult<bool> {
        (self.0.time, self.0.blend) = (time, blend);
        Ok(self.0.render()?)
    }
}
