//! A line of unit steps across a picture, as a row of a rolled frame is.

use super::{Line, Sampler, Span, Texels, Tint, round_bits};

const FRACTION_BITS: u32 = 16;
const ONE: f64 = (1 << FRACTION_BITS) as f64;
/// Past this many rows a pixel, runs are too short to pay.
const STEEPEST: f64 = 0.5;

/// Fills `span` with the texels along `line`, which stays within them and whose step is one texel long.
#[inline(never)]
pub(crate) fn slant(span: Span, texels: Texels, line: &Line) {
    let rise = line.v.step.abs();
    if line.u.step < 0.0 || rise > STEEPEST {
        Sampler::of_texels(texels, false).draw(span, line, &Tint::NONE);
    } else if rise >= 0.25 {
        copy_runs::<4>(span, texels, line);
    } else if rise >= 0.125 {
        copy_runs::<8>(span, texels, line);
    } else {
        copy_runs::<16>(span, texels, line);
    }
}

/// A gentle line stays in each row of the picture for a run of pixels. That is copied as it lies, in blocks of `BLOCK`,
/// and the next run overwrites the excess. Its middle is in the right place, and its ends are off by less than 1/7 texel.
#[inline(always)]
fn copy_runs<const BLOCK: usize>(span: Span, texels: Texels, Line { u, v }: &Line) {
    let (length, (source, pitch), pixels) = (span.len(), texels.raw(), span.with_spill());
    let (row, apart) = (v.start.floor(), (1.0 / v.step.abs()).min(length as f64 + 1.0));
    let gap = if v.step < 0.0 { v.start - row } else { row + 1.0 - v.start };
    // In pixels, where the line leaves its first row.
    let first = if v.step == 0.0 { apart } else { (gap / v.step.abs()).min(apart) };
    let (lag, fixed) = (u.step - 1.0, |value: f64| round_bits(value * ONE));
    let (mut end, end_step) = (fixed(first + 1.0) - 1, fixed(apart));
    let (mut left, left_step) = (fixed(u.start + lag * (first - apart / 2.0)) as i32, fixed(lag * apart) as i32);
    let (mut row_start, row_step) = (row as usize * pitch, if v.step < 0.0 { pitch.wrapping_neg() } else { pitch });
    let mut x = 0;
    while x < length {
        let (from, next) =
            (row_start.wrapping_add_signed((left >> FRACTION_BITS) as isize), (end >> FRACTION_BITS) as usize);
        loop {
            if let (Some(to), Some(from)) =
                (pixels[x..].first_chunk_mut::<BLOCK>(), block(source, from.wrapping_add(x)))
            {
                *to = *from;
            }
            x += BLOCK;
            if BLOCK < 16 || x >= next.min(length) {
                break;
            }
        }
        (x, end, left, row_start) = (next, end + end_step, left + left_step, row_start.wrapping_add(row_step));
    }
}

#[inline(always)]
fn block<const BLOCK: usize>(source: &[u32], start: usize) -> Option<&[u32; BLOCK]> {
    source.get(start..)?.first_chunk()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::test;
    use crate::pixel::{Coordinate, SPILL};

    #[test]
    fn every_pixel_shows_the_texel_that_it_lies_in_or_all_but() {
        let (side, mut random) = (300, fastrand::Rng::with_seed(3));
        let picture: Vec<u32> = (0..side * side).collect();
        for turn in 0..2000 {
            let angle = (random.f64() - 0.5) * [0.0, 1e-9, 0.02, 1.2, 7.0][turn % 5];
            let [u, v] = [angle.cos(), angle.sin()].map(|step| Coordinate { start: 140.0 + random.f64() * 20.0, step });
            let (length, mut pixels) = (random.usize(..120), [u32::MAX; 120 + SPILL]);
            slant(Span::new(&mut pixels, length), Texels::new(&picture, side as usize, side as usize), &Line { u, v });
            for (x, pixel) in pixels[..length].iter().enumerate() {
                let off = |texel: u32, along: Coordinate| {
                    (f64::from(texel) + 0.5 - along.start - along.step * x as f64).abs()
                };
                assert!(off(pixel % side, u) < 0.5 + 1.0 / 7.0 && off(pixel / side, v) < 0.501, "pixel {x} at {angle}");
            }
        }
    }
}
