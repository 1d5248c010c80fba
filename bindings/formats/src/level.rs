//! A level as the package's `Raycaster` takes it. What is as by default is left out.

use std::fmt::Debug;
use std::rc::Rc;

use retroraster::{Bitmap, Faces, Level, Look, Shape, Surface, Tile};
use wasm_bindgen::prelude::*;

use crate::files::SharedBitmaps;
use crate::values::{ToJs, record};

type Image = Rc<Bitmap>;

pub fn level_of(level: &Level<Image>, ceiling_height: Option<f64>, bitmaps: &mut SharedBitmaps) -> JsValue {
    object! {
        rows: level.rows,
        legend: record(level.legend.iter().map(|(character, tile)| (character.to_string(), tile_of(tile, bitmaps)))),
        floor: surface_of(&level.floor, bitmaps),
        ceiling: level.ceiling.as_ref().map(|ceiling| surface_of(ceiling, bitmaps)),
        ceilingHeight: given(ceiling_height),
    }
}

/// The fields of a look that a reader can set.
pub fn fields_of(look: &Look) -> [(&'static str, JsValue); 6] {
    let plain = Look::default();
    let tint = Some(look.tint).filter(|&tint| tint != plain.tint).map(|tint| tint.channels().to_vec());
    [
        ("opacity", unless(look.opacity, plain.opacity)),
        ("blend", word(Some(look.blend).filter(|&blend| blend != plain.blend))),
        ("tint", given(tint)),
        ("lit", unless(look.lit, plain.lit)),
        ("flat", unless(look.flat, plain.flat)),
        ("solid", unless(look.solid, plain.solid)),
    ]
}

fn tile_of(tile: &Tile<Image>, bitmaps: &mut SharedBitmaps) -> JsValue {
    let shape = match &tile.shape {
        Shape::Wall(faces) => ("wall", faces_of(faces, bitmaps)),
        Shape::Sprite(image) => ("sprite", bitmaps.get(image)),
        Shape::Door(door) => ("door", surface_of(door, bitmaps)),
        Shape::Thin(pane) => ("thin", surface_of(pane, bitmaps)),
        _ => ("", JsValue::UNDEFINED),
    };
    let side = given(tile.side.as_ref().map(|side| faces_of(side, bitmaps)));
    let mut optional = |surface: &Option<Surface<Image>>| surface.as_ref().map(|surface| surface_of(surface, bitmaps));
    record([
        shape,
        ("look", given((tile.look != Look::default()).then(|| record(fields_of(&tile.look))))),
        ("floor", given(optional(&tile.floor))),
        ("ceiling", given(tile.ceiling.as_ref().map(&mut optional))),
        ("light", unless(tile.light, 1.0)),
        ("floorHeight", unless(tile.floor_height, 0.0)),
        ("ceilingHeight", given(tile.ceiling_height)),
        ("side", side),
        ("opens", word(tile.opens)),
        ("jamb", given(optional(&tile.jamb))),
        ("axis", word(tile.axis)),
        ("diagonal", word(tile.diagonal)),
    ])
}

fn faces_of(Faces { north, south, east, west }: &Faces<Image>, bitmaps: &mut SharedBitmaps) -> JsValue {
    let faces = [("north", north), ("south", south), ("east", east), ("west", west)];
    record(faces.map(|(name, surface)| (name, surface_of(surface, bitmaps))))
}

fn surface_of(surface: &Surface<Image>, bitmaps: &mut SharedBitmaps) -> JsValue {
    match surface {
        Surface::Color(color) => color.to_js(),
        Surface::Image(bitmap) => bitmaps.get(bitmap),
    }
}

fn given(value: Option<impl ToJs>) -> JsValue {
    value.map_or(JsValue::UNDEFINED, |value| value.to_js())
}

fn unless<T: ToJs + PartialEq>(value: T, default: T) -> JsValue {
    given(Some(value).filter(|value| *value != default))
}

/// The package spells these variants as Rust does, in small letters.
fn word(variant: Option<impl Debug>) -> JsValue {
    given(variant.map(|variant| format!("{variant:?}").to_ascii_lowercase()))
}
