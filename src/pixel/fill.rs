//! A span of one colour.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use scalar as fill;
#[cfg(target_arch = "wasm32")]
pub(crate) use simd as fill;

pub(crate) fn scalar(span: &mut [u32], pixel: u32) {
    span.fill(pixel);
}

#[cfg(target_arch = "wasm32")]
#[inline(never)]
pub(crate) fn simd(span: &mut [u32], pixel: u32) {
    let value = std::arch::wasm32::u32x4_splat(pixel);
    let store_line = |line: &mut [u32; 16]| *line = bytemuck::cast([value; 4]);
    // The last store overlaps the others, so that nothing is left over.
    if let Some(last) = span.last_chunk_mut() {
        store_line(last);
        span.as_chunks_mut().0.iter_mut().for_each(store_line);
    } else {
        scalar(span, pixel);
    }
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use crate::pixel::testing::{assert_twins, test};

    #[test]
    fn twins_agree() {
        assert_twins(
            |span, random| super::scalar(span, random.u32(..)),
            |span, random| super::simd(span, random.u32(..)),
        );
    }
}
