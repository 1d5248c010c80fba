//! The camera's arithmetic, for the level picture that the renderers paint.

use std::ops::Range;

use super::{Attitude, Bank, Camera, MapLine, Point, Projection};
use crate::data::{Result, require};
use crate::pixel::{at_most, round_bits};

/// What the camera must know of its world.
#[derive(Clone, Copy, Default)]
pub(crate) struct Terrain {
    /// Whether the floor is other than the plane z = 0.
    pub is_uneven: bool,
    /// Whether the camera may go below z = 0.
    pub has_depths: bool,
    /// What the world drops for each squared unit that it lies ahead.
    pub bend: f64,
    /// The width and height after which sprites and lights repeat.
    pub period: Option<Point>,
}

/// A valid camera, worked out for a frame's size. Its rows and columns are those of the level picture, which is the
/// frame itself unless there is a `bank`.
pub(crate) struct Lens {
    pub origin: Point,
    pub forward: Point,
    pub eye: f64,
    pub angle: f64,
    pub focal: f64,
    pub center_column: f64,
    /// Where the horizon lies without pitch.
    pub horizon_row: f64,
    /// The same in the frame.
    pub frame_horizon: f64,
    /// How far to the side the picture reaches at a depth of one.
    pub half_view: f64,
    /// The pitch's cosine and sine.
    pub tilt: Point,
    pub terrain: Terrain,
    pub bank: Option<Bank>,
    /// A whole row's points without pitch, at one unit of depth and relative to the camera.
    pub unit_line: MapLine,
    pub width: usize,
    pub height: usize,
}

impl Lens {
    pub fn new(camera: &Camera, attitude: &Attitude, (width, height): (u32, u32), terrain: Terrain) -> Result<Self> {
        require(camera.x.abs() <= 1e9, &("camera.x", "from -1e9 to 1e9"))?;
        require(camera.y.abs() <= 1e9, &("camera.y", "from -1e9 to 1e9"))?;
        if terrain.has_depths {
            require(camera.height.abs() <= 1e6, &("camera.height", "from -1e6 to 1e6"))?;
        } else {
            require(camera.height > 0.0 && camera.height <= 1e6, &("camera.height", "above 0 and at most 1e6"))?;
        }
        require(camera.angle.is_finite(), &("camera.angle", "a finite number"))?;
        require((0.01..=3.13).contains(&camera.fov), &("camera.fov", "from 0.01 to 3.13 radians"))?;
        require(camera.horizon.abs() <= 1000.0, &("camera.horizon", "from -1000 to 1000"))?;
        attitude.check()?;
        let pivot = Point { x: f64::from(width) / 2.0, y: camera.horizon * f64::from(height) };
        let half_view = Point::toward(camera.fov / 2.0);
        let (forward, focal) = (Point::toward(camera.angle), pivot.x * half_view.x / half_view.y);
        let bank = (attitude.roll != 0.0).then(|| Bank::new(attitude.roll, (width, height), pivot)).transpose()?;
        let (center, (width, height)) =
            bank.map_or((pivot, (width, height)), |bank| (bank.center, (bank.side, bank.side)));
        let step = Point { x: -forward.y / focal, y: forward.x / focal };
        Ok(Self {
            origin: Point { x: camera.x, y: camera.y },
            forward,
            eye: camera.height,
            angle: camera.angle,
            focal,
            center_column: center.x,
            horizon_row: center.y,
            frame_horizon: pivot.y,
            half_view: center.x.max(f64::from(width) - center.x) / focal,
            tilt: Point::toward(attitude.pitch),
            terrain,
            bank,
            unit_line: MapLine { start: forward, step }.skip(0.5 - center.x),
            width: width as usize,
            height: height as usize,
        })
    }

    /// Whether there is neither pitch nor a bend.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.tilt.y == 0.0 && self.terrain.bend == 0.0
    }

    /// How far ahead on the map a point lies, and how far to the right.
    #[inline]
    pub fn ahead_and_side(&self, x: f64, y: f64) -> (f64, f64) {
        self.forward.along_and_across(x - self.origin.x, y - self.origin.y)
    }

    /// The depth of what lies `ahead` at height `z`, and how far it lies below the way that the camera looks.
    #[inline(always)]
    pub fn depth_and_drop(&self, ahead: f64, z: f64) -> (f64, f64) {
        let (drop, Point { x: cos, y: sin }) = (self.eye - z + self.terrain.bend * ahead * ahead, self.tilt);
        (ahead * cos - drop * sin, drop * cos + ahead * sin)
    }

    #[inline]
    pub fn project(&self, x: f64, y: f64, z: f64) -> Option<Projection> {
        let (ahead, side) = self.ahead_and_side(x, y);
        let (depth, drop) = self.depth_and_drop(ahead, z);
        let scale = self.focal / depth;
        let (x, y) = (self.center_column + side * scale, self.horizon_row + drop * scale);
        (depth > 0.0 && (x + y + depth).is_finite()).then_some(Projection { x, y, scale, depth })
    }

    /// The direction through a column without pitch, as long as it takes to gain one unit of depth.
    #[inline]
    pub fn ray(&self, column: f64) -> Point {
        MapLine { start: self.forward, step: self.unit_line.step }.at(column - self.center_column)
    }

    /// The first row whose centre lies below the horizon, without pitch.
    pub fn first_floor_row(&self) -> usize {
        ((self.horizon_row + 0.5).floor() as usize).min(self.height)
    }

    /// The first row whose centre lies at or past `edge`, or the picture's height.
    #[inline]
    pub fn row_from(&self, edge: f64) -> usize {
        first_pixel_from(edge, self.height)
    }

    /// The first column whose centre lies at or past `edge`, or the picture's width.
    #[inline]
    pub fn column_from(&self, edge: f64) -> usize {
        first_pixel_from(edge, self.width)
    }

    /// The columns of row `y` that reach the frame. The others need not be painted.
    #[inline(always)]
    pub fn shown_columns(&self, y: usize) -> Range<usize> {
        self.bank.as_ref().map_or(0..self.width, |bank| bank.shown_columns(y))
    }

    /// The same for the rows of some columns.
    #[inline(always)]
    pub fn shown_rows(&self, columns: Range<usize>) -> Range<usize> {
        self.bank.as_ref().map_or(0..self.height, |bank| bank.shown_rows(columns))
    }
}

impl Terrain {
    /// The repeat of a sprite's or a light's place that lies nearest to `viewer`.
    #[inline(always)]
    pub fn nearest(&self, place: Point, viewer: Point) -> Point {
        let Some(period) = self.period else { return place };
        let nearest = |at: f64, viewer: f64, period: f64| at + ((viewer - at) / period).round_ties_even() * period;
        Point { x: nearest(place.x, viewer.x, period.x), y: nearest(place.y, viewer.y, period.y) }
    }
}

#[inline]
fn first_pixel_from(edge: f64, count: usize) -> usize {
    round_bits(at_most((edge - 0.5).ceil(), count as f64)) as usize
}
