//! A line whose texels each cover several pixels. Each texel is fetched and tinted once, and stored as a run.
//!
//! The line enters a new texel at each edge that it crosses, so after k edges, i of them on one axis, it has crossed
//! k − i on the other. That i grows evenly with k, so any run can be worked out without the ones before it.

use super::{Coordinate, Line, Sampler, Span, Tint, at_most, round_bits};

/// Below this many texel edges a pixel, runs beat a fetch for each pixel.
const DENSEST: f64 = 0.25;
const SHORTEST: usize = 32;
/// In texels. Only the rounding of floats is left to outweigh.
pub(super) const LEAD: f64 = 1e-9;

/// The fraction bits of a distance along the span, and of a count of edges.
const PIXEL_BITS: u32 = 15;
const EDGE_BITS: u32 = 19;
/// A distance past the end of any span.
const NEVER: f64 = (8193 << PIXEL_BITS) as f64;

#[inline(always)]
pub(super) fn pays(length: usize, line: &Line) -> bool {
    length >= SHORTEST && line.u.step.abs() + line.v.step.abs() < DENSEST
}

/// The texel edges that a line crosses on one axis.
#[derive(Clone, Copy)]
struct Edges {
    texel: i32,
    /// 1 or −1.
    direction: i32,
    /// The distance at which it entered `texel`, which is below 0, and the distance from one edge to the next.
    entered: i32,
    apart: i32,
    /// A texel's place is masked with this, and then kept from 0 to `last`.
    mask: i32,
    last: i32,
    /// What a step of one texel adds to its index.
    stride: u32,
}

impl Edges {
    #[inline(always)]
    fn new(Coordinate { start, step }: Coordinate, (side, stride): (usize, usize), repeats: bool) -> Self {
        let (texel, last) = (start.floor(), side as i32 - 1);
        let (direction, gap) = if step < 0.0 { (-1, start - texel) } else { (1, texel + 1.0 - start) };
        let scale = f64::from(1 << PIXEL_BITS) / step.abs();
        let apart = (round_bits(at_most(scale, NEVER)) as i32).max(2 << PIXEL_BITS);
        // A pixel exactly on the edge shows the later texel, so round toward the earlier one.
        let next = at_most(gap * scale, NEVER);
        let next = (round_bits(if step < 0.0 { next.ceil() } else { next.floor() }) as i32).max(1).min(apart);
        let (texel, mask) = (round_bits(texel) as i16, if repeats { last } else { -1 });
        Self { texel: texel.into(), direction, entered: next - apart, apart, mask, last, stride: stride as u32 }
    }
}

struct Runs {
    /// The axis whose edges lie further apart, and the other.
    sparse: Edges,
    dense: Edges,
    /// How many of the edges before the first run are sparse ones, and what each run adds. Both are rounded down, so a
    /// sparse edge never comes early, and no run is longer than the dense edges lie apart.
    crossed: u32,
    share: u32,
}

impl Runs {
    #[inline(always)]
    fn new(Sampler { texels, repeats, .. }: &Sampler, line: &Line) -> Self {
        let u = Edges::new(line.u, (texels.width(), 1), *repeats);
        let v = Edges::new(line.v, (texels.height(), texels.raw().1), *repeats);
        let (sparse, dense) = if u.apart > v.apart { (u, v) } else { (v, u) };
        let part = |distance: i32| (((distance as u64) << EDGE_BITS) / (sparse.apart + dense.apart) as u64) as u32;
        Self { sparse, dense, crossed: part(dense.entered + dense.apart - sparse.entered), share: part(dense.apart) }
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) use scalar as magnify;
#[cfg(target_arch = "wasm32")]
pub(super) use simd as magnify;

#[cfg(any(test, not(target_arch = "wasm32")))]
pub(super) fn scalar(span: Span, sampler: &Sampler, line: &Line, tint: &Tint) {
    let (Runs { sparse, dense, crossed, share }, pixels) = (Runs::new(sampler, line), span.pixels());
    let run = |number: u32| {
        let sparse_edges = (crossed + number * share) >> EDGE_BITS;
        let (mut entered, mut index) = (0, 0);
        for (axis, edges) in [(sparse, sparse_edges as i32), (dense, (number - sparse_edges) as i32)] {
            entered = entered.max(axis.entered + edges * axis.apart);
            index += ((axis.texel + edges * axis.direction) & axis.mask).clamp(0, axis.last) as u32 * axis.stride;
        }
        ((entered as usize).div_ceil(1 << PIXEL_BITS), sampler.texels.raw().0[index as usize])
    };
    let (mut number, (mut start, mut texel)) = (0, run(0));
    while start < pixels.len() {
        number += 1;
        let (end, next_texel) = run(number);
        let end = end.min(pixels.len());
        pixels[start..end].fill(tint.apply(texel));
        (start, texel) = (end, next_texel);
    }
}

/// Stores as many pixels for every run, whatever its length. The next run covers the excess.
#[cfg(target_arch = "wasm32")]
#[inline(never)]
pub(super) fn simd(span: Span, sampler: &Sampler, line: &Line, tint: &Tint) {
    use super::tint::Tint4;
    use super::vector::{address_of, constant, gather_from, lanes_of, pairs, ramp};
    use std::arch::wasm32::*;

    let (Runs { sparse, dense, crossed, share }, length) = (Runs::new(sampler, line), span.len() as u32);
    let (pixels, longest) = (span.with_spill().as_mut_ptr(), (dense.apart as u32).div_ceil(1 << PIXEL_BITS));
    let store_run = |start: u32, color: v128| {
        // SAFETY: `at` is at most 8 past `length`, and the span spills by 16.
        let store_eight =
            |at: u32| unsafe { pixels.add(at as usize).cast::<[v128; 2]>().write_unaligned([color, color]) };
        store_eight(start);
        if longest > 8 {
            store_eight(start + 8);
            let (mut at, end) = (start + 16, length.min(start + longest));
            while at < end {
                store_eight(at);
                store_eight(at + 8);
                at += 16;
            }
        }
    };

    let both = |field: fn(&Edges) -> i32| pairs(field(&sparse) as u32, field(&dense) as u32);
    let (texel, direction, mask, last) = (both(|a| a.texel), both(|a| a.direction), both(|a| a.mask), both(|a| a.last));
    let (strides, origin) = (both(|a| a.stride as i32), u32x4_splat(address_of(sampler.texels.raw().0)));
    let entered = |axis: &Edges| i32x4_splat(axis.entered + (1 << PIXEL_BITS) - 1);
    let (sparse_entered, dense_entered) = (entered(&sparse), entered(&dense));
    let (sparse_apart, dense_apart) = (i32x4_splat(sparse.apart), i32x4_splat(dense.apart));
    let (zero, four, end, shares) = (constant(0), constant(4), u32x4_splat(length), u32x4_splat(4 * share));
    let (mut numbers, mut crossed) = (u32x4(0, 1, 2, 3), ramp(crossed, share));
    let (is_tinted, tint) = (!tint.is_none(), Tint4::splat(*tint));
    loop {
        let sparse_edges = u32x4_shr(crossed, EDGE_BITS);
        let dense_edges = u32x4_sub(numbers, sparse_edges);
        let texels = i16x8_add(texel, i16x8_mul(v128_or(sparse_edges, u32x4_shl(dense_edges, 16)), direction));
        let texels = i16x8_min(i16x8_max(v128_and(texels, mask), zero), last);
        // SAFETY: each column and row has just been kept within the texture.
        let colors = unsafe { gather_from(origin, u32x4_shl(i32x4_dot_i16x8(texels, strides), 2)) };
        let colors = if is_tinted { tint.apply(colors) } else { colors };
        let entered = i32x4_max(
            i32x4_add(sparse_entered, i32x4_mul(sparse_edges, sparse_apart)),
            i32x4_add(dense_entered, i32x4_mul(dense_edges, dense_apart)),
        );
        let starts = lanes_of(u32x4_min(u32x4_shr(i32x4_max(entered, zero), PIXEL_BITS), end));
        store_run(starts[0], u32x4_shuffle::<0, 0, 0, 0>(colors, colors));
        store_run(starts[1], u32x4_shuffle::<1, 1, 1, 1>(colors, colors));
        store_run(starts[2], u32x4_shuffle::<2, 2, 2, 2>(colors, colors));
        store_run(starts[3], u32x4_shuffle::<3, 3, 3, 3>(colors, colors));
        if starts[3] == length {
            break;
        }
        (numbers, crossed) = (u32x4_add(numbers, four), u32x4_add(crossed, shares));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::Texels;
    use crate::pixel::testing::test;

    #[test]
    fn each_pixel_shows_a_texel_within_a_hair_of_the_line() {
        let (mut random, mut pixels) = (fastrand::Rng::with_seed(5), vec![0; 8192 + 16]);
        let texture: Vec<u32> = (0..64 * 64).collect();
        let sampler = Sampler::of_texels(Texels::new(&texture, 64, 64), true);
        for _ in 0..200 {
            let [u, v] = [(); 2].map(|()| {
                let fastest = [0.0, 1e-5, 1e-3, 0.02, 0.12][random.usize(..5)];
                Coordinate { start: 64.0 * random.f64(), step: (2.0 * random.f64() - 1.0) * fastest }
            });
            pixels.fill(u32::MAX);
            magnify(Span::new(&mut pixels, 8192), &sampler, &Line { u, v }, &Tint::NONE);
            for (x, &texel) in pixels[..8192].iter().enumerate() {
                let fits = |along: Coordinate, texel: u32| {
                    let at = |hair: f64| (along.start + along.step * x as f64 + hair).rem_euclid(64.0) as u32;
                    texel == at(-0.01) || texel == at(0.01)
                };
                assert!(fits(u, texel % 64) && fits(v, texel / 64), "pixel {x} of {u:?} and {v:?} is {texel}");
            }
        }
    }

    #[cfg(target_arch = "wasm32")]
    #[test]
    fn twins_agree() {
        crate::pixel::testing::assert_line_twins(scalar, simd, DENSEST, false);
    }
}
