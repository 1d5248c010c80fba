//! Roll. The renderers paint a level picture, in a square that holds the frame at any angle, and the frame is cut
//! from that at a slant.

use std::ops::Range;

use super::{Lens, MapLine, Point, crossing};
use crate::data::{Result, limits, require};
use crate::pixel::{Frame, STRIP, slant};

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
    frame: Point,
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
        let side = (((diagonal + 2.0 * MARGIN) as u32).div_ceil(STRIP as u32) | 1) * STRIP as u32;
        let mut bank = Self { side, center: pivot, pivot, across: Point::toward(roll), frame };
        // It moves by whole pixels, so that the least roll leaves the picture as it was.
        let middle = bank.in_square(Point { x: frame.x / 2.0, y: frame.y / 2.0 });
        let shift = |middle: f64| (f64::from(side / 2) - middle).round_ties_even();
        bank.center = Point { x: pivot.x + shift(middle.x), y: pivot.y + shift(middle.y) };
        Ok(bank)
    }

    /// The way along a row of the square, in the frame.
    fn back(&self) -> Point {
        Point { x: self.across.x, y: -self.across.y }
    }

    pub fn in_square(&self, Point { x, y }: Point) -> Point {
        let (x, y) = self.back().along_and_across(x - self.pivot.x, y - self.pivot.y);
        Point { x: self.center.x + x, y: self.center.y + y }
    }

    pub fn in_frame(&self, Point { x, y }: Point) -> Point {
        let (x, y) = self.across.along_and_across(x - self.center.x, y - self.center.y);
        Point { x: self.pivot.x + x, y: self.pivot.y + y }
    }

    #[inline(never)]
    pub fn shown_columns(&self, y: usize) -> Range<usize> {
        self.shown(Point { x: 0.5, y: y as f64 + 0.5 }, self.back(), 0.0)
    }

    #[inline(never)]
    pub fn shown_rows(&self, columns: Range<usize>) -> Range<usize> {
        let half = columns.len() as f64 / 2.0;
        self.shown(Point { x: columns.start as f64 + half, y: 0.5 }, Point { x: self.across.y, y: self.across.x }, half)
    }

    /// The pixels along a line of the square that come within `reach` of the frame. `step` is their way in the frame.
    fn shown(&self, start: Point, step: Point, reach: f64) -> Range<usize> {
        let start = self.in_frame(start);
        let within = |start: f64, step: f64, side: f64, margin: f64| {
            crossing(start + margin, step, side + 2.0 * margin, self.side as usize)
        };
        let across = within(start.x, step.x, self.frame.x, MARGIN + reach * step.y.abs());
        let down = within(start.y, step.y, self.frame.y, MARGIN + reach * step.x.abs());
        let first = across.start.max(down.start);
        first..across.end.min(down.end).max(first)
    }

    pub fn cut(&self, square: &Frame, frame: &mut Frame) {
        for y in 0..frame.height() {
            let line = MapLine { start: self.in_square(Point { x: 0.5, y: y as f64 + 0.5 }), step: self.across };
            slant(frame.row_span(y), square.texels(), &line.in_texels([1.0; 2]));
        }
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
