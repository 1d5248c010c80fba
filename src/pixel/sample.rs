//! A straight line across a repeating texture, one nearest texel a pixel.
//!
//! A place on the texture is a 32-bit fraction of its side. It wraps by overflow at any texture size, and no value
//! of it can lead outside the texture.

use super::{OPAQUE, Texels, Tint, fill, magnify, round_bits};

/// A phase keeps this many bits on the way to a texel, so that it can be multiplied by 8192.
const KEPT_BITS: u32 = 19;
const DROPPED_BITS: u32 = 32 - KEPT_BITS;
const TURN: f64 = (1u64 << 32) as f64;

/// One coordinate of a line: where it starts and what each pixel adds, in 2⁻³² of the texture's side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Phase {
    pub start: u32,
    pub step: u32,
}

impl Phase {
    pub const STILL: Self = Self { start: 0, step: 0 };

    /// From a start and a step in texture sides, for a span of `length` pixels.
    #[inline]
    pub fn repeating(start: f64, step: f64, length: usize) -> Self {
        let phase = |sides: f64| round_bits((sides - sides.floor()) * TURN);
        // A sample exactly on an edge belongs to the later texel, so outweigh all that rounding can lose.
        Self { start: phase(start).wrapping_add((1 << DROPPED_BITS) + length as u32), step: phase(step) }
    }

    /// The same for a line that stays within the texture, which rounding must not wrap to the far side.
    #[inline]
    pub fn confined(start: f64, step: f64, length: usize) -> Self {
        let steps = length.saturating_sub(1).max(1) as f64;
        let bias = f64::from((1 << DROPPED_BITS) + length as u32);
        let within = |sides: f64| (sides * TURN + bias).clamp(bias, TURN - bias);
        let (first, last) = (within(start), within(start + step * steps));
        Self { start: round_bits(first), step: round_bits((last - first) / steps) }
    }

    /// The texel at the start, on a side of `side` texels.
    #[inline]
    pub fn texel(self, side: usize) -> usize {
        texel_of(self.start, side)
    }

    #[inline]
    pub fn skip(self, pixels: usize) -> Self {
        Self { start: self.start.wrapping_add(self.step.wrapping_mul(pixels as u32)), ..self }
    }
}

/// The places that a span's pixels show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub u: Phase,
    pub v: Phase,
}

/// The texel that `phase` falls in, which is always less than `side`.
#[inline(always)]
pub(super) fn texel_of(phase: u32, side: usize) -> usize {
    (((phase >> DROPPED_BITS) * side as u32) >> KEPT_BITS) as usize
}

/// Fills `span` with the texels along `line`, by whichever kernel is quickest for it.
#[inline(never)]
pub(crate) fn draw_line(span: &mut [u32], texels: &Texels, line: Line, tint: Tint) {
    if texels.width() * texels.height() == 1 {
        fill(span, tint.apply(texels.at(0, 0)));
    } else if tint.hides_all() && texels.is_opaque() {
        fill(span, tint.apply(OPAQUE));
    } else if magnify::pays(span.len(), texels, line) {
        magnify::magnify(span, texels, line, tint);
    } else {
        sample(span, texels, line, tint);
    }
}

#[cfg(not(target_arch = "wasm32"))]
use scalar as sample;
#[cfg(target_arch = "wasm32")]
use simd as sample;

pub(super) fn scalar(span: &mut [u32], texels: &Texels, Line { mut u, mut v }: Line, tint: Tint) {
    for pixel in span {
        *pixel = tint.apply(texels.at(u.texel(texels.width()), v.texel(texels.height())));
        (u, v) = (u.skip(1), v.skip(1));
    }
}

#[cfg(target_arch = "wasm32")]
#[inline(never)]
fn simd(span: &mut [u32], texels: &Texels, line: Line, tint: Tint) {
    use super::tint::Tint4;
    use super::vector::{address_of, gather, store};
    use std::arch::wasm32::*;

    let Some(last) = span.len().checked_sub(4) else { return scalar(span, texels, line, tint) };
    let (pixels, pitch) = texels.raw();
    let [width, height, row_bytes] = [texels.width(), texels.height(), pitch * 4].map(|n| u32x4_splat(n as u32));
    let (origin, tint4) = (u32x4_splat(address_of(pixels)), Tint4::splat(tint));
    let fetch = |u, v| {
        let texel = |phase, side| u32x4_shr(u32x4_mul(u32x4_shr(phase, DROPPED_BITS), side), KEPT_BITS);
        let offsets = u32x4_add(u32x4_mul(texel(v, height), row_bytes), u32x4_shl(texel(u, width), 2));
        // SAFETY: as in `texel_of`, each column and row is within `texels`.
        unsafe { gather(u32x4_add(origin, offsets)) }
    };
    let lanes = |p: Phase| u32x4_add(u32x4_splat(p.start), u32x4_mul(u32x4_splat(p.step), u32x4(0, 1, 2, 3)));
    let [step_u, step_v] = [line.u, line.v].map(|phase| u32x4_splat(phase.step.wrapping_mul(4)));
    let (mut u, mut v) = (lanes(line.u), lanes(line.v));
    let mut next = || {
        let four = fetch(u, v);
        (u, v) = (u32x4_add(u, step_u), u32x4_add(v, step_v));
        four
    };

    let (fours, rest) = span.as_chunks_mut();
    let has_rest = !rest.is_empty();
    if tint.is_none() {
        fours.iter_mut().for_each(|four| store(four, next()));
    } else {
        fours.iter_mut().for_each(|four| store(four, tint4.apply(next())));
    }
    if let Some(four) = span.last_chunk_mut().filter(|_| has_rest) {
        store(four, tint4.apply(fetch(lanes(line.u.skip(last)), lanes(line.v.skip(last)))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::test;

    #[test]
    fn a_sample_on_an_edge_takes_the_later_texel_at_any_size() {
        for width in [3, 7, 200, 1000, 8191] {
            let pixels: Vec<u32> = (0..width as u32).collect();
            let mut span = vec![0; 4096];
            let u = Phase::repeating(1.0 / width as f64, 2.0 / width as f64, span.len());
            draw_line(&mut span, &Texels::new(&pixels, width, 1, false), Line { u, v: u }, Tint::NONE);
            assert!(span.iter().enumerate().all(|(x, &texel)| texel as usize == (2 * x + 1) % width), "{width}");
        }
    }

    #[test]
    fn a_confined_line_never_wraps() {
        let mut span = [9; 5];
        let u = Phase::confined(-1e-9, 0.25 + 1e-9, 5);
        draw_line(&mut span, &Texels::new(&[0, 1, 2], 3, 1, false), Line { u, v: u }, Tint::NONE);
        assert_eq!(span, [0, 0, 1, 2, 2]);
    }

    #[cfg(target_arch = "wasm32")]
    #[test]
    fn twins_agree() {
        use crate::pixel::testing::{assert_twins, pixels, tint};
        let with = |kernel: fn(&mut [u32], &Texels, Line, Tint)| {
            move |span: &mut [u32], random: &mut fastrand::Rng| {
                let (width, height) = (random.usize(2..20), random.usize(1..20));
                let pixels = pixels(random, width * height);
                let texels = Texels::new(&pixels, width, height, false).part(1, 0, width - 1, height);
                let [u, v] = [(); 2].map(|()| Phase { start: random.u32(..), step: random.u32(..) });
                kernel(span, &texels, Line { u, v }, tint(random));
            }
        };
        assert_twins(with(scalar), with(simd));
    }
}
