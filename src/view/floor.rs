//! The floor caster. A row of the frame shows a straight line of a level plane: one start and one step.

use super::{Lens, Point};
use crate::pixel::{Coordinate, Line};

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

    /// The line on a texture that has `scale` texels to a unit, across and down.
    #[inline(always)]
    pub fn in_texels(&self, [across, down]: [f64; 2]) -> Line {
        Line {
            u: Coordinate { start: self.start.x * across, step: self.step.x * across },
            v: Coordinate { start: self.start.y * down, step: self.step.y * down },
        }
    }
}
