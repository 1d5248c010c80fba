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
    // The last store overlaps the others, so that nothing is left over.
    let Some(last) = span.last_chunk_mut() else { return scalar(span, pixel) };
    fill_line(last, pixel);
    for line in span.as_chunks_mut().0 {
        fill_line(line, pixel);
    }
}

/// One cache line.
#[inline(always)]
pub(super) fn fill_line(line: &mut [u32; 16], pixel: u32) {
    let four = super::U32x4::splat(pixel).to_array();
    *line = bytemuck::cast([four, four, four, four]);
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
