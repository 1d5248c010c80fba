//! The floor caster. A row of the frame shows a straight line of a level plane: one start and one step.

use std::ops::Range;

use super::{Cell, Lens, Point};
use crate::pixel::{Coordinate, Line, at_most, round_bits};

/// The map's points under a span's pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MapLine {
    pub start: Point,
    pub step: Point,
}

impl Lens {
    /// The depth at which `row` sees a plane that lies `drop` below the eye.
    #[inline(always)]
    pub fn row_depth(&self, row: usize, drop: f64) -> f64 {
        drop * self.focal / (row as f64 + 0.5 - self.horizon_row)
    }

    /// A whole row's points at `depth`.
    #[inline(always)]
    pub fn line_at(&self, depth: f64) -> MapLine {
        MapLine { start: self.origin, step: Point::default() }.plus(self.unit_line, depth)
    }
}

impl MapLine {
    /// The point under pixel `x`.
    #[inline(always)]
    pub fn at(&self, x: f64) -> Point {
        Point { x: self.start.x + self.step.x * x, y: self.start.y + self.step.y * x }
    }

    /// The same line, starting `pixels` further on.
    #[inline(always)]
    pub fn skip(self, pixels: f64) -> Self {
        Self { start: self.at(pixels), ..self }
    }

    #[inline(always)]
    pub fn plus(self, other: Self, times: f64) -> Self {
        let add = |a: Point, b: Point| Point { x: a.x + b.x * times, y: a.y + b.y * times };
        Self { start: add(self.start, other.start), step: add(self.step, other.step) }
    }

    /// The line `share` of the way to `other`.
    #[inline(always)]
    pub fn toward(self, other: Self, share: f64) -> Self {
        self.plus(other.plus(self, -1.0), share)
    }

    #[inline(always)]
    pub fn cells(self) -> Cells {
        Cells { line: self, apart: Point { x: 1.0 / self.step.x.abs(), y: 1.0 / self.step.y.abs() } }
    }

    /// The line on a texture that has `scale` texels to a unit, across and down.
    #[inline(always)]
    pub fn in_texels(&self, [across, down]: [f64; 2]) -> Line {
        Line {
            u: Coordinate { start: self.start.x * across, step: self.step.x * across },
            v: Coordinate { start: self.start.y * down, step: self.step.y * down },
        }
    }
}

/// The cells that a line runs through.
pub(crate) struct Cells {
    line: MapLine,
    /// The pixels from one cell edge to the next, on each axis.
    apart: Point,
}

impl Cells {
    /// The cell under pixel `x`, and how many pixels from there on lie in it: at least one.
    #[inline(always)]
    pub fn under(&self, x: usize) -> (Cell, usize) {
        let (point, step) = (self.line.at(x as f64), self.line.step);
        let pixels_left = |at: f64, step: f64, apart: f64| {
            let past_edge = at - at.floor();
            if step < 0.0 { (past_edge * apart).floor() + 1.0 } else { ((1.0 - past_edge) * apart).ceil() }
        };
        let (across, down) = (pixels_left(point.x, step.x, self.apart.x), pixels_left(point.y, step.y, self.apart.y));
        let pixels = round_bits(at_most(if across < down { across } else { down }, 1e6));
        (Cell::at(point.x, point.y), (pixels as usize).max(1))
    }
}

/// The pixels, of `count`, for which `0 ≤ start + step · x < side`.
#[inline(always)]
pub(crate) fn crossing(start: f64, step: f64, side: f64, count: usize) -> Range<usize> {
    let length = count as f64;
    let (is_inside, pixel) = (|at: f64| (0.0..side).contains(&at), |x: f64| round_bits(at_most(x, length)) as usize);
    if is_inside(start) && is_inside(start + step * length) {
        return 0..count;
    }
    let (at_zero, at_side) = (-start / step, (side - start) / step);
    if step > 0.0 {
        pixel(at_zero.ceil())..pixel(at_side.ceil())
    } else if step < 0.0 {
        pixel(at_side.floor() + 1.0)..pixel(at_zero.floor() + 1.0)
    } else {
        0..0
    }
}
