//! One row of a texture, stretched over a span.
//!
//! A place on the row is a 32-bit fraction of its length. It wraps by overflow at any length, and no value of it can
//! lead outside the row.

use super::{Lines, Texels, Vector, at_most, round_bits, vectorized};
use crate::data::limits::IMAGE_SIDE;

/// A phase keeps this many bits on the way to a texel, so that it can be multiplied by 8192.
const KEPT_BITS: u32 = 19;
const DROPPED_BITS: u32 = 32 - KEPT_BITS;
const TURN: f64 = (1u64 << 32) as f64;

/// Where a span starts and what each pixel adds, in 2⁻³² of a texture's side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Phase {
    pub start: u32,
    pub step: u32,
}

impl Phase {
    /// From a start and a step in texture sides, for a span of `length` pixels.
    #[inline(always)]
    pub fn repeating(start: f64, step: f64, length: usize) -> Self {
        let phase = |sides: f64| round_bits((sides - sides.floor()) * TURN);
        Self { start: phase(start).wrapping_add(lead(length)), step: phase(step) }
    }

    /// The same for a span that stays within the texture, which rounding must not wrap to the far side.
    pub fn confined(start: f64, step: f64, length: usize) -> Self {
        let (steps, lead) = (length.saturating_sub(1).max(1) as f64, f64::from(lead(length)));
        let within = |sides: f64| lead + at_most(sides * TURN, TURN - 2.0 * lead);
        let (first, last) = (within(start), within(start + step * steps));
        Self { start: round_bits(first), step: round_bits((last - first) / steps) }
    }

    /// The texel at the start, which is always less than `side`.
    #[inline(always)]
    pub fn texel(self, side: usize) -> usize {
        (((self.start >> DROPPED_BITS) * side as u32) >> KEPT_BITS) as usize
    }

    #[inline(always)]
    pub fn skip(self, pixels: usize) -> Self {
        Self { start: self.start.wrapping_add(self.step.wrapping_mul(pixels as u32)), ..self }
    }
}

/// A sample exactly on an edge belongs to the later texel, so this outweighs all that rounding can lose.
#[inline(always)]
fn lead(length: usize) -> u32 {
    (1 << DROPPED_BITS) + length as u32
}

/// The offsets in bytes of a row's texels along a phase, four at a time. All lie within the row.
struct Offsets<V> {
    phases: V,
    step: V,
    side: V,
}

impl<V: Vector> Offsets<V> {
    /// For a row of 1 to 8192 texels.
    #[inline(always)]
    fn new(length: usize, Phase { start, step }: Phase) -> Self {
        assert!((1..=IMAGE_SIDE as usize).contains(&length), "out of bounds");
        Self { phases: V::ramp(start, step), step: V::splat(step.wrapping_mul(4)), side: V::splat(length as u32) }
    }

    #[inline(always)]
    fn next(&mut self) -> V {
        let texels = ((self.phases >> DROPPED_BITS) * self.side) >> KEPT_BITS;
        self.phases = self.phases + self.step;
        texels << 2
    }
}

/// Stretches many rows of one length along one phase. It finds each pixel's texel once.
pub(super) struct Picks<'a> {
    /// In bytes from a row's start.
    offsets: &'a [[u32; 4]],
    length: usize,
}

impl<'a> Picks<'a> {
    /// For as many fours as `room` has, and rows of 1 to 8192 texels.
    #[inline(always)]
    pub fn new<V: Vector>(room: &'a mut [[u32; 4]], length: usize, u: Phase) -> Self {
        let mut offsets = Offsets::<V>::new(length, u);
        for four in &mut *room {
            offsets.next().store(four);
        }
        Self { offsets: room, length }
    }

    #[inline(always)]
    pub fn take<V: Vector>(&self, row: &[u32], line: &mut [[u32; 4]]) {
        assert!(row.len() == self.length, "out of bounds");
        // SAFETY: a fraction of the row's length lies within the row.
        let texel = |offset: u32| unsafe { &*row.as_ptr().byte_add(offset as usize) };
        for (four, &[a, b, c, d]) in line.iter_mut().zip(self.offsets) {
            V::collect([texel(a), texel(b), texel(c), texel(d)]).store(four);
        }
    }
}

/// Stretches a texture down four columns at a time. It finds each row's texels once.
pub(super) struct ColumnPicks<'a, V> {
    pixels: &'a [u32],
    columns: Offsets<V>,
    /// In bytes from the texture's first row.
    starts: &'a [u32],
}

impl<'a, V: Vector> ColumnPicks<'a, V> {
    /// `room` must hold a number for each of `rows`.
    #[inline(always)]
    pub fn new(room: &'a mut [[u32; 4]], texels: Texels<'a>, [u, v]: [Phase; 2], rows: usize) -> Self {
        let (mut down, (pixels, pitch)) = (Offsets::<V>::new(texels.height(), v), texels.raw());
        for four in &mut room[..rows.div_ceil(4)] {
            (down.next() * V::splat(pitch as u32)).store(four);
        }
        Self { pixels, columns: Offsets::new(texels.width(), u), starts: &room.as_flattened()[..rows] }
    }

    /// Calls `lay` with the next four columns' texels in each row, and with that row of `lines`.
    #[inline(always)]
    pub fn take_next(&mut self, mut lines: Lines<1>, lay: impl Fn(V, &mut [u32; 4])) {
        let [a, b, c, d] = self.columns.next().split();
        let column = |offset: u32| self.pixels.as_ptr().wrapping_byte_add(offset as usize);
        let [a, b, c, d] = [column(a), column(b), column(c), column(d)];
        lines.draw_each(
            self.starts,
            #[inline(always)]
            |[four], &start| {
                // SAFETY: a fraction of the texture's side lies within that side.
                let texel = |column: *const u32| unsafe { &*column.byte_add(start as usize) };
                lay(V::collect([texel(a), texel(b), texel(c), texel(d)]), four);
            },
        );
    }
}

/// `row` has 1 to 8192 texels.
#[inline(never)]
pub(crate) fn stretch(span: &mut [u32], row: &[u32], u: Phase) {
    let (fours, rest) = span.as_chunks_mut();
    vectorized!(by_fours(fours, row, u));
    one_by_one(rest, row, u.skip(4 * fours.len()));
}

#[inline(always)]
fn by_fours<V: Vector>(fours: &mut [[u32; 4]], row: &[u32], u: Phase) {
    let (mut offsets, base) = (Offsets::<V>::new(row.len(), u), V::base(row.as_ptr()));
    for four in fours {
        // SAFETY: a fraction of the row's length lies within the row.
        unsafe { offsets.next().gather(base) }.store(four);
    }
}

fn one_by_one(span: &mut [u32], row: &[u32], mut u: Phase) {
    for pixel in span {
        (*pixel, u) = (row[u.texel(row.len())], u.skip(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_agree, phase, pixels, test};

    #[test]
    fn a_confined_span_never_wraps() {
        let mut span = [9; 5];
        stretch(&mut span, &[0, 1, 2], Phase::confined(-1e-9, 0.25 + 1e-9, 5));
        assert_eq!(span, [0, 0, 1, 2, 2]);
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        let with = |kernel: fn(&mut [u32], &[u32], Phase)| {
            move |span: &mut [u32], random: &mut fastrand::Rng| {
                let length = random.usize(1..40);
                kernel(span, &pixels(random, length), phase(random));
            }
        };
        assert_agree(with(one_by_one), with(stretch));
    }
}
