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
    use super::vector::store;

    let value = std::arch::wasm32::u32x4_splat(pixel);
    let Some(last) = span.last_chunk_mut() else { return scalar(span, pixel) };
    store(last, value);
    let (lines, rest) = span.as_chunks_mut().0.as_chunks_mut::<4>();
    lines.iter_mut().for_each(|line| line.iter_mut().for_each(|four| store(four, value)));
    rest.iter_mut().for_each(|four| store(four, value));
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
