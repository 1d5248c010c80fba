//! Numbers for the next call or from the last, too many for the mailbox. Unlike a slice that the bindings copy, they can be refused.

use std::cell::Cell;

use retroraster::embedding;
use wasm_bindgen::prelude::*;

use crate::{JsResult, address_of};

thread_local! {
    static NUMBERS: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

/// Makes room for JavaScript to fill, and gives its address.
#[wasm_bindgen]
pub fn new_parcel(length: usize) -> JsResult<usize> {
    drop(take());
    Ok(leave(embedding::filled(length, 0.0)?))
}

/// Gives the address at which JavaScript finds them.
pub fn leave(numbers: Vec<f64>) -> usize {
    let address = address_of(&numbers);
    NUMBERS.set(numbers);
    address
}

pub fn take() -> Vec<f64> {
    NUMBERS.take()
}
