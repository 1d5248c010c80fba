//! The camera, fog and billboards as the manual states them: floats, one pixel at a time, no short cuts.

use std::f64::consts::TAU;

use retroraster::{Bitmap, Camera, Color, Fog, Sprite, View};

/// Red, green, blue and alpha, unrounded.
pub type Rgba = [f64; 4];

/// Shade and fog are worked out in 256ths.
const CHANNEL_TOLERANCE: f64 = 2.0;
/// A sample on a texel's edge may fall either way, so what lies this many pixels off is right too.
const NUDGES: [f64; 4] = [1e-4, 1e-3, 1e-2, 6e-2];

pub fn rgba(color: Color) -> Rgba {
    color.channels().map(f64::from)
}

/// The texel that holds (x, y) of a bitmap that repeats.
pub fn texel(bitmap: &Bitmap, x: f64, y: f64) -> Color {
    let wrap = |at: f64, side: u32| (at.floor() as i64).rem_euclid(side.into()) as usize;
    Color::from_pixel(bitmap.pixels()[wrap(y, bitmap.height()) * bitmap.width() as usize + wrap(x, bitmap.width())])
}

pub fn opaque(color: Color) -> Color {
    Color::from_pixel(color.pixel() | 0xff00_0000)
}

pub struct Eye {
    pub camera: Camera,
    pub focal: f64,
    pub horizon_row: f64,
    middle: f64,
    fog: Option<(Color, f64, f64)>,
}

impl Eye {
    /// Gives `view` this camera and this fog (colour, near, far).
    pub fn aim(view: &mut View, camera: Camera, fog: Option<(Color, f64, f64)>) -> Self {
        view.camera = camera;
        view.set_fog(fog.map(|(color, near, far)| Fog::new(color, near, far).unwrap()));
        let middle = f64::from(view.frame().width()) / 2.0;
        let horizon_row = camera.horizon * f64::from(view.frame().height());
        Self { camera, focal: middle / (camera.fov / 2.0).tan(), horizon_row, middle, fog }
    }

    /// The step through a column that gains one unit of depth.
    pub fn ray(&self, column: f64) -> [f64; 2] {
        let ((sin, cos), side) = (self.camera.angle.sin_cos(), (column - self.middle) / self.focal);
        [cos - sin * side, sin + cos * side]
    }

    pub fn point(&self, column: f64, depth: f64) -> (f64, f64) {
        let [x, y] = self.ray(column);
        (self.camera.x + x * depth, self.camera.y + y * depth)
    }

    /// The depth at which a row sees the level plane at height `z`.
    pub fn plane_depth(&self, row: f64, z: f64) -> f64 {
        (self.camera.height - z) * self.focal / (row - self.horizon_row)
    }

    /// The height that a row sees at a depth.
    pub fn height_at(&self, row: f64, depth: f64) -> f64 {
        self.camera.height - (row - self.horizon_row) * depth / self.focal
    }

    pub fn tinted(&self, color: Color, light: f64, depth: f64) -> Rgba {
        let (fog, haze) = self
            .fog
            .map_or(([0.0; 4], 0.0), |(fog, near, far)| (rgba(fog), ((depth - near) / (far - near)).clamp(0.0, 1.0)));
        let own = rgba(color);
        std::array::from_fn(|i| if i == 3 { own[3] } else { own[i] * light * (1.0 - haze) + fog[i] * haze })
    }

    /// A sprite's depth and colour at a place in the frame, if it is solid there.
    pub fn billboard(&self, (sprite, sheet): &(Sprite, Bitmap), column: f64, row: f64) -> Option<(f64, Color)> {
        let (dx, dy) = (sprite.x - self.camera.x, sprite.y - self.camera.y);
        let (sin, cos) = self.camera.angle.sin_cos();
        let (depth, side) = (dx * cos + dy * sin, dy * cos - dx * sin);
        let (width, height) = (f64::from(sheet.width() / sprite.directions), f64::from(sheet.height() / sprite.frames));
        let right_of_center = ((column - self.middle) * depth / self.focal - side) * height / sprite.height;
        let u = width / 2.0 + if sprite.flip_x { -right_of_center } else { right_of_center };
        let v = height * (1.0 - (self.height_at(row, depth) - sprite.z) / sprite.height);
        if !sprite.visible || !(0.0..width).contains(&u) || !(0.0..height).contains(&v) {
            return None;
        }
        let direction = ((sprite.angle - (-dy).atan2(-dx)) / TAU * f64::from(sprite.directions)).round();
        let color = texel(sheet, direction * width + u, f64::from(sprite.frame) * height + v);
        (color.alpha() >= 128).then(|| (depth, opaque(color)))
    }
}

/// Holds every pixel of a frame against `column(x)(y)`.
pub fn assert_frame<Column: Fn(f64) -> Rgba>(view: &View, column: impl Fn(f64) -> Column) {
    let (pixels, width) = (view.frame().pixels(), view.frame().width() as usize);
    for x in 0..width {
        let center = column(x as f64 + 0.5);
        for (y, &pixel) in pixels.iter().skip(x).step_by(width).enumerate() {
            let (actual, at) = (rgba(Color::from_pixel(pixel)), (x as f64 + 0.5, y as f64 + 0.5));
            let fits = |wanted: Rgba| {
                (0..3).all(|i| (wanted[i] - actual[i]).abs() <= CHANNEL_TOLERANCE) && wanted[3] == actual[3]
            };
            let fits_within = |nudge: f64| {
                // Near a corner, a texel may show in only a narrow wedge of directions.
                let offsets = [-1.0, -0.6, -0.3, -0.1, 0.0, 0.1, 0.3, 0.6, 1.0].map(|share| share * nudge);
                offsets.iter().map(|dx| column(at.0 + dx)).any(|near| offsets.iter().any(|dy| fits(near(at.1 + dy))))
            };
            let wanted = center(at.1);
            let is_right = fits(wanted) || NUDGES.into_iter().any(fits_within);
            assert!(is_right, "({x}, {y}) of {:?} is {actual:?}, not {wanted:?}, from {:?}", view.frame(), view.camera);
        }
    }
}
