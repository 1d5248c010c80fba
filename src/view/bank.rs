//! Roll. The renderers paint a level picture, in a square that holds the frame at any angle, and the frame is cut
//! from that at a slant.

use std::ops::Range;

use super::{Lens, MapLine, Point};
use crate::data::{Result, limits, require};
use crate::pixel::{Frame, PlainRows, STRIP, at_most, round_bits, slant};

/// Pixels round the frame that are painted too, for what rounding may reach.
const MARGIN: f64 = 2.0;

#[derive(Clone, Copy)]
pub(crate) struct Bank {
    /// The square's width and height.
    pub side: u32,
    /// The point that the picture turns about, in the square and in the frame.
    pub center: Point,
    pivot: Point,
    /// The way along a row of the frame, in the square.
    across: Point,
    /// Where the frame lies in each row of the square, and in each column.
    columns: [Between; 2],
    rows: [Between; 2],
}

/// The stretch of the square's line `n` that lies between two opposite edges of the frame: `middle + slope × n ± half`.
#[derive(Clone, Copy, Default)]
struct Between {
    middle: f64,
    slope: f64,
    half: f64,
}

impl Between {
    /// The edges lie `apart` along `normal`, either side of `middle`. In both points, x runs along the lines.
    fn new(middle: Point, normal: Point, apart: f64) -> Self {
        let along = if normal.x.abs() < 1e-9 { 1e-9 } else { normal.x };
        let slope = -normal.y / along;
        Self { middle: middle.x - slope * middle.y, slope, half: (apart / 2.0 + MARGIN) / along.abs() }
    }
}

impl Bank {
    #[inline(never)]
    pub fn new(roll: f64, (width, height): (u32, u32), pivot: Point) -> Result<Self> {
        let frame = Point { x: width.into(), y: height.into() };
        let diagonal = (frame.x * frame.x + frame.y * frame.y).sqrt();
        require(
            diagonal <= limits::ROLLED_DIAGONAL.into(),
            &("camera.roll", "0 in a frame whose diagonal is over 8000"),
        )?;
        // An odd number of cache lines a row, so that a column does not crowd into one part of the cache.
        let side = (((diagonal + 4.0 * MARGIN) as u32).div_ceil(STRIP as u32) | 1) * STRIP as u32;
        let across = Point::toward(roll);
        let down = Point { x: -across.y, y: across.x };
        let middle = Point::default().moved(down, frame.y / 2.0 - pivot.y);
        // The frame moves by whole pixels, so that the least roll leaves the picture as it was.
        let place = |pivot: f64, middle: f64| pivot + (f64::from(side / 2) - pivot - middle).round_ties_even();
        let center = Point { x: place(pivot.x, middle.x), y: place(pivot.y, middle.y) };
        let middle = center.moved(middle, 1.0);
        let edges = |turn: fn(Point) -> Point| {
            [Between::new(turn(middle), turn(across), frame.x), Between::new(turn(middle), turn(down), frame.y)]
        };
        let (columns, rows) = (edges(|point| point), edges(|Point { x, y }| Point { x: y, y: x }));
        Ok(Self { side, center, pivot, across, columns, rows })
    }

    pub fn in_square(&self, Point { x, y }: Point) -> Point {
        let (x, y) = Point { y: -self.across.y, ..self.across }.along_and_across(x - self.pivot.x, y - self.pivot.y);
        Point { x: self.center.x + x, y: self.center.y + y }
    }

    pub fn in_frame(&self, Point { x, y }: Point) -> Point {
        let (x, y) = self.across.along_and_across(x - self.center.x, y - self.center.y);
        Point { x: self.pivot.x + x, y: self.pivot.y + y }
    }

    #[inline(always)]
    pub fn shown_columns(&self, y: usize) -> Range<usize> {
        self.shown(&self.columns, y as f64 + 0.5, 0.0)
    }

    #[inline(always)]
    pub fn shown_rows(&self, columns: Range<usize>) -> Range<usize> {
        let half = columns.len() as f64 / 2.0;
        self.shown(&self.rows, columns.start as f64 + half, half)
    }

    /// The pixels that lie between the frame's edges, in the lines of the square within `reach` of `line`.
    #[inline(never)]
    fn shown(&self, [a, b]: &[Between; 2], line: f64, reach: f64) -> Range<usize> {
        let between = |edges: &Between| (edges.middle + edges.slope * line, edges.half + edges.slope.abs() * reach);
        let ((a, a_half), (b, b_half)) = (between(a), between(b));
        let pixel = |edge: f64| round_bits(at_most(edge, self.side.into())) as usize;
        let first = pixel(a - a_half).max(pixel(b - b_half));
        first..pixel(a + a_half).min(pixel(b + b_half)).max(first)
    }

    /// `colors` is scratch, as long as a row of the square and its spill.
    pub fn cut(&self, square: &Frame, plain: &PlainRows, colors: &mut [u32], frame: &mut Frame) {
        let plain_rows = plain.list_top(colors);
        let line = MapLine { start: self.in_square(Point { x: 0.5, y: 0.5 }), step: self.across };
        slant(frame, square.texels(), &line.in_texels([1.0; 2]), &colors[..plain_rows + 3]);
    }
}

/// Working memory for the frame's size, and for the square's from the first frame with roll on.
pub(crate) struct PerPicture<T> {
    level: T,
    banked: Option<T>,
}

impl<T> PerPicture<T> {
    pub fn new(level: T) -> Self {
        Self { level, banked: None }
    }

    /// `make` takes a width and a height.
    #[inline(always)]
    pub fn of(&mut self, lens: &Lens, make: fn(u32, u32) -> Result<T>) -> Result<&mut T> {
        match (&lens.bank, &mut self.banked) {
            (None, _) => Ok(&mut self.level),
            (_, Some(banked)) => Ok(banked),
            (Some(bank), banked) => Ok(banked.insert(make(bank.side, bank.side)?)),
        }
    }
}
