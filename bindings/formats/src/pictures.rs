use js_sys::{Object, Uint8Array};
use retroraster::formats::{self, GifEncoder, GifOptions, LayerMask, Warning};
use wasm_bindgen::prelude::*;

use crate::files::refusal;
use crate::picture::{Picture, bitmap_of};
use crate::values::{Outcome, ToJs, bytes, range_error};

convert! {
    (Vec<u8>, Vec<Warning>) => |written| object! { value: bytes(&written.0), warnings: written.1 };
    LayerMask => |layer| object! { name: layer.name, mask: bytes(&layer.mask) };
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

#[wasm_bindgen(js_name = decodeLayers)]
pub fn decode_layers(bytes: &[u8]) -> Outcome {
    Ok(formats::decode_layers(bytes).map_err(refusal)?.to_js())
}

fn with_pixel_aspect(picture: &impl ToJs, file: &[u8]) -> JsValue {
    let shape = object! { pixelAspect: JsValue::from(formats::pixel_aspect(file)) };
    Object::assign(picture.to_js().unchecked_ref::<Object>(), shape.unchecked_ref()).into()
}

#[wasm_bindgen(js_name = encodeBitmap)]
pub fn encode_bitmap(width: u32, height: u32, data: &Uint8Array, as_bmp: bool) -> Outcome {
    let encode = if as_bmp { formats::encode_bmp } else { formats::encode_png };
    Ok(bytes(&encode(&bitmap_of(width, height, data)?).map_err(range_error)?))
}

#[wasm_bindgen]
impl Picture {
    pub fn png(&self) -> Outcome {
        Ok(formats::encode_indexed_png(&self.0).map_err(range_error)?.to_js())
    }

    pub fn gif(&self, scale: u32, max_seconds: f64, blend: bool) -> Outcome<Gif> {
        let mut options = GifOptions::default();
        (options.scale, options.max_seconds, options.blend) = (scale, max_seconds, blend);
        GifEncoder::new(self.0.clone(), options).map(Gif).map_err(range_error)
    }

    #[wasm_bindgen(js_name = planLoop)]
    pub fn plan_loop(&self, max_seconds: f64) -> Outcome {
        let plan = formats::plan_loop(&self.0, max_seconds).map_err(range_error)?;
        Ok(object! { value: object! { seconds: plan.seconds, ranges: plan.ranges }, warnings: plan.warnings })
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
