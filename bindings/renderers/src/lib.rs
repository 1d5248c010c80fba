//! The bindings behind `retroraster`. js/ has checked each value's type; ranges are checked here, by the crate.

#![cfg(target_arch = "wasm32")]
#![allow(missing_docs, reason = "js/ is the documented face")]

mod cycle;
mod half_blocks;
mod mode7;
mod raycaster;
mod stage;
mod texture;
mod view;

use retroraster::Error;
use wasm_bindgen::prelude::*;

// It is much smaller than the default allocator.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

type JsResult<T = ()> = Result<T, Thrown>;

/// What a call throws.
pub struct Thrown(JsValue);

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

impl From<JsValue> for Thrown {
    fn from(value: JsValue) -> Self {
        Self(value)
    }
}

impl From<Error> for Thrown {
    #[inline(never)]
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Self(match error {
            Error::OwnSource => js_sys::TypeError::new(&message).into(),
            _ => js_sys::RangeError::new(&message).into(),
        })
    }
}

#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

/// Where JavaScript finds a slice in the module's memory.
fn address_of<T>(items: &[T]) -> usize {
    items.as_ptr().expose_provenance()
}
