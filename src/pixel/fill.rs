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

/// Whether all of `span` has one colour.
#[inline(never)]
pub(super) fn is_filled(span: &[u32]) -> bool {
    let Some(last) = span.last_chunk() else { return span.iter().all(|&pixel| pixel == span[0]) };
    let color = Baseline::splat(span[0]);
    let (mut first, mut second) = differences(last, color);
    for line in span.as_chunks().0 {
        let (a, b) = differences(line, color);
        (first, second) = (first | a, second | b);
    }
    (first | second).is_zero()
}

/// The same, while it copies `from` to `to`, so that both wait for memory at once. All three are equally long, and at
/// least 16.
#[inline(never)]
pub(super) fn is_filled_and_copy(span: &[u32], from: &[u32], to: &mut [u32]) -> bool {
    let (Some(last), Some(last_from), Some(last_to)) = (span.last_chunk(), from.last_chunk(), to.last_chunk_mut())
    else {
        return false;
    };
    let color = Baseline::splat(span[0]);
    let (mut first, mut second) = differences(last, color);
    copy_line(last_from, last_to);
    for ((line, from), to) in span.as_chunks().0.iter().zip(from.as_chunks().0).zip(to.as_chunks_mut().0) {
        let (a, b) = differences(line, color);
        (first, second) = (first | a, second | b);
        copy_line(from, to);
    }
    (first | second).is_zero()
}

/// The bits in which a line differs from `color`, as two sums, so that neither waits for the other.
#[inline(always)]
fn differences(line: &[u32; 16], color: Baseline) -> (Baseline, Baseline) {
    let [a, b, c, d] = bytemuck::cast_ref::<_, [[u32; 4]; 4]>(line);
    let of = |four| Baseline::load(four) ^ color;
    (of(a) | of(b), of(c) | of(d))
}

/// One cache line.
#[inline(always)]
pub(super) fn fill_line(line: &mut [u32; 16], pixel: u32) {
    let four = Baseline::splat(pixel).to_array();
    *line = bytemuck::cast([four, four, four, four]);
}

/// An assignment would cost more in wasm.
#[inline(always)]
pub(crate) fn copy_line(from: &[u32; 16], to: &mut [u32; 16]) {
    let ([a, b, c, d], to): (&[[u32; 4]; 4], &mut [[u32; 4]; 4]) = (bytemuck::cast_ref(from), bytemuck::cast_mut(to));
    Baseline::load(a).store(&mut to[0]);
    Baseline::load(b).store(&mut to[1]);
    Baseline::load(c).store(&mut to[2]);
    Baseline::load(d).store(&mut to[3]);
}

#[cfg(test)]
mod tests {
    use crate::pixel::testing::{assert_agree, test};

    #[test]
    fn agrees_with_the_plain_loop() {
        assert_agree(|span, random| span.fill(random.u32(..)), |span, random| super::fill(span, random.u32(..)));
    }

    #[test]
    fn one_odd_pixel_is_found_anywhere() {
        for length in 2..50 {
            assert!(super::is_filled(&vec![7; length]));
            for odd in 0..length {
                let span: Vec<_> = (0..length).map(|at| 7 + u32::from(at == odd)).collect();
                assert!(!super::is_filled(&span), "{odd} of {length}");
            }
        }
    }
}
