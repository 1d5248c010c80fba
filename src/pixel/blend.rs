//! Source-over blending with straight alpha.

use super::tint::RED_BLUE;
use super::{OPAQUE, Vector, fill, vectorized};
use crate::data::Color;

/// Blends `source` over `span`, which is as long.
#[inline(never)]
pub(crate) fn blend(span: &mut [u32], source: &[u32]) {
    vectorized!(draw(span, source));
}

/// Blends one colour over `span`.
pub(super) fn blend_color(span: &mut [u32], pixel: u32) {
    if pixel >> 24 == 255 {
        // Text is made of single pixels, which are not worth the kernel's set-up.
        return if let [only] = span { *only = pixel } else { fill(span, pixel) };
    }
    let source = [pixel; 64];
    span.chunks_mut(source.len()).for_each(|part| blend(part, &source[..part.len()]));
}

#[inline(never)]
fn one_by_one(span: &mut [u32], source: &[u32]) {
    for (pixel, &top) in span.iter_mut().zip(source) {
        *pixel = Color::from_pixel(top).over(Color::from_pixel(*pixel)).pixel();
    }
}

#[inline(always)]
fn draw<V: Vector>(span: &mut [u32], source: &[u32]) {
    let (opaque, low_bytes, half) = (V::constant(OPAQUE), V::constant(RED_BLUE), V::constant(0x0080_0080));
    let ((fours, rest), (tops, top_rest)) = (span.as_chunks_mut(), source.as_chunks());
    for (four, top_four) in fours.iter_mut().zip(tops) {
        let (top, bottom) = (V::load(top_four), V::load(four));
        let solid = top.top_bit();
        // Pixel art is all or nothing, and one test for both is one that the processor foresees.
        if ((top ^ solid) & opaque).is_zero() {
            solid.choose(top, bottom).store(four);
        } else if opaque.without(bottom).is_zero() {
            let alpha = (top >> 24) | (top >> 24 << 16);
            let red_blue = mix(top & low_bytes, bottom & low_bytes, alpha, alpha ^ low_bytes, half);
            let green = mix(top.shr_pairs(8), bottom.shr_pairs(8), alpha, alpha ^ low_bytes, half);
            (red_blue.shr_pairs(8) | green.without(low_bytes) | opaque).store(four);
        } else {
            // Over a see-through pixel the result needs a true division.
            one_by_one(four, top_four);
        }
    }
    if !rest.is_empty() {
        one_by_one(rest, top_rest);
    }
}

/// `(top · alpha + bottom · rest) / 255`, rounded, in the high byte of each half.
#[inline(always)]
fn mix<V: Vector>(top: V, bottom: V, alpha: V, rest: V, half: V) -> V {
    let sum = top.mul_pairs(alpha).add_pairs(bottom.mul_pairs(rest)).add_pairs(half);
    sum.add_pairs(sum.shr_pairs(8))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_agree, pixels, test};

    #[test]
    fn gives_worked_values() {
        let mut span = [0xff00_00ff, 0x0012_3456, 0x8000_00ff, 0xff01_0203, 0xff01_0203];
        blend(&mut span, &[0x80ff_0000, 0x80ff_0000, 0x80ff_0000, 0x00ff_ffff, 0xff0a_0b0c]);
        // Half over half covers three quarters, of which two thirds are the top.
        assert_eq!(span, [0xff80_007f, 0x80ff_0000, 0xc0aa_0055, 0xff01_0203, 0xff0a_0b0c]);
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        assert_agree(
            |span, random| one_by_one(span, &pixels(random, span.len())),
            |span, random| blend(span, &pixels(random, span.len())),
        );
    }
}
