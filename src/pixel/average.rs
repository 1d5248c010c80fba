//! The mean of several samplings of one span.

use crate::data::{Result, memory};

const LOW_BYTES: u32 = 0x00ff_00ff;

/// Running sums of up to 256 spans. The plain loops here vectorise by themselves, so they have no twins.
pub(crate) struct Average {
    red_blue: Vec<u32>,
    green_alpha: Vec<u32>,
}

impl Average {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self { red_blue: memory::filled(width, 0)?, green_alpha: memory::filled(width, 0)? })
    }

    /// Adds a span. Colours count by their alpha, so that what is transparent lends no colour.
    pub fn add(&mut self, span: &[u32], is_opaque: bool) {
        let sums = self.red_blue.iter_mut().zip(&mut self.green_alpha).zip(span);
        if is_opaque {
            for ((red_blue, green_alpha), &pixel) in sums {
                *red_blue += pixel & LOW_BYTES;
                *green_alpha += (pixel >> 8) & LOW_BYTES;
            }
        } else {
            for ((red_blue, green_alpha), &pixel) in sums {
                let weighted = |pair: u32| {
                    let product = pair * (pixel >> 24) + 0x0080_0080;
                    ((product + ((product >> 8) & LOW_BYTES)) >> 8) & LOW_BYTES
                };
                *red_blue += weighted(pixel & LOW_BYTES);
                *green_alpha += weighted(((pixel >> 8) & 255) | 0x00ff_0000);
            }
        }
    }

    /// Writes the mean of the `2^doublings` spans that were added, and starts afresh.
    pub fn finish(&mut self, span: &mut [u32], doublings: u32, is_opaque: bool) {
        let half = 0x0001_0001 << doublings >> 1 & 0x7fff_7fff;
        let mean = |sum: &mut u32| ((std::mem::take(sum) + half) >> doublings) & LOW_BYTES;
        for ((red_blue, green_alpha), pixel) in self.red_blue.iter_mut().zip(&mut self.green_alpha).zip(&mut *span) {
            *pixel = mean(red_blue) | (mean(green_alpha) << 8);
        }
        if !is_opaque {
            for pixel in span.iter_mut().filter(|pixel| !matches!(**pixel >> 24, 0 | 255)) {
                let alpha = *pixel >> 24;
                let straight = |shift: u32| ((((*pixel >> shift) & 255) * 255 + alpha / 2) / alpha).min(255) << shift;
                *pixel = straight(0) | straight(8) | straight(16) | (alpha << 24);
            }
        }
    }
}
