//! A line across squares of two colours.

use super::{Phase, Span};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use scalar as checker;
#[cfg(target_arch = "wasm32")]
pub(crate) use simd as checker;

/// A whole turn of `u` or `v` is two squares.
#[cfg(any(test, not(target_arch = "wasm32")))]
pub(crate) fn scalar(span: Span, mut u: Phase, mut v: Phase, colors: [u32; 2]) {
    for pixel in span.pixels() {
        *pixel = colors[((u.start ^ v.start) >> 31) as usize];
        (u, v) = (u.skip(1), v.skip(1));
    }
}

#[cfg(target_arch = "wasm32")]
#[inline(always)]
pub(crate) fn simd(span: Span, u: Phase, v: Phase, [even, odd]: [u32; 2]) {
    use super::vector::{ramp, store};
    use std::arch::wasm32::*;

    let (step_u, step_v) = (u32x4_splat(u.step.wrapping_mul(4)), u32x4_splat(v.step.wrapping_mul(4)));
    let (mut u, mut v) = (ramp(u.start, u.step), ramp(v.start, v.step));
    let (even, change) = (u32x4_splat(even), u32x4_splat(even ^ odd));
    for four in span.fours() {
        store(four, v128_xor(even, v128_and(change, i32x4_shr(v128_xor(u, v), 31))));
        (u, v) = (u32x4_add(u, step_u), u32x4_add(v, step_v));
    }
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use crate::pixel::testing::{assert_span_twins, phase, test};

    #[test]
    fn twins_agree() {
        assert_span_twins(
            |span, random| super::scalar(span, phase(random), phase(random), [random.u32(..), random.u32(..)]),
            |span, random| super::simd(span, phase(random), phase(random), [random.u32(..), random.u32(..)]),
        );
    }
}
