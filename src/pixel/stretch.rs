//! One row of a texture, stretched over a span.
//!
//! A place on the row is a 32-bit fraction of its length. It wraps by overflow at any length, and no value of it can
//! lead outside the row.

use super::{at_most, round_bits};
use crate::data::limits::IMAGE_SIDE;

/// A phase keeps this many bits on the way to a texel, so that it can be multiplied by 8192.
const KEPT_BITS: u32 = 19;
const DROPPED_BITS: u32 = 32 - KEPT_BITS;
const TURN: f64 = (1u64 << 32) as f64;

/// Where a span starts and what each pixel adds, in 2⁻³² of a texture's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Phase {
    pub start: u32,
    pub step: u32,
}

impl Phase {
    /// From a start and a step in texture sides, for a span of `length` pixels.
    #[inline(always)]
    pub fn repeating(start: f64, step: f64, length: usize) -> Self {
        let phase = |sides: f64| round_bits((sides - sides.floor()) * TURN);
        Self { start: phase(start).wrapping_add(lead(length)), step: phase(step) }
    }

    /// The same for a span that stays within the texture, which rounding must not wrap to the far side.
    pub fn confined(start: f64, step: f64, length: usize) -> Self {
        let (steps, lead) = (length.saturating_sub(1).max(1) as f64, f64::from(lead(length)));
        let within = |sides: f64| lead + at_most(sides * TURN, TURN - 2.0 * lead);
        let (first, last) = (within(start), within(start + step * steps));
        Self { start: round_bits(first), step: round_bits((last - first) / steps) }
    }

    /// The texel at the start, which is always less than `side`.
    #[inline(always)]
    pub fn texel(self, side: usize) -> usize {
        (((self.start >> DROPPED_BITS) * side as u32) >> KEPT_BITS) as usize
    }

    #[inline(always)]
    pub fn skip(self, pixels: usize) -> Self {
        Self { start: self.start.wrapping_add(self.step.wrapping_mul(pixels as u32)), ..self }
    }
}

/// A sample exactly on an edge belongs to the later texel, so this outweighs all that rounding can lose.
#[inline(always)]
fn lead(length: usize) -> u32 {
    (1 << DROPPED_BITS) + length as u32
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use scalar as stretch;
#[cfg(target_arch = "wasm32")]
pub(super) use simd::Phase4;
#[cfg(target_arch = "wasm32")]
pub(crate) use simd::stretch;

/// `row` has 1 to 8192 texels.
pub(crate) fn scalar(span: &mut [u32], row: &[u32], mut u: Phase) {
    assert!(row.len() <= IMAGE_SIDE as usize, "out of bounds");
    for pixel in span {
        (*pixel, u) = (row[u.texel(row.len())], u.skip(1));
    }
}

#[cfg(target_arch = "wasm32")]
mod simd {
    use super::{DROPPED_BITS, KEPT_BITS, Phase, scalar};
    use crate::pixel::vector::{address_of, gather_from, ramp, store};
    use std::arch::wasm32::*;

    /// A phase at four pixels, on a row of some length.
    #[derive(Clone, Copy)]
    pub struct Phase4 {
        phases: v128,
        step: v128,
        side: v128,
    }

    impl Phase4 {
        #[inline(always)]
        pub fn new(Phase { start, step }: Phase, side: usize) -> Self {
            Self { phases: ramp(start, step), step: u32x4_splat(step.wrapping_mul(4)), side: u32x4_splat(side as u32) }
        }

        /// The next four texels' distances in bytes from the row's start. They lie within the row.
        #[inline(always)]
        pub fn next(&mut self) -> v128 {
            let texels = u32x4_shr(u32x4_mul(u32x4_shr(self.phases, DROPPED_BITS), self.side), KEPT_BITS);
            self.phases = u32x4_add(self.phases, self.step);
            u32x4_shl(texels, 2)
        }
    }

    #[inline(never)]
    pub fn stretch(span: &mut [u32], row: &[u32], u: Phase) {
        assert!(!row.is_empty(), "out of bounds");
        let (fours, rest) = span.as_chunks_mut();
        scalar(rest, row, u.skip(4 * fours.len()));
        let (mut offsets, origin) = (Phase4::new(u, row.len()), u32x4_splat(address_of(row)));
        for four in fours {
            // SAFETY: the offsets lie within the row.
            store(four, unsafe { gather_from(origin, offsets.next()) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_twins, phase, pixels, test};

    #[test]
    fn a_confined_span_never_wraps() {
        let mut span = [9; 5];
        stretch(&mut span, &[0, 1, 2], Phase::confined(-1e-9, 0.25 + 1e-9, 5));
        assert_eq!(span, [0, 0, 1, 2, 2]);
    }

    #[test]
    fn twins_agree() {
        let with = |kernel: fn(&mut [u32], &[u32], Phase)| {
            move |span: &mut [u32], random: &mut fastrand::Rng| {
                let length = random.usize(1..40);
                kernel(span, &pixels(random, length), phase(random));
            }
        };
        assert_twins(with(scalar), with(stretch));
    }
}
