//! One row of the map and of what lies outside it.

use std::ops::Range;

use super::tile_rows::TileRows;
use super::{Map, Plane};
use crate::data::{Color, Result, memory, require};
use crate::pixel::{OPAQUE, Phase, Places, SPILL, Sampler, Span, Texels, Texture, Tint, checker, fill};
use crate::view::{MapLine, Point, crossing};

/// What lies beyond the map's edges.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outside {
    /// The map again, without end.
    Wrap,
    /// The nearest texel of the edge.
    Clamp,
    /// Nothing.
    Transparent,
    /// One colour.
    Color(Color),
    /// Squares of two colours. Square (0, 0) has the first.
    Checker {
        /// The two colours.
        colors: [Color; 2],
        /// A square's side in texels, more than 0.
        size: f64,
    },
    /// Another image, repeated.
    Tile(Texture),
}

impl Default for Outside {
    /// Chequered grass.
    fn default() -> Self {
        Self::Checker { colors: [Color::hex(0x5fb64e), Color::hex(0x6ec85a)], size: 16.0 }
    }
}

impl Outside {
    pub(super) fn check(&self) -> Result<()> {
        let Self::Checker { size, .. } = self else { return Ok(()) };
        require(size.is_finite() && *size > 0.0, &("outside.size", "finite and above 0"))
    }
}

enum Source<'a> {
    Texture(Sampler<'a>),
    Tiles(&'a TileRows<'a>),
}

/// A plane's map and its surroundings, borrowed for one frame.
pub(super) struct Ground<'a> {
    map: Source<'a>,
    sides: [f64; 2],
    outside: &'a Outside,
    tile: Option<Sampler<'a>>,
    pub is_opaque: bool,
}

/// Working memory for [`Ground::draw_uneven`].
pub(super) struct UnevenScratch {
    /// The map's texels that the last row showed.
    pub places: Places,
    outside_places: Places,
    /// A row and its spill, which is free between calls.
    pub pixels: Vec<u32>,
}

impl UnevenScratch {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self {
            places: Places::new(width)?,
            outside_places: Places::new(width)?,
            pixels: memory::filled(width + SPILL, 0)?,
        })
    }
}

#[inline(always)]
fn overlap([across, down]: &[Range<usize>; 2]) -> Range<usize> {
    across.start.max(down.start)..across.end.min(down.end)
}

impl Ground<'_> {
    #[inline(never)]
    pub fn borrow(Plane { map, outside, .. }: &Plane, draw: &mut dyn FnMut(&Ground) -> Result<()>) -> Result<()> {
        let (picture, repeats) = (map.texture().read()?, matches!(outside, Outside::Wrap));
        let tile = if let Outside::Tile(tile) = outside { Some(tile.read()?) } else { None };
        let is_outside_opaque = match outside {
            Outside::Wrap | Outside::Clamp => true,
            Outside::Transparent => false,
            Outside::Color(color) => color.alpha() == 255,
            Outside::Checker { colors, .. } => colors.iter().all(|color| color.alpha() == 255),
            Outside::Tile(_) => tile.as_ref().is_some_and(|tile| tile.is_opaque()),
        };
        let (width, height) = map.size();
        let (sides, tile) = ([width.into(), height.into()], tile.as_ref().map(|tile| Sampler::new(tile, true)));
        let mut draw = |map: Source, is_opaque: bool| {
            draw(&Ground { map, sides, outside, tile, is_opaque: is_opaque && is_outside_opaque })
        };
        match map {
            Map::Texture(_) => draw(Source::Texture(Sampler::new(&picture, repeats)), picture.is_opaque()),
            Map::Tiles(tiles) => {
                tiles.lend(&picture, repeats, &mut |rows, is_opaque| draw(Source::Tiles(rows), is_opaque))
            }
        }
    }

    /// The fog's colour, if that is all that shows under `tint`.
    #[inline(always)]
    pub fn plain_color(&self, tint: Tint) -> Option<u32> {
        if tint.hides_all() && self.is_opaque { Some(tint.apply(Color::BLACK.pixel())) } else { None }
    }

    /// If opaque squares lie outside: their colours under `tint`, and how many pairs of them go to a texel.
    #[inline(always)]
    pub fn opaque_squares(&self, tint: &Tint) -> Option<([u32; 2], f64)> {
        let Outside::Checker { colors: [even, odd], size } = self.outside else { return None };
        (even.pixel() & odd.pixel() >= OPAQUE)
            .then(|| ([tint.apply(even.pixel()), tint.apply(odd.pixel())], 0.5 / size))
    }

    /// Which of `length` pixels along `line` lie on the map.
    #[inline(always)]
    pub fn inside(&self, line: &MapLine, length: usize) -> Range<usize> {
        overlap(&self.crossings(line, length))
    }

    /// Which of them lie within the map's columns, and which within its rows.
    #[inline(always)]
    fn crossings(&self, MapLine { start, step }: &MapLine, length: usize) -> [Range<usize>; 2] {
        [crossing(start.x, step.x, self.sides[0], length), crossing(start.y, step.y, self.sides[1], length)]
    }

    /// Draws pixels that lie [inside](Self::inside).
    #[inline(always)]
    pub fn draw_map(&self, span: Span, line: &MapLine, tint: &Tint) {
        match &self.map {
            Source::Tiles(tiles) => tiles.draw(span, &line.in_texels([1.0; 2]), tint),
            Source::Texture(sampler) => sampler.draw(span, &line.in_texels([1.0; 2]), tint),
        }
    }

    /// Cuts the row where it crosses the map's edges, so that the kernels test nothing.
    #[inline(never)]
    pub fn draw(&self, mut row: Span, line: &MapLine, tint: &Tint) {
        let length = row.len();
        let crossings =
            if let Outside::Wrap = self.outside { [0..length, 0..length] } else { self.crossings(line, length) };
        let (inside, [across, down]) = (overlap(&crossings), crossings);
        let mut start = 0;
        while start < length {
            let cut = |at: usize| if at > start { at } else { length };
            let (end, is_map) = match self.outside {
                Outside::Clamp => {
                    (cut(across.start).min(cut(across.end)).min(cut(down.start).min(cut(down.end))), true)
                }
                _ if inside.contains(&start) => (inside.end, true),
                _ => (if inside.is_empty() { length } else { cut(inside.start) }, false),
            };
            let (span, line) = (row.part(start, end), line.skip(start as f64).in_texels([1.0; 2]));
            match (Some(&self.map).filter(|_| is_map), &self.tile, self.outside) {
                (Some(Source::Tiles(tiles)), ..) => tiles.draw(span, &line, tint),
                (Some(Source::Texture(sampler)), ..) | (_, Some(sampler), _) => sampler.draw(span, &line, tint),
                (.., Outside::Checker { colors: [even, odd], size }) => {
                    let (turns, length) = (0.5 / size, span.len());
                    let u = Phase::repeating(line.u.start * turns, line.u.step * turns, length);
                    let v = Phase::repeating(line.v.start * turns, line.v.step * turns, length);
                    checker(span, u, v, [tint.apply(even.pixel()), tint.apply(odd.pixel())]);
                }
                (.., Outside::Color(color)) => fill(span.pixels(), tint.apply(color.pixel())),
                _ => fill(span.pixels(), 0),
            }
            start = end;
        }
    }

    /// Draws pixels that lie at `depths` along `rays` from `origin`.
    #[inline(never)]
    pub fn draw_uneven(
        &self,
        mut row: Span,
        (origin, rays): (Point, &MapLine),
        depths: &[[f32; 4]],
        scratch: &mut UnevenScratch,
    ) {
        let (UnevenScratch { places, outside_places, pixels }, length) = (scratch, row.len());
        let (sides, repeats) = (self.sides.map(|side| side as usize), matches!(self.outside, Outside::Wrap));
        let is_beyond = places.locate(&rays.fans(origin, [1.0; 2]), depths, sides, repeats);
        match &self.map {
            Source::Texture(sampler) => places.fetch(row.reborrow(), sampler.texels()),
            Source::Tiles(tiles) => tiles.fetch(row.reborrow(), places),
        }
        if !is_beyond || matches!(self.outside, Outside::Clamp) {
            return;
        }
        // Whatever lies outside is a picture that repeats.
        let ([even, odd], size) = match *self.outside {
            Outside::Checker { colors, size } => (colors, size),
            Outside::Color(color) => ([color, color], 1.0),
            _ => ([Color::TRANSPARENT, Color::TRANSPARENT], 1.0),
        };
        let squares = [even.pixel(), odd.pixel(), odd.pixel(), even.pixel()];
        let texels = self.tile.map_or(Texels::new(&squares, 2, 2), |tile| tile.texels());
        outside_places.locate(&rays.fans(origin, [1.0 / size; 2]), depths, [texels.width(), texels.height()], true);
        outside_places.fetch(Span::new(pixels, length), texels);
        places.replace_beyond(row, Some(Span::new(pixels, length)));
    }
}
