//! The bindings behind `retroraster`. js/ has checked each value's type; ranges are checked here, by the crate.

#![cfg(target_arch = "wasm32")]
#![allow(missing_docs, reason = "js/ is the documented face")]

mod allocator;
mod cycle;
mod half_blocks;
mod lights;
mod mailbox;
mod maps;
mod mode7;
mod parcel;
mod play;
mod raycaster;
mod sprites;
mod stage;
mod texture;
mod typeface;
mod view;

use retroraster::{Error, embedding};
use wasm_bindgen::prelude::*;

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
        let message = embedding::message(&error);
        Self(match error {
            Error::OwnSource => js_sys::TypeError::new(&message).into(),
            _ => js_sys::RangeError::new(&message).into(),
        })
    }
}

/// For `wasm-pack build --dev`. The package leaves the messages of panics out.
#[cfg(debug_assertions)]
#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

/// Where JavaScript finds a slice in the module's memory.
fn address_of<T>(items: &[T]) -> usize {
    items.as_ptr().expose_provenance()
}
