//! Heights, read smoothly from the red of a picture.

use super::places::{Axis4, PLACE};
use super::table::Table;
use super::{Brightness, FULL_BRIGHT, Floats, Places, Texels, Vector, WholeNumbers, vectorized};

/// A picture whose red, from 0 to 255, is the level of the ground at each texel's centre.
#[derive(Clone, Copy)]
pub(crate) struct Levels<'a> {
    pub texels: Texels<'a>,
    /// Whether it repeats. If not, its edge goes on for ever.
    pub repeats: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Levels4<'a, V: Vector> {
    table: Table<'a, V>,
    axes: [Axis4<V>; 2],
    pitch: V,
    numbers: WholeNumbers<V>,
    one: V::Floats,
    red: V,
}

impl<'a, V: Vector> Levels4<'a, V> {
    /// `origin` is in texels.
    #[inline(always)]
    pub fn new(&Levels { texels, repeats }: &Levels<'a>, origin: [f64; 2]) -> Self {
        Self {
            table: Table::new(texels.raw().0),
            axes: [
                Axis4::new(origin[0] - 0.5, texels.width(), repeats),
                Axis4::new(origin[1] - 0.5, texels.height(), repeats),
            ],
            pitch: V::splat(texels.raw().1 as u32),
            numbers: WholeNumbers::new(),
            one: V::constant_floats(1.0),
            red: V::constant(255),
        }
    }

    /// The levels at four offsets from the origin.
    #[inline(always)]
    pub fn at(&self, across: V::Floats, down: V::Floats) -> V::Floats {
        let ((left, right, eastward), (upper, lower, southward)) = (self.between(0, across), self.between(1, down));
        let (upper, lower) = (upper.dot(self.pitch), lower.dot(self.pitch));
        let north = mix::<V>(self.level(upper + left), self.level(upper + right), eastward);
        mix::<V>(north, mix::<V>(self.level(lower + left), self.level(lower + right), eastward), southward)
    }

    #[inline(always)]
    fn between(&self, axis: usize, offsets: V::Floats) -> (V, V, V::Floats) {
        let (axis, numbers) = (&self.axes[axis], self.numbers);
        let (texels, share) = axis.split(offsets);
        (numbers.integers(axis.settle(texels)), numbers.integers(axis.settle(texels + self.one)), share)
    }

    #[inline(always)]
    fn level(&self, places: V) -> V::Floats {
        self.numbers.floats(self.table.at(places) & self.red)
    }
}

#[inline(always)]
fn mix<V: Vector>(from: V::Floats, to: V::Floats, share: V::Floats) -> V::Floats {
    from + (to - from) * share
}

/// How a sun shades the texels of a map.
pub(crate) struct Shading {
    /// The levels' texels to one of the map's, across and down.
    pub density: [f64; 2],
    /// How far toward the sun, and away from it, the levels are read, in their texels.
    pub reach: [f64; 2],
    /// The slope that a difference of one level between those two places makes.
    pub slope: f64,
    pub strength: f64,
}

impl Levels<'_> {
    /// Writes the bits of a [`Brightness`] for the texel at each place: 1 − strength × the sine of its rise to the sun.
    #[inline(never)]
    pub fn shade(&self, places: &Places, shading: &Shading, light: &mut [[u32; 4]]) {
        vectorized!(shade(self, places, shading, light));
    }
}

#[inline(always)]
fn shade<V: Vector>(levels: &Levels, places: &Places, shading: &Shading, light: &mut [[u32; 4]]) {
    let (Shading { density, reach, slope, strength }, numbers) = (shading, WholeNumbers::<V>::new());
    let (across, down, place) = (V::floats(density[0]), V::floats(density[1]), V::constant(PLACE));
    for side in [-1.0, 1.0] {
        let levels =
            Levels4::<V>::new(levels, [density[0] / 2.0 + side * reach[0], density[1] / 2.0 + side * reach[1]]);
        let kept = V::splat(if side < 0.0 { 0 } else { u32::MAX });
        for (four, (columns, rows)) in light.iter_mut().zip(places.fours()) {
            let level = levels
                .at(numbers.floats(V::load(columns) & place) * across, numbers.floats(V::load(rows) & place) * down);
            (level - V::Floats::from_bits(V::load(four) & kept)).to_bits().store(four);
        }
    }
    let (slope, strength, one) =
        (V::floats(*slope), V::floats(strength * f64::from(FULL_BRIGHT)), V::constant_floats(1.0));
    let (full, zero, most) = (V::floats(FULL_BRIGHT.into()), V::constant_floats(0.0), V::constant_floats(255.0));
    let alpha = V::constant(Brightness::from_bits(0).bits());
    for (four, _) in light.iter_mut().zip(places.fours()) {
        let rise = V::Floats::from_bits(V::load(four)) * slope;
        let grey = numbers.integers((full - strength * rise / (one + rise * rise).sqrt()).within(zero, most));
        (alpha | grey | (grey << 8) | (grey << 16)).store(four);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, test};

    #[test]
    fn levels_are_bilinear_between_centres_and_repeat_or_keep_their_edge() {
        fn check<V: Vector>() {
            let texels = Texels::new(&[0xff00_ff00, 100, 200, 40], 2, 2);
            let at = |repeats, across, down| {
                let levels = Levels4::<V>::new(&Levels { texels, repeats }, [2e6, 0.0]);
                levels.at(V::Floats::new(across), V::Floats::new(down)).to_array()
            };
            assert_eq!(at(true, [0.5, 1.5, 1.0, 0.0], [0.5, 0.5, 1.0, 1.5]), [0.0, 100.0, 85.0, 120.0]);
            assert_eq!(at(false, [0.5, 0.5, -3e6, f32::NAN], [-9.0, 1.0, 9.0, 0.5])[..3], [100.0, 70.0, 200.0]);
        }
        on_every_back_end(|| vectorized!(check()));
    }
}
