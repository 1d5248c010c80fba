use super::MapLine;
use crate::data::{Result, require};
use crate::pixel::{at_most, round_bits};

/// Where a frame is seen from. Nothing in it is in pixels, so a resize keeps the horizontal view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Runs right on the map. At most 1e9 either way.
    pub x: f64,
    /// Runs down on the map. At most 1e9 either way.
    pub y: f64,
    /// Above z = 0: more than 0, at most 1e6. In a level with heights it may go down to −1e6.
    pub height: f64,
    /// Radians: 0 along +x, growing toward +y.
    pub angle: f64,
    /// The horizontal field of view in radians, from 0.01 to 3.13.
    pub fov: f64,
    /// The horizon's place as a fraction of the frame's height. At most 1000 either way.
    pub horizon: f64,
}

/// A place on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Runs right.
    pub x: f64,
    /// Runs down.
    pub y: f64,
}

/// Where a point of the world lands in the frame. Pixel (x, y) shows what lands at (x + ½, y + ½).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The column.
    pub x: f64,
    /// The row.
    pub y: f64,
    /// Pixels to a unit of the world, at that depth.
    pub scale: f64,
    /// How far ahead of the camera the point lies, along its heading.
    pub depth: f64,
}

/// A valid camera, worked out for a frame's size.
pub(crate) struct Lens {
    pub origin: Point,
    pub forward: Point,
    pub eye: f64,
    pub angle: f64,
    pub focal: f64,
    pub center_column: f64,
    pub horizon_row: f64,
    /// A whole row's points, at one unit of depth and relative to the camera.
    pub unit_line: MapLine,
    pub width: usize,
    pub height: usize,
}

impl Lens {
    pub fn new(camera: &Camera, width: u32, height: u32, has_heights: bool) -> Result<Self> {
        require(camera.x.abs() <= 1e9, &("camera.x", "from -1e9 to 1e9"))?;
        require(camera.y.abs() <= 1e9, &("camera.y", "from -1e9 to 1e9"))?;
        if has_heights {
            require(camera.height.abs() <= 1e6, &("camera.height", "from -1e6 to 1e6"))?;
        } else {
            require(camera.height > 0.0 && camera.height <= 1e6, &("camera.height", "above 0 and at most 1e6"))?;
        }
        require(camera.angle.is_finite(), &("camera.angle", "a finite number"))?;
        require((0.01..=3.13).contains(&camera.fov), &("camera.fov", "from 0.01 to 3.13 radians"))?;
        require(camera.horizon.abs() <= 1000.0, &("camera.horizon", "from -1000 to 1000"))?;
        let center_column = f64::from(width) / 2.0;
        let half_view = Point::toward(camera.fov / 2.0);
        let (forward, focal) = (Point::toward(camera.angle), center_column * half_view.x / half_view.y);
        let step = Point { x: -forward.y / focal, y: forward.x / focal };
        Ok(Self {
            origin: Point { x: camera.x, y: camera.y },
            forward,
            eye: camera.height,
            angle: camera.angle,
            focal,
            unit_line: MapLine { start: forward, step }.skip(0.5 - center_column),
            center_column,
            horizon_row: camera.horizon * f64::from(height),
            width: width as usize,
            height: height as usize,
        })
    }

    /// How far ahead a point lies, and how far to the right.
    #[inline]
    pub fn depth_and_side(&self, x: f64, y: f64) -> (f64, f64) {
        self.forward.along_and_across(x - self.origin.x, y - self.origin.y)
    }

    #[inline]
    pub fn project(&self, x: f64, y: f64, z: f64) -> Option<Projection> {
        let (depth, side) = self.depth_and_side(x, y);
        let scale = self.focal / depth;
        let (x, y) = (self.center_column + side * scale, self.horizon_row + (self.eye - z) * scale);
        (depth > 0.0 && (x + y + depth).is_finite()).then_some(Projection { x, y, scale, depth })
    }

    pub fn unproject(&self, column: f64, row: f64) -> Option<Point> {
        let below = row - self.horizon_row;
        let (depth, ray) = (self.eye * self.focal / below, self.ray(column));
        let point = Point { x: self.origin.x + ray.x * depth, y: self.origin.y + ray.y * depth };
        (below > 0.0 && (point.x + point.y).is_finite()).then_some(point)
    }

    /// The direction through a column, as long as it takes to gain one unit of depth.
    #[inline]
    pub fn ray(&self, column: f64) -> Point {
        MapLine { start: self.forward, step: self.unit_line.step }.at(column - self.center_column)
    }

    /// The first row whose centre lies below the horizon.
    pub fn first_floor_row(&self) -> usize {
        ((self.horizon_row + 0.5).floor() as usize).min(self.height)
    }

    /// The first row whose centre lies at or past `edge`, or the frame's height.
    #[inline]
    pub fn row_from(&self, edge: f64) -> usize {
        first_pixel_from(edge, self.height)
    }

    /// The first column whose centre lies at or past `edge`, or the frame's width.
    #[inline]
    pub fn column_from(&self, edge: f64) -> usize {
        first_pixel_from(edge, self.width)
    }
}

#[inline]
fn first_pixel_from(edge: f64, count: usize) -> usize {
    round_bits(at_most((edge - 0.5).ceil(), count as f64)) as usize
}

impl Point {
    /// The direction of `angle`, one unit long.
    pub(crate) fn toward(angle: f64) -> Self {
        let (y, x) = libm::sincos(angle);
        Self { x, y }
    }

    /// An offset's parts along this direction and to the right of it.
    #[inline]
    pub(crate) fn along_and_across(self, x: f64, y: f64) -> (f64, f64) {
        (x * self.x + y * self.y, y * self.x - x * self.y)
    }
}
