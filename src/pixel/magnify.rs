//! A line whose texels each cover several pixels. It steps from one texel's edge to the next, and fetches and tints
//! each texel once.

use super::sample::texel_of;
use super::{Line, Phase, Texels, Tint, fill, round_bits};

/// Below this many texel edges a pixel, stepping by edges beats a fetch for each pixel.
const DENSEST: f64 = 0.25;
const SHORTEST: usize = 32;
const TURN: f64 = (1u64 << 32) as f64;
/// Distances along the span are 16.16 pixels. This one lies past the end of any span.
const NEVER: f64 = (1u32 << 30) as f64;

/// Texels a pixel, in 2⁻³².
fn speed(phase: Phase, side: usize) -> f64 {
    f64::from(phase.step as i32).abs() * side as f64
}

pub(super) fn pays(length: usize, texels: &Texels, line: Line) -> bool {
    length >= SHORTEST && speed(line.u, texels.width()) + speed(line.v, texels.height()) < DENSEST * TURN
}

/// The texel edges that a line crosses on one axis.
struct Edges {
    /// The distance to the next edge, plus just under a pixel so that a shift rounds it up.
    next: u32,
    apart: u32,
    /// The phase of the middle of the present texel, and what crossing an edge adds to it.
    phase: u32,
    stride: u32,
}

impl Edges {
    #[inline(always)]
    fn new(phase: Phase, side: usize) -> Self {
        let place = u64::from(phase.start) * side as u64;
        let (texel, fraction) = ((place >> 32) as u32, place as u32);
        let is_backward = (phase.step as i32) < 0;
        let to_edge = f64::from(if is_backward { fraction } else { !fraction }) + 1.0;
        let pixels_a_unit = 65536.0 / speed(phase, side);
        let distance = |units: f64| round_bits((units * pixels_a_unit).min(NEVER));
        let texel_phase = u32::MAX / side as u32;
        Self {
            next: distance(to_edge) + 0xffff,
            apart: distance(TURN),
            phase: texel * texel_phase + texel_phase / 2,
            stride: if is_backward { texel_phase.wrapping_neg() } else { texel_phase },
        }
    }

    /// Crosses the next edge if `mask` is all ones. Which axis comes next is too random for a branch.
    #[inline(always)]
    fn cross_if(&mut self, mask: u32) {
        self.next += self.apart & mask;
        self.phase = self.phase.wrapping_add(self.stride & mask);
    }
}

/// The runs of pixels that show one texel each. A run may be empty.
struct Runs {
    u: Edges,
    v: Edges,
    width: usize,
    height: usize,
}

impl Runs {
    #[inline(always)]
    fn new(texels: &Texels, line: Line) -> Self {
        let (width, height) = (texels.width(), texels.height());
        Self { u: Edges::new(line.u, width), v: Edges::new(line.v, height), width, height }
    }

    /// The next run's texel, and the pixel after the run.
    #[inline(always)]
    fn next(&mut self) -> ((usize, usize), usize) {
        let texel = (texel_of(self.u.phase, self.width), texel_of(self.v.phase, self.height));
        let lead = self.u.next.wrapping_sub(self.v.next);
        let is_u = ((lead as i32) >> 31) as u32;
        let end = self.v.next.wrapping_add(lead & is_u) >> 16;
        self.u.cross_if(is_u);
        self.v.cross_if(!is_u);
        (texel, end as usize)
    }

    #[inline(always)]
    fn fill_from(mut self, mut start: usize, span: &mut [u32], texels: &Texels, tint: Tint) {
        while start < span.len() {
            let ((x, y), end) = self.next();
            let end = end.min(span.len());
            fill(&mut span[start..end], tint.apply(texels.at(x, y)));
            start = end;
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) use scalar as magnify;
#[cfg(target_arch = "wasm32")]
pub(super) use simd as magnify;

#[cfg(any(test, not(target_arch = "wasm32")))]
pub(super) fn scalar(span: &mut [u32], texels: &Texels, line: Line, tint: Tint) {
    Runs::new(texels, line).fill_from(0, span, texels, tint);
}

#[cfg(target_arch = "wasm32")]
#[inline(never)]
pub(super) fn simd(span: &mut [u32], texels: &Texels, line: Line, tint: Tint) {
    let mut runs = Runs::new(texels, line);
    let longest = (runs.u.apart.min(runs.v.apart) >> 16) + 1;
    let start = match longest {
        ..=8 => overlapping::<2>(span, &mut runs, texels, tint),
        9..=16 => overlapping::<4>(span, &mut runs, texels, tint),
        17..=32 => overlapping::<8>(span, &mut runs, texels, tint),
        _ => 0,
    };
    runs.fill_from(start, span, texels, tint);
}

/// Stores `VECTORS` vectors for every run, whatever its length: the next run covers the excess, and nothing branches
/// on the length. Returns where it had to stop.
#[cfg(target_arch = "wasm32")]
#[inline(always)]
fn overlapping<const VECTORS: usize>(span: &mut [u32], runs: &mut Runs, texels: &Texels, tint: Tint) -> usize {
    use std::arch::wasm32::*;

    let Some(last_start) = span.len().checked_sub(4 * VECTORS) else { return 0 };
    let ((pixels, pitch), tint) = (texels.raw(), super::tint::Tint4::splat(tint));
    let mut start = 0;
    while start <= last_start {
        let ((x, y), end) = runs.next();
        // SAFETY: `texel_of` keeps x and y within `texels`, and the stores end by `last_start + 4 * VECTORS`.
        unsafe {
            let color = tint.apply(v128_load32_splat(pixels.as_ptr().add(y * pitch + x)));
            let target = span.as_mut_ptr().add(start).cast::<v128>();
            (0..VECTORS).for_each(|vector| v128_store(target.add(vector), color));
        }
        start = end;
    }
    start
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::sample;
    use crate::pixel::testing::{pixels, test, tint};
    use fastrand::Rng;

    fn draw(kernel: fn(&mut [u32], &Texels, Line, Tint), span: &mut [u32], random: &mut Rng) {
        let (width, height) = (random.usize(1..20), random.usize(1..20));
        let pixels = pixels(random, width * height);
        let [u, v] = [width, height].map(|side| {
            let fastest = (1 << random.u32(24..31)) / side as i32;
            Phase {
                start: random.u32(..),
                step: if random.u8(..8) == 0 { 0 } else { random.i32(-fastest..fastest) as u32 },
            }
        });
        kernel(span, &Texels::new(&pixels, width, height, false), Line { u, v }, tint(random));
    }

    #[test]
    fn shows_what_sampling_shows_but_for_a_hair_at_the_edges() {
        let (mut expected, mut actual, mut wrong) = ([0; 1000], [0; 1000], 0);
        for seed in 0..300 {
            draw(sample::scalar, &mut expected, &mut Rng::with_seed(seed));
            draw(magnify, &mut actual, &mut Rng::with_seed(seed));
            wrong += expected.iter().zip(&actual).filter(|(a, b)| a != b).count();
        }
        assert!(wrong < 60, "{wrong} of 300,000 pixels differ");
    }

    #[cfg(target_arch = "wasm32")]
    #[test]
    fn twins_agree() {
        crate::pixel::testing::assert_twins(
            |span, random| draw(scalar, span, random),
            |span, random| draw(simd, span, random),
        );
    }
}
