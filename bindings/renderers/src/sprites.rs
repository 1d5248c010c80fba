use retroraster::embedding::SharedSprites;
use wasm_bindgen::prelude::*;

use super::texture::RawTexture;
use super::view::RawView;
use super::{JsResult, mailbox};

#[wasm_bindgen]
pub struct RawSprites(SharedSprites);

#[wasm_bindgen]
impl RawSprites {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &RawView, is_in_texels: bool) -> JsResult<Self> {
        Ok(Self(SharedSprites::new(view.0.borrow().sprites(), is_in_texels)?))
    }

    pub fn address(&self) -> usize {
        self.0.address()
    }

    /// Takes a sprite from the mailbox, and returns its slot.
    pub fn add(&self, sheet: &RawTexture, has_frame: bool, has_frames: bool, has_height: bool) -> JsResult<u32> {
        Ok(mailbox::with(|record| self.0.add(&sheet.0, record, [has_frame, has_frames, has_height]))?)
    }

    /// Gives the sprite in a slot, if there is one.
    pub fn describe(&self, slot: usize) -> bool {
        mailbox::with(|record| self.0.describe(slot, record))
    }

    pub fn character(&self, slot: usize) -> Option<char> {
        self.0.character(slot)
    }

    pub fn set_image(&self, slot: usize, sheet: &RawTexture) -> JsResult {
        Ok(self.0.set_image(slot, &sheet.0)?)
    }

    pub fn remove(&self, slot: usize) {
        self.0.remove(slot);
    }

    pub fn take_change(&self) -> Option<u32> {
        self.0.take_change()
    }

    pub fn rise(&self, slot: usize) -> Option<f64> {
        self.0.rise(slot)
    }
}
