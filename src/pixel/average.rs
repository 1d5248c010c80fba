//! The mean of several samplings of one span.

use super::tint::RED_BLUE as LOW_BYTES;
use super::{Vector, vectorized};
use crate::data::{Result, memory};

/// For four pixels: red and blue, then green and alpha.
type Sums = [[u32; 4]; 2];

/// Running sums of up to 256 spans.
pub(crate) struct Average(Vec<Sums>);

impl Average {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self(memory::filled(width.div_ceil(4), Sums::default())?))
    }

    /// Adds a span. Colours count by their alpha, so that what is transparent lends no colour.
    pub fn add(&mut self, fours: &[[u32; 4]], is_opaque: bool) {
        vectorized!(add(&mut self.0, fours, is_opaque));
    }

    /// Writes the mean of the `2^doublings` spans that were added, and starts afresh.
    pub fn finish(&mut self, fours: &mut [[u32; 4]], doublings: u32, is_opaque: bool) {
        vectorized!(take_mean(&mut self.0, fours, doublings));
        if !is_opaque {
            for pixel in fours.as_flattened_mut().iter_mut().filter(|pixel| !matches!(**pixel >> 24, 0 | 255)) {
                let alpha = *pixel >> 24;
                let straight = |shift: u32| ((((*pixel >> shift) & 255) * 255 + alpha / 2) / alpha).min(255) << shift;
                *pixel = straight(0) | straight(8) | straight(16) | (alpha << 24);
            }
        }
    }
}

#[inline(always)]
fn add<V: Vector>(sums: &mut [Sums], fours: &[[u32; 4]], is_opaque: bool) {
    let (low_bytes, half, full) = (V::constant(LOW_BYTES), V::constant(0x0080_0080), V::constant(0x00ff_0000));
    for ([red_blue, green_alpha], four) in sums.iter_mut().zip(fours) {
        let pixels = V::load(four);
        let mut pairs = (pixels & low_bytes, pixels.shr_pairs(8));
        if !is_opaque {
            let alpha = pixels >> 24;
            pairs = (by_255(pairs.0 * alpha + half), by_255((pairs.1 | full) * alpha + half));
        }
        (V::load(red_blue) + pairs.0).store(red_blue);
        (V::load(green_alpha) + pairs.1).store(green_alpha);
    }
}

#[inline(always)]
fn by_255<V: Vector>(pairs: V) -> V {
    (pairs + pairs.shr_pairs(8)).shr_pairs(8)
}

#[inline(always)]
fn take_mean<V: Vector>(sums: &mut [Sums], fours: &mut [[u32; 4]], doublings: u32) {
    let (half, zero) = (V::splat(0x0001_0001 << doublings >> 1 & 0x7fff_7fff), V::constant(0));
    for ([red_blue, green_alpha], four) in sums.iter_mut().zip(fours) {
        let low = (V::load(red_blue) + half).shr_pairs(doublings);
        let high = (V::load(green_alpha) + half).shr_pairs(doublings);
        (low | (high << 8)).store(four);
        zero.store(red_blue);
        zero.store(green_alpha);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, test};

    #[test]
    fn what_is_transparent_lends_no_color() {
        on_every_back_end(|| {
            let (mut average, mut mean) = (Average::new(4).unwrap(), [[0; 4]]);
            for _ in 0..2 {
                average.add(&[[0xff00_00ff, 0xff10_2030, 0x00ff_ffff, 0xffff_ffff]], false);
                average.add(&[[0x0000_ff00, 0xff11_4000, 0x0001_0203, 0xffff_ffff]], false);
                average.finish(&mut mean, 1, false);
                assert_eq!(mean, [[0x8000_00ff, 0xff11_3018, 0, 0xffff_ffff]]);
            }
        });
    }
}
