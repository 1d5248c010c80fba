//! Billboard texels: opaque from alpha 128, and skipped below it.

use std::ops::Range;

use super::OPAQUE;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use scalar as cutout;
#[cfg(target_arch = "wasm32")]
pub(crate) use simd as cutout;

#[inline]
pub(crate) fn is_solid(texel: u32) -> bool {
    texel >> 31 != 0
}

/// A part of `texels` that holds all of the solid ones. It may be up to three too long at each end.
pub(crate) fn solid_extent(texels: &[u32]) -> Range<usize> {
    let is_clear = |four: &&[u32; 4]| !is_solid(four[0] | four[1] | four[2] | four[3]);
    let start = 4 * texels.as_chunks().0.iter().take_while(is_clear).count();
    start..texels.len() - 4 * texels[start..].as_rchunks().1.iter().rev().take_while(is_clear).count()
}

/// Copies the solid pixels of `source` to `span`, which is as long.
pub(crate) fn scalar(span: &mut [u32], source: &[u32]) {
    for (pixel, &texel) in span.iter_mut().zip(source) {
        if is_solid(texel) {
            *pixel = texel | OPAQUE;
        }
    }
}

#[cfg(target_arch = "wasm32")]
#[inline]
pub(crate) fn simd(span: &mut [u32], source: &[u32]) {
    use super::vector::{constant, load, store};
    use std::arch::wasm32::*;

    let opaque = constant(OPAQUE);
    let copy = |four: &mut [u32; 4], texels: &[u32; 4]| {
        let texels = load(texels);
        store(four, v128_bitselect(v128_or(texels, opaque), load(four), i32x4_shr(texels, 31)));
    };
    let (Some(last), Some(last_texels)) = (span.last_chunk_mut(), source.last_chunk()) else {
        return scalar(span, source);
    };
    // Copying a pixel twice does no harm, so the last four may overlap the others.
    copy(last, last_texels);
    span.as_chunks_mut().0.iter_mut().zip(source.as_chunks().0).for_each(|(four, texels)| copy(four, texels));
}

#[cfg(test)]
mod tests {
    use crate::pixel::testing::{assert_twins, pixels, test};

    #[test]
    fn twins_agree_within_the_solid_extent() {
        assert_twins(
            |span, random| super::scalar(span, &pixels(random, span.len())),
            |span, random| {
                let source = pixels(random, span.len());
                let extent = super::solid_extent(&source);
                super::cutout(&mut span[extent.clone()], &source[extent]);
            },
        );
    }
}
