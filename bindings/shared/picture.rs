//! Pictures on their way in and out. The modules `formats` and `paint` both compile this file.

use js_sys::Uint8Array;
use retroraster::{Bitmap, Color, CycleMode, CycleRange, Entries, Error, HourPalette, IndexedBitmap, embedding};
use wasm_bindgen::prelude::*;

use crate::values::{Outcome, bytes, list, range_error};

const MODES: [(CycleMode, &str); 5] = [
    (CycleMode::Forward, "forward"),
    (CycleMode::Reverse, "reverse"),
    (CycleMode::PingPong, "pingpong"),
    (CycleMode::Sine, "sine"),
    (CycleMode::HalfSine, "half-sine"),
];

convert! {
    CycleRange => |range| {
        let mode = MODES.iter().find(|(mode, _)| *mode == range.mode).map(|(_, name)| *name);
        match &range.entries {
            Entries::Span { low, high } => object! { low: *low, high: *high, rate: range.rate, mode: mode },
            Entries::List(entries) => object! { entries: list(entries.iter().map(u8::to_js)), rate: range.rate, mode: mode },
        }
    };
    HourPalette => |key| object! { hour: key.hour, palette: palette_to_js(&key.palette) };
    IndexedBitmap => |picture| object! {
        width: picture.width(),
        height: picture.height(),
        indices: bytes(picture.indices()),
        palette: palette_to_js(picture.palette()),
        ranges: list(picture.ranges().iter().map(CycleRange::to_js)),
        hours: unless_empty(picture.hours(), |hours| list(hours.iter().map(HourPalette::to_js))),
        attachment: unless_empty(picture.attachment(), bytes),
    };
}

fn unless_empty<T>(items: &[T], convert: impl Fn(&[T]) -> JsValue) -> JsValue {
    if items.is_empty() { JsValue::UNDEFINED } else { convert(items) }
}

fn palette_to_js(palette: &[Color]) -> JsValue {
    bytes(&palette.iter().flat_map(|color| color.channels()).collect::<Vec<_>>())
}

fn palette_of(bytes: &[u8]) -> Vec<Color> {
    bytes.as_chunks().0.iter().map(|&color| Color::from_pixel(u32::from_le_bytes(color))).collect()
}

/// Unlike the generated copy, this refuses what memory has no room for.
pub fn copy_of(bytes: &Uint8Array) -> Outcome<Vec<u8>> {
    let mut copy = embedding::filled(bytes.length() as usize, 0).map_err(range_error)?;
    bytes.copy_to(&mut copy);
    Ok(copy)
}

pub fn bitmap_of(width: u32, height: u32, data: &Uint8Array) -> Outcome<Bitmap> {
    let mut bitmap = Bitmap::new(width, height, Color::TRANSPARENT).map_err(range_error)?;
    if data.length() as usize != bitmap.rgba().len() {
        return Err(range_error(Error::Invalid(&("data", "width × height × 4 bytes long"))));
    }
    data.copy_to(bitmap.rgba_mut());
    Ok(bitmap)
}

/// An indexed picture that JavaScript puts together.
#[wasm_bindgen]
pub struct Picture(pub(crate) IndexedBitmap);

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, indices: &Uint8Array, palette: &[u8]) -> Outcome<Picture> {
        IndexedBitmap::new(width, height, copy_of(indices)?, palette_of(palette), Vec::new())
            .map(Self)
            .map_err(range_error)
    }

    /// `mode` counts through `MODES`. A span is given by its two ends.
    #[wasm_bindgen(js_name = addRange)]
    pub fn add_range(&mut self, entries: Vec<u8>, is_span: bool, rate: f64, mode: usize) -> Outcome<()> {
        let entries = match entries[..] {
            [low, high] if is_span => Entries::Span { low, high },
            _ => Entries::List(entries),
        };
        let range = CycleRange { entries, rate, mode: MODES[mode % MODES.len()].0 };
        self.0.set_ranges([self.0.ranges(), &[range]].concat()).map_err(range_error)
    }

    #[wasm_bindgen(js_name = addHour)]
    pub fn add_hour(&mut self, hour: f64, palette: &[u8]) -> Outcome<()> {
        self.0.set_hours([self.0.hours(), &[HourPalette::new(hour, palette_of(palette))]].concat()).map_err(range_error)
    }

    pub fn attach(&mut self, attachment: &Uint8Array) -> Outcome<()> {
        self.0.set_attachment(copy_of(attachment)?).map_err(range_error)
    }
}
