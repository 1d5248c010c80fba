//! Rows of a tile map. Where cells are wide, a row is cut at their edges, and each piece is a row of a small floor.

use super::TileMap;
use super::tile_map::State;
use crate::data::{Result, TileGrid, limits, memory, require};
use crate::pixel::{Coordinate, Fan, Frame, Line, Places, SPILL, Sampler, Span, Tiles, Tint, blend, fill};
use crate::view::{MapLine, Point};

/// Past this many cell edges a pixel, looking up each pixel's cell is quicker than cutting the row.
const DENSEST: f64 = 1.0 / 24.0;
/// In texels. A sample exactly on an edge belongs to the later texel, however the tile is flipped.
const LEAD: f64 = 1e-7;

/// Working memory for the widest row.
pub(super) struct RowScratch {
    places: Places,
    ones: Vec<[f32; 4]>,
    upper: Vec<u32>,
}

impl RowScratch {
    pub fn new() -> Result<Self> {
        let width = limits::IMAGE_SIDE as usize;
        let (ones, upper) = (memory::filled(width / 4, [1.0; 4])?, memory::filled(width + SPILL, 0)?);
        Ok(Self { places: Places::new(width)?, ones, upper })
    }
}

/// A tile map, borrowed for one frame.
pub(super) struct TileRows<'a> {
    map: &'a TileMap,
    state: std::cell::Ref<'a, State>,
    tileset: &'a Frame,
    repeats: bool,
}

impl<'a> TileRows<'a> {
    pub fn new(map: &'a TileMap, tileset: &'a Frame, repeats: bool) -> Result<Self> {
        let is_as_cut = (tileset.width() as u32, tileset.height() as u32) == map.0.tileset_size;
        require(is_as_cut, &("tileset", "the size that it had when its tile map was made"))?;
        Ok(Self { map, state: map.0.state.borrow(), tileset, repeats })
    }

    /// As `Sampler::draw`.
    #[inline(never)]
    pub fn draw(&self, span: Span, line: MapLine, tint: &Tint) {
        let (RowScratch { places, ones, upper }, grid) = (&mut *self.map.0.scratch.borrow_mut(), &self.state.grid);
        let line = MapLine { start: line.start.moved(Point { x: 1.0, y: 1.0 }, LEAD), ..line };
        if line.step.x.abs() / f64::from(grid.tile_width) + line.step.y.abs() / f64::from(grid.tile_height) < DENSEST {
            let line = if self.repeats { line } else { self.along_edges(line, span.len()) };
            return self.stack(span, upper, &|tiles, span| draw_pieces(tiles, span, &line, self.repeats, tint));
        }
        let fan = |origin, step| Fan { origin, ray: Coordinate { start: 0.0, step } };
        let (fans, (width, height)) =
            ([fan(line.start.x, line.step.x), fan(line.start.y, line.step.y)], self.map.size());
        places.locate(&fans, &ones[..span.len().div_ceil(4)], [width as usize, height as usize], self.repeats);
        self.stack(span, upper, &|tiles, span| tiles.fetch(span, places, tint));
    }

    pub fn fetch(&self, span: Span, places: &Places) {
        let upper = &mut self.map.0.scratch.borrow_mut().upper;
        self.stack(span, upper, &|tiles, span| tiles.fetch(span, places, &Tint::NONE));
    }

    #[inline(never)]
    fn stack(&self, mut span: Span, upper: &mut [u32], draw: &dyn Fn(&Tiles, Span)) {
        let (State { grid, corners, .. }, length) = (&*self.state, span.len());
        for (layer, cells) in grid.layers.iter().enumerate() {
            let tiles = &Tiles { grid, cells, tileset: self.tileset.texels(), corners };
            if layer == 0 {
                draw(tiles, span.reborrow());
            } else {
                draw(tiles, Span::new(upper, length));
                blend(span.reborrow().pixels(), &upper[..length]);
            }
        }
    }

    /// Brings a line that lies beyond the map on either axis to the texels of its edge.
    fn along_edges(&self, MapLine { start, step }: MapLine, length: usize) -> MapLine {
        let along = |start: f64, step: f64, side: u32| match start + step * (length as f64 - 1.0) / 2.0 {
            ..0.0 => (0.5, 0.0),
            middle if middle >= side.into() => (f64::from(side) - 0.5, 0.0),
            _ => (start, step),
        };
        let (width, height) = self.map.size();
        let (across, down) = (along(start.x, step.x, width), along(start.y, step.y, height));
        MapLine { start: Point { x: across.0, y: down.0 }, step: Point { x: across.1, y: down.1 } }
    }
}

#[inline(always)]
fn draw_pieces(tiles @ Tiles { grid, .. }: &Tiles, mut span: Span, line: &MapLine, repeats: bool, tint: &Tint) {
    let (size @ [width, height], length) = ([f64::from(grid.tile_width), f64::from(grid.tile_height)], span.len());
    let (cells, mut x) = (line.scaled([1.0 / width, 1.0 / height]).cells(), 0);
    let tile_of = |x, y| tiles.tileset.part(x, y, grid.tile_width as usize, grid.tile_height as usize);
    let sampler = Sampler::of_texels(tile_of(0, 0), false);
    let settle = |at: i32, count: u32| match at {
        _ if (at as u32) < count => at as u32,
        _ if repeats => at.rem_euclid(count as i32) as u32,
        _ => at.clamp(0, count as i32 - 1) as u32,
    };
    while x < length {
        let (cell, pixels) = cells.under(x);
        let (column, row) = (settle(cell.x, grid.columns), settle(cell.y, grid.rows));
        let (tile, end) = (tiles.cells[(row * grid.columns + column) as usize], length.min(x + pixels));
        if tile & TileGrid::NUMBER == 0 {
            fill(span.part(x, end).pixels(), tint.apply(0));
        } else {
            let (start, corner) = (line.at(x as f64), tiles.corners[(tile & TileGrid::NUMBER) as usize] as usize);
            let along = |start: f64, step: f64, axis: usize, flip: u32| match tile & flip {
                0 => Coordinate { start, step },
                _ => Coordinate { start: size[axis] - start, step: -step },
            };
            let u = along(start.x - f64::from(cell.x) * width, line.step.x, 0, TileGrid::FLIP_X);
            let v = along(start.y - f64::from(cell.y) * height, line.step.y, 1, TileGrid::FLIP_Y);
            let line = if tile & TileGrid::FLIP_DIAGONAL == 0 { Line { u, v } } else { Line { u: v, v: u } };
            sampler.moved_to(tile_of(corner & 0xffff, corner >> 16)).draw(span.part(x, end), &line, tint);
        }
        x = end;
    }
}
