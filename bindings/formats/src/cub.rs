//! cub3D scenes.

use js_sys::Function;
use retroraster::formats::{self, CubOptions, CubSurface, Strictness, TexturePath, WallNames};
use wasm_bindgen::prelude::*;

use crate::files::{SharedBitmaps, reader, refusal};
use crate::level::level_of;
use crate::values::{Outcome, ToJs, record};

convert! {
    TexturePath => |texture| texture.path.to_js();
    CubSurface => |surface| match surface {
        CubSurface::Color(color) => color.to_js(),
        CubSurface::Texture(texture) => texture.to_js(),
    };
    (u32, u32) => |size| object! { width: size.0, height: size.1 };
}

fn strictness(strict: bool) -> Strictness {
    if strict { Strictness::Strict } else { Strictness::Lenient }
}

#[wasm_bindgen(js_name = parseCub)]
pub fn parse_cub(bytes: &[u8], strict: bool) -> Outcome {
    let scene = formats::parse_cub(bytes, strictness(strict)).map_err(refusal)?;
    Ok(object! {
        rows: scene.rows,
        north: scene.north,
        south: scene.south,
        east: scene.east,
        west: scene.west,
        door: scene.door,
        floor: scene.floor,
        ceiling: scene.ceiling,
        sprites: record(scene.sprites.iter().map(|(digit, texture)| (digit.to_string(), texture.to_js()))),
        size: scene.size,
        warnings: scene.warnings,
    })
}

#[wasm_bindgen(js_name = loadCub)]
pub fn load_cub(bytes: &[u8], look_up: &Function, strict: bool, facing: bool) -> Outcome {
    let walls = if facing { WallNames::Facing } else { WallNames::Looking };
    let mut options = CubOptions::default();
    (options.strictness, options.walls) = (strictness(strict), walls);
    let loaded = formats::load_cub(bytes, reader(look_up), options).map_err(refusal)?;
    let level = level_of(&loaded.level, None, &mut SharedBitmaps::default());
    Ok(object! { level: level, size: loaded.size, warnings: loaded.warnings })
}
