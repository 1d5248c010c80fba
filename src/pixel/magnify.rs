//! A line whose texels each cover several pixels. Each texel is fetched and tinted once, and stored as a run.
//!
//! The line enters a new texel at each edge that it crosses, so after k edges, i of them on one axis, it has crossed
//! k − i on the other. That i grows evenly with k, so any run can be worked out without the ones before it.

use std::mem::MaybeUninit;

use super::light::Brightness4;
use super::tint::Tint4;
use super::{Coordinate, Extras, Knots, Line, Sampler, Span, Tint, Vector, at_most, round_bits, vectorized};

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

/// A twin must have the same length, and a texture of the same shape.
#[inline(never)]
pub(super) fn magnify(span: Span, sampler: &Sampler, line: &Line, tint: &Tint, extras: Option<&mut Extras>) {
    vectorized!(draw(span, sampler, line, tint, extras));
}

/// Four runs.
#[derive(Clone, Copy)]
struct Four {
    /// Their texels' offsets in bytes.
    offsets: [u32; 4],
    starts: [u32; 4],
    /// A [`Brightness4`], if the line is lit.
    light: MaybeUninit<[[u32; 4]; 2]>,
}

/// Fours that are listed before any is painted. In one loop the work would be too long a chain to overlap.
const BATCH: usize = 64;

/// Works out four runs at a time. A pair has the sparse axis and then the dense one.
#[inline(always)]
fn draw<V: Vector>(mut span: Span, sampler: &Sampler, line: &Line, tint: &Tint, mut extras: Option<&mut Extras>) {
    let (Runs { sparse, dense, crossed, share }, length) = (Runs::new(sampler, line), span.len() as u32);
    let longest = (dense.apart as u32).div_ceil(1 << PIXEL_BITS);
    let (texel, mask) =
        (V::pairs(sparse.texel as u32, dense.texel as u32), V::pairs(sparse.mask as u32, dense.mask as u32));
    let direction = V::pairs(sparse.direction as u32, dense.direction as u32);
    let (last, strides) = (V::pairs(sparse.last as u32, dense.last as u32), V::pairs(sparse.stride, dense.stride));
    let rounded_up = |axis: &Edges| (axis.entered + (1 << PIXEL_BITS) - 1) as u32;
    let (sparse_entered, dense_entered) = (V::splat(rounded_up(&sparse)), V::splat(rounded_up(&dense)));
    let (sparse_apart, dense_apart) = (V::splat(sparse.apart as u32), V::splat(dense.apart as u32));
    let (zero, four, end, shares) = (V::constant(0), V::constant(4), V::splat(length), V::splat(4 * share));
    let (mut numbers, mut crossed) = (V::new([0, 1, 2, 3]), V::ramp(crossed, share));
    let (mut batch, mut is_done) = ([const { MaybeUninit::uninit() }; BATCH], false);
    while !is_done {
        let mut count = 0;
        while !is_done && count < BATCH {
            let sparse_edges = crossed >> EDGE_BITS;
            let dense_edges = numbers - sparse_edges;
            let texels = texel.add_pairs((sparse_edges | (dense_edges << 16)).mul_pairs(direction));
            let texels = (texels & mask).max_pairs(zero).min_pairs(last);
            let entered =
                (sparse_entered + sparse_edges * sparse_apart).max_signed(dense_entered + dense_edges * dense_apart);
            let starts = (entered.max_signed(zero) >> PIXEL_BITS).min(end).to_array();
            batch[count].write(Four {
                offsets: (texels.dot(strides) << 2).to_array(),
                starts,
                light: MaybeUninit::uninit(),
            });
            (numbers, crossed, count, is_done) = (numbers + four, crossed + shares, count + 1, starts[3] == length);
        }
        // SAFETY: so many have just been written, with each column and row kept within the texture, and each start
        // within the span. A twin has the same shape and length.
        unsafe {
            let fours = batch[..count].assume_init_mut();
            let light = extras.as_ref().and_then(|extras| extras.light);
            if let Some(light) = light {
                light_runs::<V>(fours, light);
            }
            let finish = &Finish { longest, is_lit: light.is_some(), tint };
            paint(span.reborrow(), sampler, fours, finish);
            if let Some(Extras { twin: Some((span, other)), .. }) = &mut extras {
                paint(span.reborrow(), other, fours, finish);
            }
        }
    }
}

/// Light is taken where each four's last run starts, and goes evenly from run to run between those.
#[inline(always)]
fn light_runs<V: Vector>(fours: &mut [Four], knots: &Knots) {
    let (zero, half, first) =
        (V::constant(0), V::constant(0x0080_0080), V::load(std::hint::black_box(&[!0, !0, 0, 0])));
    // A quarter of the light before each four.
    let mut from = knots.at(fours[0].starts[0], zero).shr_pairs(2);
    for four in fours {
        let to = knots.at(four.starts[3], zero);
        let step = to.shr_pairs(2).sub_pairs(from);
        let last_two = to.add_pairs(half).sub_pairs(step & first);
        four.light
            .write(Brightness4::rounded_down(last_two.sub_pairs(step.add_pairs(step)), last_two, zero).to_arrays());
        from = to.shr_pairs(2);
    }
}

/// How runs are painted.
struct Finish<'a> {
    longest: u32,
    is_lit: bool,
    tint: &'a Tint,
}

/// Stores the longest run's pixels or more for every run, whatever its length. The next run covers the excess.
///
/// # Safety
/// Each offset must be that of a texel, and each start at most the span's length. If lit, each must have its light.
#[inline(never)]
unsafe fn paint(span: Span, sampler: &Sampler, fours: &[Four], finish: &Finish) {
    // SAFETY: the caller vouches for the runs.
    unsafe { vectorized!(paint_fours(span, sampler, fours, finish)) }
}

#[inline(always)]
unsafe fn paint_fours<V: Vector>(span: Span, sampler: &Sampler, fours: &[Four], finish: &Finish) {
    let (length, pixels, texels) = (span.len() as u32, span.with_spill().as_mut_ptr(), sampler.texels.raw().0.as_ptr());
    let &Finish { longest, is_lit, tint } = finish;
    let (is_tinted, tint, zero) = (!tint.is_none(), Tint4::splat(*tint), V::constant(0));
    for Four { offsets, starts, light } in fours {
        // SAFETY: the caller vouches for the offsets.
        let texel = |lane: usize| unsafe { &*texels.byte_add(offsets[lane] as usize) };
        let colors = V::collect([texel(0), texel(1), texel(2), texel(3)]);
        // SAFETY: the caller vouches for the light.
        let light = || unsafe { light.assume_init_ref() };
        let colors = if is_lit { Brightness4::from_arrays(light(), zero).apply(colors) } else { colors };
        let colors = if is_tinted { tint.apply(colors) } else { colors };
        // SAFETY: `at` is at most 8 past `length`, and the span spills by 16.
        let eight = |at: u32, color: [u32; 4]| unsafe { *pixels.add(at as usize).cast() = [color, color] };
        if longest <= 8 {
            each_run(starts, colors, eight);
            continue;
        }
        each_run(
            starts,
            colors,
            #[inline(always)]
            |start, color| {
                eight(start, color);
                eight(start + 8, color);
                if longest > 16 {
                    let (mut at, end) = (start + 16, length.min(start + longest));
                    while at < end {
                        eight(at, color);
                        eight(at + 8, color);
                        at += 16;
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn each_run<V: Vector>(starts: &[u32; 4], colors: V, store: impl Fn(u32, [u32; 4])) {
    store(starts[0], colors.pick::<0, 0, 0, 0>().to_array());
    store(starts[1], colors.pick::<1, 1, 1, 1>().to_array());
    store(starts[2], colors.pick::<2, 2, 2, 2>().to_array());
    store(starts[3], colors.pick::<3, 3, 3, 3>().to_array());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::Texels;
    use crate::pixel::testing::{assert_lines_agree, test};

    fn scalar(span: Span, sampler: &Sampler, line: &Line, tint: &Tint) {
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
            magnify(Span::new(&mut pixels, 8192), &sampler, &Line { u, v }, &Tint::NONE, None);
            for (x, &texel) in pixels[..8192].iter().enumerate() {
                let fits = |along: Coordinate, texel: u32| {
                    let at = |hair: f64| (along.start + along.step * x as f64 + hair).rem_euclid(64.0) as u32;
                    texel == at(-0.01) || texel == at(0.01)
                };
                assert!(fits(u, texel % 64) && fits(v, texel / 64), "pixel {x} of {u:?} and {v:?} is {texel}");
            }
        }
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        assert_lines_agree(
            scalar,
            |span, sampler, line, tint| magnify(span, sampler, line, tint, None),
            DENSEST,
            false,
        );
    }
}
