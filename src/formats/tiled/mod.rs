//! Orthogonal Tiled maps, as XML or as JSON, drawn into one bitmap, or made into a tile map or a level.

mod budget;
mod cells;
mod files;
mod grid;
mod images;
mod layers;
mod level;
mod map;
mod objects;
mod paint;
mod properties;
mod templates;
mod tilesets;
mod unbaked;
mod xml;

use std::io;

pub use level::{TiledLevel, TiledSprite, TiledStart, is_tiled_level, load_tiled_level};
pub use map::{TiledFrame, TiledLayer, TiledMap, TiledObject, TiledProperties, TiledProperty, TiledShape, TiledTile};

use super::detect::{Format, detect_format};
use super::error::{Code, Result};
use super::named::join;
use super::reading::{ReadFile, Reading, check_file};
use super::text;
use super::tree::{self, Node};
use crate::data::{Color, limits};
use budget::Budget;
use files::Documents;
use grid::Grid;
use images::Images;
use layers::Layer;
use objects::Placed;
use paint::Painter;
use templates::Templates;
use tilesets::Tilesets;

/// Reads a `.tmx` or `.tmj` map, with its tilesets, templates and images.
///
/// `read_file` is asked once for each file that is needed, by its path from the map's folder, with `/` between names.
pub fn load_tiled(bytes: &[u8], mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<TiledMap> {
    open(bytes, &mut read_file, Some(limits::IMAGE_SIDE), &|opened, read_file| draw(opened, read_file, u32::MAX))
}

/// The same for a map of up to 1,048,576 pixels a side. One that is longer than `bake_up_to` pixels either way, or than
/// 8192, is not drawn: it has a [`grid`](TiledMap::grid) for a `TileMap`, and its `map` is the tileset.
pub fn load_large_tiled(
    bytes: &[u8],
    mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    bake_up_to: u32,
) -> Result<TiledMap> {
    let bake_up_to = bake_up_to.min(limits::IMAGE_SIDE);
    open(bytes, &mut read_file, Some(limits::TILE_MAP_SIDE), &|opened, read_file| draw(opened, read_file, bake_up_to))
}

/// A map with all that it names but its pictures.
struct Opened<'a> {
    root: &'a Node<'a>,
    grid: Grid,
    layers: Vec<Layer<'a>>,
    objects: Vec<Placed>,
    tilesets: Tilesets<'a>,
    budget: Budget,
    reading: Reading,
}

fn parse_map(bytes: &[u8]) -> Result<Node<'_>> {
    check_file(bytes)?;
    if let Some(other) = detect_format(bytes).filter(|&format| format != Format::Tiled) {
        return Err(other.instead_of("a Tiled map").at(text::START));
    }
    parse(text::decode_exactly(bytes)?)
}

/// A map that is longer than `most_pixels` either way is refused before any other file is read.
fn open<T>(
    bytes: &[u8],
    read_file: ReadFile,
    most_pixels: Option<u32>,
    finish: &dyn Fn(Opened, ReadFile) -> Result<T>,
) -> Result<T> {
    let root = parse_map(bytes)?;
    let grid = Grid::read(&root)?;
    most_pixels.iter().try_for_each(|&side| grid.require_within(side, &root))?;
    let (mut reading, mut budget) = (Reading::default(), Budget::default());
    let layers = layers::read(&root, grid, &mut budget, &mut reading)?;

    let placed = || layers.iter().flat_map(|layer| layer.node.children("objects").map(move |object| (layer, object)));
    let sources = root.children("tilesets").map(|tileset| (tileset, "source"));
    let named = sources.chain(placed().map(|(_, object)| (object, "template")));
    let named = named.filter_map(|(node, key)| Some((join("", node.text(key)?), node.spot(key))));
    let texts = files::texts(read_file, named, &[])?;
    let mut documents = Documents::default();
    documents.parse(&texts)?;
    let mut templates = Templates::read(&mut placed().map(|(_, object)| object), &documents, &mut budget)?;
    let further_texts = files::texts(read_file, templates.tilesets(), &texts)?;
    documents.parse(&further_texts)?;

    let mut tilesets = Tilesets::read(&root, &documents, &mut budget, &mut reading)?;
    let own_cells = layers.iter().flat_map(|layer| &layer.cells).copied();
    let own_cells = own_cells.chain(placed().filter_map(|(_, object)| object.integer("gid").ok()?));
    tilesets.claim(own_cells.fold(0, |highest, cell| highest.max(cell & cells::ID)))?;
    templates.number_tiles(&mut tilesets, &documents, &mut budget)?;
    let objects = placed().map(|(layer, object)| objects::read(object, layer, &templates, &tilesets, &mut budget));
    let objects = objects.collect::<Result<Vec<_>>>()?;
    objects.iter().for_each(|(_, cell)| tilesets.want_cells(&[*cell]));
    finish(Opened { root: &root, grid, layers, objects, tilesets, budget, reading }, read_file)
}

fn draw(opened: Opened, read_file: ReadFile, bake_up_to: u32) -> Result<TiledMap> {
    let Opened { root, grid, layers, mut objects, mut tilesets, mut budget, mut reading } = opened;
    let mut shown = Vec::new();
    for layer in layers.iter().filter(|layer| layer.look.visible) {
        let picture = tilesets.add_picture(layer.node, None, &mut budget)?;
        picture.into_iter().for_each(|picture| tilesets.want_picture(picture));
        tilesets.want_cells(&layer.cells);
        shown.push((layer, picture));
    }
    tilesets.fetch(read_file, &mut reading)?;

    let mut painter = Painter { grid, tilesets: &tilesets, budget: &mut budget, reading: &mut reading };
    let (map, tile_grid) = if grid.longer_side() <= bake_up_to {
        (painter.layers(&shown)?, None)
    } else {
        painter.tiles(&shown).map(|(tileset, grid)| (tileset, Some(grid)))?
    };
    let mut images = Images::new(&tilesets, &mut reading);
    images.dress(&mut objects)?;
    let (images, animations) = images.of_wanted();
    Ok(TiledMap {
        map,
        grid: tile_grid,
        origin: grid.is_infinite.then(|| grid.origin()),
        columns: grid.cells.columns,
        rows: grid.cells.rows,
        tile_width: grid.tile_width,
        tile_height: grid.tile_height,
        properties: properties::read(root, &mut budget)?,
        objects: objects.into_iter().map(|(object, _)| object).collect(),
        layers: layers.into_iter().filter_map(|layer| layer.finish(&mut budget).transpose()).collect::<Result<_>>()?,
        tiles: tilesets.into_tiles(),
        images,
        animations,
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

/// `#aarrggbb` or `#rrggbb`, with or without the `#`.
fn color(node: &Node, key: &str) -> Result<Option<Color>> {
    let Some(digits) = node.text(key).map(|text| text.trim_start_matches('#')).filter(|digits| !digits.is_empty())
    else {
        return Ok(None);
    };
    color_of(digits).map(Some).ok_or_else(|| node.must_be(key, "a colour such as #ff8800"))
}

fn color_of(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16).ok()?.to_be_bytes()) {
        (6, [_, red, green, blue]) => Some(Color::rgb(red, green, blue)),
        (8, [alpha, red, green, blue]) => Some(Color::rgba(red, green, blue, alpha)),
        _ => None,
    }
}

/// Tiled 1.9 calls an object's or a tile's type its class.
fn type_of<'a>(node: &'a Node) -> Option<&'a str> {
    node.text("type").or(node.text("class")).filter(|name| !name.is_empty())
}
