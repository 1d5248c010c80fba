//! The pixels of a cel, which is a picture or a map of tiles.

use std::borrow::Cow;
use std::ops::Range;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::LayerChunk;

use super::sprite::{Sprite, damaged, inflate};
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;

/// Some columns and rows of the canvas.
#[derive(Clone, Default)]
pub struct Part {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Part {
    pub fn area(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// The least part that holds both.
    pub fn with(self, other: Self) -> Self {
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        match (self.area(), other.area()) {
            (0, _) => other,
            (_, 0) => self,
            _ => Self { columns: span(self.columns, other.columns), rows: span(self.rows, other.rows) },
        }
    }

    /// Where a pixel of the canvas is among this part's, row by row.
    pub fn place(&self, x: usize, y: usize) -> Option<usize> {
        let place = || (y - self.rows.start) * self.columns.len() + x - self.columns.start;
        (self.columns.contains(&x) && self.rows.contains(&y)).then(place)
    }
}

pub struct Cels<'a> {
    sprite: &'a Sprite<'a>,
    pub reading: &'a mut Reading,
    /// Each tileset's pixels, once a cel has needed them.
    tiles: &'a mut [Option<Vec<u8>>],
}

impl<'a> Cels<'a> {
    pub fn new(sprite: &'a Sprite, tiles: &'a mut Vec<Option<Vec<u8>>>, reading: &'a mut Reading) -> Self {
        tiles.resize(sprite.tilesets.len(), None);
        Self { sprite, reading, tiles }
    }

    pub fn canvas(&self) -> Part {
        Part { columns: 0..self.sprite.header.width.into(), rows: 0..self.sprite.header.height.into() }
    }

    /// The part of the canvas that a cel lies on.
    pub fn extent(&self, layer: &LayerChunk, cel: &CelChunk) -> Result<Part> {
        let sides = match cel.content {
            CelContent::Image(ref image) => [image.width, image.height].map(i64::from),
            CelContent::CompressedTilemap { width, height, .. } => {
                let tileset = &self.sprite.tilesets[self.tileset_of(layer)?];
                [i64::from(width) * i64::from(tileset.width), i64::from(height) * i64::from(tileset.height)]
            }
            _ => [0, 0],
        };
        let clipped = |start: i16, length: i64, room: u16| {
            let edge = |offset: i64| (i64::from(start) + offset).clamp(0, room.into()) as usize;
            edge(0)..edge(length)
        };
        let header = &self.sprite.header;
        Ok(Part { columns: clipped(cel.x, sides[0], header.width), rows: clipped(cel.y, sides[1], header.height) })
    }

    fn tileset_of(&self, layer: &LayerChunk) -> Result<usize> {
        let mut tilesets = self.sprite.tilesets.iter();
        let index = tilesets.position(|tileset| Some(tileset.id) == layer.tileset_index && tileset.tiles.is_some());
        index.ok_or_else(|| Code::Unsupported.because("a tilemap layer's tileset is not in the Aseprite file"))
    }

    /// Calls `draw` with the place in `part` and the bytes of each of a cel's pixels that lies on it.
    pub fn each_pixel(
        &mut self,
        layer: &LayerChunk,
        cel: &CelChunk,
        part: &Part,
        draw: &mut dyn FnMut(usize, &[u8]),
    ) -> Result<()> {
        let size = self.sprite.pixel_bytes;
        let mut put = |x: usize, y: usize, pixel: &[u8]| {
            if let Some(place) = part.place(x.wrapping_add_signed(cel.x.into()), y.wrapping_add_signed(cel.y.into())) {
                draw(place, pixel);
            }
        };
        match cel.content {
            CelContent::Image(ref image) => {
                let width = usize::from(image.width);
                let length = self.reading.admit_layer(image.width.into(), image.height.into())? * size;
                let pixels =
                    if image.compressed { Cow::Owned(inflate(image.data, length)?) } else { image.data.into() };
                let pixels = pixels.get(..length).ok_or_else(|| damaged("a cel has too few pixels"))?;
                pixels
                    .chunks_exact(size)
                    .enumerate()
                    .for_each(|(place, pixel)| put(place % width, place / width, pixel));
            }
            // The crate reads the masks of the two flips in the wrong order.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id: id_mask,
                bitmask_y_flip: flip_x,
                bitmask_x_flip: flip_y,
                bitmask_diagonal_flip: flip_diagonal,
                data,
            } => {
                let index = self.tileset_of(layer)?;
                let tileset = &self.sprite.tilesets[index];
                let (tile_width, tile_height) = (usize::from(tileset.width), usize::from(tileset.height));
                let (tile_area, count) = (tile_width * tile_height, usize::from(width) * usize::from(height));
                self.reading.admit_layer(count, tile_area.max(1))?;
                if let (None, Some(packed)) = (&self.tiles[index], &tileset.tiles) {
                    let length = self.reading.admit_layer(tileset.number_of_tiles as usize, tile_area)? * size;
                    self.tiles[index] = Some(inflate(packed.data, length)?);
                }
                let tiles = self.tiles[index].as_deref().unwrap_or_default();
                let cells = inflate(data, count * 4)?;
                for (place, cell) in cells.as_chunks().0.iter().map(|&cell| u32::from_le_bytes(cell)).enumerate() {
                    let Some(tile) = tiles.chunks_exact((tile_area * size).max(1)).nth((cell & id_mask) as usize)
                    else {
                        continue;
                    };
                    let (left, top) =
                        (place % usize::from(width) * tile_width, place / usize::from(width) * tile_height);
                    for (place, pixel) in tile.chunks_exact(size).enumerate() {
                        let (x, y) = (place % tile_width, place / tile_width);
                        let (x, y) =
                            if cell & flip_diagonal != 0 && tile_width == tile_height { (y, x) } else { (x, y) };
                        let x = if cell & flip_x == 0 { x } else { tile_width - 1 - x };
                        let y = if cell & flip_y == 0 { y } else { tile_height - 1 - y };
                        put(left + x, top + y, pixel);
                    }
                }
            }
            _ => return Err(damaged("a cel is of an unknown kind")),
        }
        Ok(())
    }
}
