//! The light along a span, known at every few pixels and even between them.

use super::light::Brightness4;
use super::{Baseline, Brightness, Line, Vector, fill, round_bits, vectorized};

/// A run of pixels may have one brightness if light changes by no more than this many levels along it.
const UNSEEN_STEP: f64 = 3.0;
/// More levels than this from one knot to the next are taken for an edge.
const SMOOTH_RISE: u32 = 24;

/// No channel changes from one knot to the next by more than the greatest of these bytes.
#[derive(Clone, Copy)]
pub(crate) struct Rises([u32; 4]);

impl Rises {
    /// The last knot must be repeated to fill its four.
    #[inline(always)]
    pub fn of(fours: &[[u32; 4]]) -> Self {
        let (mut rises, first) = (Baseline::splat(0), Baseline::new([u32::MAX, 0, 0, 0]));
        let mut last = Baseline::load(&fours[0]);
        for four in fours {
            let levels = Baseline::load(four);
            let turned = levels.pick::<3, 0, 1, 2>();
            let before = first.choose(last, turned);
            let higher = levels.max_bytes(before);
            (last, rises) = (turned, rises.max_bytes((higher - levels) | (higher - before)));
        }
        Self(rises.to_array())
    }

    /// If not, knots must be taken closer together, or the edge of a shadow would show as stairs.
    #[inline(always)]
    pub fn are_smooth(self) -> bool {
        self.are_within(SMOOTH_RISE)
    }

    #[inline(always)]
    fn are_within(self, levels: u32) -> bool {
        let limit = Baseline::splat(levels * 0x0101_0101);
        (Baseline::new(self.0).max_bytes(limit) ^ limit).is_zero()
    }
}

pub(crate) struct Knots<'a> {
    /// The bits of a brightness at each knot, as far as one past the span's end.
    levels: &'a [u32],
    /// Knots lie two to this power of pixels apart.
    bits: u32,
    rises: Rises,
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

    /// They count as steep.
    #[inline(always)]
    pub fn new(levels: &'a [u32], bits: u32) -> Self {
        Self { levels, bits, rises: Rises([u32::MAX; 4]) }
    }

    /// One brightness along `length` pixels.
    #[inline(always)]
    pub fn level(light: Brightness, length: usize, room: &'a mut [[u32; 4]]) -> Self {
        let levels = &mut room.as_flattened_mut()[..Self::count(length, Self::MOST_BITS)];
        fill(levels, light.bits());
        Self { levels, bits: Self::MOST_BITS, rises: Rises([0; 4]) }
    }

    /// Knowing how steep they are saves work. Level ones may lie any distance apart.
    #[inline(always)]
    pub fn with_rises(self, rises: Rises) -> Self {
        Self { bits: if rises.are_within(0) { Self::MOST_BITS } else { self.bits }, rises, ..self }
    }

    /// Whether no steps would show if each texel along a line had one brightness.
    #[inline(always)]
    pub(super) fn is_gentle(&self, Line { u, v }: &Line) -> bool {
        let pace = if u.step.abs() > v.step.abs() { u.step } else { v.step };
        self.rises.are_within(round_bits(UNSEEN_STEP * pace.abs() * f64::from(1 << self.bits)).min(255))
    }

    /// Whether light changes by at most one level in four pixels, which may then share it.
    #[inline(always)]
    pub(super) fn is_slow(&self) -> bool {
        self.rises.are_within(1 << self.bits >> 2)
    }

    /// Calls `draw` with the place and the light of each of the span's first `count` fours, for as far as knots go.
    /// If it is `SHARED`, a four has the light of its middle.
    #[inline(always)]
    pub(super) fn for_each_four<V: Vector, const SHARED: bool>(
        &self,
        count: usize,
        mut draw: impl FnMut(usize, Brightness4<V>),
    ) {
        let (zero, half, share) = (V::constant(0), V::constant(0x0080_0080), 0x0100_0100 >> self.bits);
        let early = if SHARED { V::splat(share + share / 2) } else { V::new([0, 0, share, share]) };
        let (late, four_shares) = (early + V::splat(2 * share), V::splat(4 * share));
        let [first, later @ ..] = self.levels else { return };
        let (mut from, mut place) = (V::splat(*first).zip_low(zero), 0);
        for &level in later {
            let (to, end) = (V::splat(level).zip_low(zero), count.min(place + (1 << self.bits >> 2)));
            let (start, rise) = ((from << 8) | half, to.sub_pairs(from));
            let (mut first_two, mut last_two) =
                (start.add_pairs(rise.mul_pairs(early)), start.add_pairs(rise.mul_pairs(late)));
            let step = rise.mul_pairs(four_shares);
            while place < end {
                draw(place, Brightness4::rounded_down(first_two, if SHARED { first_two } else { last_two }, zero));
                (first_two, last_two, place) = (first_two.add_pairs(step), last_two.add_pairs(step), place + 1);
            }
            if place == count {
                return;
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
        self.for_each_four::<V, false>(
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
        for (shift, edge) in [0, 8, 16].into_iter().flat_map(|shift| (1..8).map(move |edge| (shift, edge))) {
            for (before, after, is_smooth) in [(90, 66, true), (66, 90, true), (90, 65, false), (0, 255, false)] {
                let levels: [u32; 8] = std::array::from_fn(|knot| if knot < edge { before } else { after } << shift);
                let rises = Rises::of(levels.as_chunks().0);
                assert_eq!((rises.are_smooth(), rises.are_within(0)), (is_smooth, false), "{levels:?}");
            }
        }
    }
}
