//! The bindings behind `retroraster/formats`. A refusal is thrown as a plain object, which `js/formats` makes an error.

#![cfg(target_arch = "wasm32")]
#![allow(missing_docs, reason = "js/ is the documented face")]

#[macro_use]
#[path = "../../shared/values.rs"]
mod values;
mod cub;
mod files;
mod level;
#[path = "../../shared/picture.rs"]
mod picture;
mod pictures;
mod sheets;
mod tiled;

use retroraster::formats;
use wasm_bindgen::prelude::*;

/// For `wasm-pack build --dev`. The package leaves the messages of panics out.
#[cfg(debug_assertions)]
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen(js_name = detectFormat)]
pub fn detect_format(bytes: &[u8]) -> JsValue {
    values::ToJs::to_js(&formats::detect_format(bytes).map(formats::Format::as_str))
}
