//! Atlases and fonts.

use js_sys::{Function, Int32Array};
use retroraster::{AtlasFrame, AtlasTag, Rect, TagDirection, formats};
use wasm_bindgen::prelude::*;

use crate::files::{reader, refusal};
use crate::values::{Outcome, ToJs, list, record};

convert! {
    Rect => |rect| object! { x: f64::from(rect.x), y: f64::from(rect.y), width: rect.width, height: rect.height };
    AtlasFrame => |frame| object! {
        name: frame.name,
        crop: frame.region.crop,
        pivot: frame.region.pivot.map_or(JsValue::UNDEFINED, |pivot| pivot.to_js()),
        seconds: frame.seconds,
    };
    AtlasTag => |tag| object! {
        frames: list(tag.frames.iter().map(|&index| (index as u32).into())),
        direction: match tag.direction {
            TagDirection::Reverse => "reverse",
            TagDirection::PingPong => "pingpong",
            TagDirection::PingPongReverse => "pingpong-reverse",
            _ => "forward",
        },
        repeat: tag.repeat,
    };
    Vec<i32> => |numbers| Int32Array::from(&numbers[..]);
}

#[wasm_bindgen(js_name = loadAtlas)]
pub fn load_atlas(bytes: &[u8], look_up: &Function) -> Outcome {
    let (atlas, warnings) = formats::load_atlas(bytes, reader(look_up)).map_err(refusal)?;
    let tags = record(atlas.tags.iter().map(|(name, tag)| (name, tag.to_js())));
    Ok(object! { value: object! { image: atlas.image, frames: atlas.frames, tags: tags }, warnings: warnings })
}

/// Glyphs and pairs cross as rows of numbers, because building thousands of objects from here is slow.
#[wasm_bindgen(js_name = loadFont)]
pub fn load_font(bytes: &[u8], look_up: &Function) -> Outcome {
    let (font, warnings) = formats::load_font(bytes, reader(look_up)).map_err(refusal)?;
    let glyphs = font.glyphs.iter().flat_map(|(&character, glyph)| {
        let Rect { x, y, width, height } = glyph.crop;
        [character as i32, x, y, width as i32, height as i32, glyph.offset.0, glyph.offset.1, glyph.advance]
    });
    let pairs = font.kerning.iter().flat_map(|(&(first, second), &amount)| [first as i32, second as i32, amount]);
    let value = object! {
        image: font.image,
        lineHeight: font.line_height,
        glyphs: glyphs.collect::<Vec<_>>(),
        kerning: pairs.collect::<Vec<_>>(),
    };
    Ok(object! { value: value, warnings: warnings })
}
