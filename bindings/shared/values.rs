//! Plain data as JavaScript values. The modules `formats` and `paint` both compile this file.

use js_sys::{Array, Object, RangeError, Uint8Array, Uint8ClampedArray};
use retroraster::{Bitmap, Color, Error};
use wasm_bindgen::prelude::*;

pub type Outcome<T = JsValue> = Result<T, JsValue>;

pub trait ToJs {
    fn to_js(&self) -> JsValue;
}

macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {
        $crate::values::record([$((stringify!($key), $crate::values::ToJs::to_js(&$value))),*])
    };
}

/// An object without the fields that are undefined. Any key is safe, `__proto__` too.
pub fn record<K: AsRef<str>>(fields: impl IntoIterator<Item = (K, JsValue)>) -> JsValue {
    let entries = Array::new();
    fields.into_iter().for_each(|(key, value)| add_entry(&entries, key.as_ref(), &value));
    Object::from_entries(&entries).map_or(JsValue::NULL, JsValue::from)
}

fn add_entry(entries: &Array, key: &str, value: &JsValue) {
    if !value.is_undefined() {
        entries.push(&Array::of2(&key.into(), value));
    }
}

pub fn list(items: impl IntoIterator<Item = JsValue>) -> JsValue {
    items.into_iter().collect::<Array>().into()
}

macro_rules! convert {
    ($($type:ty => |$value:ident| $js:expr;)*) => {$(
        impl $crate::values::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                let $value = self;
                $js.into()
            }
        }
    )*};
}

convert! {
    JsValue => |value| value.clone();
    bool => |flag| *flag;
    u8 => |number| *number;
    u32 => |number| *number;
    f64 => |number| *number;
    &str => |text| *text;
    String => |text| text.as_str();
    Color => |color| list(color.channels().iter().take(3).map(u8::to_js));
    Bitmap => |bitmap| object! {
        width: bitmap.width(),
        height: bitmap.height(),
        data: JsValue::from(Uint8ClampedArray::from(bitmap.rgba())),
    };
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::to_js)
    }
}

impl<T: ToJs> ToJs for Vec<T> {
    fn to_js(&self) -> JsValue {
        list(self.iter().map(T::to_js))
    }
}

pub fn bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

pub fn range_error(error: Error) -> JsValue {
    RangeError::new(&error.to_string()).into()
}
