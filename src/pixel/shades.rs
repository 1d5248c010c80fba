//! How bright a sun makes the texels of a map. Each takes eight reads of the heights, so it is kept once it is known.

use super::places::PLACE;
use super::table::Table;
use super::{Brightness, FULL_BRIGHT, Floats, Levels, Places, Vector, WholeNumbers, fill, vectorized};
use crate::data::{Result, memory};

/// Texels this many bits apart on both axes are kept in the same place.
const SIDE_BITS: u32 = 9;
/// An entry has a grey in its low byte, and above that the other 11 bits of its texel's column and of its row.
const UNKNOWN: u32 = u32::MAX;

/// How a sun shades the texels of a map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shading {
    /// The levels' texels to one of the map's, across and down.
    pub density: [f64; 2],
    /// How far toward the sun, and away from it, the levels are read, in their texels.
    pub reach: [f64; 2],
    /// The slope that a difference of one level between those two places makes.
    pub slope: f64,
    pub strength: f64,
}

/// Four pixels of a span, of which some show a texel that is not kept.
#[derive(Clone, Copy, Default)]
struct Missing {
    columns: [u32; 4],
    rows: [u32; 4],
    /// The difference of levels.
    rise: [u32; 4],
    four: usize,
}

pub(crate) struct Shades {
    entries: Vec<u32>,
    /// All that the entries depend on: the shading, whether the levels repeat, and their revision.
    key: Option<(Shading, bool, u64)>,
    missing: Vec<Missing>,
}

/// The shades of one frame.
pub(crate) struct Sunlight<'a> {
    shades: &'a mut Shades,
    levels: &'a Levels<'a>,
    shading: &'a Shading,
}

impl Shades {
    pub fn new(width: usize) -> Result<Self> {
        let missing = memory::filled(width.div_ceil(4), Missing::default())?;
        Ok(Self { entries: memory::filled(1 << (2 * SIDE_BITS), UNKNOWN)?, key: None, missing })
    }

    /// `revision` is that of the levels' texture.
    pub fn under<'a>(&'a mut self, shading: &'a Shading, levels: &'a Levels, revision: Option<u64>) -> Sunlight<'a> {
        let key = revision.map(|revision| (*shading, levels.repeats, revision));
        if key.is_none() || key != self.key {
            fill(&mut self.entries, UNKNOWN);
            self.key = key;
        }
        Sunlight { shades: self, levels, shading }
    }
}

impl Sunlight<'_> {
    /// Writes the bits of a [`Brightness`] for the texel at each place: 1 − strength × the sine of its rise to the sun.
    #[inline(never)]
    pub fn shade(&mut self, places: &Places, light: &mut [[u32; 4]]) {
        let count = vectorized!(recall(self.shades, places, light));
        if count > 0 {
            vectorized!(work_out(self, count, light));
        }
    }
}

/// Lights what is kept, and lists the rest. Gives how many fours that is.
#[inline(always)]
fn recall<V: Vector>(Shades { entries, missing, .. }: &mut Shades, places: &Places, light: &mut [[u32; 4]]) -> usize {
    let (table, layout, mut count) = (Table::<V>::new(entries), Layout::<V>::new(), 0);
    for (four, (columns, rows)) in light.iter_mut().zip(places.fours()) {
        table.locate(layout.place(V::load(columns), V::load(rows))).store(four);
    }
    for ((four, light), (&columns, &rows)) in light.iter_mut().enumerate().zip(places.fours()) {
        // SAFETY: these have just been located.
        let entries = unsafe { table.fetch(*light) };
        layout.brightness(entries).store(light);
        if !((entries >> 8) ^ layout.tag(V::new(columns), V::new(rows))).is_zero() {
            (missing[count].columns, missing[count].rows, missing[count].four) = (columns, rows, four);
            count += 1;
        }
    }
    count
}

#[inline(always)]
fn work_out<V: Vector>(Sunlight { shades, levels, shading }: &mut Sunlight, count: usize, light: &mut [[u32; 4]]) {
    let (Shading { density, reach, slope, strength }, numbers) = (shading, WholeNumbers::<V>::new());
    let (across, down, place) = (V::floats(density[0]), V::floats(density[1]), V::constant(PLACE));
    let missing = &mut shades.missing[..count];
    for side in [-1.0, 1.0] {
        let origin = [density[0] / 2.0 + side * reach[0], density[1] / 2.0 + side * reach[1]];
        let kept = V::splat(if side < 0.0 { 0 } else { u32::MAX });
        levels.read::<V, _>(
            origin,
            missing,
            #[inline(always)]
            |_, Missing { columns, rows, .. }| {
                [numbers.floats(V::load(columns) & place) * across, numbers.floats(V::load(rows) & place) * down]
            },
            #[inline(always)]
            |Missing { rise, .. }, level| (level - V::Floats::from_bits(V::load(rise) & kept)).to_bits().store(rise),
        );
    }
    let (slope, strength, one) =
        (V::floats(*slope), V::floats(strength * f64::from(FULL_BRIGHT)), V::constant_floats(1.0));
    let (full, zero, most) = (V::floats(FULL_BRIGHT.into()), V::constant_floats(0.0), V::constant_floats(255.0));
    let layout = Layout::<V>::new();
    for &Missing { columns, rows, rise, four } in &*missing {
        let (columns, rows, rise) = (V::new(columns), V::new(rows), V::Floats::from_bits(V::new(rise)) * slope);
        let grey = numbers.integers((full - strength * rise / (one + rise * rise).sqrt()).within(zero, most));
        layout.brightness(grey).store(&mut light[four]);
        let entries = (grey | (layout.tag(columns, rows) << 8)).to_array();
        for (place, entry) in layout.place(columns, rows).to_array().iter().zip(&entries) {
            shades.entries[*place as usize] = *entry;
        }
    }
}

/// Holds the constants for reading and writing entries.
struct Layout<V> {
    low_bits: V,
    high_bits: V,
    greys: V,
    alpha: V,
}

impl<V: Vector> Layout<V> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            low_bits: V::constant((1 << SIDE_BITS) - 1),
            high_bits: V::constant(0x7ff << SIDE_BITS),
            greys: V::load(std::hint::black_box(&[0x8000_0000, 0x8004_0404, 0x8008_0808, 0x800c_0c0c])),
            alpha: V::constant(Brightness::from_bits(0).bits()),
        }
    }

    #[inline(always)]
    fn place(&self, columns: V, rows: V) -> V {
        (columns & self.low_bits) | ((rows & self.low_bits) << SIDE_BITS)
    }

    #[inline(always)]
    fn tag(&self, columns: V, rows: V) -> V {
        ((columns & self.high_bits) >> SIDE_BITS) | ((rows & self.high_bits) << (11 - SIDE_BITS))
    }

    #[inline(always)]
    fn brightness(&self, entries: V) -> V {
        entries.swizzle(self.greys) | self.alpha
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, pixels, test};
    use crate::pixel::{Coordinate, Fan, Texels};

    #[test]
    fn what_is_kept_is_what_would_be_worked_out() {
        let mut random = fastrand::Rng::with_seed(6);
        let (pictures, mut places) = ([(); 2].map(|()| pixels(&mut random, 35)), Places::new(16).unwrap());
        on_every_back_end(|| {
            let [mut kept, mut fresh] = [(); 2].map(|()| Shades::new(16).unwrap());
            for turn in 0..48 {
                // Each of the three things that the shades depend on changes by itself.
                let (picture, repeats, slope) =
                    ((turn + 8) / 24 % 2, turn / 24 == 0, [0.01, 0.02][(turn + 16) / 24 % 2]);
                let levels = Levels { texels: Texels::new(&pictures[picture], 7, 5), repeats };
                let shading = Shading { density: [0.3, 0.3], reach: [1.0, 0.5], slope, strength: 0.9 };
                // Texels that share their places.
                let fans = [1.0, 0.0].map(|step| Fan {
                    origin: f64::from([0, 0, 512, 1 << 19][random.usize(..4)] + random.u32(..4) * step as u32),
                    ray: Coordinate { start: 0.0, step },
                });
                places.locate(&fans, &[[1.0; 4]; 4], [1 << 20; 2], false);
                let [mut recalled, mut worked_out] = [[[0; 4]; 4]; 2];
                kept.under(&shading, &levels, Some(picture as u64)).shade(&places, &mut recalled);
                fresh.under(&shading, &levels, None).shade(&places, &mut worked_out);
                assert_eq!(recalled, worked_out, "turn {turn}");
                assert_eq!(vectorized!(recall(&mut kept, &places, &mut recalled)), 0);
            }
        });
    }
}
