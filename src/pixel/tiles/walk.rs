//! A line across the map, from cell to cell.

use std::ops::Range;

use super::Tiles;
use crate::data::TileGrid;
use crate::pixel::sample::{FRACTION_BITS, ONE, fetch_located, lead};
use crate::pixel::{Coordinate, Line, Sampler, Span, Tint, Vector, fill, magnify, round_bits, vectorized};

/// Below this many edges of cells a pixel, it pays to set a near cell up as a floor of its own.
const SPARSE: f64 = 1.0 / 80.0;

impl Tiles<'_> {
    /// The most edges of cells a pixel that [`draw`](Self::draw) takes.
    pub const DENSEST: f64 = 0.3;

    /// As `Sampler::draw`, and says whether any cell on the way has a tile.
    #[inline(never)]
    pub fn draw(&self, mut span: Span, line: &Line, tint: &Tint) -> bool {
        let (&Self { grid, tileset, repeats, .. }, length) = (self, span.len());
        let (steps, map_density) = (length.saturating_sub(1).max(1) as f64, tileset.map_density);
        let (across, down) = (f64::from(grid.tile_width * grid.columns), f64::from(grid.tile_height * grid.rows));
        let u = line.u.brought_on((across, map_density[0]), repeats, lead(length), steps);
        let v = line.v.brought_on((down, map_density[1]), repeats, lead(length), steps);
        let walk = &Walk {
            tiles: self,
            u: Axis::new(u, (grid.tile_width, tileset.tile_density[0]), grid.columns),
            v: Axis::new(v, (grid.tile_height, tileset.tile_density[1]), grid.rows),
        };
        let filled = if magnify::pays(length, line) && tileset.edges_along(line) < SPARSE {
            walk.magnify(span.reborrow(), tint)
        } else {
            walk.sample(span.reborrow(), tint)
        };
        if filled < length {
            walk.clear_gaps(span.pixels(), tint.apply(0));
        }
        filled > 0
    }
}

#[derive(Clone, Copy)]
struct Walk<'a> {
    tiles: &'a Tiles<'a>,
    u: Axis,
    v: Axis,
}

impl Walk<'_> {
    /// Calls `visit` with the pixels of each cell, the cell as the mirrored axes see it, and the walk where it begins.
    /// Gives how many pixels lie on tiles.
    #[inline(always)]
    fn each_cell(mut self, length: usize, mut visit: impl FnMut(Range<usize>, u32, &Self)) -> usize {
        let (Tiles { grid, cells, .. }, mut x, mut filled) = (*self.tiles, 0, 0);
        let mirrors = (self.u.direction & TileGrid::FLIP_X) | (self.v.direction & TileGrid::FLIP_Y);
        while x < length {
            let cell = cells[(self.v.cell * grid.columns + self.u.cell) as usize] ^ mirrors;
            let pixels = self.u.left.min(self.v.left).min((length - x) as u32);
            visit(x..x + pixels as usize, cell, &self);
            self.u.advance(pixels);
            self.v.advance(pixels);
            (x, filled) =
                (x + pixels as usize, filled + if cell & TileGrid::NUMBER == 0 { 0 } else { pixels as usize });
        }
        filled
    }

    #[inline(never)]
    fn sample(&self, span: Span, tint: &Tint) -> usize {
        vectorized!(Self::sample_with(self, span, tint))
    }

    /// Locates every pixel's texel, and then fetches them all. A cell's last four spills into the next cell.
    #[inline(always)]
    fn sample_with<V: Vector>(&self, span: Span, tint: &Tint) -> usize {
        let (tileset, length, pixels) = (self.tiles.tileset, span.len(), span.with_spill());
        let ((texels, _), whole_texels) = (tileset.texels.raw(), V::constant(0xfffc_fffc));
        let (base, last_corner) = (V::base(texels.as_ptr()), texels.len() - 1 - tileset.flips[6].0 as usize);
        let (first_us, first_vs) = (V::ramp(0, self.u.step), V::ramp(0, self.v.step));
        let (across, down) = (V::splat(self.u.step.wrapping_mul(4)), V::splat(self.v.step.wrapping_mul(4)));
        let filled = self.each_cell(
            length,
            #[inline(always)]
            |Range { start, end }, cell, Self { u, v, .. }| {
                let (first, strides) = tileset.flips[(cell >> 29) as usize];
                let corner = tileset.corners[(cell & TileGrid::NUMBER) as usize].min(last_corner as u32);
                let (first, strides) = (V::splat(4 * (corner + first)).locate(base), V::splat(strides));
                let (mut us, mut vs) = (V::splat(u.place) + first_us, V::splat(v.place) + first_vs);
                for four in pixels[start..end + 3].as_chunks_mut().0 {
                    (first + (us.high_halves(vs) & whole_texels).dot(strides)).store(four);
                    (us, vs) = (us + across, vs + down);
                }
            },
        );
        if let Some(spill) = pixels[length..].first_chunk_mut() {
            V::splat(0).locate(base).store(spill);
        }
        // SAFETY: each pixel's place lies within its cell, so its texel lies in a tile that ends within the tileset.
        unsafe { fetch_located::<V>(pixels[..length + 3].as_chunks_mut().0, base, tint) };
        filled
    }

    #[inline(never)]
    fn magnify(&self, mut span: Span, tint: &Tint) -> usize {
        let tileset = self.tiles.tileset;
        self.each_cell(span.len(), |pixels, cell, Self { u, v, .. }| {
            let (u, v) = (u.coordinate(cell & TileGrid::FLIP_X != 0), v.coordinate(cell & TileGrid::FLIP_Y != 0));
            let line = if cell & TileGrid::FLIP_DIAGONAL == 0 { Line { u, v } } else { Line { u: v, v: u } };
            let texels = tileset.sampler.texels.moved(tileset.corners[(cell & TileGrid::NUMBER) as usize] as usize);
            magnify::magnify(
                span.part(pixels.start, pixels.end),
                &Sampler { texels, ..tileset.sampler },
                &line,
                tint,
                None,
            );
        })
    }

    #[inline(never)]
    fn clear_gaps(&self, pixels: &mut [u32], clear: u32) {
        self.each_cell(pixels.len(), |columns, cell, _| {
            if cell & TileGrid::NUMBER == 0 {
                fill(&mut pixels[columns], clear);
            }
        });
    }
}

/// A line's way along one axis of the grid. Where it runs backward, the cells are mirrored so that `place` only grows.
#[derive(Clone, Copy)]
struct Axis {
    cell: u32,
    /// What the next cell adds, and how many there are.
    direction: u32,
    cells: u32,
    /// Within the cell, in fixed point.
    place: u32,
    step: u32,
    side: u32,
    /// The pixels that are left in the cell.
    left: u32,
    /// The whole steps that fit in a cell, and the room that they leave.
    steps: u32,
    spare: u32,
}

impl Axis {
    #[inline(always)]
    fn new(Coordinate { start, step }: Coordinate, (texels, density): (u32, f64), cells: u32) -> Self {
        let (cell, side) = ((start * density).floor(), texels << FRACTION_BITS);
        let place = round_bits((start - cell * f64::from(texels)) * ONE).min(side - 1);
        let (direction, place) = if step < 0.0 { (u32::MAX, side - 1 - place) } else { (1, place) };
        let step = round_bits(step.abs() * ONE).min(side / 2);
        let (left, steps) = ((side - 1 - place) / step.max(1) + 1, (side - 1) / step.max(1));
        let spare = side - 1 - steps * step;
        Self { cell: round_bits(cell).min(cells - 1), direction, cells, place, step, side, left, steps, spare }
    }

    /// The way over the cell's texels.
    #[inline(always)]
    fn coordinate(&self, is_backward: bool) -> Coordinate {
        let (start, step) = (f64::from(self.place) + 0.5, f64::from(self.step) / ONE);
        let (start, step) = if is_backward { (f64::from(self.side) - start, -step) } else { (start, step) };
        Coordinate { start: start / ONE, step }
    }

    #[inline(always)]
    fn advance(&mut self, pixels: u32) {
        let moved = self.step * pixels;
        self.place += moved;
        let crosses = u32::from(self.place >= self.side).wrapping_neg();
        (self.place, self.cell) =
            (self.place - (self.side & crosses), self.cell.wrapping_add(self.direction & crosses));
        // A new cell is entered by less than a step, so no division is needed. An axis that stands still uses up nothing.
        self.left = self.left - pixels.min(moved) + ((self.steps + u32::from(self.place <= self.spare)) & crosses);
        if self.cell >= self.cells {
            self.cell = if self.direction == 1 { 0 } else { self.cells - 1 };
        }
    }
}
