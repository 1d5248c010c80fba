//! Bindings for the npm package. They convert values and hold no logic.

#[cfg(feature = "wasm-formats")]
mod formats;
#[cfg(feature = "wasm-renderers")]
mod renderers;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
