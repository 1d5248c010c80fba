//! The brightness between a cell's points, at four places at once.

use std::hint::black_box;

use super::Track;
use super::lattice::{CELLS, IN_USE, KEPT_SIDE, Lattice, PARTED_ACROSS, PARTED_DOWN, STEPS, Setting};
use super::shadow::SIDE;
use crate::pixel::{Brightness, Floats, Table, Vector, vectorized};
use crate::view::Cell;

/// A place has this many fraction bits to a cell, and then to a step from point to point.
const CELL_BITS: u32 = 12;
const STEP_BITS: u32 = 7;
const STEP: u32 = 1 << STEP_BITS;

/// Beside this number the last bit of a float is worth 1.
const WHOLE: f32 = (3 << 22) as f32;

/// There are too few registers for these, so they are read as they are needed. V8 would rebuild literals.
struct Constants {
    zero: [u32; 4],
    whole: [u32; 4],
    low_five: [u32; 4],
    in_use: [u32; 4],
    all_steps: [u32; 4],
    scale: [u32; 4],
    step: [u32; 4],
    fraction: [u32; 4],
    half: [u32; 4],
    /// From a lane for each channel to one for each place.
    transposition: [u32; 4],
}

static CONSTANTS: Constants = Constants {
    zero: [0; 4],
    whole: [WHOLE.to_bits(); 4],
    low_five: [KEPT_SIDE as u32 - 1; 4],
    in_use: [IN_USE; 4],
    all_steps: [STEPS; 4],
    scale: [((1 << CELL_BITS) as f32).to_bits(); 4],
    step: [STEP; 4],
    fraction: [STEP - 1; 4],
    half: [STEP * STEP / 2; 4],
    transposition: [0x0c08_0400, 0x0d09_0501, 0x0e0a_0602, 0x0f0b_0703],
};

impl Lattice {
    /// Writes the bits of the brightness at every `apart` pixels of `track`.
    #[inline(always)]
    pub fn light(
        &mut self,
        setting: &Setting,
        (track, apart): (&Track, usize),
        base: Brightness,
        fours: &mut [[u32; 4]],
    ) {
        vectorized!(Self::light_with(self, setting, track, apart, base, fours));
    }

    #[inline(always)]
    fn light_with<V: Vector>(
        &mut self,
        setting: &Setting,
        track: &Track,
        apart: usize,
        base: Brightness,
        fours: &mut [[u32; 4]],
    ) {
        let (apart, base) = (V::Floats::splat(apart as i32 as f32), V::splat(base.bits()));
        let (mut pixels, stride) = (V::Floats::new([0.0, 1.0, 2.0, 3.0]) * apart, V::floats(4.0) * apart);
        let corner = |at: i32| V::constant((at as u32).wrapping_sub(WHOLE.to_bits()));
        let (left, top, track, constants) =
            (corner(track.cell.x), corner(track.cell.y), black_box(track), black_box(&CONSTANTS));
        for light in fours {
            let ([across, down], whole) = (track.offsets::<V>(pixels), V::Floats::from_bits(V::load(&constants.whole)));
            let (columns, rows, low_five) = (across.floor(), down.floor(), V::load(&constants.low_five));
            let (x, y) = (left + (columns + whole).to_bits(), top + (rows + whole).to_bits());
            let tags = (x << 16).high_halves(y << 16) | V::load(&constants.in_use);
            let places = ((y & low_five) << KEPT_SIDE.ilog2()) | (x & low_five);
            let scale = V::Floats::from_bits(V::load(&constants.scale));
            // Rounded down, so that a place just before a cell's middle stays there.
            let across = (((across - columns) * scale).floor() + whole).to_bits();
            let down = (((down - rows) * scale).floor() + whole).to_bits();
            let mut layouts = Table::new(&self.tags[..CELLS]).at(places) ^ tags;
            if !layouts.without(low_five).is_zero() {
                layouts =
                    V::new(self.visit_four(setting, &[x.to_array(), y.to_array(), tags.to_array(), places.to_array()]));
            }
            pixels = pixels + stride;
            if layouts.is_zero() {
                base.store(light);
                continue;
            }
            let steps = layouts & V::load(&constants.all_steps);
            let (mut x, mut y) =
                (across.dot(steps) >> (CELL_BITS - STEP_BITS), down.dot(steps) >> (CELL_BITS - STEP_BITS));
            if !(layouts ^ steps).is_zero() {
                (x, y) = (off_middle(x, layouts, PARTED_ACROSS), off_middle(y, layouts, PARTED_DOWN));
            }
            (mix(self.points(), places, x, y, constants) & steps.exceeds(V::splat(0))).add_bytes(base).store(light);
        }
    }

    /// Brings four cells to their places, and gives their layouts.
    #[inline(never)]
    fn visit_four(&mut self, setting: &Setting, [columns, rows, tags, places]: &[[u32; 4]; 4]) -> [u32; 4] {
        let mut layouts = [0; 4];
        for lane in 0..4 {
            let (place, cell) = (places[lane] as usize, Cell { x: columns[lane] as i32, y: rows[lane] as i32 });
            let held = self.tags[place];
            layouts[lane] = held ^ tags[lane];
            if layouts[lane] >= KEPT_SIDE as u32 {
                // Far apart, one of the four may take the place of an earlier one, which then stays dark.
                if held != 0 {
                    (0..lane)
                        .filter(|&earlier| places[earlier] == places[lane])
                        .for_each(|earlier| layouts[earlier] = 0);
                }
                layouts[lane] = self.visit(setting, place, cell);
                self.tags[place] = tags[lane] ^ layouts[lane];
            }
        }
        layouts
    }
}

/// Where a layout has the bit `parted`, moves a place that lies between the two middle points to the nearer.
#[inline(always)]
fn off_middle<V: Vector>(places: V, layouts: V, parted: u32) -> V {
    let is_moved =
        (places >> STEP_BITS).equals(V::splat(SIDE as u32 / 2 - 1)) & (layouts << parted.leading_zeros()).top_bit();
    is_moved.choose((places + V::splat(STEP / 2)) >> STEP_BITS << STEP_BITS, places)
}

/// The mix of the four points round `x` and `y`, in each of the cells that are kept at `places`.
#[inline(always)]
fn mix<V: Vector>(points: &[u32], places: V, x: V, y: V, constants: &Constants) -> V {
    let corners = ((((places << SIDE.ilog2()) + (y >> STEP_BITS)) << SIDE.ilog2()) + (x >> STEP_BITS)).split();
    let (fraction, step, half) = (V::load(&constants.fraction), V::load(&constants.step), V::load(&constants.half));
    let half = (half, V::load(&constants.zero));
    let (east, south) = (x & fraction, y & fraction);
    let rows = (step - south) | (south << 16);
    let east = (east | (east << 16)).mul_pairs(rows);
    let west = (rows << STEP_BITS).sub_pairs(east);
    let a = mix_one(points, corners[0], west.pick::<0, 0, 0, 0>(), east.pick::<0, 0, 0, 0>(), half);
    let b = mix_one(points, corners[1], west.pick::<1, 1, 1, 1>(), east.pick::<1, 1, 1, 1>(), half);
    let c = mix_one(points, corners[2], west.pick::<2, 2, 2, 2>(), east.pick::<2, 2, 2, 2>(), half);
    let d = mix_one(points, corners[3], west.pick::<3, 3, 3, 3>(), east.pick::<3, 3, 3, 3>(), half);
    (a.high_halves(c) | (b.high_halves(d) << 8)).swizzle(V::load(&constants.transposition))
}

/// A channel in the high half of each lane. A weight is a pair: that of the upper point and that of the lower.
#[inline(always)]
fn mix_one<V: Vector>(points: &[u32], corner: u32, west: V, east: V, (half, zero): (V, V)) -> V {
    let corner = corner as usize % (CELLS * SIDE * SIDE);
    let from = |point: usize| points[point..].first_chunk().unwrap_or(&[0; 4]);
    let sides = V::load(from(corner)).zip_low(V::load(from(corner + SIDE)));
    (sides.zip_low(zero).dot(west) + half + sides.zip_high(zero).dot(east)) << (16 - 2 * STEP_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, test};

    #[test]
    fn mixing_agrees_with_the_plain_sum() {
        fn check<V: Vector>(points: &[u32], random: &mut fastrand::Rng) {
            let [places, x, y] = [CELLS as u32, 7 * STEP, 7 * STEP].map(|end| [(); 4].map(|()| random.u32(..end)));
            let mixed = mix(points, V::new(places), V::new(x), V::new(y), &CONSTANTS).to_array();
            for (lane, channel) in (0..16).map(|byte| (byte / 4, byte % 4)) {
                let sides = |at: u32| [(at / STEP, STEP - at % STEP), (at / STEP + 1, at % STEP)];
                let mut sum = STEP * STEP / 2;
                for ((column, across), (row, down)) in
                    sides(x[lane]).into_iter().flat_map(|x| sides(y[lane]).map(|y| (x, y)))
                {
                    let point = points[(places[lane] as usize * SIDE + row as usize) * SIDE + column as usize];
                    sum += u32::from(point.to_le_bytes()[channel]) * across * down;
                }
                assert_eq!(u32::from(mixed[lane].to_le_bytes()[channel]), sum / (STEP * STEP));
            }
        }
        let random = &mut fastrand::Rng::with_seed(3);
        let points: Vec<u32> = (0..(CELLS + 1) * SIDE * SIDE).map(|_| random.u32(..)).collect();
        on_every_back_end(|| (0..200).for_each(|_| vectorized!(check(&points, random))));
    }
}
