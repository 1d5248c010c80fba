//! Source-over blending with straight alpha.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use scalar as blend;
#[cfg(target_arch = "wasm32")]
pub(crate) use simd as blend;

fn over(top: u32, bottom: u32) -> u32 {
    let alpha = top >> 24;
    match alpha {
        0 => return bottom,
        255 => return top,
        _ => {}
    }
    let (top_weight, bottom_weight) = (alpha * 255, (bottom >> 24) * (255 - alpha));
    let total = top_weight + bottom_weight;
    let channel = |shift: u32| {
        let sum = ((top >> shift) & 255) * top_weight + ((bottom >> shift) & 255) * bottom_weight;
        ((sum + total / 2) / total) << shift
    };
    channel(0) | channel(8) | channel(16) | (((total + 127) / 255) << 24)
}

/// Blends `source` over `span`, which is as long.
#[inline(never)]
pub(crate) fn scalar(span: &mut [u32], source: &[u32]) {
    for (pixel, &top) in span.iter_mut().zip(source) {
        *pixel = over(top, *pixel);
    }
}

#[cfg(target_arch = "wasm32")]
#[inline(never)]
pub(crate) fn simd(span: &mut [u32], source: &[u32]) {
    use super::OPAQUE;
    use super::vector::{constant, load, store};
    use std::arch::wasm32::*;

    let (opaque, half) = (constant(OPAQUE), constant(0x0080_0080));
    let is_opaque = |pixels| !v128_any_true(v128_andnot(opaque, pixels));
    let ((fours, rest), (tops, top_rest)) = (span.as_chunks_mut(), source.as_chunks());
    for (four, top_four) in fours.iter_mut().zip(tops) {
        let top = load(top_four);
        let solid = i32x4_shr(top, 31);
        // Pixel art is all or nothing, and one test for both is one that the processor foresees.
        if !v128_any_true(v128_and(v128_xor(top, solid), opaque)) {
            store(four, v128_bitselect(top, load(four), solid));
        } else if is_opaque(load(four)) {
            let bottom = load(four);
            let alpha = u8x16_shuffle::<3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15>(top, top);
            let rest = v128_not(alpha);
            let by_255 = |sum| {
                let sum = u16x8_add(sum, half);
                u16x8_shr(u16x8_add(sum, u16x8_shr(sum, 8)), 8)
            };
            let low = by_255(u16x8_add(u16x8_extmul_low_u8x16(top, alpha), u16x8_extmul_low_u8x16(bottom, rest)));
            let high = by_255(u16x8_add(u16x8_extmul_high_u8x16(top, alpha), u16x8_extmul_high_u8x16(bottom, rest)));
            store(four, v128_or(u8x16_narrow_i16x8(low, high), opaque));
        } else {
            // Over a see-through pixel the result needs a true division.
            scalar(four, top_four);
        }
    }
    if !rest.is_empty() {
        scalar(rest, top_rest);
    }
}

/// Blends one colour over `span`.
pub(crate) fn blend_color(span: &mut [u32], pixel: u32) {
    if pixel >> 24 == 255 {
        // Text is made of single pixels, which are not worth the kernel's set-up.
        return if let [only] = span { *only = pixel } else { super::fill(span, pixel) };
    }
    let source = [pixel; 64];
    span.chunks_mut(source.len()).for_each(|part| blend(part, &source[..part.len()]));
}

#[cfg(test)]
mod tests {
    use crate::pixel::testing::test;

    #[test]
    fn gives_worked_values() {
        let mut span = [0xff00_00ff, 0x0012_3456, 0x8000_00ff, 0xff01_0203, 0xff01_0203];
        super::blend(&mut span, &[0x80ff_0000, 0x80ff_0000, 0x80ff_0000, 0x00ff_ffff, 0xff0a_0b0c]);
        // Half over half covers three quarters, of which two thirds are the top.
        assert_eq!(span, [0xff80_007f, 0x80ff_0000, 0xc0aa_0055, 0xff01_0203, 0xff0a_0b0c]);
    }

    #[cfg(target_arch = "wasm32")]
    #[test]
    fn twins_agree() {
        use crate::pixel::testing::{assert_twins, pixels};
        assert_twins(
            |span, random| super::scalar(span, &pixels(random, span.len())),
            |span, random| super::simd(span, &pixels(random, span.len())),
        );
    }
}
