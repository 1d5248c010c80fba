//! Heights, read smoothly from the red of a picture.

use super::places::Axis4;
use super::table::Table;
use super::{Floats, Texels, Vector, WholeNumbers};

/// A picture whose red, from 0 to 255, is the level of the ground at each texel's centre.
#[derive(Clone, Copy)]
pub(crate) struct Levels<'a> {
    pub texels: Texels<'a>,
    /// Whether it repeats. If not, its edge goes on for ever.
    pub repeats: bool,
}

/// Fours that are located before any is fetched.
const BATCH: usize = 16;

impl Levels<'_> {
    /// Reads four levels for each of `items`. For each in turn, `offsets` says how far across and down they lie from `origin`, in
    /// texels, and later `take` is given them.
    #[inline(always)]
    pub fn read<V: Vector, T>(
        &self,
        origin: [f64; 2],
        items: &mut [T],
        offsets: impl Fn(usize, &T) -> [V::Floats; 2],
        take: impl Fn(&mut T, V::Floats),
    ) {
        let (Self { texels, repeats }, numbers) = (*self, WholeNumbers::<V>::new());
        let (table, pitch, red) = (Table::<V>::new(texels.raw().0), V::splat(texels.raw().1 as u32), V::constant(255));
        let axes = [
            Axis4::<V>::new(origin[0] - 0.5, texels.width(), repeats),
            Axis4::new(origin[1] - 0.5, texels.height(), repeats),
        ];
        // For each axis the texels before and after, and the share of the second. Later, the corners' places.
        let mut batch = [[[[0; 4]; 3]; 2]; BATCH];
        for (items, first) in items.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
            for (which, axis) in axes.iter().enumerate() {
                for ((place, item), between) in (first..).zip(&*items).zip(&mut batch) {
                    let [across, down] = offsets(place, item);
                    let (texels, share) = axis.split(if which == 0 { across } else { down });
                    let [before, after] = [axis.settle(texels), axis.settle(texels + V::floats(1.0))];
                    between[which] = [
                        numbers.integers(before).to_array(),
                        numbers.integers(after).to_array(),
                        share.to_bits().to_array(),
                    ];
                }
            }
            for [[left, right, _], [upper, lower, _]] in &mut batch[..items.len()] {
                let (columns, north, south) =
                    ([V::load(left), V::load(right)], V::load(upper).dot(pitch), V::load(lower).dot(pitch));
                table.locate(north + columns[0]).store(left);
                table.locate(north + columns[1]).store(right);
                table.locate(south + columns[0]).store(upper);
                table.locate(south + columns[1]).store(lower);
            }
            for (item, &[[a, b, eastward], [c, d, southward]]) in items.iter_mut().zip(&batch) {
                // SAFETY: the corners have just been located.
                let [a, b, c, d] = unsafe { [table.fetch(a), table.fetch(b), table.fetch(c), table.fetch(d)] };
                let (eastward, southward) =
                    (V::Floats::from_bits(V::new(eastward)), V::Floats::from_bits(V::new(southward)));
                let north = mix::<V>(numbers.floats(a & red), numbers.floats(b & red), eastward);
                take(
                    item,
                    mix::<V>(north, mix::<V>(numbers.floats(c & red), numbers.floats(d & red), eastward), southward),
                );
            }
        }
    }
}

#[inline(always)]
fn mix<V: Vector>(from: V::Floats, to: V::Floats, share: V::Floats) -> V::Floats {
    from + (to - from) * share
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, test};
    use crate::pixel::vectorized;

    #[test]
    fn levels_are_bilinear_between_centres_and_repeat_or_keep_their_edge() {
        fn check<V: Vector>() {
            let texels = Texels::new(&[0xff00_ff00, 100, 200, 40], 2, 2);
            let at = |repeats, across, down| {
                let (mut levels, offsets) = ([[0.0; 4]], [V::Floats::new(across), V::Floats::new(down)]);
                Levels { texels, repeats }.read::<V, _>(
                    [2e6, 0.0],
                    &mut levels,
                    |_, _| offsets,
                    |to, at| *to = at.to_array(),
                );
                levels[0]
            };
            assert_eq!(at(true, [0.5, 1.5, 1.0, 0.0], [0.5, 0.5, 1.0, 1.5]), [0.0, 100.0, 85.0, 120.0]);
            assert_eq!(at(false, [0.5, 0.5, -3e6, f32::NAN], [-9.0, 1.0, 9.0, 0.5])[..3], [100.0, 70.0, 200.0]);
        }
        on_every_back_end(|| vectorized!(check()));
    }
}
