//! Which part of which picture each tile id shows.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::budget::Budget;
use super::files::Documents;
use super::{TiledFrame, TiledTile, cells, color, properties, type_of};
use crate::data::{Bitmap, Color};
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::named::{self, Named, blame, join};
use crate::formats::picture::read_texture;
use crate::formats::reading::{ReadFile, Reading, fetch};
use crate::formats::sort;
use crate::formats::tree::{Node, Value};

/// The most tiles of one map that get a picture of their own.
pub const TILE_IMAGES: usize = 1 << 16;
const TILESETS: usize = 4096;
const OPTIONAL_PICTURES: usize = 4096;

struct Picture<'a> {
    name: Named<'a>,
    /// The colour that stands for transparency.
    key: Option<Color>,
    need: Need,
    bitmap: Option<Rc<Bitmap>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    None,
    /// Only later frames of animations show it, so the map opens without it.
    Optional,
    Required,
}

struct Tileset {
    first_id: u32,
    offset: (i64, i64),
    sheet: Option<Sheet>,
}

/// One picture, cut into a grid.
struct Sheet {
    picture: usize,
    tile_width: u64,
    tile_height: u64,
    margin: u64,
    spacing: u64,
    columns: u64,
}

/// A tile of a collection, which has its own picture: all of it, or the left, top, width and height given.
struct Single {
    picture: usize,
    part: [Option<u32>; 4],
}

/// A rectangle of a picture that lies within it.
#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    pub bitmap: &'a Bitmap,
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    pub offset: (i64, i64),
}

impl<'a> Stamp<'a> {
    pub fn whole(bitmap: &'a Bitmap) -> Self {
        Self { bitmap, left: 0, top: 0, width: bitmap.width(), height: bitmap.height(), offset: (0, 0) }
    }
}

#[derive(Default)]
pub struct Tilesets<'a> {
    /// By rising first id.
    sets: Vec<Tileset>,
    singles: HashMap<u32, Single>,
    pictures: Vec<Picture<'a>>,
    tiles: HashMap<u32, TiledTile>,
    wanted: BTreeSet<u32>,
    /// Each frame's id and milliseconds, by the animated tile's id.
    animations: HashMap<u32, Vec<(u32, u32)>>,
    /// The first id of each external tileset, by its path.
    first_ids: HashMap<&'a str, u32>,
    /// The highest id that a tileset holds or the map uses.
    last_id: u32,
}

impl<'a> Tilesets<'a> {
    pub fn read(map: &Node<'a>, documents: &Documents<'a>, budget: &mut Budget, reading: &mut Reading) -> Result<Self> {
        let mut tilesets = Self::default();
        for entry in map.children("tilesets") {
            let first_id = entry.required_integer("firstgid")?;
            let (file, node) =
                documents.named_by(entry, "source").map_or((None, entry), |(name, node)| (Some(name), node));
            tilesets.add(node, first_id, file, budget)?;
            if node.text("tilerendersize") == Some("grid") && reading.can_warn() {
                let message = "tiles are drawn at their own size, not scaled to the map's grid";
                reading.warn(Code::Skipped.because(message).at(entry.position_of("firstgid")));
            }
        }
        Ok(tilesets)
    }

    pub fn last_id(&self) -> u32 {
        self.last_id
    }

    pub fn first_id_of(&self, path: &str) -> Option<u32> {
        self.first_ids.get(path).copied()
    }

    /// The first id of an external tileset, which is added after the others if it is not among them.
    pub fn first_id_or_add(&mut self, path: &str, documents: &Documents<'a>, budget: &mut Budget) -> Result<u32> {
        if let Some(first_id) = self.first_id_of(path) {
            return Ok(first_id);
        }
        let first_id = self.claim(self.last_id.saturating_add(1))?;
        if let Some((name, node)) = documents.at(path) {
            self.add(node, first_id, Some(name), budget)?;
        }
        Ok(first_id)
    }

    /// Keeps an id from the tilesets that are added later.
    pub fn claim(&mut self, id: u32) -> Result<u32> {
        if id > cells::ID {
            return Err(Code::TooLarge.because(format!("a template's tile needs an id above {}", cells::ID)));
        }
        self.last_id = self.last_id.max(id);
        Ok(id)
    }

    /// Adds a tileset, which stands in `file` or else in the map.
    fn add(&mut self, node: &Node<'a>, first_id: u32, file: Option<&'a Named<'a>>, budget: &mut Budget) -> Result<()> {
        if self.sets.len() == TILESETS {
            return Err(Code::TooLarge.because(format!("the map has more than {TILESETS} tilesets")));
        }
        if let Some((path, _)) = file {
            // A map may name one file many times, and each time it is walked again.
            budget.keep(if self.first_ids.contains_key(path.as_str()) { node.source.len() as u64 } else { 0 })?;
            self.first_ids.entry(path).or_insert(first_id);
        }
        let set = self.read_set(node, first_id, file, budget);
        let set = set.map_err(|fault| if let Some(name) = file { blame(fault, name) } else { fault })?;
        self.sets.insert(self.sets.partition_point(|other| other.first_id <= first_id), set);
        Ok(())
    }

    fn read_set(
        &mut self,
        node: &Node<'a>,
        first_id: u32,
        file: Option<&Named<'a>>,
        budget: &mut Budget,
    ) -> Result<Tileset> {
        let optional = |key| node.integer(key).map(|value| u64::from(value.unwrap_or(0)));
        let sheet = match self.add_picture(node, file, budget)? {
            Some(picture) => Some(Sheet {
                picture,
                tile_width: node.positive("tilewidth")?.into(),
                tile_height: node.positive("tileheight")?.into(),
                margin: optional("margin")?,
                spacing: optional("spacing")?,
                columns: optional("columns")?,
            }),
            None => None,
        };
        let count = node.integer("tilecount").ok().flatten().unwrap_or(0);
        self.last_id = self.last_id.max(first_id.saturating_add(count.saturating_sub(1)));
        let listed = node.children("tiles").map(|tile| Ok((tile.required_integer("id")?, tile)));
        for entry in listed.chain(keyed_by_id(node, "tiles")) {
            let (index, tile) = entry?;
            let id = self.note_tile(first_id, index, budget)?;
            if let Some(picture) = self.add_picture(tile, file, budget)? {
                let part = [tile.integer("x")?, tile.integer("y")?, tile.integer("width")?, tile.integer("height")?];
                self.singles.insert(id, Single { picture, part });
            }
            // A frame that cannot be read is left out, since the tile still has a picture of its own.
            let frame = |frame: &Node| {
                Some((first_id.checked_add(frame.integer("tileid").ok()??)?, frame.integer("duration").ok()??))
            };
            let frames: Vec<_> = tile.children("animation").filter_map(frame).collect();
            if !frames.is_empty() {
                budget.keep_values::<TiledFrame>(frames.len())?;
                self.animations.insert(id, frames);
            }
            let (class, properties) =
                (budget.text(type_of(tile).unwrap_or_default())?, properties::read(tile, budget)?);
            if !class.is_empty() || !properties.is_empty() {
                self.tiles.insert(id, TiledTile { id, class, properties });
            }
        }
        for entry in keyed_by_id(node, "tileproperties") {
            let (index, members) = entry?;
            let (id, properties) = (self.note_tile(first_id, index, budget)?, properties::members(members, budget)?);
            if !properties.is_empty() {
                let class = self.tiles.remove(&id).map(|tile| tile.class).unwrap_or_default();
                self.tiles.insert(id, TiledTile { id, class, properties });
            }
        }
        let shift = |key| {
            node.node("tileoffset").map_or(Ok(None), |offset| offset.number(key)).map(|by| by.unwrap_or(0.0) as i32)
        };
        Ok(Tileset { first_id, offset: (shift("x")?.into(), shift("y")?.into()), sheet })
    }

    /// The id of a tile that a tileset lists.
    fn note_tile(&mut self, first_id: u32, index: u32, budget: &mut Budget) -> Result<u32> {
        let id = first_id.saturating_add(index);
        self.last_id = self.last_id.max(id);
        budget.keep_values::<TiledTile>(1).map(|()| id)
    }

    /// Notes the picture of a tileset, a tile or an image layer, which stands in `file` or else in the map.
    pub fn add_picture(
        &mut self,
        owner: &Node<'a>,
        file: Option<&Named<'a>>,
        budget: &mut Budget,
    ) -> Result<Option<usize>> {
        if owner.get("embedded").is_some() {
            let message = "pictures embedded in the file are not read: save it beside the map";
            return Err(Code::Unsupported.because(message).at(owner.position_of("embedded")));
        }
        let Some(image) = owner.text("image").filter(|image| !image.is_empty()) else { return Ok(None) };
        let (within, spot) = file.map_or(("", owner.spot("image")), |(path, spot)| (path, *spot));
        budget.keep((size_of::<Picture>() + within.len() + image.len()) as u64)?;
        let key = color(owner, "transparentcolor")?;
        self.pictures.push(Picture { name: (join(within, image), spot), key, need: Need::None, bitmap: None });
        Ok(Some(self.pictures.len() - 1))
    }

    pub fn want_picture(&mut self, picture: usize) {
        self.pictures[picture].need = Need::Required;
    }

    /// Notes that these cells will be drawn. Pictures that nothing shows are never asked for.
    pub fn want_cells(&mut self, cells: &[u32]) {
        for run in cells.chunk_by(|a, b| a == b) {
            let id = run[0] & cells::ID;
            if let Some(picture) = self.picture_of(id).filter(|_| self.wanted.len() > TILE_IMAGES) {
                self.want_picture(picture);
            } else if self.picture_of(id).is_some() && self.wanted.insert(id) {
                let frames: Vec<_> = self.frames_of(id).iter().map(|&(id, _)| (id, Need::Optional)).collect();
                for (id, need) in frames.into_iter().chain([(id, Need::Required)]) {
                    let Some(place) = self.picture_of(id) else { continue };
                    self.pictures[place].need = need.max(self.pictures[place].need);
                }
            }
        }
    }

    /// The ids that `want_cells` has been given, up to one more than [`TILE_IMAGES`].
    pub fn wanted(&self) -> &BTreeSet<u32> {
        &self.wanted
    }

    /// Each frame's id and milliseconds. A tile that is not animated has none.
    pub fn frames_of(&self, id: u32) -> &[(u32, u32)] {
        self.animations.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The global id of the tile that has the number `index` in the same tileset as `id`.
    pub fn sibling(&self, id: u32, index: u32) -> Option<u32> {
        self.set_of(id)?.first_id.checked_add(index).filter(|&id| id <= cells::ID)
    }

    pub fn fetch(&mut self, read_file: ReadFile, reading: &mut Reading) -> Result<()> {
        let named =
            |need| self.pictures.iter().filter(move |picture| picture.need == need).map(|picture| picture.name.clone());
        let mut bitmaps = HashMap::new();
        for ((path, spot), bytes) in named::pictures(read_file, named(Need::Required))? {
            let bitmap = read_texture(&bytes, &path, reading).map_err(|fault| fault.at(spot.position()))?;
            bitmaps.insert(path, Some(Rc::new(bitmap)));
        }
        for (path, spot) in named(Need::Optional).take(OPTIONAL_PICTURES) {
            if let Entry::Vacant(entry) = bitmaps.entry(path) {
                let bitmap = fetch(read_file, entry.key()).and_then(|bytes| read_texture(&bytes, entry.key(), reading));
                let skip = |fault: FormatError| FormatError {
                    code: Code::Skipped,
                    message: fault.message + "; its frame is left out",
                    ..fault
                };
                entry.insert(bitmap.map_err(|fault| reading.warn(skip(fault.at(spot.position())))).ok().map(Rc::new));
            }
        }
        for picture in self.pictures.iter_mut().filter(|picture| picture.need != Need::None) {
            let Some(mut bitmap) = bitmaps.get(&picture.name.0).cloned().flatten() else { continue };
            if let Some(key) = picture.key {
                reading.admit(bitmap.width(), bitmap.height())?;
                let keyed = Rc::make_mut(&mut bitmap).pixels_mut().iter_mut().filter(|pixel| **pixel == key.pixel());
                keyed.for_each(|pixel| *pixel = Color::TRANSPARENT.pixel());
            }
            picture.bitmap = Some(bitmap);
        }
        Ok(())
    }

    fn picture_of(&self, id: u32) -> Option<usize> {
        let sheet = self.set_of(id).and_then(|set| set.sheet.as_ref()).map(|sheet| sheet.picture);
        sheet.or_else(|| Some(self.singles.get(&id)?.picture))
    }

    fn set_of(&self, id: u32) -> Option<&Tileset> {
        self.sets[..self.sets.partition_point(|set| set.first_id <= id)].last().filter(|_| id != 0)
    }

    pub fn whole(&self, picture: usize) -> Option<Stamp<'_>> {
        self.pictures[picture].bitmap.as_deref().map(Stamp::whole)
    }

    pub fn stamp(&self, id: u32) -> Option<Stamp<'_>> {
        let set = self.set_of(id)?;
        let (whole, [left, top, width, height]) = if let Some(sheet) = &set.sheet {
            let whole = self.whole(sheet.picture)?;
            let (across, down) = (sheet.tile_width + sheet.spacing, sheet.tile_height + sheet.spacing);
            let fitting = (u64::from(whole.width) + sheet.spacing).saturating_sub(sheet.margin) / across;
            let (index, columns) =
                (u64::from(id - set.first_id), if sheet.columns == 0 { fitting } else { sheet.columns });
            let (column, row) = (index.checked_rem(columns)?, index / columns);
            (whole, [sheet.margin + column * across, sheet.margin + row * down, sheet.tile_width, sheet.tile_height])
        } else {
            let Single { picture, part: [left, top, width, height] } = *self.singles.get(&id)?;
            let whole = self.whole(picture)?;
            let part =
                [left.unwrap_or(0), top.unwrap_or(0), width.unwrap_or(whole.width), height.unwrap_or(whole.height)];
            (whole, part.map(u64::from))
        };
        let fits = width.min(height) > 0 && left + width <= whole.width.into() && top + height <= whole.height.into();
        let [left, top, width, height] = [left, top, width, height].map(|length| length as u32);
        fits.then_some(Stamp { bitmap: whole.bitmap, left, top, width, height, offset: set.offset })
    }

    pub fn info(&self, id: u32) -> Option<&TiledTile> {
        self.tiles.get(&id)
    }

    /// By rising id.
    pub fn into_tiles(self) -> Vec<TiledTile> {
        sort::by_rank(self.tiles.into_values().collect(), |tile| tile.id.into())
    }
}

/// Before Tiled 1.2, JSON had a tileset's tiles, and apart from them their properties, as objects with ids for keys.
fn keyed_by_id<'n, 'a>(tileset: &'n Node<'a>, key: &str) -> impl Iterator<Item = Result<(u32, &'n Node<'a>)>> {
    let fields = tileset.node(key).into_iter().flat_map(|by_id| &by_id.fields);
    fields.map(move |field| match (field.key.parse(), &field.value) {
        (Ok(index), Value::Node(tile)) => Ok((index, tile)),
        _ => Err(tileset.must_be(key, "a list, or objects with tiles' ids for keys")),
    })
}
