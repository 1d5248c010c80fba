//! One row of the map and of what lies outside it.

use std::ops::Range;

use crate::data::{Color, Result, require};
use crate::pixel::{Line, Phase, Texels, Texture, Tint, draw_line, fill, round_bits};
use crate::view::{MapLine, Point};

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
        require(size.is_finite() && *size > 0.0, "outside.size", "finite and above 0")
    }
}

/// The map and its surroundings, borrowed for one frame.
pub(super) struct Ground<'a> {
    map: Texels<'a>,
    outside: &'a Outside,
    tile: Option<Texels<'a>>,
    map_density: Point,
    outside_density: Point,
    pub is_opaque: bool,
}

impl<'a> Ground<'a> {
    pub fn borrow(map: &Texture, outside: &Outside, draw: impl FnOnce(&Ground) -> Result<()>) -> Result<()> {
        let tile = if let Outside::Tile(tile) = outside { Some(tile.read()?) } else { None };
        draw(&Ground::new(map.read()?.texels(), outside, tile.as_ref().map(|tile| tile.texels())))
    }

    fn new(map: Texels<'a>, outside: &'a Outside, tile: Option<Texels<'a>>) -> Self {
        let density = |texels: Texels| Point { x: 1.0 / texels.width() as f64, y: 1.0 / texels.height() as f64 };
        let outside_density = match outside {
            Outside::Checker { size, .. } => Point { x: 0.5 / size, y: 0.5 / size },
            _ => density(tile.unwrap_or(map)),
        };
        let is_opaque = map.is_opaque()
            && match outside {
                Outside::Wrap | Outside::Clamp => true,
                Outside::Transparent => false,
                Outside::Color(color) => color.alpha() == 255,
                Outside::Checker { colors, .. } => colors.iter().all(|color| color.alpha() == 255),
                Outside::Tile(_) => tile.is_some_and(|tile| tile.is_opaque()),
            };
        Self { map, outside, tile, map_density: density(map), outside_density, is_opaque }
    }

    /// Cuts the row where it crosses the map's edges, so that the kernels test nothing.
    pub fn draw(&self, row: &mut [u32], line: MapLine, tint: Tint) {
        if tint.hides_all() && self.is_opaque {
            return fill(row, tint.apply(Color::BLACK.pixel()));
        }
        if let Outside::Wrap = self.outside {
            return line.draw_repeating(row, &self.map, self.map_density, tint);
        }
        let across = crossing(line.start.x, line.step.x, self.map.width(), row.len());
        let down = crossing(line.start.y, line.step.y, self.map.height(), row.len());
        if let Outside::Clamp = self.outside {
            let mut start = 0;
            while start < row.len() {
                let cuts = [across.start, across.end, down.start, down.end];
                let end = cuts.into_iter().filter(|&cut| cut > start).fold(row.len(), usize::min);
                self.draw_map(&mut row[start..end], line.skip(start as f64), tint);
                start = end;
            }
            return;
        }
        let (start, end) = (across.start.max(down.start), across.end.min(down.end));
        if start >= end {
            return self.draw_outside(row, line, tint);
        }
        self.draw_outside(&mut row[..start], line, tint);
        self.draw_map(&mut row[start..end], line.skip(start as f64), tint);
        self.draw_outside(&mut row[end..], line.skip(end as f64), tint);
    }

    #[inline(never)]
    fn draw_map(&self, span: &mut [u32], line: MapLine, tint: Tint) {
        let density = self.map_density;
        let u = Phase::confined(line.start.x * density.x, line.step.x * density.x, span.len());
        let v = Phase::confined(line.start.y * density.y, line.step.y * density.y, span.len());
        draw_line(span, &self.map, Line { u, v }, tint);
    }

    #[inline(never)]
    fn draw_outside(&self, span: &mut [u32], line: MapLine, tint: Tint) {
        match (self.outside, &self.tile) {
            _ if span.is_empty() => {}
            (Outside::Checker { colors, .. }, _) => {
                let [even, odd] = colors.map(|color| tint.apply(color.pixel()));
                let squares = [even, odd, odd, even];
                line.draw_repeating(span, &Texels::new(&squares, 2, 2, false), self.outside_density, Tint::NONE);
            }
            (Outside::Color(color), _) => fill(span, tint.apply(color.pixel())),
            (_, Some(tile)) => line.draw_repeating(span, tile, self.outside_density, tint),
            _ => fill(span, 0),
        }
    }
}

/// The pixels, of `count`, for which `0 ≤ start + step · x < side`.
#[inline]
fn crossing(start: f64, step: f64, side: usize, count: usize) -> Range<usize> {
    let (side, length) = (side as f64, count as f64);
    let pixel = |x: f64| if x > 0.0 { round_bits(if x < length { x } else { length }) as usize } else { 0 };
    let (at_zero, at_side) = (-start / step, (side - start) / step);
    if step > 0.0 {
        pixel(at_zero.ceil())..pixel(at_side.ceil())
    } else if step < 0.0 {
        pixel(at_side.floor() + 1.0)..pixel(at_zero.floor() + 1.0)
    } else if (0.0..side).contains(&start) {
        0..count
    } else {
        0..0
    }
}
