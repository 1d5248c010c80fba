use std::rc::Rc;

use js_sys::{Function, Uint32Array};
use retroraster::formats::{
    self, CubOptions, CubSurface, Strictness, TexturePath, TiledLayer, TiledProperty, WallNames,
};
use retroraster::{Bitmap, Shape, Surface};
use wasm_bindgen::prelude::*;

use crate::values::{Outcome, SharedBitmaps, ToJs, list, reader, record, refusal};

convert! {
    TexturePath => |texture| texture.path.to_js();
    CubSurface => |surface| match surface {
        CubSurface::Color(color) => color.to_js(),
        CubSurface::Texture(texture) => texture.to_js(),
    };
    (u32, u32) => |size| object! { width: size.0, height: size.1 };
    (f64, f64) => |point| object! { x: point.0, y: point.1 };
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
    let mut bitmaps = SharedBitmaps::default();
    let mut surface = |surface: &Surface<Rc<Bitmap>>| match surface {
        Surface::Color(color) => color.to_js(),
        Surface::Image(bitmap) => bitmaps.get(bitmap),
    };
    let legend = record(loaded.level.legend.iter().map(|(character, tile)| {
        let tile = match &tile.shape {
            Shape::Wall(faces) => object! {
                wall: object! {
                    north: surface(&faces.north),
                    south: surface(&faces.south),
                    east: surface(&faces.east),
                    west: surface(&faces.west),
                },
            },
            Shape::Sprite(image) => object! { sprite: surface(&Surface::Image(image.clone())) },
            Shape::Door(door) => object! { door: surface(door) },
            _ => JsValue::UNDEFINED,
        };
        (character.to_string(), tile)
    }));
    let level = object! {
        rows: loaded.level.rows,
        legend: legend,
        floor: surface(&loaded.level.floor),
        ceiling: loaded.level.ceiling.as_ref().map(surface),
    };
    Ok(object! { level: level, size: loaded.size, warnings: loaded.warnings })
}

#[wasm_bindgen(js_name = loadTiled)]
pub fn load_tiled(bytes: &[u8], look_up: &Function) -> Outcome {
    let tiled = formats::load_tiled(bytes, reader(look_up)).map_err(refusal)?;
    let mut bitmaps = SharedBitmaps::default();
    let objects = tiled.objects.iter().map(|object| {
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
    });
    let tiles = tiled
        .tiles
        .iter()
        .map(|tile| (tile.id.to_string(), object! { type: tile.class, properties: properties(&tile.properties) }));
    Ok(object! {
        map: tiled.map,
        origin: tiled.origin.map_or(JsValue::UNDEFINED, |origin| origin.to_js()),
        columns: tiled.columns,
        rows: tiled.rows,
        tileWidth: tiled.tile_width,
        tileHeight: tiled.tile_height,
        layers: tiled.layers,
        tiles: record(tiles),
        objects: list(objects),
        properties: properties(&tiled.properties),
        warnings: tiled.warnings,
    })
}
