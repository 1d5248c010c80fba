//! A line across squares of two colours.

use super::{Phase, Span, Vector, vectorized};

/// A whole turn of `u` or `v` is two squares.
#[inline(always)]
pub(crate) fn checker(span: Span, u: Phase, v: Phase, colors: [u32; 2]) {
    vectorized!(draw(span, u, v, colors));
}

#[inline(always)]
fn draw<V: Vector>(span: Span, u: Phase, v: Phase, [even, odd]: [u32; 2]) {
    let (step_u, step_v) = (V::splat(u.step.wrapping_mul(4)), V::splat(v.step.wrapping_mul(4)));
    let (mut u, mut v) = (V::ramp(u.start, u.step), V::ramp(v.start, v.step));
    let (even, change) = (V::splat(even), V::splat(even ^ odd));
    for four in span.fours() {
        (even ^ (change & (u ^ v).top_bit())).store(four);
        (u, v) = (u + step_u, v + step_v);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_spans_agree, phase, test};

    fn scalar(span: Span, mut u: Phase, mut v: Phase, colors: [u32; 2]) {
        for pixel in span.pixels() {
            *pixel = colors[((u.start ^ v.start) >> 31) as usize];
            (u, v) = (u.skip(1), v.skip(1));
        }
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        assert_spans_agree(
            |span, random| scalar(span, phase(random), phase(random), [random.u32(..), random.u32(..)]),
            |span, random| checker(span, phase(random), phase(random), [random.u32(..), random.u32(..)]),
        );
    }
}
