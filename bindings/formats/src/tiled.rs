//! Tiled maps.

use js_sys::{Function, Uint32Array};
use retroraster::formats::{self, TiledFrame, TiledLayer, TiledObject, TiledProperty, TiledSprite};
use retroraster::{Bitmap, Light, Raycaster, TileFrame, TileGrid};
use wasm_bindgen::prelude::*;

use crate::files::{SharedBitmaps, reader, refusal};
use crate::level::{fields_of, level_of};
use crate::values::{Outcome, ToJs, list, record};

convert! {
    (f64, f64) => |point| object! { x: point.0, y: point.1 };
    Light => |light| object! { x: light.x, y: light.y, radius: light.radius, color: light.color, intensity: light.intensity };
    TiledProperty => |property| match property {
        TiledProperty::Text(text) => text.to_js(),
        TiledProperty::Number(number) => number.to_js(),
        TiledProperty::Bool(flag) => flag.to_js(),
        TiledProperty::Class(members) => properties(members),
        _ => JsValue::UNDEFINED,
    };
    TiledLayer => |layer| object! {
        name: layer.name,
        visible: layer.visible,
        tiles: JsValue::from(Uint32Array::from(&layer.tiles[..])),
        properties: properties(&layer.properties),
    };
}

fn properties(properties: &[(String, TiledProperty)]) -> JsValue {
    record(properties.iter().map(|(name, value)| (name, value.to_js())))
}

fn objects_of(objects: &[TiledObject], bitmaps: &mut SharedBitmaps) -> JsValue {
    list(objects.iter().map(|object| {
        object! {
            id: object.id,
            name: object.name,
            type: object.class,
            layer: object.layer,
            shape: object.shape.as_str(),
            x: object.x,
            y: object.y,
            width: object.width,
            height: object.height,
            rotation: object.rotation,
            visible: object.visible,
            tile: object.tile,
            image: object.image.as_ref().map(|image| bitmaps.get(image)),
            points: object.points,
            properties: properties(&object.properties),
        }
    }))
}

fn frames_of(frames: &[TiledFrame], bitmaps: &mut SharedBitmaps) -> JsValue {
    list(
        frames
            .iter()
            .map(|frame| object! { tile: frame.tile, image: bitmaps.get(&frame.image), seconds: frame.seconds }),
    )
}

fn grid_of(tileset: &Bitmap, grid: &TileGrid) -> JsValue {
    let frame_of = |frame: &TileFrame| object! { tile: frame.shows, seconds: frame.seconds };
    let animations = grid.animations.chunk_by(|a, b| a.tile == b.tile);
    object! {
        tileset: *tileset,
        tileWidth: grid.tile_width,
        tileHeight: grid.tile_height,
        columns: grid.columns,
        rows: grid.rows,
        layers: list(grid.layers.iter().map(|cells| Uint32Array::from(&cells[..]).into())),
        animations: record(animations.map(|frames| (frames[0].tile.to_string(), list(frames.iter().map(frame_of))))),
    }
}

fn sprite_of(TiledSprite { image, sprite, look, .. }: &TiledSprite, bitmaps: &mut SharedBitmaps) -> JsValue {
    let numbers =
        [("x", sprite.x), ("y", sprite.y), ("z", sprite.z), ("height", sprite.height), ("angle", sprite.angle)];
    let others = [("image", bitmaps.get(image)), ("visible", sprite.visible.to_js())];
    record(numbers.map(|(name, number)| (name, number.to_js())).into_iter().chain(others).chain(fields_of(look)))
}

#[wasm_bindgen(js_name = loadTiled)]
pub fn load_tiled(bytes: &[u8], look_up: &Function, bake_up_to: Option<u32>) -> Outcome {
    let tiled = match bake_up_to {
        Some(side) => formats::load_large_tiled(bytes, reader(look_up), side),
        None => formats::load_tiled(bytes, reader(look_up)),
    };
    let tiled = tiled.map_err(refusal)?;
    let bitmaps = &mut SharedBitmaps::default();
    let tiles = tiled
        .tiles
        .iter()
        .map(|tile| (tile.id.to_string(), object! { type: tile.class, properties: properties(&tile.properties) }));
    Ok(object! {
        map: tiled.grid.as_ref().map_or_else(|| tiled.map.to_js(), |grid| grid_of(&tiled.map, grid)),
        origin: tiled.origin.map_or(JsValue::UNDEFINED, |origin| origin.to_js()),
        columns: tiled.columns,
        rows: tiled.rows,
        tileWidth: tiled.tile_width,
        tileHeight: tiled.tile_height,
        layers: tiled.layers,
        tiles: record(tiles),
        images: record(tiled.images.iter().map(|(id, image)| (id.to_string(), bitmaps.get(image)))),
        animations: record(tiled.animations.iter().map(|(id, frames)| (id.to_string(), frames_of(frames, bitmaps)))),
        objects: objects_of(&tiled.objects, bitmaps),
        properties: properties(&tiled.properties),
        warnings: tiled.warnings,
    })
}

#[wasm_bindgen(js_name = isTiledLevel)]
pub fn is_tiled_level(bytes: &[u8]) -> bool {
    formats::is_tiled_level(bytes)
}

#[wasm_bindgen(js_name = loadTiledLevel)]
pub fn load_tiled_level(bytes: &[u8], look_up: &Function) -> Outcome {
    let tiled = formats::load_tiled_level(bytes, reader(look_up)).map_err(refusal)?;
    let (bitmaps, start) = (&mut SharedBitmaps::default(), tiled.start);
    Ok(object! {
        level: level_of(&tiled.level, Some(tiled.ceiling_height), bitmaps),
        camera: object! { x: start.x, y: start.y, height: start.floor + Raycaster::EYE_HEIGHT, angle: start.angle },
        ambient: tiled.ambient,
        sprites: list(tiled.sprites.iter().map(|sprite| sprite_of(sprite, bitmaps))),
        lights: tiled.lights,
        animations: list(tiled.animations.iter().map(|(image, frames)| {
            object! { image: bitmaps.get(image), frames: frames_of(frames, bitmaps) }
        })),
        objects: objects_of(&tiled.objects, bitmaps),
        tileWidth: tiled.tile_size.0,
        tileHeight: tiled.tile_size.1,
        properties: properties(&tiled.properties),
        warnings: tiled.warnings,
    })
}
