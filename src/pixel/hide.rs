//! Hides texels behind a mask.

use super::{OPAQUE, Vector, vectorized};

/// Takes from each texel's alpha the share that the mask's pixel covers. `mask` is as long as `texels`.
#[inline(never)]
pub(crate) fn hide(texels: &mut [u32], mask: &[u32]) {
    vectorized!(draw(texels, mask));
}

#[inline(always)]
fn draw<V: Vector>(texels: &mut [u32], mask: &[u32]) {
    let (opaque, half) = (V::constant(OPAQUE), V::constant(128));
    let ((fours, rest), (masks, mask_rest)) = (texels.as_chunks_mut(), mask.as_chunks());
    for (four, mask) in fours.iter_mut().zip(masks) {
        let texels = V::load(four);
        let product = (texels >> 24).mul_pairs((V::load(mask) ^ opaque) >> 24) + half;
        (texels.without(opaque) | ((product + (product >> 8)) >> 8 << 24)).store(four);
    }
    one_by_one(rest, mask_rest);
}

#[inline(always)]
fn one_by_one(texels: &mut [u32], mask: &[u32]) {
    for (texel, mask) in texels.iter_mut().zip(mask) {
        *texel = (*texel & !OPAQUE) | ((((*texel >> 24) * (!mask >> 24) + 127) / 255) << 24);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_agree, pixels, test};

    #[test]
    fn agrees_with_the_plain_loop() {
        assert_agree(
            |span, random| one_by_one(span, &pixels(random, span.len())),
            |span, random| hide(span, &pixels(random, span.len())),
        );
    }
}
