//! A line drawn with a fetch for each pixel.

use super::{Coordinate, Line, Sampler, Span, Tint, round_bits};

/// Places are 14.18 texels, so that the upper half of one holds a texel's byte offset.
const FRACTION_BITS: u32 = 18;
const ONE: f64 = (1 << FRACTION_BITS) as f64;

/// The most, in texels, that rounding the step can lose over `length` pixels.
#[inline(always)]
pub(super) fn lead(length: usize) -> f64 {
    (length + 2) as f64 * (0.5 / ONE)
}

/// A coordinate in fixed point. Its place and its step are always below its period.
#[derive(Clone, Copy)]
struct Wrapping {
    place: u32,
    step: u32,
    period: u32,
}

impl Wrapping {
    #[inline(always)]
    fn new(Coordinate { start, step }: Coordinate, side: usize) -> Self {
        let (period, step) = ((side as u32) << FRACTION_BITS, round_bits(step * ONE));
        // Whichever of these is lower is the step from 0 up.
        let step = step.min(step.wrapping_add(period));
        Self { place: round_bits(start * ONE).min(period - 1), step: step.min(period - 1), period }
    }

    #[inline(always)]
    fn add(&self, a: u32, b: u32) -> u32 {
        (a + b).min((a + b).wrapping_sub(self.period))
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) use scalar as sample;
#[cfg(target_arch = "wasm32")]
pub(super) use simd::sample;

#[cfg(any(test, not(target_arch = "wasm32")))]
pub(super) fn scalar(span: Span, Sampler { texels, .. }: &Sampler, line: &Line, tint: &Tint) {
    let (mut u, mut v) = (Wrapping::new(line.u, texels.width()), Wrapping::new(line.v, texels.height()));
    for pixel in span.pixels() {
        *pixel = tint.apply(texels.at((u.place >> FRACTION_BITS) as usize, (v.place >> FRACTION_BITS) as usize));
        (u.place, v.place) = (u.add(u.place, u.step), v.add(v.place, v.step));
    }
}

#[cfg(target_arch = "wasm32")]
mod simd {
    use super::{Line, Sampler, Span, Tint, Wrapping};
    use crate::pixel::tint::Tint4;
    use crate::pixel::vector::{address_of, gather, lanes_of, pairs, ramp, store};
    use std::arch::wasm32::*;

    /// A coordinate at four pixels. If `MASKED`, it wraps at 2³², which is a multiple of its period.
    struct Wrapping4<const MASKED: bool> {
        places: v128,
        step: v128,
        period: v128,
    }

    impl<const MASKED: bool> Wrapping4<MASKED> {
        #[inline(always)]
        fn new(one: Wrapping) -> Self {
            let (Wrapping { place, step, .. }, period) = (one, u32x4_splat(one.period));
            if MASKED {
                return Self { places: ramp(place, step), step: u32x4_splat(step.wrapping_mul(4)), period };
            }
            let (second, twice) = (one.add(place, step), one.add(step, step));
            let places = u32x4(place, second, one.add(place, twice), one.add(second, twice));
            Self { places, step: u32x4_splat(one.add(twice, twice)), period }
        }

        #[inline(always)]
        fn next(&mut self) -> v128 {
            let sums = u32x4_add(self.places, self.step);
            std::mem::replace(
                &mut self.places,
                if MASKED { sums } else { u32x4_min(sums, u32x4_sub(sums, self.period)) },
            )
        }
    }

    /// The addresses of the texels along a line, all within the texture.
    struct Addresses<const MASKED: bool> {
        u: Wrapping4<MASKED>,
        v: Wrapping4<MASKED>,
        masks: v128,
        strides: v128,
        origin: v128,
    }

    impl<const MASKED: bool> Addresses<MASKED> {
        #[inline(always)]
        fn new(Sampler { texels, .. }: &Sampler, u: Wrapping, v: Wrapping) -> Self {
            let (pixels, pitch) = texels.raw();
            let mask = |side: usize| if MASKED { 4 * (side as u32 - 1) } else { std::hint::black_box(!3) };
            Self {
                u: Wrapping4::new(u),
                v: Wrapping4::new(v),
                masks: pairs(mask(texels.width()), mask(texels.height())),
                strides: pairs(1, pitch as u32),
                origin: u32x4_splat(address_of(pixels)),
            }
        }

        #[inline(always)]
        fn next(&mut self) -> v128 {
            let upper_halves = u16x8_shuffle::<0, 9, 2, 11, 4, 13, 6, 15>(u32x4_shr(self.u.next(), 16), self.v.next());
            u32x4_add(self.origin, i32x4_dot_i16x8(v128_and(upper_halves, self.masks), self.strides))
        }

        #[inline(always)]
        fn write(mut self, fours: &mut [[u32; 4]]) {
            for four in fours {
                store(four, self.next());
            }
        }
    }

    #[inline(always)]
    pub fn sample(span: Span, sampler: &Sampler, line: &Line, tint: &Tint) {
        let (u, v) = (Wrapping::new(line.u, sampler.texels.width()), Wrapping::new(line.v, sampler.texels.height()));
        let fours = span.fours();
        if !sampler.is_masked {
            Addresses::<false>::new(sampler, u, v).write(fours);
        } else if !tint.is_none() {
            Addresses::<true>::new(sampler, u, v).write(fours);
        } else {
            let mut addresses = Addresses::<true>::new(sampler, u, v);
            for four in fours {
                // SAFETY: `Addresses` stays within the texture.
                store(four, unsafe { gather(lanes_of(addresses.next())) });
            }
            return;
        }
        // In one loop the work on four pixels would be too long a chain for the processor to overlap with the next.
        let tint = Tint4::splat(*tint);
        for four in fours {
            // SAFETY: `Addresses` wrote these, and stays within the texture.
            store(four, tint.apply(unsafe { gather(*four) }));
        }
    }
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use crate::pixel::testing::{assert_line_twins, test};

    #[test]
    fn twins_agree() {
        assert_line_twins(super::scalar, super::sample, 20.0, true);
    }
}
