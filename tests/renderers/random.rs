//! Seeded inputs. Textures are noise, so that a wrong texel shows.

use std::ops::Range;

use fastrand::Rng;
use retroraster::{Bitmap, Camera, Color, Sprite, Texture};

pub struct Random(Rng);

/// Runs `check` once a seed, and names the seed that fails.
pub fn for_seeds(count: u64, mut check: impl FnMut(&mut Random)) {
    struct Blame(u64);
    impl Drop for Blame {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    for seed in 0..count {
        let _blame = Blame(seed);
        check(&mut Random(Rng::with_seed(seed)));
    }
}

pub fn texture(bitmap: &Bitmap) -> Texture {
    Texture::new(bitmap).unwrap()
}

impl Random {
    pub fn between(&mut self, range: Range<f64>) -> f64 {
        range.start + self.0.f64() * (range.end - range.start)
    }

    pub fn whole(&mut self, range: Range<u32>) -> u32 {
        self.0.u32(range)
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.0.f64() < share
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())].clone()
    }

    pub fn color(&mut self, is_opaque: bool) -> Color {
        let alpha = if is_opaque { 255 } else { self.pick(&[0, 60, 127, 128, 200, 255]) };
        Color::rgba(self.0.u8(..), self.0.u8(..), self.0.u8(..), alpha)
    }

    pub fn noise(&mut self, width: u32, height: u32, is_opaque: bool) -> Bitmap {
        Bitmap::from_fn(width, height, |_, _| self.color(is_opaque)).unwrap()
    }

    /// Noise of any shape up to `side`, often a power of two or one texel. Half of them have alpha.
    pub fn image(&mut self, side: u32) -> Bitmap {
        let mut length = || if self.chance(0.3) { self.pick(&[1, 2, 8, 16]) } else { self.whole(1..side + 1) };
        let (width, height, is_opaque) = (length(), length(), self.chance(0.5));
        self.noise(width, height, is_opaque)
    }

    pub fn camera(&mut self, x: Range<f64>, y: Range<f64>, height: Range<f64>) -> Camera {
        Camera {
            x: self.between(x),
            y: self.between(y),
            height: self.between(height),
            angle: self.between(-7.0..7.0),
            fov: self.between(0.3..2.6),
            horizon: self.between(-0.1..1.0),
        }
    }

    /// A sprite within `reach` of the camera and about `size` high, with its sheet.
    pub fn sprite(&mut self, camera: &Camera, reach: f64, size: f64) -> (Sprite, Bitmap) {
        let (directions, frames) = (self.pick(&[1, 1, 3, 8]), self.whole(1..4));
        let sprite = Sprite {
            x: camera.x + self.between(-reach..reach),
            y: camera.y + self.between(-reach..reach),
            z: self.between(-0.2..0.5) * size,
            height: self.between(0.2..1.5) * size,
            angle: self.between(-7.0..7.0),
            directions,
            frames,
            frame: self.whole(0..frames),
            visible: self.chance(0.9),
            flip_x: self.chance(0.3),
        };
        let (width, height, is_opaque) = (self.whole(1..12), self.whole(3..12), self.chance(0.2));
        (sprite, self.noise(width * directions, height * frames, is_opaque))
    }
}
