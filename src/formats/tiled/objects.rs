//! The objects of object layers.

use super::budget::Budget;
use super::layers::Layer;
use super::templates::Templates;
use super::tilesets::Tilesets;
use super::{TiledObject, TiledShape, cells, properties, type_of};
use crate::formats::error::Result;
use crate::formats::tree::{Node, Value};

const SHAPES: [TiledShape; 6] = {
    use TiledShape::*;
    [Ellipse, Capsule, Point, Polygon, Polyline, Text]
};

/// An object, and its tile's cell with the flips.
pub type Placed = (TiledObject, u32);

pub fn read(
    node: &Node,
    layer: &Layer,
    templates: &Templates,
    tilesets: &Tilesets,
    budget: &mut Budget,
) -> Result<Placed> {
    budget.keep_values::<TiledObject>(1)?;
    let (mut object, cell) = templates.copy_for(node, budget)?.unwrap_or_else(|| (blank(), 0));
    object.id = node.integer("id")?.unwrap_or(0);
    object.layer = budget.text(layer.name)?;
    object.x = layer.look.x + node.number("x")?.unwrap_or(0.0);
    object.y = layer.look.y + node.number("y")?.unwrap_or(0.0);
    apply(&mut object, node, budget)?;
    let cell = node.integer("gid")?.unwrap_or(cell);
    object.tile = cell & cells::ID;
    object.visible &= layer.look.visible;
    if object.tile != 0 {
        object.shape = TiledShape::Tile;
    }
    if let Some(tile) = tilesets.info(object.tile).filter(|_| object.class.is_empty()) {
        object.class = budget.text(&tile.class)?;
    }
    Ok((object, cell))
}

pub fn blank() -> TiledObject {
    TiledObject {
        id: 0,
        name: String::new(),
        class: String::new(),
        layer: String::new(),
        shape: TiledShape::Rectangle,
        x: 0.0,
        y: 0.0,
        width: 0.0,
        height: 0.0,
        rotation: 0.0,
        visible: true,
        tile: 0,
        image: None,
        points: Vec::new(),
        properties: Vec::new(),
    }
}

/// Sets the fields that a template can have, where `node` gives them.
pub fn apply(object: &mut TiledObject, node: &Node, budget: &mut Budget) -> Result<()> {
    if let Some(name) = node.text("name") {
        object.name = budget.text(name)?;
    }
    if let Some(class) = type_of(node) {
        object.class = budget.text(class)?;
    }
    object.width = node.number("width")?.unwrap_or(object.width);
    object.height = node.number("height")?.unwrap_or(object.height);
    object.rotation = node.number("rotation")?.map_or(object.rotation, f64::to_radians);
    object.visible = node.flag("visible")?.unwrap_or(object.visible);
    for shape in SHAPES {
        let key = shape.as_str();
        let Some(value) = node.get(key).filter(|value| !matches!(value, Value::Bool(false))) else { continue };
        object.shape = shape;
        object.points = points(value).ok_or_else(|| node.must_be(key, "a list of points"))?;
        budget.keep_values::<(f64, f64)>(object.points.len())?;
    }
    properties::add(&mut object.properties, node, budget)
}

fn points(shape: &Value) -> Option<Vec<(f64, f64)>> {
    let number = |digits: &str| Value::Text(digits.into()).as_number();
    let from_text = |point: &str| point.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    let from_node = |point: &Value| match point {
        Value::Node(point) => point.get("x")?.as_number().zip(point.get("y")?.as_number()),
        _ => None,
    };
    match shape {
        Value::Text(list) => list.split_whitespace().map(from_text).collect(),
        Value::List(list) => list.iter().map(from_node).collect(),
        _ => Some(Vec::new()),
    }
}
