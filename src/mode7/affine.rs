use crate::data::{Result, limits, require};
use crate::view::{MapLine, Point};

/// The console's transform from frame to map: `map = [a b; c d] · (pixel + scroll − center) + center`.
///
/// Every field is at most 1e9 either way. The default is the identity.
#[derive(Clone, Copy, Debug, PartialEq)]
// The package reads and writes these fields straight in memory, in this order.
#[repr(C)]
pub struct Affine {
    /// The map's x for each column.
    pub a: f64,
    /// The map's x for each row.
    pub b: f64,
    /// The map's y for each column.
    pub c: f64,
    /// The map's y for each row.
    pub d: f64,
    /// The x of the map's point that the matrix turns and scales about.
    pub center_x: f64,
    /// That point's y.
    pub center_y: f64,
    /// Pixels that the picture moves left.
    pub scroll_x: f64,
    /// Pixels that the picture moves up.
    pub scroll_y: f64,
}

impl Default for Affine {
    fn default() -> Self {
        Self { a: 1.0, b: 0.0, c: 0.0, d: 1.0, center_x: 0.0, center_y: 0.0, scroll_x: 0.0, scroll_y: 0.0 }
    }
}

impl Affine {
    pub(super) fn check(&self) -> Result<()> {
        let fields = [self.a, self.b, self.c, self.d, self.center_x, self.center_y, self.scroll_x, self.scroll_y];
        require(
            fields.iter().all(|field| field.abs() <= limits::AFFINE_REACH),
            &("affine: each field", "from -1e9 to 1e9"),
        )
    }

    /// The matrix that draws `line` on `row`, centred on the row's middle. `down` is the line's change a row.
    pub(super) fn through(line: MapLine, down: MapLine, row: usize, middle: f64) -> Self {
        let (center, slope) = (line.at(middle - 0.5), down.at(middle - 0.5));
        Self {
            a: line.step.x,
            b: slope.x,
            c: line.step.y,
            d: slope.y,
            center_x: center.x,
            center_y: center.y,
            scroll_x: center.x - middle,
            scroll_y: center.y - (row as f64 + 0.5),
        }
    }

    pub(super) fn line(&self, row: usize) -> MapLine {
        let (x, y) = (0.5 + (self.scroll_x - self.center_x), row as f64 + 0.5 + (self.scroll_y - self.center_y));
        let start = Point { x: self.a * x + self.b * y + self.center_x, y: self.c * x + self.d * y + self.center_y };
        MapLine { start, step: Point { x: self.a, y: self.c } }
    }

    /// How the line changes from one row to the next.
    pub(super) fn down(&self) -> MapLine {
        MapLine { start: Point { x: self.b, y: self.d }, step: Point::default() }
    }
}
