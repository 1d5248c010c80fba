//! The smooth filter where squares lie round the map. Far rows show mostly those, so they are counted and not drawn.

use std::ops::Range;

use super::ground::Ground;
use crate::pixel::{Average, CheckerMean, Phase, Span, Tint, checker};
use crate::view::MapLine;

/// One sample's row, cut as [`Ground::draw`] cuts it.
#[derive(Default)]
struct Cut {
    inside: Range<usize>,
    /// The way over the squares before the map and after it, each as from the row's start.
    squares: [[Phase; 2]; 2],
}

impl Cut {
    #[inline(always)]
    fn new(ground: &Ground, line: &MapLine, length: usize, turns: f64) -> Self {
        let inside = ground.inside(line, length);
        let (before, inside) = if inside.is_empty() { (length, 0..0) } else { (inside.start, inside) };
        let squares = |first: usize, end: usize| {
            let MapLine { start, step } = line.skip(first as f64).scaled([turns; 2]);
            let phase = |start, step| Phase::repeating(start, step, end - first).skip(first.wrapping_neg());
            [phase(start.x, step.x), phase(start.y, step.y)]
        };
        Self { squares: [squares(0, before), squares(inside.end, length)], inside }
    }

    #[inline(always)]
    fn squares_from(&self, side: usize, x: usize) -> (Phase, Phase) {
        let [u, v] = self.squares[side];
        (u.skip(x), v.skip(x))
    }
}

/// Working memory.
#[derive(Default)]
pub(super) struct AmongSquares {
    cuts: [Cut; Average::MOST],
    mean: CheckerMean,
}

impl AmongSquares {
    /// Draws the mean of `lines`, whose number is a power of two. `squares` is from [`Ground::opaque_squares`].
    #[inline(always)]
    pub fn draw(
        &mut self,
        mut row: Span,
        (ground, tint): (&Ground, &Tint),
        (colors, turns): ([u32; 2], f64),
        lines: &[MapLine],
        sums: &mut Average,
    ) {
        let (length, doublings, cuts) = (row.len(), lines.len().trailing_zeros(), &mut self.cuts[..lines.len()]);
        // The columns in which any sample meets the map, in the whole sixteens that the kernels take.
        let (mut start, mut end) = (length, 0);
        for (cut, line) in cuts.iter_mut().zip(lines) {
            *cut = Cut::new(ground, line, length, turns);
            if !cut.inside.is_empty() {
                (start, end) = (start.min(cut.inside.start), end.max(cut.inside.end));
            }
        }
        let (start, end) = (start.min(end) / 16 * 16, end.next_multiple_of(16).min(length));
        for (sample, (cut, line)) in cuts.iter().zip(lines).enumerate() {
            let (mut span, from, to) =
                (sums.sampling(sample, end), cut.inside.start.max(start), cut.inside.end.max(start));
            if start < from {
                let (u, v) = cut.squares_from(0, start);
                checker(span.part(start, from), u, v, colors);
            }
            if from < to {
                ground.draw_map(span.part(from, to), &line.skip(from as f64), tint);
            }
            if to < end {
                let (u, v) = cut.squares_from(1, to);
                checker(span.part(to, end), u, v, colors);
            }
        }
        sums.finish(row.part(start, end), start, doublings, ground.is_opaque);
        for (side, (from, to)) in [(0, start), (end, length)].into_iter().enumerate() {
            if from < to {
                for (sample, cut) in cuts.iter().enumerate() {
                    let (u, v) = cut.squares_from(side, from);
                    self.mean.set(sample, u, v);
                }
                self.mean.finish(row.part(from, to), doublings, colors);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Color;
    use crate::mode7::{Outside, Plane};
    use crate::pixel::testing::{on_every_back_end, pixels, test, texture, tint};
    use crate::pixel::{OPAQUE, SPILL};
    use crate::view::Point;

    #[test]
    fn agrees_with_drawing_each_sample() {
        let (mut random, mut among, mut sums) =
            (fastrand::Rng::with_seed(6), AmongSquares::default(), Average::new(120).unwrap());
        on_every_back_end(|| {
            for _ in 0..2000 {
                let colors = [(); 2].map(|()| Color::from_pixel(random.u32(..) | OPAQUE));
                let outside = Outside::Checker { colors, size: 0.1 + 9.0 * random.f64() };
                let plane = Plane { outside, ..Plane::new(&texture(20, &pixels(&mut random, 400)), 0.0) };
                let (length, doublings, tint) = (random.usize(..=120), random.u32(1..=4), tint(&mut random));
                let mut point = |reach: f64| Point { x: reach * (random.f64() - 0.5), y: reach * (random.f64() - 0.5) };
                let (start, step) = (point(60.0), point(2.0));
                let near =
                    |_| MapLine { start, step }.skip(-50.0).plus(MapLine { start: point(9.0), step: point(0.1) }, 1.0);
                let lines: Vec<_> = (0..1 << doublings).map(near).collect();
                let (mut expected, mut actual) = (vec![0; length + SPILL], vec![0; length + SPILL]);
                let mut draw = |ground: &Ground| {
                    let squares = ground.opaque_squares(&tint).unwrap();
                    among.draw(Span::new(&mut actual, length), (ground, &tint), squares, &lines, &mut sums);
                    for (sample, line) in lines.iter().enumerate() {
                        ground.draw(sums.sampling(sample, length), line, &tint);
                    }
                    sums.finish(Span::new(&mut expected, length), 0, doublings, ground.is_opaque);
                    Ok(())
                };
                Ground::borrow(&plane, &mut draw).unwrap();
                assert_eq!(actual[..length], expected[..length]);
            }
        });
    }
}
