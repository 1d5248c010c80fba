use std::f64::consts::FRAC_PI_2;

use crate::record::{Rule, record};

/// Where a frame is seen from. Nothing in it is in pixels, so a resize keeps the horizontal view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Runs right on the map. At most 1e9 either way.
    pub x: f64,
    /// Runs down on the map. At most 1e9 either way.
    pub y: f64,
    /// Above z = 0: more than 0, at most 1e6. In a world with heights or planes it may go down to −1e6.
    pub height: f64,
    /// Radians: 0 along +x, growing toward +y.
    pub angle: f64,
    /// The horizontal field of view in radians, from 0.01 to 3.13.
    pub fov: f64,
    /// The horizon's place as a fraction of the frame's height. At most 1000 either way.
    pub horizon: f64,
}

record! {
    /// How the camera is tilted. It is level at first.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct Attitude in "camera." {
        /// Radians from −π/2, straight down, to π/2. Only a floor without heights can be drawn with any but 0.
        pub pitch: f64 = 0.0 => Rule::within(-FRAC_PI_2, FRAC_PI_2, "from -π/2 to π/2"),
        /// Radians. Banking right is positive, and turns the picture anticlockwise about the horizon's middle.
        pub roll: f64 = 0.0 => Rule::FINITE,
    }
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
    /// How far ahead of the camera the point lies, along the way that it looks.
    pub depth: f64,
}

impl Point {
    /// The direction of `angle`, one unit long.
    pub(crate) fn toward(angle: f64) -> Self {
        let (y, x) = libm::sincos(angle);
        Self { x, y }
    }

    #[inline(always)]
    pub(crate) fn moved(self, by: Self, times: f64) -> Self {
        Self { x: self.x + by.x * times, y: self.y + by.y * times }
    }

    /// An offset's parts along this direction and to the right of it.
    #[inline]
    pub(crate) fn along_and_across(self, x: f64, y: f64) -> (f64, f64) {
        (x * self.x + y * self.y, y * self.x - x * self.y)
    }
}
