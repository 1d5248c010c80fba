//! A span of one colour.

use super::{Baseline, Vector};

#[inline(never)]
pub(crate) fn fill(span: &mut [u32], pixel: u32) {
    // The last store overlaps the others, so that nothing is left over.
    let Some(last) = span.last_chunk_mut() else { return span.fill(pixel) };
    fill_line(last, pixel);
    for line in span.as_chunks_mut().0 {
        fill_line(line, pixel);
    }
}

/// One cache line.
#[inline(always)]
pub(super) fn fill_line(line: &mut [u32; 16], pixel: u32) {
    let four = Baseline::splat(pixel).to_array();
    *line = bytemuck::cast([four, four, four, four]);
}

#[cfg(test)]
mod tests {
    use crate::pixel::testing::{assert_agree, test};

    #[test]
    fn agrees_with_the_plain_loop() {
        assert_agree(|span, random| span.fill(random.u32(..)), |span, random| super::fill(span, random.u32(..)));
    }
}
