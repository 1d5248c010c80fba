//! One row of the map and of what lies outside it.

use crate::data::{Color, Result, require};
use crate::pixel::{Phase, Sampler, Span, Texture, Tint, checker, fill};
use crate::view::{MapLine, crossing};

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

/// The map and its surroundings, borrowed for one frame.
pub(super) struct Ground<'a> {
    map: Sampler<'a>,
    outside: &'a Outside,
    tile: Option<Sampler<'a>>,
    pub is_opaque: bool,
}

impl Ground<'_> {
    pub fn borrow(map: &Texture, outside: &Outside, draw: &mut dyn FnMut(&Ground) -> Result<()>) -> Result<()> {
        let (map, tile) = (map.read()?, if let Outside::Tile(tile) = outside { Some(tile.read()?) } else { None });
        let is_opaque = map.is_opaque()
            && match outside {
                Outside::Wrap | Outside::Clamp => true,
                Outside::Transparent => false,
                Outside::Color(color) => color.alpha() == 255,
                Outside::Checker { colors, .. } => colors.iter().all(|color| color.alpha() == 255),
                Outside::Tile(_) => tile.as_ref().is_some_and(|tile| tile.is_opaque()),
            };
        let map = Sampler::new(&map, matches!(outside, Outside::Wrap));
        draw(&Ground { map, outside, tile: tile.as_ref().map(|tile| Sampler::new(tile, true)), is_opaque })
    }

    /// The fog's colour, if that is all that shows under `tint`.
    #[inline(always)]
    pub fn plain_color(&self, tint: Tint) -> Option<u32> {
        if tint.hides_all() && self.is_opaque { Some(tint.apply(Color::BLACK.pixel())) } else { None }
    }

    /// Cuts the row where it crosses the map's edges, so that the kernels test nothing.
    #[inline(never)]
    pub fn draw(&self, mut row: Span, line: &MapLine, tint: &Tint) {
        let ([width, height], length) = (self.map.sides(), row.len());
        let [across, down] = if let Outside::Wrap = self.outside {
            [0..length, 0..length]
        } else {
            [crossing(line.start.x, line.step.x, width, length), crossing(line.start.y, line.step.y, height, length)]
        };
        let inside = across.start.max(down.start)..across.end.min(down.end);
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
            match (self.outside, if is_map { Some(&self.map) } else { self.tile.as_ref() }) {
                (_, Some(sampler)) => sampler.draw(span, &line, tint),
                (Outside::Checker { colors: [even, odd], size }, _) => {
                    let (turns, length) = (0.5 / size, span.len());
                    let u = Phase::repeating(line.u.start * turns, line.u.step * turns, length);
                    let v = Phase::repeating(line.v.start * turns, line.v.step * turns, length);
                    checker(span, u, v, [tint.apply(even.pixel()), tint.apply(odd.pixel())]);
                }
                (Outside::Color(color), _) => fill(span.pixels(), tint.apply(color.pixel())),
                _ => fill(span.pixels(), 0),
            }
            start = end;
        }
    }
}
