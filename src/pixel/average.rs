//! The mean of several samplings of one span.

use super::U32x4;
use crate::data::{Result, memory};

const LOW_BYTES: u32 = 0x00ff_00ff;

/// Running sums of up to 256 spans: for each four pixels, red and blue, then green and alpha.
pub(crate) struct Average(Vec<[U32x4; 2]>);

impl Average {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self(memory::filled(width.div_ceil(4), [U32x4::splat(0); 2])?))
    }

    /// Adds a span. Colours count by their alpha, so that what is transparent lends no colour.
    pub fn add(&mut self, fours: &[[u32; 4]], is_opaque: bool) {
        let [low_bytes, half, full] = [LOW_BYTES, 0x0080_0080, 0x00ff_0000].map(U32x4::constant);
        for ([red_blue, green_alpha], &four) in self.0.iter_mut().zip(fours) {
            let pixels = U32x4::new(four);
            let mut pairs = [pixels & low_bytes, (pixels >> 8) & low_bytes];
            if !is_opaque {
                let weighted = |pair: U32x4| {
                    let product = pair * (pixels >> 24) + half;
                    ((product + ((product >> 8) & low_bytes)) >> 8) & low_bytes
                };
                pairs = [weighted(pairs[0]), weighted(pairs[1] | full)];
            }
            (*red_blue, *green_alpha) = (*red_blue + pairs[0], *green_alpha + pairs[1]);
        }
    }

    /// Writes the mean of the `2^doublings` spans that were added, and starts afresh.
    pub fn finish(&mut self, fours: &mut [[u32; 4]], doublings: u32, is_opaque: bool) {
        let (half, low_bytes) = (U32x4::splat(0x0001_0001 << doublings >> 1 & 0x7fff_7fff), U32x4::constant(LOW_BYTES));
        for (sums, four) in self.0.iter_mut().zip(&mut *fours) {
            let [red_blue, green_alpha] = std::mem::replace(sums, [U32x4::splat(0), U32x4::splat(0)]);
            let mean = |sum: U32x4| ((sum + half) >> doublings) & low_bytes;
            *four = (mean(red_blue) | (mean(green_alpha) << 8)).to_array();
        }
        if !is_opaque {
            for pixel in fours.as_flattened_mut().iter_mut().filter(|pixel| !matches!(**pixel >> 24, 0 | 255)) {
                let alpha = *pixel >> 24;
                let straight = |shift: u32| ((((*pixel >> shift) & 255) * 255 + alpha / 2) / alpha).min(255) << shift;
                *pixel = straight(0) | straight(8) | straight(16) | (alpha << 24);
            }
        }
    }
}
