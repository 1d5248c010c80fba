//! A straight line across a texture, one nearest texel a pixel.

use super::{Frame, OPAQUE, Span, Texels, Tint, Vector, at_most, fill, magnify, sample, vectorized};

/// One coordinate of a line, in texels: where it starts, and what each pixel adds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Coordinate {
    pub start: f64,
    pub step: f64,
}

/// The places that a span's pixels show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub u: Coordinate,
    pub v: Coordinate,
}

/// A texture, with what the line kernels need of it worked out once.
#[derive(Clone, Copy)]
pub(crate) struct Sampler<'a> {
    pub(super) texels: Texels<'a>,
    /// Whether it repeats. If not, its edge texels go on for ever.
    pub(super) repeats: bool,
    /// Whether both sides are powers of two, so that a mask wraps them.
    pub(super) is_masked: bool,
    /// If it repeats and is masked, and has several texels and no gaps between its rows: a pair of the masks that wrap a
    /// column and a row, in bytes. Otherwise 0.
    pub(super) masks: u32,
    pub(super) is_opaque: bool,
    pub(super) sides: [f64; 2],
    pub(super) densities: [f64; 2],
}

impl<'a> Sampler<'a> {
    #[inline]
    pub fn new(frame: &'a Frame, repeats: bool) -> Self {
        Self { is_opaque: frame.is_opaque(), ..Self::of_texels(frame.texels(), repeats) }
    }

    pub fn of_texels(texels: Texels<'a>, repeats: bool) -> Self {
        let is_masked = texels.width().is_power_of_two() && texels.height().is_power_of_two();
        let (width, height) = (texels.width() as f64, texels.height() as f64);
        Self {
            texels,
            repeats,
            is_masked,
            masks: if repeats && is_masked && texels.raw().1 == texels.width() {
                4 * ((texels.width() - 1) | ((texels.height() - 1) << 16)) as u32
            } else {
                0
            },
            is_opaque: false,
            sides: [width, height],
            densities: [1.0 / width, 1.0 / height],
        }
    }

    #[inline(always)]
    pub fn texels(&self) -> Texels<'a> {
        self.texels
    }

    /// The width and the height.
    #[inline(always)]
    pub fn sides(&self) -> [f64; 2] {
        self.sides
    }

    /// The one colour that it shows under `tint`, if there is only one.
    #[inline(always)]
    pub fn plain_color(&self, tint: Tint) -> Option<u32> {
        if self.texels.width() * self.texels.height() == 1 {
            return Some(tint.apply(self.texels.at(0, 0)));
        }
        (tint.hides_all() && self.is_opaque).then(|| tint.apply(OPAQUE))
    }

    /// Fills `span` with the texels along `line`, by whichever kernel is quickest for it.
    ///
    /// Where the texture does not repeat, the line must not cross its edges.
    #[inline(never)]
    pub fn draw(&self, span: Span, line: &Line, tint: &Tint) {
        vectorized!(Self::choose_kernel(self, span, line, tint));
    }

    #[inline(always)]
    fn choose_kernel<V: Vector>(&self, span: Span, line: &Line, tint: &Tint) {
        if let Some(color) = self.plain_color(*tint) {
            return fill(span.pixels(), color);
        }
        if let Some(texels) = self.unscaled(line, span.len()).filter(|_| *tint == Tint::NONE) {
            return span.pixels().copy_from_slice(texels);
        }
        let magnifies = (self.is_masked || !self.repeats) && magnify::pays(span.len(), line);
        let lead = if magnifies { magnify::LEAD } else { sample::lead(span.len()) };
        let steps = span.len().saturating_sub(1).max(1) as f64;
        let line = Line { u: self.bring_on(0, line.u, lead, steps), v: self.bring_on(1, line.v, lead, steps) };
        if magnifies {
            magnify::magnify(span, self, &line, tint, None)
        } else {
            sample::sample::<V>(span, self, &line, tint)
        }
    }

    /// The texels along a line that runs to the right at one texel a pixel, as a minimap's and a scrolling plane's do.
    #[inline(always)]
    fn unscaled(&self, Line { u, v }: &Line, length: usize) -> Option<&'a [u32]> {
        if !(u.step == 1.0 && v.step == 0.0 && u.start >= 0.0 && v.start >= 0.0 && v.start < self.sides[1]) {
            return None;
        }
        self.texels.row(v.start as usize).get(u.start as usize..)?.get(..length)
    }

    #[inline(always)]
    fn bring_on(&self, axis: usize, coordinate: Coordinate, lead: f64, steps: f64) -> Coordinate {
        coordinate.brought_on((self.sides[axis], self.densities[axis]), self.repeats, lead, steps)
    }
}

impl Coordinate {
    /// Brings it onto a texture of `side` texels, which is one over `density`. A sample exactly on an edge belongs to
    /// the later texel, so it also moves on by `lead`, which outweighs all that a kernel's rounding can lose in `steps`.
    #[inline(always)]
    pub(super) fn brought_on(self, (side, density): (f64, f64), repeats: bool, lead: f64, steps: f64) -> Self {
        let Self { start, step } = self;
        if repeats {
            let start = start + lead;
            return Self {
                start: start - (start * density).floor() * side,
                step: step - (step * density).round_ties_even() * side,
            };
        }
        let (first, last) = (at_most(start, side - 2.0 * lead), at_most(start + step * steps, side - 2.0 * lead));
        Self { start: first + lead, step: (last - first) * (1.0 / steps) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::test;

    fn drawn(width: usize, repeats: bool, u: Coordinate, length: usize) -> Vec<u32> {
        let (texture, mut pixels) = ((0..width as u32).collect::<Vec<_>>(), vec![0; length + 16]);
        let sampler = Sampler::of_texels(Texels::new(&texture, width, 1), repeats);
        sampler.draw(Span::new(&mut pixels, length), &Line { u, v: Coordinate { start: 0.0, step: 0.0 } }, &Tint::NONE);
        pixels[..length].to_vec()
    }

    #[test]
    fn a_sample_on_an_edge_takes_the_later_texel_at_any_size() {
        for (width, step) in [3, 7, 200, 1000, 8191, 8192].into_iter().flat_map(|width| [(width, 2.0), (width, 0.125)])
        {
            let span = drawn(width, true, Coordinate { start: 1.0, step }, 4096);
            let expected = |x: usize| (1.0 + step * x as f64) as usize % width;
            assert!(span.iter().enumerate().all(|(x, &texel)| texel as usize == expected(x)), "{width} by {step}");
        }
    }

    #[test]
    fn one_texel_a_pixel_repeats_or_stops_at_either_edge() {
        let from = |start, repeats| drawn(5, repeats, Coordinate { start, step: 1.0 }, 3);
        assert_eq!([from(0.0, true), from(2.5, true), from(2.5, false)], [[0, 1, 2], [2, 3, 4], [2, 3, 4]]);
        assert_eq!([from(-0.5, true), from(3.0, true), from(1e9 + 1.0, true)], [[4, 0, 1], [3, 4, 0], [1, 2, 3]]);
    }

    #[test]
    fn a_confined_line_never_wraps() {
        assert_eq!(drawn(3, false, Coordinate { start: -1e-9, step: 0.75 + 1e-9 }, 5), [0, 0, 1, 2, 2]);
        let slow = drawn(3, false, Coordinate { start: 3.0, step: -3.0 / 99.0 }, 100);
        assert_eq!((slow[0], slow[50], slow[99]), (2, 1, 0));
    }
}
