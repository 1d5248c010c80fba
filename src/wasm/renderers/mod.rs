//! The bindings behind `retroraster`. js/ has checked each value's type; ranges are checked here, by the crate.

mod cycle;
mod half_blocks;
mod mode7;
mod raycaster;
mod stage;
mod texture;
mod view;

use wasm_bindgen::JsValue;

use crate::Error;

// It is much smaller than the default allocator. Both modules are built as one only for linting.
#[cfg(not(feature = "wasm-formats"))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

type JsResult<T = ()> = Result<T, JsValue>;

impl From<Error> for JsValue {
    #[inline(never)]
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::OwnSource => js_sys::TypeError::new(&message).into(),
            _ => js_sys::RangeError::new(&message).into(),
        }
    }
}

/// Where JavaScript finds a slice in the module's memory.
fn address_of<T>(items: &[T]) -> usize {
    items.as_ptr().expose_provenance()
}
