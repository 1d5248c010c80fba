//! The bindings behind `retroraster/formats`. A refusal is thrown as a plain object, which `js/formats` makes an error.

#[macro_use]
mod values;
mod levels;
mod pictures;

use wasm_bindgen::prelude::*;

use crate::formats;

#[wasm_bindgen(js_name = detectFormat)]
pub fn detect_format(bytes: &[u8]) -> JsValue {
    values::ToJs::to_js(&formats::detect_format(bytes).map(formats::Format::as_str))
}
