//! Light on pixels that have been painted without it.

use super::tint::Tint4;
use super::{Span, Tint, Vector, vectorized};

/// The brightness that leaves a colour as it is.
pub(crate) const FULL_BRIGHT: u32 = 128;

/// The brightness of red, green and blue in 128ths, so from 0 to just under 2, in a pixel's bytes. The fourth byte is
/// always [`FULL_BRIGHT`], so that alpha passes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Brightness(u32);

impl Brightness {
    pub const FULL: Self = Self(0x8080_8080);

    /// From 1 for full.
    #[inline(never)]
    pub fn new([red, green, blue]: [f32; 3]) -> Self {
        let byte = |channel: f32| u32::from((channel * FULL_BRIGHT as f32 + 0.5) as u8);
        Self::from_bits(byte(red) | (byte(green) << 8) | (byte(blue) << 16))
    }

    /// The top byte is ignored.
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self((bits & 0x00ff_ffff) | (FULL_BRIGHT << 24))
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }

    /// `share` runs from 0 to 1.
    #[inline]
    pub fn dimmed(self, share: f64) -> Self {
        Self(Tint::dimming(share).rounded().apply(self.0))
    }
}

/// How many steps there are from dark to full brightness, at most 64. With 0, light is smooth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bands(pub u32);

/// How far a pixel is pushed toward the next band, in 128ths of one: the 4 × 4 Bayer pattern, with each row twice.
const THRESHOLDS: [[u32; 8]; 4] = {
    let order = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let (mut thresholds, mut at) = ([[0; 8]; 4], 0);
    while at < 32 {
        thresholds[at / 8][at % 8] = (8 * order[at / 8][at % 4] + 4) * 0x0001_0001;
        at += 1;
    }
    thresholds
};

/// The thresholds of the four pixels from (x, y) on, in both halves of each lane.
#[inline(always)]
pub(super) fn dither<V: Vector>(x: usize, y: usize) -> V {
    V::load(THRESHOLDS[y % 4][x % 4..].first_chunk().unwrap_or(&[0; 4]))
}

/// A brightness for each of four pixels, with 16 bits for each channel.
#[derive(Clone, Copy)]
pub(super) struct Brightness4<V> {
    first_two: V,
    last_two: V,
    zero: V,
}

impl<V: Vector> Brightness4<V> {
    /// `zero` is the constant 0.
    #[inline(always)]
    pub fn new(bits: V, zero: V) -> Self {
        Self { first_two: bits.zip_low(zero), last_two: bits.zip_high(zero), zero }
    }

    /// From channels in 256ths of a level.
    #[inline(always)]
    pub fn rounded_down(first_two: V, last_two: V, zero: V) -> Self {
        Self { first_two: first_two.shr_pairs(8), last_two: last_two.shr_pairs(8), zero }
    }

    #[inline(always)]
    pub fn bits(self) -> V {
        self.first_two.narrow(self.last_two)
    }

    #[inline(always)]
    pub fn to_arrays(self) -> [[u32; 4]; 2] {
        [self.first_two.to_array(), self.last_two.to_array()]
    }

    #[inline(always)]
    pub fn from_arrays([first_two, last_two]: &[[u32; 4]; 2], zero: V) -> Self {
        Self { first_two: V::load(first_two), last_two: V::load(last_two), zero }
    }

    /// Each channel goes up to the next band if it is within its pixel's threshold of it, and otherwise down.
    #[inline(always)]
    pub fn banded(self, steps: Steps<V>, thresholds: V) -> Self {
        let first_two = steps.round(self.first_two, thresholds.pick::<0, 0, 1, 1>());
        Self { first_two, last_two: steps.round(self.last_two, thresholds.pick::<2, 2, 3, 3>()), ..self }
    }

    #[inline(always)]
    pub fn apply(self, pixels: V) -> V {
        let first_two = pixels.zip_low(self.zero).mul_pairs(self.first_two).shr_pairs(7);
        first_two.narrow(pixels.zip_high(self.zero).mul_pairs(self.last_two).shr_pairs(7))
    }
}

/// [`Bands`] that are not smooth.
#[derive(Clone, Copy)]
pub(super) struct Steps<V> {
    count: V,
    /// One band's brightness, with six more bits.
    height: V,
}

impl<V: Vector> Steps<V> {
    #[inline(always)]
    fn round(self, levels: V, thresholds: V) -> V {
        let band = levels.mul_pairs(self.count).add_pairs(thresholds).shr_pairs(7);
        // The top band is a full 2, which 255 times still fits in a half.
        band.mul_pairs(self.height).shr_pairs(6).min_pairs(V::pairs(256, 256))
    }
}

impl Bands {
    #[inline(always)]
    pub(super) fn steps<V: Vector>(self) -> Option<Steps<V>> {
        let height = (self.0 > 0).then(|| (FULL_BRIGHT << 6).div_ceil(self.0))?;
        Some(Steps { count: V::pairs(self.0, self.0), height: V::pairs(height, height) })
    }

    /// The nearest band, for what has one brightness all over.
    pub fn nearest(self, Brightness(bits): Brightness) -> Brightness {
        let band = |level: u8| ((u32::from(level) * self.0 + FULL_BRIGHT / 2) / FULL_BRIGHT * FULL_BRIGHT) / self.0;
        Brightness(if self.0 == 0 {
            bits
        } else {
            u32::from_le_bytes(bits.to_le_bytes().map(|it| band(it).min(255) as u8))
        })
    }
}

/// Lights the span that starts at the frame's pixel `at`, and then fogs it. `light` has the bits of a [`Brightness`]
/// for each pixel, rounded up to whole fours.
#[inline(never)]
pub(crate) fn illuminate(span: Span, at: (usize, usize), light: &[u32], bands: Bands, fog: &Tint) {
    vectorized!(illuminate_fours(span.fours(), at, light.as_chunks().0, bands, fog));
}

#[inline(always)]
fn illuminate_fours<V: Vector>(
    fours: &mut [[u32; 4]],
    (x, y): (usize, usize),
    light: &[[u32; 4]],
    bands: Bands,
    fog: &Tint,
) {
    let (zero, fours) = (V::constant(0), fours.iter_mut().zip(light));
    let (is_fogged, fog) = (!fog.is_none(), Tint4::<V>::splat(*fog));
    if let Some(steps) = bands.steps() {
        let thresholds = dither(x, y);
        for (four, light) in fours {
            let light = Brightness4::new(V::load(light), zero).banded(steps, thresholds);
            fog.apply(light.apply(V::load(four))).store(four);
        }
    } else if is_fogged {
        for (four, light) in fours {
            fog.apply(Brightness4::new(V::load(light), zero).apply(V::load(four))).store(four);
        }
    } else {
        for (four, light) in fours {
            Brightness4::new(V::load(light), zero).apply(V::load(four)).store(four);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_spans_agree, test, tint};

    #[test]
    fn agrees_with_the_plain_loop() {
        let setting = |random: &mut fastrand::Rng| {
            let light: Vec<_> = (0..124).map(|_| Brightness::from_bits(random.u32(..)).bits()).collect();
            ((random.usize(..9), random.usize(..9)), light, Bands(random.u32(..2) * random.u32(..=64)), tint(random))
        };
        assert_spans_agree(
            |span, random| {
                let ((x, y), light, Bands(count), fog) = setting(random);
                for (place, pixel) in span.pixels().iter_mut().enumerate() {
                    let threshold = THRESHOLDS[y % 4][(x + place) % 4] & 255;
                    let lit = |channel: usize| {
                        let mut level = u32::from(light[place].to_le_bytes()[channel]);
                        if count > 0 {
                            level = ((level * count + threshold) / 128 * 8192u32.div_ceil(count) / 64).min(256);
                        }
                        (u32::from(pixel.to_le_bytes()[channel]) * level / 128).min(255) as u8
                    };
                    *pixel = fog.apply(u32::from_le_bytes([lit(0), lit(1), lit(2), (*pixel >> 24) as u8]));
                }
            },
            |span, random| {
                let (at, light, bands, fog) = setting(random);
                illuminate(span, at, &light, bands, &fog);
            },
        );
    }
}
