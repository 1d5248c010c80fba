//! One record at a time, on its way into a call or out of it. JavaScript reads and writes it in place.

use std::cell::RefCell;

use retroraster::Result;
use retroraster::embedding::{Form, MAILBOX};
use wasm_bindgen::prelude::*;

thread_local! {
    static NUMBERS: RefCell<[f64; MAILBOX]> = const { RefCell::new([0.0; MAILBOX]) };
}

/// It never moves.
#[wasm_bindgen]
pub fn mailbox_address() -> usize {
    NUMBERS.with(|numbers| numbers.as_ptr().expose_provenance())
}

pub fn with<T>(work: impl FnOnce(&mut [f64]) -> T) -> T {
    NUMBERS.with_borrow_mut(|numbers| work(numbers))
}

pub fn take<T: Form<Value = T>>() -> Result<T> {
    with(|numbers| T::read(numbers))
}

/// Leaves a value if there is one, and says whether there is.
pub fn give<T: Form<Value = T>>(value: Option<T>) -> bool {
    value.inspect(|value| with(|numbers| T::write(value, numbers))).is_some()
}
