use retroraster::embedding::SharedLights;
use wasm_bindgen::prelude::*;

use super::view::RawView;
use super::{JsResult, mailbox};

#[wasm_bindgen]
pub struct RawLights(SharedLights);

#[wasm_bindgen]
impl RawLights {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &RawView) -> Self {
        Self(SharedLights::new(&view.0.borrow()))
    }

    /// Takes a light from the mailbox, to check it. Returns where `count` records now lie.
    pub fn admit(&mut self, count: usize) -> JsResult<usize> {
        Ok(mailbox::with(|record| self.0.admit(record, count))?)
    }

    pub fn apply(&mut self, count: usize) -> JsResult {
        Ok(self.0.apply(count)?)
    }
}
