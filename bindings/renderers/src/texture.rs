use retroraster::{Color, Texture, embedding};
use wasm_bindgen::prelude::*;

use crate::{JsResult, address_of, mailbox};

#[wasm_bindgen]
pub struct RawTexture(pub(crate) Texture);

#[wasm_bindgen]
impl RawTexture {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32) -> JsResult<Self> {
        Ok(Self(Texture::blank(width, height)?))
    }

    pub fn plain(pixel: u32) -> JsResult<Self> {
        Ok(Self(embedding::plain_texture(Color::from_pixel(pixel))?))
    }

    pub fn address(&self) -> usize {
        address_of(&self.0.pixels())
    }

    /// To be called once JavaScript has written the pixels.
    pub fn note_written(&self) -> JsResult {
        Ok(self.0.pixels_mut().map(drop)?)
    }

    /// To be called when JavaScript may write the pixels at any time.
    pub fn expose(&self) -> JsResult {
        Ok(embedding::expose(&self.0)?)
    }

    /// `bytes` is a view of this texture's pixels, and the result shares it.
    pub fn image_data(&self, bytes: &js_sys::Uint8ClampedArray) -> JsResult<web_sys::ImageData> {
        Ok(web_sys::ImageData::new_with_js_u8_clamped_array(bytes, self.0.width())?)
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        self.0.width() == other.0.width() && *self.0.pixels() == *other.0.pixels()
    }

    /// The place and the options are in the mailbox.
    pub fn draw(&self, source: &Self) -> JsResult {
        Ok(mailbox::with(|call| embedding::draw_on_texture(&self.0, &source.0, None, call))?)
    }

    pub fn draw_masked(&self, source: &Self, mask: &Self) -> JsResult {
        Ok(mailbox::with(|call| embedding::draw_on_texture(&self.0, &source.0, Some(&mask.0), call))?)
    }

    pub fn fill_rect(&self, x: i32, y: i32, width: u32, height: u32, pixel: u32) -> JsResult {
        Ok(self.0.fill_rect(x, y, width, height, Color::from_pixel(pixel))?)
    }

    pub fn clear_rect(&self, x: i32, y: i32, width: u32, height: u32) -> JsResult {
        Ok(self.0.clear_rect(x, y, width, height)?)
    }
}

/// A list of textures to pass in one call.
#[wasm_bindgen]
pub struct RawTextures(pub(super) Vec<Texture>);

#[wasm_bindgen]
impl RawTextures {
    #[wasm_bindgen(constructor)]
    pub fn new() -> JsResult<Self> {
        embedding::require_slack()?;
        Ok(Self(Vec::new()))
    }

    pub fn push(&mut self, texture: &RawTexture) -> JsResult {
        Ok(embedding::push(&mut self.0, texture.0.clone())?)
    }
}
