//! The floor caster. A row of the frame shows a straight line of a level plane: one start and one step.

use std::ops::Range;

use super::{Cell, Lens, Point};
use crate::pixel::{Coordinate, Fan, Line, at_most, round_bits};

/// The map's points under a span's pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MapLine {
    pub start: Point,
    pub step: Point,
}

/// What a row of the picture sees of a level plane.
#[derive(Clone, Copy, Default)]
pub(crate) struct FloorRow {
    pub depth: f64,
    pub line: MapLine,
}

impl Lens {
    /// The depth at which `row` sees a plane that lies `drop` below the eye, without pitch or a bend.
    #[inline(always)]
    pub fn row_depth(&self, row: usize, drop: f64) -> f64 {
        drop * self.focal / (row as f64 + 0.5 - self.horizon_row)
    }

    /// A whole row's points at `depth`, without pitch.
    #[inline(always)]
    pub fn line_at(&self, depth: f64) -> MapLine {
        MapLine { start: self.origin, step: Point::default() }.plus(self.unit_line, depth)
    }

    /// How far ahead and how far down the lines of sight through `row` go, in `focal` units of depth.
    #[inline(always)]
    pub fn ahead_and_down(&self, row: f64) -> (f64, f64) {
        self.tilt.along_and_across(self.focal, row - self.horizon_row)
    }

    /// The depth at which the lines of sight through `row` first meet the plane at height `z`, if they do.
    #[inline(always)]
    pub fn depth_to(&self, z: f64, row: f64) -> Option<f64> {
        let ((ahead, mut down), drop) = (self.ahead_and_down(row), self.eye - z);
        if self.terrain.bend != 0.0 {
            down = (down + (down * down - 4.0 * self.terrain.bend * ahead * ahead * drop).sqrt().copysign(drop)) / 2.0;
        }
        Some(drop * self.focal / down).filter(|&depth| depth > 0.0 && depth < f64::INFINITY)
    }

    /// What `row` sees of the plane at height `z`.
    #[inline(always)]
    pub fn floor_row(&self, z: f64, row: f64) -> Option<FloorRow> {
        let depth = self.depth_to(z, row)?;
        let mut line = self.line_at(depth);
        if self.tilt.y != 0.0 {
            line.start = line.start.moved(self.forward, depth * (self.ahead_and_down(row).0 / self.focal - 1.0));
        }
        Some(FloorRow { depth, line })
    }
}

impl MapLine {
    /// The point under pixel `x`.
    #[inline(always)]
    pub fn at(&self, x: f64) -> Point {
        self.start.moved(self.step, x)
    }

    /// The same line, starting `pixels` further on.
    #[inline(always)]
    pub fn skip(self, pixels: f64) -> Self {
        Self { start: self.at(pixels), ..self }
    }

    #[inline(always)]
    pub fn plus(self, other: Self, times: f64) -> Self {
        Self { start: self.start.moved(other.start, times), step: self.step.moved(other.step, times) }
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

    #[inline(always)]
    pub fn scaled(&self, [across, down]: [f64; 2]) -> Self {
        let scaled = |Point { x, y }: Point| Point { x: x * across, y: y * down };
        Self { start: scaled(self.start), step: scaled(self.step) }
    }

    /// The line on a texture that has `scale` texels to a unit, across and down.
    #[inline(always)]
    pub fn in_texels(&self, scale: [f64; 2]) -> Line {
        let Self { start, step } = self.scaled(scale);
        Line { u: Coordinate { start: start.x, step: step.x }, v: Coordinate { start: start.y, step: step.y } }
    }

    /// The places `origin + depth × ray`, where the rays are this line's points.
    #[inline(always)]
    pub fn fans(&self, origin: Point, scale: [f64; 2]) -> [Fan; 2] {
        let Line { u, v } = self.in_texels(scale);
        [Fan { origin: origin.x * scale[0], ray: u }, Fan { origin: origin.y * scale[1], ray: v }]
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
