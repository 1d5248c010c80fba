//! Brightnesses between a few that are known.

use super::Vector;

const LONGEST_RAMP: usize = 16;

/// For each length of ramp, the 256ths that one step goes, in both halves. A ramp of one pixel takes no step.
const SHARES: &[u32; LONGEST_RAMP + 1] = &{
    let (mut shares, mut count) = ([0; LONGEST_RAMP + 1], 2);
    while count <= LONGEST_RAMP {
        shares[count] = 256 / count as u32 * 0x0001_0001;
        count += 1;
    }
    shares
};

/// One [`Brightness`] twice over, with 16 bits for each channel.
#[derive(Clone, Copy)]
pub(crate) struct Spread<V>(V);

/// Holds the constants that mixing needs.
#[derive(Clone, Copy)]
pub(crate) struct Mixer<V> {
    zero: V,
    half: V,
    /// A mask of the second brightness.
    second: V,
}

impl<V: Vector> Mixer<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::constant(0);
        Self {
            zero,
            half: V::constant(0x0080_0080),
            second: V::load(std::hint::black_box(&[0, 0, u32::MAX, u32::MAX])),
        }
    }

    #[inline(always)]
    pub fn spread(&self, bits: u32) -> Spread<V> {
        Spread(V::splat(bits).zip_low(self.zero))
    }

    /// Writes the bits of `count` steps that lead evenly from one brightness to another, and nonsense on the rest of
    /// `light`. There are at most [`LONGEST_RAMP`].
    #[inline(always)]
    pub fn ramp(&self, Spread(from): Spread<V>, Spread(to): Spread<V>, count: usize, light: &mut [[u32; 4]]) {
        let step = to.sub_pairs(from).mul_pairs(V::splat(SHARES[count]));
        let two_steps = step.add_pairs(step);
        let mut first_two = ((from << 8) | self.half).add_pairs(step & self.second);
        let (mut last_two, four_steps) = (first_two.add_pairs(two_steps), two_steps.add_pairs(two_steps));
        // A loop that might not run would have `to` worked out again after it.
        let [first, later @ ..] = light else { panic!("out of bounds") };
        first_two.shr_pairs(8).narrow(last_two.shr_pairs(8)).store(first);
        for four in later {
            (first_two, last_two) = (first_two.add_pairs(four_steps), last_two.add_pairs(four_steps));
            first_two.shr_pairs(8).narrow(last_two.shr_pairs(8)).store(four);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, test};
    use crate::pixel::vectorized;

    #[test]
    fn a_ramp_rises_and_falls_in_each_channel_by_itself() {
        fn check<V: Vector>() {
            let mixer = Mixer::<V>::new();
            for count in 1..=LONGEST_RAMP {
                let mut light = [[0; 4]; LONGEST_RAMP / 4];
                mixer.ramp(mixer.spread(0x80ff_0040), mixer.spread(0x8000_ff40), count, &mut light);
                for (place, bits) in light.as_flattened()[..count].iter().enumerate() {
                    // A step is a whole number of 256ths.
                    let share = place * (256 / count);
                    let [risen, fallen] = [255 * share, 255 * (256 - share)].map(|level| ((level + 128) / 256) as u8);
                    assert_eq!(bits.to_le_bytes(), [0x40, risen, fallen, 0x80], "{place} of {count}");
                }
            }
        }
        on_every_back_end(|| vectorized!(check()));
    }
}
