//! A line drawn with a fetch for each pixel.

use super::tint::Tint4;
use super::{Coordinate, Line, Sampler, Span, Tint, Vector, round_bits};

/// Places are 14.18 texels, so that the upper half of one holds a texel's byte offset.
pub(super) const FRACTION_BITS: u32 = 18;
pub(super) const ONE: f64 = (1 << FRACTION_BITS) as f64;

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

/// A coordinate at four pixels. If `MASKED`, it wraps at 2³², which is a multiple of its period.
struct Wrapping4<V, const MASKED: bool> {
    places: V,
    step: V,
    period: V,
}

impl<V: Vector, const MASKED: bool> Wrapping4<V, MASKED> {
    #[inline(always)]
    fn new(one: Wrapping) -> Self {
        let (Wrapping { place, step, .. }, period) = (one, V::splat(one.period));
        if MASKED {
            return Self { places: V::ramp(place, step), step: V::splat(step.wrapping_mul(4)), period };
        }
        let (second, twice) = (one.add(place, step), one.add(step, step));
        let places = V::new([place, second, one.add(place, twice), one.add(second, twice)]);
        Self { places, step: V::splat(one.add(twice, twice)), period }
    }

    #[inline(always)]
    fn next(&mut self) -> V {
        let sums = self.places + self.step;
        std::mem::replace(&mut self.places, if MASKED { sums } else { sums.min(sums - self.period) })
    }
}

/// The offsets in bytes of the texels along a line, all within the texture.
pub(super) struct Offsets<V, const MASKED: bool> {
    u: Wrapping4<V, MASKED>,
    v: Wrapping4<V, MASKED>,
    masks: V,
    strides: V,
}

impl<V: Vector, const MASKED: bool> Offsets<V, MASKED> {
    #[inline(always)]
    fn new(Sampler { texels, .. }: &Sampler, u: Wrapping, v: Wrapping) -> Self {
        let mask = |side: usize| 4 * (side as u32 - 1);
        Self {
            u: Wrapping4::new(u),
            v: Wrapping4::new(v),
            masks: if MASKED {
                V::pairs(mask(texels.width()), mask(texels.height()))
            } else {
                V::constant(0xfffc_fffc)
            },
            strides: V::pairs(1, texels.raw().1 as u32),
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> V {
        (self.u.next().high_halves(self.v.next()) & self.masks).dot(self.strides)
    }

    #[inline(always)]
    fn locate_into(mut self, fours: &mut [[u32; 4]], base: V::Bases) {
        for four in fours {
            self.next().locate(base).store(four);
        }
    }
}

impl<V: Vector> Offsets<V, true> {
    /// From the place and the step on each axis, of a texture that has `masks`.
    #[inline(always)]
    pub fn masked(sampler: &Sampler, u: (u32, u32), v: (u32, u32)) -> Self {
        Self {
            u: Wrapping4::new(Wrapping { place: u.0, step: u.1, period: 0 }),
            v: Wrapping4::new(Wrapping { place: v.0, step: v.1, period: 0 }),
            masks: V::splat(sampler.masks),
            strides: V::pairs(1, sampler.texels.raw().1 as u32),
        }
    }
}

#[inline(always)]
pub(super) fn sample<V: Vector>(span: Span, sampler: &Sampler, line: &Line, tint: &Tint) {
    let (u, v) = (Wrapping::new(line.u, sampler.texels.width()), Wrapping::new(line.v, sampler.texels.height()));
    let (fours, base) = (span.fours(), V::base(sampler.texels.raw().0.as_ptr()));
    if sampler.is_masked {
        Offsets::<V, true>::new(sampler, u, v).locate_into(fours, base);
    } else {
        Offsets::<V, false>::new(sampler, u, v).locate_into(fours, base);
    }
    // In one loop the work on four pixels would be too long a chain for the processor to overlap with the next.
    // SAFETY: `Offsets` located these, and stays within the texture.
    unsafe { fetch_located::<V>(fours, base, tint) }
}

/// Replaces the places of texels with their colours.
///
/// # Safety
/// Each four must be one that [`Vector::fetch`] can take.
#[inline(always)]
pub(super) unsafe fn fetch_located<V: Vector>(fours: &mut [[u32; 4]], base: V::Bases, tint: &Tint) {
    if tint.is_none() {
        // SAFETY: the caller vouches for the places.
        return fours.iter_mut().for_each(|four| unsafe { V::fetch(*four, base) }.store(four));
    }
    let tint = Tint4::splat(*tint);
    for four in fours {
        // SAFETY: the caller vouches for the places.
        tint.apply(unsafe { V::fetch(*four, base) }).store(four);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_lines_agree, test};
    use crate::pixel::vectorized;

    fn scalar(span: Span, Sampler { texels, .. }: &Sampler, line: &Line, tint: &Tint) {
        let (mut u, mut v) = (Wrapping::new(line.u, texels.width()), Wrapping::new(line.v, texels.height()));
        for pixel in span.pixels() {
            *pixel = tint.apply(texels.at((u.place >> FRACTION_BITS) as usize, (v.place >> FRACTION_BITS) as usize));
            (u.place, v.place) = (u.add(u.place, u.step), v.add(v.place, v.step));
        }
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        assert_lines_agree(
            scalar,
            |span, sampler, line, tint| vectorized!(sample(span, sampler, line, tint)),
            20.0,
            true,
        );
    }
}
