//! A picture at an angle, a row of the frame at a time.

use std::ops::Range;

use super::{Coordinate, Line, Sampler, Span, Texels, Tint, at_most};

/// Where in a picture each pixel of a frame lies.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    /// The point that it turns about, in the frame and in the picture's texels.
    pub center: [f64; 2],
    pub pivot: [f64; 2],
    /// What a pixel to the right, and a pixel down, add to a place in the picture.
    pub right: [f64; 2],
    pub down: [f64; 2],
}

impl Turn {
    /// Puts what row `y` shows at the start of `scratch`, and gives those columns, of a frame that is `width` wide.
    #[inline(never)]
    pub fn sample(&self, texels: Texels, y: usize, width: usize, scratch: &mut [u32]) -> Range<usize> {
        let (sampler, limit) = (Sampler::of_texels(texels, false), width as f64);
        let (across, down) = (0.5 - self.center[0], y as f64 + 0.5 - self.center[1]);
        let start = |axis: usize| self.pivot[axis] + across * self.right[axis] + down * self.down[axis];
        let inside = |axis: usize| {
            let (start, step, side) = (start(axis), self.right[axis], sampler.sides()[axis]);
            let (first, end) = match step {
                0.0 => (0.0, if start >= 0.0 && start < side { limit } else { 0.0 }),
                ..0.0 => (((side - start) / step).floor() + 1.0, (-start / step).floor() + 1.0),
                _ => ((-start / step).ceil(), ((side - start) / step).ceil()),
            };
            at_most(first, limit) as usize..at_most(end, limit) as usize
        };
        let (u, v) = (inside(0), inside(1));
        let columns = u.start.max(v.start)..u.end.min(v.end);
        if !columns.is_empty() {
            let along = |axis: usize| {
                let step = self.right[axis];
                Coordinate { start: start(axis) + columns.start as f64 * step, step }
            };
            sampler.draw(Span::new(scratch, columns.len()), &Line { u: along(0), v: along(1) }, &Tint::NONE);
        }
        columns
    }
}
