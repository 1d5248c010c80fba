//! The texels under pixels that each lie at their own depth, as on hills.

use super::table::Table;
use super::{Coordinate, Floats, Span, Texels, Vector, WholeNumbers, vectorized};
use crate::data::{Result, memory};

/// One coordinate of the places that a span shows, in texels: `origin + ray × depth`, where the ray goes along the span.
#[derive(Clone, Copy)]
pub(crate) struct Fan {
    pub origin: f64,
    pub ray: Coordinate,
}

/// One axis of a texture, of at most 2²⁰ texels. Offsets count from an origin, so that floats are exact near it.
#[derive(Clone, Copy)]
pub(super) struct Axis4<V: Vector> {
    /// The origin's texel, and how far into that it lies.
    texel: V::Floats,
    share: V::Floats,
    /// The texels, and one over that, if they repeat.
    period: Option<[V::Floats; 2]>,
    zero: V::Floats,
    half: V::Floats,
    last: V::Floats,
}

impl<V: Vector> Axis4<V> {
    #[inline(always)]
    pub fn new(origin: f64, side: usize, repeats: bool) -> Self {
        let (texel, side) = (origin.floor(), side as f64);
        Self {
            texel: V::floats(if repeats { texel - (texel / side).floor() * side } else { texel }),
            share: V::floats(origin - texel),
            period: repeats.then_some([V::floats(side), V::floats(1.0 / side)]),
            zero: V::constant_floats(0.0),
            half: V::constant_floats(0.5),
            last: V::floats(side - 1.0),
        }
    }

    /// The texels at some offsets, which may be off the texture, and how far into them those lie.
    #[inline(always)]
    pub fn split(&self, offsets: V::Floats) -> (V::Floats, V::Floats) {
        let places = self.share + offsets;
        let whole = places.floor();
        (whole + self.texel, places - whole)
    }

    /// Brings texels onto the texture.
    #[inline(always)]
    pub fn settle(&self, mut texels: V::Floats) -> V::Floats {
        if let Some([side, density]) = self.period {
            texels = texels - ((texels + self.half) * density).floor() * side;
        }
        texels.within(self.zero, self.last)
    }
}

/// The column and the row of a texel for each pixel of a span. Either has its top bit set if the pixel lay beyond the
/// texture, and was brought to its edge.
pub(crate) struct Places {
    axes: [Vec<[u32; 4]>; 2],
    fours: usize,
}

/// The bits of a place that hold its column or its row.
pub(super) const PLACE: u32 = (1 << 23) - 1;

impl Places {
    pub fn new(width: usize) -> Result<Self> {
        let axis = || memory::filled(width.div_ceil(4), [0; 4]);
        Ok(Self { axes: [axis()?, axis()?], fours: 0 })
    }

    /// Says whether any pixel lies beyond a texture of `sides`.
    #[inline(never)]
    pub fn locate(&mut self, fans: &[Fan; 2], depths: &[[f32; 4]], sides: [usize; 2], repeats: bool) -> bool {
        let mut is_beyond = false;
        self.fours = depths.len();
        for ((places, fan), side) in self.axes.iter_mut().zip(fans).zip(sides) {
            is_beyond |= vectorized!(locate(&mut places[..depths.len()], fan, depths, side, repeats));
        }
        is_beyond
    }

    #[inline(always)]
    pub(super) fn fours(&self) -> impl Iterator<Item = (&[u32; 4], &[u32; 4])> {
        self.axes()[0].iter().zip(self.axes()[1])
    }

    #[inline(always)]
    pub(super) fn axes(&self) -> [&[[u32; 4]]; 2] {
        [&self.axes[0][..self.fours], &self.axes[1][..self.fours]]
    }

    #[inline(never)]
    pub fn fetch(&self, span: Span, texels: Texels) {
        vectorized!(fetch(self, span.fours(), texels));
    }

    /// Gives the pixels that lay beyond the texture those of `outside`, or else makes them transparent.
    #[inline(never)]
    pub fn replace_beyond(&self, span: Span, outside: Option<Span>) {
        vectorized!(replace_beyond(self, span.fours(), outside.map_or(&[][..], |outside| outside.fours())));
    }
}

#[inline(always)]
fn locate<V: Vector>(places: &mut [[u32; 4]], fan: &Fan, depths: &[[f32; 4]], side: usize, repeats: bool) -> bool {
    let (start, step, numbers) = (V::floats(fan.ray.start), V::floats(fan.ray.step), WholeNumbers::<V>::new());
    let (mut columns, four) = (V::Floats::new([0.0, 1.0, 2.0, 3.0]), V::constant_floats(4.0));
    let fours = places.iter_mut().zip(depths);
    if repeats && side.is_power_of_two() {
        let axis = Axis4::<V>::new(fan.origin, side, true);
        // Beside this number the last bit of a float is worth 1, and a sum is rounded to the nearest.
        let (texel, share) = (axis.texel + V::floats((3 << 22).into()), axis.share - V::floats(0.499_99));
        let mask = V::splat(side as u32 - 1);
        for (places, &depths) in fours {
            (((start + step * columns) * V::Floats::new(depths) + share + texel).to_bits() & mask).store(places);
            columns = columns + four;
        }
        return false;
    }
    if repeats {
        let axis = Axis4::<V>::new(fan.origin, side, true);
        for (places, &depths) in fours {
            numbers
                .integers(axis.settle(axis.split((start + step * columns) * V::Floats::new(depths)).0))
                .store(places);
            columns = columns + four;
        }
        return false;
    }
    let (axis, top_bit, mut all) = (Axis4::<V>::new(fan.origin, side, false), V::constant(1 << 31), V::splat(0));
    for (places, &depths) in fours {
        let texels = axis.split((start + step * columns) * V::Floats::new(depths)).0;
        let settled = axis.settle(texels);
        let is_beyond = top_bit.without(settled.to_bits().equals(texels.to_bits()));
        (numbers.integers(settled) | is_beyond).store(places);
        (columns, all) = (columns + four, all | is_beyond);
    }
    all.has_top_bit()
}

#[inline(always)]
fn fetch<V: Vector>(places: &Places, fours: &mut [[u32; 4]], texels: Texels) {
    let (table, strides, low_half) =
        (Table::<V>::new(texels.raw().0), V::pairs(1, texels.raw().1 as u32), V::constant(0xffff));
    let count = fours.len().min(places.fours);
    for (four, (columns, rows)) in fours.iter_mut().zip(places.fours()) {
        table.locate(((V::load(columns) & low_half) | (V::load(rows) << 16)).dot(strides)).store(four);
    }
    for four in &mut fours[..count] {
        // SAFETY: these have just been located.
        unsafe { table.fetch(*four) }.store(four);
    }
}

#[inline(always)]
fn replace_beyond<V: Vector>(places: &Places, fours: &mut [[u32; 4]], outside: &[[u32; 4]]) {
    for (place, (four, (columns, rows))) in fours.iter_mut().zip(places.fours()).enumerate() {
        let outside = V::load(outside.get(place).unwrap_or(&[0, 0, 0, 0]));
        (V::load(columns) | V::load(rows)).top_bit().choose(outside, V::load(four)).store(four);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_spans_agree, pixels, test};

    type Scene = ([usize; 2], Vec<u32>, [Fan; 2], Vec<[f32; 4]>, bool);

    /// Every number is a small multiple of 1/8, so that floats of either size are exact.
    fn scene(random: &mut fastrand::Rng) -> Scene {
        let sides = [random.usize(1..20), random.usize(1..20)];
        let mut eighths = |most: i32| f64::from(random.i32(-most..most)) / 8.0;
        let fans = [0.0, 1e9].map(|far| Fan {
            origin: eighths(200) + if sides[0] == 7 { far } else { 0.0 },
            ray: Coordinate { start: eighths(16), step: eighths(2) },
        });
        let depths = (0..32).map(|_| [(); 4].map(|()| eighths(40).abs() as f32)).collect();
        (sides, pixels(random, sides[0] * sides[1]), fans, depths, random.bool())
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        assert_spans_agree(
            |span, random| {
                let (sides, texels, fans, depths, repeats) = scene(random);
                for (x, pixel) in span.pixels().iter_mut().enumerate() {
                    let [u, v] = [0, 1].map(|axis| {
                        let (Fan { origin, ray }, side) = (fans[axis], sides[axis] as f64);
                        let place = origin + (ray.start + ray.step * x as f64) * f64::from(depths.as_flattened()[x]);
                        Some(if repeats { place.rem_euclid(side) } else { place }).filter(|at| (0.0..side).contains(at))
                    });
                    *pixel = u.zip(v).map_or(0, |(u, v)| texels[v as usize * sides[0] + u as usize]);
                }
            },
            |mut span, random| {
                let ((sides, texels, fans, depths, repeats), mut places) = (scene(random), Places::new(128).unwrap());
                let is_beyond = places.locate(&fans, &depths[..span.len().div_ceil(4)], sides, repeats);
                places.fetch(span.reborrow(), Texels::new(&texels, sides[0], sides[1]));
                if is_beyond {
                    places.replace_beyond(span, None);
                }
            },
        );
    }
}
