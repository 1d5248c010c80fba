//! Works out the brightness at the points of one cell, with the shadows that fall on it.

use std::ops::Range;

use super::lamp::{Lamp, Sums};
use crate::pixel::{Floats, Vector, vectorized};
use crate::view::{Cell, Point};

/// A fine cell has this many points along each side, from edge to edge.
pub const SIDE: usize = 8;
/// Points are worked out in square tiles of this side. A coarse cell is one.
pub const TILE: usize = 4;

/// What lamps add, row by row. A coarse cell's points fill the top left quarter.
pub type Points = [u32; SIDE * SIDE];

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

    /// Hides a way with each caster that is near it, until no light is left. Says whether any is.
    fn cast_on(&self, way: &mut Way) -> bool;

    /// A number that no other state of any grid's casters has.
    fn revision(&self) -> u64;
}

/// The way from a lamp to a cell.
pub(crate) struct Way<'a> {
    /// The cells that it may go through.
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    lamp: Point,
    /// From the lamp to the cell's middle.
    heading: Point,
    tiles: &'a mut [Tile],
}

impl Way<'_> {
    /// Darkens the points that lie behind a caster. Says whether any still sees the lamp.
    #[inline(never)]
    pub fn hide(&mut self, bounds: &Bounds) -> bool {
        vectorized!(hide(self.tiles, self.lamp, bounds))
    }

    /// Whether a caster in `cell` could darken any point at its end.
    #[inline(always)]
    pub fn is_near(&self, cell: Cell) -> bool {
        let (x, y) = (f64::from(cell.x) + 0.5 - self.lamp.x, f64::from(cell.y) + 0.5 - self.lamp.y);
        // Half a cell for the caster, and half for the points, and their penumbra.
        let width = (self.heading.x.abs() + self.heading.y.abs()) * 0.5
            + (x.abs() + y.abs() + 1.0) * (0.5 + f64::from(PENUMBRA));
        (self.heading.x * y - self.heading.y * x).abs() < width
    }
}

/// Working memory. It is kept because wasm clears and copies arrays by a call out of the module.
#[derive(Clone, Default)]
pub struct Scratch([Tile; 4]);

#[derive(Clone, Default)]
struct Tile {
    /// How far its columns and its rows lie from one lamp.
    across: [f32; TILE],
    down: [f32; TILE],
    /// How much of that lamp each point sees.
    seen: [[f32; TILE]; TILE],
    /// All 0 between cells.
    sums: [Sums; TILE],
}

/// Says whether any point has light.
#[inline(always)]
pub fn work_out<'a>(
    points: &mut Points,
    cell: (Cell, bool),
    lamps: impl Iterator<Item = &'a Lamp>,
    casters: &dyn Casters,
    scratch: &mut Scratch,
) -> bool {
    vectorized!(kernel(points, cell, lamps, casters, scratch))
}

/// Where a tile's points lie along one side: in each half of a fine cell, and in a coarse one.
static PLACES: [[f32; TILE]; 3] = {
    const APART: f32 = 1.0 / (SIDE - 1) as f32;
    [
        [INSET, APART, 2.0 * APART, 3.0 * APART],
        [4.0 * APART, 5.0 * APART, 6.0 * APART, 1.0 - INSET],
        [INSET, 1.0 / 3.0, 2.0 / 3.0, 1.0 - INSET],
    ]
};

#[inline(always)]
fn kernel<'a, V: Vector>(
    points: &mut Points,
    (cell, is_fine): (Cell, bool),
    lamps: impl Iterator<Item = &'a Lamp>,
    casters: &dyn Casters,
    Scratch(tiles): &mut Scratch,
) -> bool {
    let (tiles, places) = if is_fine { (&mut tiles[..], &PLACES[..]) } else { (&mut tiles[..1], &PLACES[2..]) };
    for lamp in lamps {
        let corner = Point { x: f64::from(cell.x) - lamp.place.x, y: f64::from(cell.y) - lamp.place.y };
        let all = V::constant_floats(1.0).to_array();
        for (place, tile) in tiles.iter_mut().enumerate() {
            tile.across = (V::floats(corner.x) + V::Floats::new(places[place % 2])).to_array();
            tile.down = (V::floats(corner.y) + V::Floats::new(places[place / 2])).to_array();
            tile.seen = [all, all, all, all];
        }
        let (home, between) = (lamp.home, |a: i32, b: i32| a.min(b)..a.max(b) + 1);
        let heading = Point { x: corner.x + 0.5, y: corner.y + 0.5 };
        let (columns, rows) = (between(home.x, cell.x), between(home.y, cell.y));
        if !casters.cast_on(&mut Way { columns, rows, lamp: lamp.place, heading, tiles }) {
            continue;
        }
        let glow = lamp.glow::<V>();
        for Tile { across, down, seen, sums } in &mut *tiles {
            let x = V::Floats::new(*across);
            for ((&y, seen), sums) in down.iter().zip(&*seen).zip(sums) {
                let y = V::Floats::splat(y);
                sums.add(&glow, glow.falloff(x * x + y * y) * V::Floats::new(*seen));
            }
        }
    }
    let (zero, fours) = (V::constant(0), points.as_chunks_mut().0);
    let mut any = zero;
    for (place, tile) in tiles.iter_mut().enumerate() {
        for (row, sums) in tile.sums.iter_mut().enumerate() {
            let four = sums.take(0, zero);
            four.store(&mut fours[2 * (place / 2 * TILE + row) + place % 2]);
            any = any | four;
        }
    }
    !any.is_zero()
}

/// Lowers how much of the lamp each point sees, from 1 to 0, for one caster. Returns whether any still sees some.
///
/// A ray misses a box if it ends short of it on either axis, or passes beside it. By how much it passes gives the
/// penumbra. Each of those is a sum of one part for the point's column and one for its row.
#[inline(always)]
fn hide<V: Vector>(tiles: &mut [Tile], lamp: Point, &[across, down]: &Bounds) -> bool {
    let from = |[low, high]: [f64; 2], at: f64| [(low - at) as f32, (high - at) as f32];
    let (x, y) = (from(across, lamp.x), from(down, lamp.y));
    let (middle_x, middle_y) = ((x[0] + x[1]) / 2.0, (y[0] + y[1]) / 2.0);
    let distance = (middle_x * middle_x + middle_y * middle_y + 0.01).sqrt();
    let (zero, mut most) = (V::floats(0.0), V::floats(0.0));
    for Tile { across, down, seen, .. } in tiles {
        let column = Part::<V>::new((*across, x, middle_y, y[1] - y[0]), distance);
        let rows = Part::<V>::new((*down, y, middle_x, x[1] - x[0]), distance);
        let (turns, slacks, gains) = (rows.turn.to_array(), rows.slack.to_array(), rows.gain.to_array());
        for (lane, seen) in seen.iter_mut().enumerate() {
            let (turn, slack, gain) =
                (V::Floats::splat(turns[lane]), V::Floats::splat(slacks[lane]), V::Floats::splat(gains[lane]));
            let clearance = ((column.turn - turn).abs() + column.slack + slack) * column.gain.at_least(gain);
            let share = clearance.within(zero, V::Floats::new(*seen));
            (*seen, most) = (share.to_array(), most.at_least(share));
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
    /// From the places and the box's ends on this axis, and its middle and size on the other. `distance` is that of its middle.
    #[inline(always)]
    fn new((places, [low, high], middle, size): ([f32; 4], [f32; 2], f32, f32), distance: f32) -> Self {
        let (places, zero) = (V::Floats::new(places), V::floats(0.0));
        let overlap =
            (places.at_least(zero) - V::Floats::splat(low)).at_most(V::Floats::splat(high) - places.at_most(zero));
        let least = V::Floats::splat(INSET / 10.0);
        let ends_short = ((least - overlap) * V::floats(1e12)).within(zero, V::floats(1e9));
        Self {
            turn: places * V::Floats::splat(middle),
            slack: ends_short - places.abs() * V::Floats::splat(size / 2.0),
            gain: V::Floats::splat(WIDENING / PENUMBRA)
                / (overlap.within(least, V::Floats::splat(WIDENING)) * V::Floats::splat(distance)),
        }
    }
}
