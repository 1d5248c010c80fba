//! The mean of several samplings of one span.

use super::tint::RED_BLUE as LOW_BYTES;
use super::{SPILL, Span, Vector, vectorized};
use crate::data::{Result, memory};

/// Room for [`Average::MOST`] samplings of a row.
pub(crate) struct Average {
    fours: Vec<[u32; 4]>,
    /// The fours of one sampling, with its spill.
    pitch: usize,
}

impl Average {
    pub const MOST: usize = 16;

    pub fn new(width: usize) -> Result<Self> {
        // It is odd in cache lines, so that the samplings do not push each other out of the cache.
        let pitch = 4 * ((width + SPILL).div_ceil(16) | 1);
        Ok(Self { fours: memory::filled(Self::MOST * pitch, [0; 4])?, pitch })
    }

    /// Where to draw a sampling of `length` pixels.
    #[inline(always)]
    pub fn sampling(&mut self, index: usize, length: usize) -> Span<'_> {
        Span::new(self.fours[index * self.pitch..].as_flattened_mut(), length)
    }

    /// Writes the mean of the first `2^doublings` samplings, which are at least two, from pixel `first` on, which is a
    /// multiple of 16. Colours count by their alpha, so that what is transparent lends no colour.
    #[inline(never)]
    pub fn finish(&mut self, span: Span, first: usize, doublings: u32, is_opaque: bool) {
        let (samplings, length) = (&mut self.fours[first / 4..self.pitch << doublings], span.len());
        let lines = span.lines();
        if !is_opaque {
            for sampling in samplings.chunks_mut(self.pitch) {
                vectorized!(weigh(&mut sampling[..length.div_ceil(4)]));
            }
        }
        vectorized!(take_mean(samplings, self.pitch, lines, doublings));
        if !is_opaque {
            for pixel in lines.as_flattened_mut().as_flattened_mut()[..length]
                .iter_mut()
                .filter(|pixel| !matches!(**pixel >> 24, 0 | 255))
            {
                let alpha = *pixel >> 24;
                let straight = |shift: u32| ((((*pixel >> shift) & 255) * 255 + alpha / 2) / alpha).min(255) << shift;
                *pixel = straight(0) | straight(8) | straight(16) | (alpha << 24);
            }
        }
    }
}

/// Multiplies each colour by its alpha.
#[inline(always)]
fn weigh<V: Vector>(fours: &mut [[u32; 4]]) {
    let (low_bytes, half, full) = (V::constant(LOW_BYTES), V::constant(0x0080_0080), V::constant(0x00ff_0000));
    for four in fours {
        let (pixels, alpha) = (V::load(four), V::load(four) >> 24);
        let red_blue = by_255((pixels & low_bytes) * alpha + half);
        (red_blue | by_255((pixels.shr_pairs(8) | full) * alpha + half) << 8).store(four);
    }
}

#[inline(always)]
fn by_255<V: Vector>(pairs: V) -> V {
    (pairs + pairs.shr_pairs(8)).shr_pairs(8)
}

/// The sums stay in registers, for 16 pixels at a time.
#[inline(always)]
fn take_mean<V: Vector>(samplings: &[[u32; 4]], pitch: usize, means: &mut [[[u32; 4]; 4]], doublings: u32) {
    let (half, lines) = (V::splat(0x0001_0001 << doublings >> 1), samplings.as_chunks::<4>().0);
    let start = Sums { whole: half + (half << 8), high: half };
    let factors = [V::splat(0x0100_0100 >> doublings), V::constant(0x0100_0100), V::constant(LOW_BYTES)];
    for (place, line) in means.iter_mut().enumerate() {
        let (mut a, mut b, mut c, mut d, mut at) = (start, start, start, start, place);
        while let Some([first, second, third, fourth]) = lines.get(at) {
            (a, b, c, d, at) = (a.plus(first), b.plus(second), c.plus(third), d.plus(fourth), at + pitch / 4);
        }
        *line = [a.mean(factors), b.mean(factors), c.mean(factors), d.mean(factors)];
    }
}

/// For four pixels, the sums of whole pairs of bytes, which wrap, and of each pair's high byte.
#[derive(Clone, Copy)]
struct Sums<V> {
    whole: V,
    high: V,
}

impl<V: Vector> Sums<V> {
    #[inline(always)]
    fn plus(self, four: &[u32; 4]) -> Self {
        Self { whole: self.whole.add_pairs(V::load(four)), high: self.high.add_pairs(V::load(four).shr_pairs(8)) }
    }

    /// `share` is one sampling's, and `all` is 256, in each half. A shift by a variable would take longer.
    #[inline(always)]
    fn mean(self, [share, all, low_bytes]: [V; 3]) -> [u32; 4] {
        let low = self.whole.sub_pairs(self.high.mul_pairs(all));
        (low.mul_pairs(share).shr_pairs(8) | self.high.mul_pairs(share).without(low_bytes)).to_array()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, pixels, test};

    #[test]
    fn what_is_transparent_lends_no_color() {
        on_every_back_end(|| {
            let (mut average, mut mean) = (Average::new(4).unwrap(), [0; 4 + SPILL]);
            average.sampling(0, 4).fours()[0] = [0xff00_00ff, 0xff10_2030, 0x00ff_ffff, 0xffff_ffff];
            average.sampling(1, 4).fours()[0] = [0x0000_ff00, 0xff11_4000, 0x0001_0203, 0xffff_ffff];
            average.finish(Span::new(&mut mean, 4), 0, 1, false);
            assert_eq!(mean[..4], [0x8000_00ff, 0xff11_3018, 0, 0xffff_ffff]);
        });
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        let (mut random, mut average) = (fastrand::Rng::with_seed(5), Average::new(70).unwrap());
        on_every_back_end(|| {
            for (length, doublings) in (0..=70).flat_map(|length| (1..=4).map(move |doublings| (length, doublings))) {
                let samplings: Vec<_> = (0..1 << doublings).map(|_| pixels(&mut random, length)).collect();
                for (index, sampling) in samplings.iter().enumerate() {
                    average.sampling(index, length).pixels().copy_from_slice(sampling);
                }
                let mut means = vec![0; length + SPILL];
                average.finish(Span::new(&mut means, length), 0, doublings, true);
                for (at, mean) in means[..length].iter().enumerate() {
                    let sum = |shift: u32| samplings.iter().map(|pixels| pixels[at] >> shift & 255).sum::<u32>();
                    let expected = [0, 8, 16, 24].map(|shift| ((2 * sum(shift)) >> doublings).div_ceil(2) as u8);
                    assert_eq!(mean.to_le_bytes(), expected);
                }
            }
        });
    }
}
