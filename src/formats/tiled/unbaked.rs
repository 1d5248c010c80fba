//! A map as a tileset and a grid of its tiles' numbers.
//!
//! A tile that fills its cell keeps its global id as its number. Whatever else Tiled draws, such as a tall tree, a tinted
//! layer or an image layer, is cut along the cells, and each different result becomes a further tile.

use std::collections::HashMap;

use super::budget::Budget;
use super::cells::ID;
use super::grid::Grid;
use super::layers::Look;
use super::paint::{Painter, Print, STAMP_COST, Shown, each_print, warn_of_unknown};
use super::tilesets::{Stamp, Tilesets};
use crate::data::{Bitmap, Color, TileFrame, TileGrid, limits};
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;

/// What it costs to find the tile for a piece, counted in pixels.
const PIECE_COST: u64 = 64;

/// A further tile: a print, placed from the cell's corner, over what the cell held.
#[derive(Clone, Copy)]
struct Piece<'a> {
    under: u32,
    print: Print<'a>,
    tint: Color,
}

struct Numbers<'a> {
    grid: Grid,
    /// The ids up to this one are their own numbers.
    own: u32,
    most: u32,
    pieces: Vec<Piece<'a>>,
    known: HashMap<(u32, u32, usize, i64, i64, u32), u32>,
}

impl<'a> Painter<'a> {
    /// The tileset and the grid. Layers past the last that a grid can have are drawn into that one.
    pub fn tiles(&mut self, shown: &[Shown]) -> Result<(Bitmap, TileGrid)> {
        let (grid, tilesets) = (self.grid, self.tilesets);
        let (columns, rows) = (grid.cells.columns, grid.cells.rows);
        let most =
            (limits::IMAGE_SIDE / grid.tile_width * (limits::IMAGE_SIDE / grid.tile_height)).min(limits::TILES as u32);
        let own = (1..=tilesets.last_id().min(most / 2)).rfind(|&id| tilesets.stamp(id).is_some()).unwrap_or(0);
        let mut numbers = Numbers { grid, own, most, pieces: Vec::new(), known: HashMap::new() };
        let mut tiles = TileGrid::new(columns, rows, grid.tile_width, grid.tile_height);
        let drawn: Vec<_> =
            shown.iter().filter(|(layer, picture)| picture.is_some() || !layer.cells.is_empty()).collect();
        for _ in 0..drawn.len().clamp(1, limits::TILE_LAYERS) {
            self.budget.keep_values::<u32>((columns * rows) as usize)?;
            tiles.layers.push(vec![0; (columns * rows) as usize]);
        }
        for (place, &&shown @ (layer, _)) in drawn.iter().enumerate() {
            let cells = &mut tiles.layers[place.min(limits::TILE_LAYERS - 1)];
            let unknown = each_print(shown, grid, tilesets, &mut |print| {
                numbers.lay(cells, print, layer.look.tint, self.budget)
            })?;
            warn_of_unknown(layer, unknown, self.reading);
        }
        tiles.animations = numbers.animations(tilesets)?;
        Ok((numbers.tileset(tilesets, self.reading)?, tiles))
    }
}

impl<'a> Numbers<'a> {
    fn lay(&mut self, cells: &mut [u32], print: Print<'a>, tint: Color, budget: &mut Budget) -> Result<()> {
        let (Grid { tile_width, tile_height, cells: block, .. }, (width, height)) = (self.grid, print.size());
        let covered = |start: i64, length: u32, side: u32, count: u32| {
            let cell = |edge: i64| edge.div_euclid(side.into()).clamp(0, count.into());
            cell(start)..cell(start + i64::from(length) + i64::from(side) - 1)
        };
        budget.draw(STAMP_COST)?;
        let columns = covered(print.left, width, tile_width, block.columns);
        for row in covered(print.top, height, tile_height, block.rows).take_while(|_| !columns.is_empty()) {
            for column in columns.clone() {
                let (left, top) =
                    (print.left - column * i64::from(tile_width), print.top - row * i64::from(tile_height));
                let cell = &mut cells[(row * i64::from(block.columns) + column) as usize];
                *cell = self.of(Piece { under: *cell, print: Print { left, top, ..print }, tint })?;
                budget.draw(if *cell & ID > self.own { PIECE_COST } else { 0 })?;
            }
        }
        Ok(())
    }

    /// What a cell holds to show a piece.
    fn of(&mut self, piece @ Piece { under, print, tint }: Piece<'a>) -> Result<u32> {
        let size = (self.grid.tile_width, self.grid.tile_height);
        let fills =
            (print.left, print.top, print.size(), (print.stamp.width, print.stamp.height)) == (0, 0, size, size);
        if fills && under == 0 && tint == Look::PLAIN.tint && (1..=self.own).contains(&(print.cell & ID)) {
            return Ok(print.cell & (ID | !TileGrid::NUMBER));
        }
        let key =
            (under, print.cell, std::ptr::from_ref(print.stamp.bitmap).addr(), print.left, print.top, tint.pixel());
        let number = *self.known.entry(key).or_insert_with(|| {
            self.pieces.push(piece);
            self.own + self.pieces.len() as u32
        });
        let message =
            || format!("the map has more than {} different tiles, which is all that one tileset holds", self.most);
        if number <= self.most { Ok(number) } else { Err(Code::TooLarge.because(message())) }
    }

    /// A piece that lies over another is not animated.
    fn animations(&mut self, tilesets: &'a Tilesets) -> Result<Vec<TileFrame>> {
        let mut frames = Vec::new();
        for tile in 1..=self.own + self.pieces.len() as u32 {
            let Some(piece @ Piece { under: 0, print, .. }) = self.piece(tile, tilesets) else { continue };
            for &(id, milliseconds) in tilesets.frames_of(print.cell & ID).iter().filter(|(id, _)| *id <= ID) {
                let Some(stamp) = tilesets.stamp(id) else { continue };
                // Tiles stand on their bottom edge.
                let frame = Print { stamp, cell: id | print.cell & !ID, ..print };
                let top = print.top + i64::from(print.size().1) - i64::from(frame.size().1);
                let shows = self.of(Piece { print: Print { top, ..frame }, ..piece })? & TileGrid::NUMBER;
                frames.push(TileFrame { tile, shows, seconds: f64::from(milliseconds) / 1000.0 });
            }
            if frames.len() > limits::TILE_FRAMES {
                return Err(
                    Code::TooLarge.because(format!("the map's tiles have more than {} frames", limits::TILE_FRAMES))
                );
            }
        }
        Ok(frames)
    }

    fn piece(&self, number: u32, tilesets: &'a Tilesets) -> Option<Piece<'a>> {
        if number > self.own {
            return Some(self.pieces[(number - self.own - 1) as usize]);
        }
        let stamp = tilesets.stamp(number)?;
        let print =
            Print { stamp, cell: number, left: 0, top: i64::from(self.grid.tile_height) - i64::from(stamp.height) };
        Some(Piece { under: 0, print, tint: Look::PLAIN.tint })
    }

    fn tileset(&self, tilesets: &'a Tilesets, reading: &mut Reading) -> Result<Bitmap> {
        let (Grid { tile_width: width, tile_height: height, .. }, count) =
            (self.grid, (self.own + self.pieces.len() as u32).max(1));
        let per_row = count.isqrt().max(count.div_ceil(limits::IMAGE_SIDE / height)).min(limits::IMAGE_SIDE / width);
        reading.admit(per_row * width, count.div_ceil(per_row) * height)?;
        let mut tileset = Bitmap::new(per_row * width, count.div_ceil(per_row) * height, Color::TRANSPARENT)?;
        let corner = |number: u32| ((number - 1) % per_row * width, (number - 1) / per_row * height);
        for number in 1..=self.own + self.pieces.len() as u32 {
            let Some(Piece { under, print, tint }) = self.piece(number, tilesets) else { continue };
            let mut tile = Bitmap::new(width, height, Color::TRANSPARENT)?;
            if under != 0 {
                let (left, top) = corner(under & ID);
                let stamp = Stamp { bitmap: &tileset, left, top, width, height, offset: (0, 0) };
                Print { stamp, cell: under, left: 0, top: 0 }.draw(&mut tile, Look::PLAIN.tint);
            }
            print.draw(&mut tile, tint);
            let (stamp, (left, top)) = (Stamp::whole(&tile), corner(number));
            Print { stamp, cell: 0, left: left.into(), top: top.into() }.draw(&mut tileset, Look::PLAIN.tint);
        }
        Ok(tileset)
    }
}
