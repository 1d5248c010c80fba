//! The colours of a row of font pixels, from the ink that was gathered for it.

use crate::pixel::{OPAQUE, Vector, vectorized};

/// `ink` times `color`, channel by channel and alpha too. `ink` reaches to the end of the last four.
#[inline(never)]
pub(super) fn of_ink(colors: &mut [[u32; 4]], ink: &[u32], color: u32) {
    #[inline(always)]
    fn kernel<V: Vector>(colors: &mut [[u32; 4]], ink: &[u32], color: u32) {
        let color = Multiplier::<V>::new(color);
        for (four, ink) in colors.iter_mut().zip(ink.as_chunks().0) {
            color.times(V::load(ink)).store(four);
        }
    }
    vectorized!(kernel(colors, ink, color));
}

/// The outline is as strong as the strongest ink in three rows and columns, and leaves out what solid ink hides.
///
/// `ink` starts a row above and a column before, and its rows are `pitch` apart.
#[inline(never)]
pub(super) fn of_outline(colors: &mut [[u32; 4]], ink: &[u32], pitch: usize, color: u32) {
    #[inline(always)]
    fn kernel<V: Vector>(colors: &mut [[u32; 4]], ink: &[u32], pitch: usize, color: u32) {
        let (color, white, solid) = (Multiplier::<V>::new(color), V::constant(!OPAQUE), V::constant(u32::MAX));
        for (place, four) in colors.iter_mut().enumerate() {
            let (above, beside, below) = (4 * place, 4 * place + pitch, 4 * place + 2 * pitch);
            let around = strongest::<V>(ink, above).max(strongest(ink, beside)).max(strongest(ink, below));
            let hidden = (V::load(four_of(&ink[beside + 1..])) | white).equals(solid);
            color.times(around | white).without(hidden).store(four);
        }
    }
    vectorized!(kernel(colors, ink, pitch, color));
}

/// For each of four places from `start` on, the greatest of it and the next two.
#[inline(always)]
fn strongest<V: Vector>(ink: &[u32], start: usize) -> V {
    let six = &ink[start..][..6];
    V::load(four_of(six)).max(V::load(four_of(&six[1..]))).max(V::load(four_of(&six[2..])))
}

#[inline(always)]
fn four_of(ink: &[u32]) -> &[u32; 4] {
    ink.first_chunk().expect("the ink reaches to the end of the last four")
}

struct Multiplier<V> {
    red_blue: V,
    green_alpha: V,
    low_bytes: V,
    half: V,
}

impl<V: Vector> Multiplier<V> {
    #[inline(always)]
    fn new(color: u32) -> Self {
        let (color, low_bytes) = (V::splat(color), V::constant(0x00ff_00ff));
        Self { red_blue: color & low_bytes, green_alpha: color.shr_pairs(8), low_bytes, half: V::constant(0x0080_0080) }
    }

    #[inline(always)]
    fn times(&self, pixels: V) -> V {
        let red_blue = (pixels & self.low_bytes).mul_pairs(self.red_blue).add_pairs(self.half);
        let green_alpha = pixels.shr_pairs(8).mul_pairs(self.green_alpha).add_pairs(self.half);
        // Adding a 256th makes the shift a division by 255.
        let red_blue = red_blue.add_pairs(red_blue.shr_pairs(8)).shr_pairs(8);
        red_blue | green_alpha.add_pairs(green_alpha.shr_pairs(8)).without(self.low_bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, pixels, test};

    fn multiplied(pixel: u32, by: u32) -> u32 {
        [0, 8, 16, 24]
            .map(|shift| ((((pixel >> shift) & 255) * ((by >> shift) & 255) + 127) / 255) << shift)
            .iter()
            .sum()
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        let mut random = fastrand::Rng::with_seed(6);
        on_every_back_end(|| {
            for pitch in (3..40).cycle().take(1000) {
                let (ink, color) = (pixels(&mut random, 3 * pitch + 3), random.u32(..));
                let [mut inked, mut outlined] = [(); 2].map(|()| vec![[0; 4]; (pitch - 2).div_ceil(4)]);
                of_ink(&mut inked, &ink[pitch + 1..], color);
                of_outline(&mut outlined, &ink, pitch, color);
                for x in 0..pitch - 2 {
                    let own = ink[pitch + 1 + x];
                    let around = (0..9).map(|at| ink[at / 3 * pitch + at % 3 + x]).max().unwrap() | !OPAQUE;
                    assert_eq!(inked.as_flattened()[x], multiplied(color, own));
                    assert_eq!(outlined.as_flattened()[x], if own < OPAQUE { multiplied(color, around) } else { 0 });
                }
            }
        });
    }
}
