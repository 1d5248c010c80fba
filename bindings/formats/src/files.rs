//! What every reader needs: the files that it names, its pictures and its refusals.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use js_sys::{Function, Uint8Array};
use retroraster::Bitmap;
use retroraster::formats::FormatError;
use wasm_bindgen::prelude::*;

use crate::values::ToJs;

convert! {
    FormatError => |fault| object! {
        code: fault.code.as_str(),
        message: fault.message,
        line: JsValue::from(fault.position.map(|position| position.line)),
        column: JsValue::from(fault.position.map(|position| position.column)),
        path: JsValue::from(fault.path.as_deref()),
        range: JsValue::from(fault.range.map(|range| range as u32)),
        rate: JsValue::from(fault.rate),
    };
}

/// Gives one JavaScript object for all the uses of one bitmap.
#[derive(Default)]
pub struct SharedBitmaps(HashMap<usize, JsValue>);

impl SharedBitmaps {
    pub fn get(&mut self, bitmap: &Rc<Bitmap>) -> JsValue {
        self.0.entry(Rc::as_ptr(bitmap).addr()).or_insert_with(|| bitmap.to_js()).clone()
    }
}

/// `look_up` gives a file's bytes, or as a string why there are none.
pub fn reader(look_up: &Function) -> impl FnMut(&str) -> io::Result<Vec<u8>> {
    |path| match look_up.call1(&JsValue::NULL, &path.into()).unwrap_or_else(|thrown| thrown).dyn_into::<Uint8Array>() {
        Ok(bytes) => Ok(bytes.to_vec()),
        Err(reason) => Err(io::Error::other(reason.as_string().unwrap_or_default())),
    }
}

pub fn refusal(fault: FormatError) -> JsValue {
    fault.to_js()
}
