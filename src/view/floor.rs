//! The floor caster. A row of the frame shows a straight line of a level plane: one start and one step.

use super::{Lens, Point};
use crate::pixel::{Line, Phase, Texels, Tint, draw_line};

/// The map's points under a span's pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MapLine {
    pub start: Point,
    pub step: Point,
}

impl Lens {
    /// The depth at which `row` sees a plane that lies `drop` below the eye.
    #[inline]
    pub fn row_depth(&self, row: usize, drop: f64) -> f64 {
        drop * self.focal / (row as f64 + 0.5 - self.horizon_row)
    }

    /// A whole row's points, at one unit of depth and relative to the camera.
    #[inline]
    pub fn unit_line(&self) -> MapLine {
        MapLine {
            start: self.ray(0.5),
            step: Point { x: -self.forward.y / self.focal, y: self.forward.x / self.focal },
        }
    }

    /// A whole row's points at `depth`.
    #[inline]
    pub fn line_at(&self, depth: f64) -> MapLine {
        MapLine { start: self.origin, step: Point::default() }.plus(self.unit_line(), depth)
    }
}

impl MapLine {
    /// The point under pixel `x`.
    #[inline]
    pub fn at(&self, x: f64) -> Point {
        Point { x: self.start.x + self.step.x * x, y: self.start.y + self.step.y * x }
    }

    /// The same line, starting `pixels` further on.
    #[inline]
    pub fn skip(self, pixels: f64) -> Self {
        Self { start: self.at(pixels), ..self }
    }

    #[inline]
    pub fn plus(self, other: Self, times: f64) -> Self {
        let add = |a: Point, b: Point| Point { x: a.x + b.x * times, y: a.y + b.y * times };
        Self { start: add(self.start, other.start), step: add(self.step, other.step) }
    }

    /// Draws a texture that repeats `density.x` times a unit across and `density.y` times down.
    #[inline]
    pub fn draw_repeating(&self, span: &mut [u32], texels: &Texels, density: Point, tint: Tint) {
        let u = Phase::repeating(self.start.x * density.x, self.step.x * density.x, span.len());
        let v = Phase::repeating(self.start.y * density.y, self.step.y * density.y, span.len());
        draw_line(span, texels, Line { u, v }, tint);
    }
}
