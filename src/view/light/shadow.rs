//! Works out the brightness at the points of one cell, with the shadows that fall on it.

use std::ops::Range;

use super::lamp::{Lamp, Sums};
use super::lattice::Setting;
use crate::pixel::{Brightness, Floats, Mixer, Vector, vectorized};
use crate::view::{Cell, Point};

/// A cell has this many points along each side, from edge to edge.
pub const SIDE: usize = 8;

#[derive(Clone)]
pub struct Points {
    /// Row by row, as a [`Mixer`] widens them.
    pub levels: [u32; 2 * SIDE * SIDE],
    /// Whether they change so evenly, with no shadow's edge among them, that a few say as much as all.
    pub are_even: bool,
}

/// Points on a cell's edge lie this far inside it, so that the wall that they light does not hide them.
const INSET: f32 = 1e-3;
/// A shadow's edge fades over this many cells on its lit side: about two points, so that they do not show.
const PENUMBRA: f32 = 0.3;
/// The fading grows to that width over this distance from the corner that casts it.
const WIDENING: f32 = 0.5;

/// The low and the high end on each axis.
pub(crate) type Bounds = [[f64; 2]; 2];

/// What casts shadows in a grid.
pub(crate) trait Casters {
    /// The box in a cell that stops light: all of the cell, a part, or a line.
    fn caster(&self, cell: Cell) -> Option<Bounds>;

    /// The first of some `columns` of a row that may have one.
    fn next_column(&self, row: i32, columns: Range<i32>) -> Option<i32>;

    /// Another, in a cell that has one already.
    fn second_caster(&self, cell: Cell) -> Option<Bounds>;

    /// A number that no other state of any grid's casters has.
    fn revision(&self) -> u64;
}

/// Whether a lamp's circle takes in any of a cell.
#[inline(always)]
pub fn reaches(lamp: &Lamp, cell: Cell) -> bool {
    let gap = |at: f64, low: i32| {
        let past_edge = (at - f64::from(low) - 0.5).abs() - 0.5;
        if past_edge > 0.0 { past_edge * past_edge } else { 0.0 }
    };
    gap(lamp.place.x, cell.x) + gap(lamp.place.y, cell.y) < lamp.radius * lamp.radius
}

/// Working memory. It is kept because wasm clears and copies arrays by a call out of the module.
#[derive(Clone, Default)]
pub struct Scratch {
    /// All 0 between cells.
    sums: [[Sums; SIDE / 4]; SIDE],
    /// How much of one lamp each point sees.
    seen: Square,
}

#[inline(never)]
pub fn work_out(points: &mut Points, cell: Cell, base: Brightness, setting: Setting, scratch: &mut Scratch) {
    vectorized!(kernel(points, cell, base, setting, scratch));
}

/// A number for each point along one side of the cell.
type Side = [[f32; 4]; SIDE / 4];
/// A number for each point of the cell, row by row.
type Square = [Side; SIDE];

#[inline(always)]
fn kernel<V: Vector>(
    points: &mut Points,
    cell: Cell,
    base: Brightness,
    Setting { lamps, casters }: Setting,
    Scratch { sums, seen }: &mut Scratch,
) {
    for lamp in lamps.iter().filter(|lamp| reaches(lamp, cell)) {
        let corner = Point { x: f64::from(cell.x) - lamp.place.x, y: f64::from(cell.y) - lamp.place.y };
        let (across, down, all) = (offsets::<V>(corner.x), offsets::<V>(corner.y), V::constant_floats(1.0).to_array());
        seen.iter_mut().for_each(|row| *row = [all, all]);
        if !casters_between(lamp.place, cell, casters, |bounds| hide(seen, (&across, &down), bounds)) {
            continue;
        }
        let (glow, [left, right]) = (lamp.glow::<V>(), [V::Floats::new(across[0]), V::Floats::new(across[1])]);
        let (left, right) = (left * left, right * right);
        for ((&y, seen), sums) in down.as_flattened().iter().zip(&*seen).zip(&mut *sums) {
            let y = V::Floats::splat(y);
            sums[0].add(&glow, glow.falloff(left + y * y) * V::Floats::new(seen[0]));
            sums[1].add(&glow, glow.falloff(right + y * y) * V::Floats::new(seen[1]));
        }
    }
    let (mixer, zero) = (Mixer::<V>::new(), V::constant(0));
    for (levels, sums) in points.levels.as_chunks_mut::<8>().0.iter_mut().zip(sums.as_flattened_mut()) {
        *levels = bytemuck::cast(mixer.widen(sums.take(base, zero)));
    }
    points.are_even = are_even::<V>(&points.levels);
}

/// Whether every point lies near the mean of its neighbours in its row, and of those in its column.
#[inline(always)]
fn are_even<V: Vector>(levels: &[u32; 2 * SIDE * SIDE]) -> bool {
    /// How far twice a level may be from the sum of its neighbours. Rounding alone gives up to 2.
    const BEND: u32 = 4;
    let (mut least, mut most) = (V::splat(0), V::splat(0));
    let mut note = |a: V, b: V, c: V| {
        let bend = a.add_pairs(c).sub_pairs(b.add_pairs(b));
        (least, most) = (least.min_pairs(bend), most.max_pairs(bend));
    };
    // Two points at a time: along each row, and then down.
    for row in levels.as_chunks::<{ 2 * SIDE }>().0 {
        let two_from = |point: usize| V::load(row[2 * point..].first_chunk().unwrap_or(&[0; 4]));
        note(two_from(0), two_from(1), two_from(2));
        note(two_from(2), two_from(3), two_from(4));
        note(two_from(4), two_from(5), two_from(6));
    }
    let twos = levels.as_chunks::<4>().0;
    for (above, (two, below)) in twos.iter().zip(twos[SIDE / 2..].iter().zip(&twos[SIDE..])) {
        note(V::load(above), V::load(two), V::load(below));
    }
    let limit = V::pairs(BEND, BEND);
    (most.max_pairs(V::splat(0).sub_pairs(least)).max_pairs(limit) ^ limit).is_zero()
}

/// How far each point along a side lies from the lamp, if the side begins `start` from it.
#[inline(always)]
fn offsets<V: Vector>(start: f64) -> Side {
    const APART: f32 = 1.0 / (SIDE - 1) as f32;
    let low = V::Floats::new([INSET, APART, 2.0 * APART, 3.0 * APART]);
    let high = V::Floats::new([4.0 * APART, 5.0 * APART, 6.0 * APART, 1.0 - INSET]);
    [(V::floats(start) + low).to_array(), (V::floats(start) + high).to_array()]
}

/// Calls `visit` with each caster near the way from `lamp` to `cell`, placed from the lamp, until that returns false.
#[inline(always)]
fn casters_between(
    lamp: Point,
    cell: Cell,
    casters: &dyn Casters,
    mut visit: impl FnMut([[f32; 2]; 2]) -> bool,
) -> bool {
    let home = Cell::at(lamp.x, lamp.y);
    let (x, y) = (f64::from(cell.x) + 0.5 - lamp.x, f64::from(cell.y) + 0.5 - lamp.y);
    // Half a cell for the caster and half for the points, and their penumbra.
    let width = (x.abs() + y.abs()) * (1.0 + f64::from(PENUMBRA)) + 1.0;
    for row in home.y.min(cell.y)..home.y.max(cell.y) + 1 {
        let level = x * (f64::from(row) + 0.5 - lamp.y);
        let mut columns = home.x.min(cell.x)..home.x.max(cell.x) + 1;
        while let Some(column) = casters.next_column(row, columns.clone()) {
            let cell = Cell { x: column, y: row };
            columns.start = column + 1;
            if (level - y * (f64::from(column) + 0.5 - lamp.x)).abs() < width
                && let Some(first) = casters.caster(cell)
            {
                let from = |[low, high]: [f64; 2], at: f64| [(low - at) as f32, (high - at) as f32];
                let mut lets_some_by = |[across, down]: Bounds| visit([from(across, lamp.x), from(down, lamp.y)]);
                if !(lets_some_by(first) && casters.second_caster(cell).is_none_or(lets_some_by)) {
                    return false;
                }
            }
        }
    }
    true
}

/// Lowers how much of the lamp each point sees, from 1 to 0, for one caster. Returns whether any still sees some.
#[inline(never)]
fn hide(seen: &mut Square, points: (&Side, &Side), bounds: [[f32; 2]; 2]) -> bool {
    vectorized!(hide_with(seen, points, bounds))
}

/// A ray misses a box if it ends short of it on either axis, or passes beside it. By how much it passes gives the
/// penumbra. Each of those is a sum of one part for the point's column and one for its row.
#[inline(always)]
fn hide_with<V: Vector>(seen: &mut Square, (across, down): (&Side, &Side), [x, y]: [[f32; 2]; 2]) -> bool {
    let (middle_x, middle_y) = ((x[0] + x[1]) / 2.0, (y[0] + y[1]) / 2.0);
    let sharpness = 1.0 / (PENUMBRA * (middle_x * middle_x + middle_y * middle_y + 0.01).sqrt());
    let columns = [
        Part::<V>::new((across[0], x, middle_y, y[1] - y[0]), sharpness),
        Part::<V>::new((across[1], x, middle_y, y[1] - y[0]), sharpness),
    ];
    let (zero, mut most) = (V::floats(0.0), V::floats(0.0));
    for (&rows, seen) in down.iter().zip(seen.as_chunks_mut::<4>().0) {
        let rows = Part::<V>::new((rows, y, middle_x, x[1] - x[0]), sharpness);
        let (turns, slacks, gains) = (rows.turn.to_array(), rows.slack.to_array(), rows.gain.to_array());
        for (lane, seen) in seen.iter_mut().enumerate() {
            let (turn, slack, gain) =
                (V::Floats::splat(turns[lane]), V::Floats::splat(slacks[lane]), V::Floats::splat(gains[lane]));
            for (column, seen) in columns.iter().zip(seen) {
                let clearance = ((column.turn - turn).abs() + column.slack + slack) * column.gain.at_least(gain);
                let share = clearance.within(zero, V::Floats::new(*seen));
                (*seen, most) = (share.to_array(), most.at_least(share));
            }
        }
    }
    !most.to_bits().is_zero()
}

/// What four points' places on one axis give to the test of their rays against a box.
struct Part<V: Vector> {
    /// The part of the cross product of the ray and the box's middle.
    turn: V::Floats,
    /// Less than 0 by how much of that the box takes up, or huge if the ray ends short of the box.
    slack: V::Floats,
    /// How quickly the penumbra brightens: most at the box's corner.
    gain: V::Floats,
}

impl<V: Vector> Part<V> {
    /// From the places and the box's ends on this axis, and its middle and size on the other.
    #[inline(always)]
    fn new((places, [low, high], middle, size): ([f32; 4], [f32; 2], f32, f32), sharpness: f32) -> Self {
        let (places, zero) = (V::Floats::new(places), V::floats(0.0));
        let overlap =
            (places.at_least(zero) - V::Floats::splat(low)).at_most(V::Floats::splat(high) - places.at_most(zero));
        let least = V::Floats::splat(INSET / 10.0);
        let ends_short = ((least - overlap) * V::floats(1e12)).within(zero, V::floats(1e9));
        Self {
            turn: places * V::Floats::splat(middle),
            slack: ends_short - places.abs() * V::Floats::splat(size / 2.0),
            gain: V::Floats::splat(sharpness * WIDENING) / overlap.within(least, V::Floats::splat(WIDENING)),
        }
    }
}
