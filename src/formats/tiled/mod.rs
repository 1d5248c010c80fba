//! Orthogonal Tiled maps, as XML or as JSON, drawn into one bitmap.

mod cells;
mod files;
mod layers;
mod map;
mod objects;
mod paint;
mod properties;
mod tilesets;
mod xml;

use std::io;

pub use map::{TiledLayer, TiledMap, TiledObject, TiledProperties, TiledProperty, TiledShape, TiledTile};

use super::detect::{Format, detect_format};
use super::error::{Code, Result};
use super::reading::{ReadFile, Reading, check_file};
use super::text::{self, quoted};
use super::tree::{self, Node};
use crate::data::{Bitmap, Color, limits};
use files::Documents;
use paint::Painter;
use tilesets::Tilesets;

/// Reads a `.tmx` or `.tmj` map, with its tilesets, templates and images.
///
/// `read_file` is asked once for each file that is needed, by its path from the map's folder, with `/` between names.
pub fn load_tiled(bytes: &[u8], mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<TiledMap> {
    load(bytes, &mut read_file)
}

fn load(bytes: &[u8], read_file: ReadFile) -> Result<TiledMap> {
    check_file(bytes)?;
    if let Some(other) = detect_format(bytes).filter(|&format| format != Format::Tiled) {
        return Err(other.instead_of("a Tiled map").at(text::START));
    }
    let source = text::decode_exactly(bytes)?;
    let root = parse(source)?;
    let grid = Grid::read(&root)?;
    let (mut reading, mut budget) = (Reading::default(), Budget::default());
    let layers = layers::read(&root, grid, &mut budget, &mut reading)?;

    let placed = || layers.iter().flat_map(|layer| layer.node.children("objects").map(move |object| (layer, object)));
    let sources = root.children("tilesets").map(|tileset| (tileset, "source"));
    let named = sources.chain(placed().map(|(_, object)| (object, "template")));
    let texts = files::texts(
        read_file,
        named.filter_map(|(node, key)| Some((files::join("", node.text(key)?), node.spot(key)))),
    )?;
    let documents = Documents::parse(&texts)?;

    let mut tilesets = Tilesets::read(&root, &documents, &mut budget, &mut reading)?;
    let objects = placed().map(|(layer, object)| objects::read(object, layer, &documents, &tilesets, &mut budget));
    let mut objects = objects.collect::<Result<Vec<_>>>()?;
    objects.iter().for_each(|(_, cell)| tilesets.want_cells(&[*cell]));
    let mut shown = Vec::new();
    for layer in layers.iter().filter(|layer| layer.look.visible) {
        let picture = tilesets.add_picture(layer.node, None, &mut budget)?;
        picture.into_iter().for_each(|picture| tilesets.want_picture(picture));
        tilesets.want_cells(&layer.cells);
        shown.push((layer, picture));
    }
    tilesets.fetch(read_file, &mut reading)?;

    let mut canvas = Bitmap::new(grid.width(), grid.height(), Color::TRANSPARENT)?;
    let mut painter = Painter { tilesets: &tilesets, budget: &mut budget, reading: &mut reading };
    for (layer, picture) in shown {
        match picture.and_then(|picture| tilesets.whole(picture)) {
            Some(stamp) => painter.image(&mut canvas, layer, stamp)?,
            None => painter.tiles(&mut canvas, layer, grid, &root)?,
        }
    }
    painter.objects(&mut objects)?;
    Ok(TiledMap {
        map: canvas,
        columns: grid.columns,
        rows: grid.rows,
        tile_width: grid.tile_width,
        tile_height: grid.tile_height,
        properties: properties::read(&root, &mut budget)?,
        objects: objects.into_iter().map(|(object, _)| object).collect(),
        layers: layers.into_iter().filter_map(|layer| layer.finish(&mut budget).transpose()).collect::<Result<_>>()?,
        tiles: tilesets.into_tiles(),
        warnings: reading.warnings,
    })
}

/// A map, a tileset or a template, in the shape of Tiled's JSON.
fn parse(source: &str) -> Result<Node<'_>> {
    match source.trim_start().as_bytes() {
        [b'<', ..] => xml::read(source),
        [b'{' | b'/', ..] => tree::read_json(source),
        _ => Err(Code::UnknownFormat
            .because("the file is neither XML nor JSON, so Tiled did not write it")
            .at(text::START)),
    }
}

#[derive(Clone, Copy)]
struct Grid {
    columns: u32,
    rows: u32,
    tile_width: u32,
    tile_height: u32,
}

impl Grid {
    fn read(map: &Node) -> Result<Self> {
        if let Some(orientation) = map.text("orientation").filter(|&orientation| orientation != "orthogonal") {
            let message = format!("the map is {}, and only orthogonal maps are read", quoted(orientation));
            return Err(Code::Unsupported.because(message).at(map.position_of("orientation")));
        }
        if map.flag("infinite")? == Some(true) {
            let message = "infinite maps are not read: turn off Infinite in the map's properties";
            return Err(Code::Unsupported.because(message).at(map.position_of("infinite")));
        }
        let side =
            |key| Some(map.required_integer(key)?).filter(|&side| side > 0).ok_or_else(|| map.must_be(key, "above 0"));
        let grid = Self {
            columns: side("width")?,
            rows: side("height")?,
            tile_width: side("tilewidth")?,
            tile_height: side("tileheight")?,
        };
        if grid.columns.max(grid.rows) > limits::LEVEL_SIDE || grid.width().max(grid.height()) > limits::IMAGE_SIDE {
            let size = format!("{}×{} cells and {}×{} pixels", grid.columns, grid.rows, grid.width(), grid.height());
            let message =
                format!("the map is {size}; the limits are {} and {} a side", limits::LEVEL_SIDE, limits::IMAGE_SIDE);
            return Err(Code::TooLarge.because(message).at(map.position_of("width")));
        }
        Ok(grid)
    }

    fn width(self) -> u32 {
        self.columns.saturating_mul(self.tile_width)
    }

    fn height(self) -> u32 {
        self.rows.saturating_mul(self.tile_height)
    }
}

/// Compression, templates and overlapping tiles let a small file ask for a great deal. This bounds it.
#[derive(Default)]
struct Budget {
    bytes: u64,
    pixels: u64,
}

impl Budget {
    const BYTES: u64 = 256 << 20;
    const PIXELS: u64 = 1 << 29;

    fn keep(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes as u64;
        let too_large = || Code::TooLarge.because("the map's cells, objects and properties take more than 256 MiB");
        (self.bytes <= Self::BYTES).then_some(()).ok_or_else(too_large)
    }

    fn text(&mut self, text: &str) -> Result<String> {
        self.keep(size_of::<String>() + text.len()).map(|()| text.into())
    }

    fn draw(&mut self, pixels: u64) -> Result<()> {
        self.pixels += pixels;
        let too_large = || Code::TooLarge.because(format!("the map's layers draw more than {} pixels", Self::PIXELS));
        (self.pixels <= Self::PIXELS).then_some(()).ok_or_else(too_large)
    }
}

/// `#aarrggbb` or `#rrggbb`, with or without the `#`.
fn color(node: &Node, key: &str) -> Result<Option<Color>> {
    let Some(digits) = node.text(key).map(|text| text.trim_start_matches('#')).filter(|digits| !digits.is_empty())
    else {
        return Ok(None);
    };
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, red, green, blue])) => Ok(Some(Color::rgb(red, green, blue))),
        (8, Ok([alpha, red, green, blue])) => Ok(Some(Color::rgba(red, green, blue, alpha))),
        _ => Err(node.must_be(key, "a colour such as #ff8800")),
    }
}

/// Tiled 1.9 calls an object's or a tile's type its class.
fn type_of<'a>(node: &'a Node) -> Option<&'a str> {
    node.text("type").or(node.text("class")).filter(|name| !name.is_empty())
}
