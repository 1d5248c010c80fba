//! One colour, through the solid texels of a small picture.

use super::{Lines, Texels, Vector, is_solid, vectorized};

/// Larger squares are better filled along their rows.
pub(super) const LARGEST_SCALE: usize = 16;

/// Paints the rectangle that `pixels` start with, whose rows are `pitch` apart, with a square of `scale` for each
/// texel. It goes by whole fours, so three more must follow both that and `shape`.
#[inline(never)]
pub(super) fn paint(pixels: &mut [u32], pitch: usize, shape: &Texels, scale: usize, pixel: u32) {
    if scale == 1 {
        vectorized!(by_fours(pixels, pitch, shape, pixel));
    } else {
        vectorized!(by_squares(pixels, pitch, shape, scale, pixel));
    }
}

#[inline(always)]
fn by_fours<V: Vector>(pixels: &mut [u32], pitch: usize, shape: &Texels, pixel: u32) {
    let (width, height, (texels, shape_pitch)) = (shape.width(), shape.height(), shape.raw());
    assert!((height - 1) * shape_pitch + width + 3 <= texels.len(), "out of bounds");
    let (color, mut x) = (V::splat(pixel), 0);
    while x < width {
        let (inside, mut row) = (V::first_lanes(width - x), texels[x..].as_ptr());
        Lines::new(&mut pixels[x..], pitch, 0).draw(
            height as u32,
            #[inline(always)]
            |[four]| {
                // SAFETY: the assertion covers the last row's last four.
                let solid = V::load(unsafe { &*row.cast() }).top_bit();
                (solid & inside).choose(color, V::load(four)).store(four);
                row = row.wrapping_add(shape_pitch);
            },
        );
        x += 4;
    }
}

#[inline(always)]
fn by_squares<V: Vector>(pixels: &mut [u32], pitch: usize, shape: &Texels, scale: usize, pixel: u32) {
    let color = V::splat(pixel);
    for y in 0..shape.height() {
        let mut left = y * scale * pitch;
        for &texel in shape.row(y) {
            let mut x = 0;
            while is_solid(texel) && x < scale {
                let inside = V::first_lanes(scale - x);
                Lines::new(&mut pixels[left + x..], pitch, 0).draw(
                    scale as u32,
                    #[inline(always)]
                    |[four]| inside.choose(color, V::load(four)).store(four),
                );
                x += 4;
            }
            left += scale;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, pixels, test};

    #[test]
    fn agrees_with_the_plain_loop() {
        let mut random = fastrand::Rng::with_seed(5);
        on_every_back_end(|| {
            for (width, height) in (1..20).flat_map(|width| (1..4).map(move |height| (width, height))) {
                let scale = [1, 1, 2, 3, 4, 5, 9][random.usize(..7)];
                let (pitch, shape_pitch) = (width * scale + random.usize(..3), width + random.usize(..3));
                let texels = pixels(&mut random, (height - 1) * shape_pitch + width + 3);
                let shape = Texels::with_pitch(&texels, width, height, shape_pitch);
                let mut expected = pixels(&mut random, (height * scale - 1) * pitch + width * scale + 3);
                let mut actual = expected.clone();
                for (x, y) in (0..width * scale).flat_map(|x| (0..height * scale).map(move |y| (x, y))) {
                    if is_solid(shape.at(x / scale, y / scale)) {
                        expected[y * pitch + x] = 7;
                    }
                }
                paint(&mut actual, pitch, &shape, scale, 7);
                assert_eq!(actual, expected, "{width}×{height}");
            }
        });
    }
}
