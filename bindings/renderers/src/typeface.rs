use retroraster::{Typeface, embedding};
use wasm_bindgen::prelude::*;

use crate::texture::RawTexture;
use crate::{JsResult, mailbox, parcel};

#[wasm_bindgen]
pub struct RawTypeface(pub(crate) Typeface);

#[wasm_bindgen]
impl RawTypeface {
    /// The glyphs and the kerning are in the parcel.
    #[wasm_bindgen(constructor)]
    pub fn new(image: &RawTexture, line_height: u32, glyphs: usize) -> JsResult<Self> {
        Ok(Self(embedding::typeface(&image.0, line_height, glyphs, &parcel::take())?))
    }

    pub fn built_in() -> JsResult<Self> {
        embedding::require_slack()?;
        Ok(Self(Typeface::default()))
    }

    /// The call is in the parcel, and the size goes to the mailbox.
    pub fn measure(&self) -> JsResult {
        mailbox::give(Some(embedding::measure(&self.0, &parcel::take())?));
        Ok(())
    }
}
