//! Rectangles and lines, clipped so that their cost follows what is visible.

use std::ops::Range;

use crate::data::Color;
pub use crate::data::Rect;
use crate::pixel::Frame;

impl Rect {
    pub(super) fn all_of(frame: &Frame) -> Self {
        Self::new(0, 0, frame.width() as u32, frame.height() as u32)
    }

    /// The columns and rows of `frame` that it covers, or `None` if there are none.
    pub(super) fn clip(self, frame: &Frame) -> Option<(Range<usize>, Range<usize>)> {
        let visible = |start: i32, length: u32, limit: usize| {
            let range = start.max(0) as usize..(start.saturating_add_unsigned(length).max(0) as usize).min(limit);
            (!range.is_empty()).then_some(range)
        };
        visible(self.x, self.width, frame.width()).zip(visible(self.y, self.height, frame.height()))
    }

    /// Whether it has pixels, and all of them are in an image of this size.
    #[inline]
    pub(super) fn lies_within(self, width: usize, height: usize) -> bool {
        let fits = |start: i32, length: u32, side: usize| {
            start >= 0 && length > 0 && length.saturating_add(start as u32) as usize <= side
        };
        fits(self.x, self.width, width) && fits(self.y, self.height, height)
    }
}

#[inline(never)]
pub(super) fn fill_rect(frame: &mut Frame, rect: Rect, color: Color) {
    let Some((columns, rows)) = rect.clip(frame) else { return };
    frame.blend_color_rows(columns, rows, color.pixel());
}

/// One pixel for each step along the longer axis, the same from either end.
pub(super) fn line(frame: &mut Frame, from: (i32, i32), to: (i32, i32), color: Color) {
    let is_steep = from.1.abs_diff(to.1) > from.0.abs_diff(to.0);
    let long_axis_first = |(x, y)| if is_steep { (y, x) } else { (x, y) };
    let (from, to) = (long_axis_first(from), long_axis_first(to));
    let (first, last) = if from.0 <= to.0 { (from, to) } else { (to, from) };
    let limit = long_axis_first((frame.width() as i32, frame.height() as i32)).0;
    let [run, rise] = [(first.0, last.0), (first.1, last.1)].map(|(a, b)| f64::from(b) - f64::from(a));
    for along in first.0.max(0)..last.0.min(limit - 1) + 1 {
        let climbed = (f64::from(along) - f64::from(first.0)) * rise / run.max(1.0);
        let (x, y) = long_axis_first((along, (f64::from(first.1) + climbed + 0.5).floor() as i32));
        if (x as usize) < frame.width() && (y as usize) < frame.height() {
            frame.blend_color(x as usize..x as usize + 1, y as usize, color.pixel());
        }
    }
}
