use js_sys::{Object, Uint8Array};
use retroraster::formats::{self, GifEncoder, GifOptions, Warning};
use retroraster::{Bitmap, Color, CycleMode, CycleRange, Entries, Error, IndexedBitmap, embedding};
use wasm_bindgen::prelude::*;

use crate::values::{Outcome, ToJs, bytes, list, range_error, refusal};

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
    IndexedBitmap => |picture| object! {
        width: picture.width(),
        height: picture.height(),
        indices: bytes(picture.indices()),
        palette: bytes(&picture.palette().iter().flat_map(|color| color.channels()).collect::<Vec<_>>()),
        ranges: list(picture.ranges().iter().map(CycleRange::to_js)),
    };
    (Vec<u8>, Vec<Warning>) => |written| object! { value: bytes(&written.0), warnings: written.1 };
}

#[wasm_bindgen(js_name = decodeBitmap)]
pub fn decode_bitmap(bytes: &[u8]) -> Outcome {
    Ok(with_pixel_aspect(&formats::decode_bitmap(bytes).map_err(refusal)?, bytes))
}

#[wasm_bindgen(js_name = decodeIndexed)]
pub fn decode_indexed(bytes: &[u8]) -> Outcome {
    let (picture, warnings) = formats::decode_indexed(bytes).map_err(refusal)?;
    Ok(object! { value: with_pixel_aspect(&picture, bytes), warnings: warnings })
}

fn with_pixel_aspect(picture: &impl ToJs, file: &[u8]) -> JsValue {
    let shape = object! { pixelAspect: JsValue::from(formats::pixel_aspect(file)) };
    Object::assign(picture.to_js().unchecked_ref::<Object>(), shape.unchecked_ref()).into()
}

#[wasm_bindgen(js_name = encodeBitmap)]
pub fn encode_bitmap(width: u32, height: u32, data: &Uint8Array, as_bmp: bool) -> Outcome {
    let mut bitmap = Bitmap::new(width, height, Color::TRANSPARENT).map_err(range_error)?;
    if data.length() as usize != bitmap.rgba().len() {
        return Err(range_error(Error::Invalid(&("data", "width × height × 4 bytes long"))));
    }
    data.copy_to(bitmap.rgba_mut());
    let encode = if as_bmp { formats::encode_bmp } else { formats::encode_png };
    Ok(bytes(&encode(&bitmap).map_err(range_error)?))
}

/// An indexed picture on its way to an encoder.
#[wasm_bindgen]
pub struct Picture(IndexedBitmap);

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, indices: &Uint8Array, palette: &[u8]) -> Outcome<Picture> {
        let mut copy = embedding::filled(indices.length() as usize, 0).map_err(range_error)?;
        indices.copy_to(&mut copy);
        let palette = palette.as_chunks().0.iter().map(|&color| Color::from_pixel(u32::from_le_bytes(color))).collect();
        IndexedBitmap::new(width, height, copy, palette, Vec::new()).map(Self).map_err(range_error)
    }

    /// `mode` counts through `MODES`.
    #[wasm_bindgen(js_name = addRange)]
    pub fn add_range(&mut self, entries: Vec<u8>, rate: f64, mode: usize) -> Outcome<()> {
        let range = CycleRange { entries: Entries::List(entries), rate, mode: MODES[mode % MODES.len()].0 };
        self.0.set_ranges([self.0.ranges(), &[range]].concat()).map_err(range_error)
    }

    pub fn png(&self) -> Outcome {
        Ok(formats::encode_indexed_png(&self.0).map_err(range_error)?.to_js())
    }

    pub fn gif(&self, scale: u32, max_seconds: f64, blend: bool) -> Outcome<Gif> {
        let mut options = GifOptions::default();
        (options.scale, options.max_seconds, options.blend) = (scale, max_seconds, blend);
        GifEncoder::new(self.0.clone(), options).map(Gif).map_err(range_error)
    }
}

#[wasm_bindgen]
pub struct Gif(GifEncoder);

#[wasm_bindgen]
impl Gif {
    pub fn step(&mut self) -> Outcome<f64> {
        self.0.step().map_err(range_error)
    }

    pub fn finish(self) -> Outcome {
        Ok(self.0.finish().map_err(range_error)?.to_js())
    }
}
