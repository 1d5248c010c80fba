//! The tree of layers as a list, each with what its groups add to it.

use super::budget::Budget;
use super::grid::Grid;
use super::{TiledLayer, cells, color, properties};
use crate::data::Color;
use crate::formats::composite::multiply;
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;
use crate::formats::tree::Node;

#[derive(Clone, Copy)]
pub struct Look {
    pub visible: bool,
    /// Its alpha has the opacity in it.
    pub tint: Color,
    /// Where the layer's pixel (0, 0) is on the map's picture.
    pub x: f64,
    pub y: f64,
}

impl Look {
    pub const PLAIN: Self = Self { visible: true, tint: Color::hex(0xff_ffff), x: 0.0, y: 0.0 };

    fn within(self, layer: &Node) -> Result<Self> {
        let opacity = Color::rgba(255, 255, 255, (layer.number("opacity")?.unwrap_or(1.0) * 255.0).round() as u8);
        // Old versions of Tiled kept an image layer's offset in `x` and `y`.
        let is_old_image =
            layer.text("type") == Some("imagelayer") && layer.get("offsetx").or(layer.get("offsety")).is_none();
        let [x, y] = if is_old_image { ["x", "y"] } else { ["offsetx", "offsety"] };
        Ok(Self {
            visible: self.visible && layer.flag("visible")?.unwrap_or(true),
            tint: multiply(multiply(self.tint, opacity), color(layer, "tintcolor")?.unwrap_or(Self::PLAIN.tint)),
            x: self.x + layer.number(x)?.unwrap_or(0.0),
            y: self.y + layer.number(y)?.unwrap_or(0.0),
        })
    }
}

pub struct Layer<'a> {
    pub node: &'a Node<'a>,
    pub name: &'a str,
    pub look: Look,
    /// Empty unless it is a tile layer.
    pub cells: Vec<u32>,
}

impl Layer<'_> {
    pub fn finish(mut self, budget: &mut Budget) -> Result<Option<TiledLayer>> {
        if self.cells.is_empty() {
            return Ok(None);
        }
        self.cells.iter_mut().for_each(|cell| *cell &= cells::ID);
        let properties = properties::read(self.node, budget)?;
        Ok(Some(TiledLayer { name: self.name.into(), visible: self.look.visible, tiles: self.cells, properties }))
    }
}

/// From the bottom up.
pub fn read<'a>(map: &'a Node<'a>, grid: Grid, budget: &mut Budget, reading: &mut Reading) -> Result<Vec<Layer<'a>>> {
    let (mut layers, (left, top)) = (Vec::new(), grid.origin());
    let mut groups = vec![(map.children("layers"), Look { x: 0.0 - left, y: 0.0 - top, ..Look::PLAIN })];
    while let Some((children, look)) = groups.last_mut() {
        let Some(node) = children.next() else {
            groups.pop();
            continue;
        };
        let look = look.within(node)?;
        let cells = if node.text("type") == Some("tilelayer") { cells::read(node, grid, budget)? } else { Vec::new() };
        let layer = Layer { node, name: node.text("name").unwrap_or_default(), look, cells };
        if let Some(mode) = node.text("mode").filter(|&mode| mode != "normal" && look.visible && reading.can_warn()) {
            let message = format!("the layer {} is drawn without its blend mode, {}", quoted(layer.name), quoted(mode));
            reading.warn(Code::Skipped.because(message).at(node.position_of("mode")));
        }
        layers.push(layer);
        groups.push((node.children("layers"), look));
    }
    Ok(layers)
}
