//! The light along a span, known at every few pixels and even between them.

use super::light::Brightness4;
use super::{Baseline, Line, Vector, round_bits, vectorized};

/// A run of pixels may have one brightness if light changes by no more than this many levels along it.
const UNSEEN_STEP: f64 = 3.0;
/// More levels than this from one knot to the next are taken for an edge.
const SMOOTH_RISE: u32 = 24;

pub(crate) struct Knots<'a> {
    /// The bits of a brightness at each knot, as far as one past the span's end.
    levels: &'a [u32],
    /// Knots lie two to this power of pixels apart.
    bits: u32,
}

impl<'a> Knots<'a> {
    pub const LEAST_BITS: u32 = 2;
    const MOST_BITS: u32 = 7;

    /// The bits that put knots from a half to one unit apart, if a pixel goes `pace` units either way.
    #[inline(always)]
    pub fn bits_for(pace: f64) -> u32 {
        let exponent = (pace.to_bits() >> 52) as u32 & 0x7ff;
        1022 - exponent.clamp(1022 - Self::MOST_BITS, 1022 - Self::LEAST_BITS)
    }

    /// How many a span of `length` pixels has.
    #[inline(always)]
    pub fn count(length: usize, bits: u32) -> usize {
        (length >> bits) + 2
    }

    #[inline(always)]
    pub fn new(levels: &'a [u32], bits: u32) -> Self {
        Self { levels, bits }
    }

    /// Whether no steps would show if each texel along a line had one brightness.
    #[inline(always)]
    pub(super) fn is_gentle(&self, Line { u, v }: &Line) -> bool {
        let pace = if u.step.abs() > v.step.abs() { u.step } else { v.step };
        self.is_within(round_bits(UNSEEN_STEP * pace.abs() * f64::from(1 << self.bits)))
    }

    /// Whether they must be taken closer together, or the edge of a shadow would show as stairs.
    #[inline(always)]
    pub fn is_too_coarse(&self) -> bool {
        self.bits > Self::LEAST_BITS && !self.is_within(SMOOTH_RISE)
    }

    /// Whether no channel changes by more than `limit` levels from one knot to the next.
    #[inline(always)]
    fn is_within(&self, limit: u32) -> bool {
        let (zero, limit) = (Baseline::constant(0), Baseline::pairs(limit, limit));
        let (mut last, mut most) = (Baseline::splat(self.levels[0]).zip_low(zero), limit);
        for &level in self.levels {
            let next = Baseline::splat(level).zip_low(zero);
            (last, most) = (next, most.max_pairs(next.sub_pairs(last)).max_pairs(last.sub_pairs(next)));
        }
        (most ^ limit).is_zero()
    }

    /// Calls `draw` with the place and the light of each of the span's first `count` fours, for as far as knots go.
    #[inline(always)]
    pub(super) fn for_each_four<V: Vector>(&self, count: usize, mut draw: impl FnMut(usize, Brightness4<V>)) {
        let (zero, half, share) = (V::constant(0), V::constant(0x0080_0080), 0x0100_0100 >> self.bits);
        let (early, four_shares) = (V::new([0, 0, share, share]), V::splat(4 * share));
        let late = early + V::splat(2 * share);
        let [first, later @ ..] = self.levels else { return };
        let (mut from, mut place) = (V::splat(*first).zip_low(zero), 0);
        for &level in later {
            let (to, end) = (V::splat(level).zip_low(zero), count.min(place + (1 << self.bits >> 2)));
            let (start, rise) = ((from << 8) | half, to.sub_pairs(from));
            let (mut first_two, mut last_two) =
                (start.add_pairs(rise.mul_pairs(early)), start.add_pairs(rise.mul_pairs(late)));
            let step = rise.mul_pairs(four_shares);
            while place < end {
                draw(place, Brightness4::rounded_down(first_two, last_two, zero));
                (first_two, last_two, place) = (first_two.add_pairs(step), last_two.add_pairs(step), place + 1);
            }
            from = to;
        }
    }

    /// The light at a pixel twice over, in 256ths of a level.
    #[inline(always)]
    pub(super) fn at<V: Vector>(&self, pixel: u32, zero: V) -> V {
        let [from, to] = *self.levels[(pixel >> self.bits) as usize..].first_chunk().unwrap_or(&[0; 2]);
        let (from, to) = (V::splat(from).zip_low(zero), V::splat(to).zip_low(zero));
        let share = pixel << (32 - self.bits) >> 24;
        (from << 8).add_pairs(to.sub_pairs(from).mul_pairs(V::splat(share * 0x0001_0001)))
    }

    /// Writes the bits of each pixel's brightness.
    #[inline(never)]
    pub fn write(&self, light: &mut [[u32; 4]]) {
        vectorized!(Self::write_with(self, light));
    }

    #[inline(always)]
    fn write_with<V: Vector>(&self, light: &mut [[u32; 4]]) {
        self.for_each_four::<V>(
            light.len(),
            #[inline(always)]
            |place, four| four.bits().store(&mut light[place]),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, test};

    #[test]
    fn agrees_with_the_plain_loop() {
        let mut random = fastrand::Rng::with_seed(6);
        on_every_back_end(|| {
            for (bits, length) in
                (Knots::LEAST_BITS..=Knots::MOST_BITS).flat_map(|bits| (0..300).map(move |it| (bits, it)))
            {
                let levels: Vec<u32> = (0..Knots::count(length, bits)).map(|_| random.u32(..)).collect();
                let mut light = vec![[0; 4]; length.div_ceil(4)];
                Knots::new(&levels, bits).write(&mut light);
                for (x, actual) in light.as_flattened()[..length].iter().enumerate() {
                    let ([from, to], share) =
                        ([0, 1].map(|next| levels[(x >> bits) + next].to_le_bytes()), (x << 8 >> bits) % 256);
                    let mixed =
                        |at: usize| (usize::from(from[at]) * (256 - share) + usize::from(to[at]) * share + 128) / 256;
                    assert_eq!(actual.to_le_bytes().map(usize::from), [0, 1, 2, 3].map(mixed));
                }
            }
        });
    }

    #[test]
    fn knots_lie_from_a_half_to_one_unit_apart() {
        assert_eq!([0.0, -1.0 / 32.0, 0.06, 0.07, 9.0, f64::NAN].map(Knots::bits_for), [7, 4, 4, 3, 2, 2]);
    }

    #[test]
    fn an_edge_in_any_channel_asks_for_closer_knots() {
        for shift in [0, 8, 16] {
            let [slope, edge] = [[90, 70, 50, 70], [90, 90, 20, 20]].map(|levels| levels.map(|level| level << shift));
            assert!(!Knots::new(&slope, 5).is_too_coarse());
            assert!(Knots::new(&edge, 5).is_too_coarse());
            assert!(!Knots::new(&edge, Knots::LEAST_BITS).is_too_coarse());
        }
    }
}
