/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The left column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

impl Rect {
    /// A rectangle with its top left corner at (x, y).
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }
}

/// A part of an image, such as a frame of an atlas, and the point by which it is placed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The texels.
    pub crop: Rect,
    /// In texels from the crop's top left corner, across and down. It may lie outside the crop. With none, each
    /// renderer uses its own anchor.
    pub pivot: Option<(f64, f64)>,
}

impl Region {
    /// A part of an image, with a pivot or none.
    pub const fn new(crop: Rect, pivot: Option<(f64, f64)>) -> Self {
        Self { crop, pivot }
    }
}
