//! The brightness between a cell's points.

use super::shadow::{Points, SIDE};
use crate::pixel::{Baseline, Brightness, Mixer, Spread, Vector, at_most, round_bits};
use crate::view::{Cell, Point};

/// A place within a cell has this many fraction bits to the distance between two points.
pub const PLACE_BITS: u32 = 16;
pub const CELL: f64 = ((SIDE - 1) << PLACE_BITS) as f64;

/// The line across a cell's middle that light does not cross.
#[derive(Clone, Copy, PartialEq)]
pub enum Partition {
    RunsEast,
    RunsSouth,
}

impl Partition {
    /// The axis that crosses it: 0 across, and 1 down.
    #[inline(always)]
    pub fn crossing_axis(self) -> usize {
        usize::from(self == Self::RunsEast)
    }
}

pub struct CellLight<'a> {
    pub(super) cell: Cell,
    pub(super) base: Brightness,
    pub(super) points: Option<(&'a Points, Option<Partition>)>,
}

impl CellLight<'_> {
    /// The brightness at the place in the cell that is nearest to `point`.
    #[inline(always)]
    pub fn at(&self, point: Point) -> Brightness {
        let Some((points, partition)) = self.points else { return self.base };
        let along = |at: f64, edge: i32| round_bits(at_most(at - f64::from(edge), 1.0) * CELL) as i32;
        let place = (along(point.x, self.cell.x), along(point.y, self.cell.y));
        let mixer = Mixer::<Baseline>::new();
        mixer.brightness(Patch::new(points, partition, place).at(&mixer, place))
    }
}

/// A cell's points, or those on one side of its partition.
pub struct Patch<'a> {
    points: &'a Points,
    /// On each axis, the first and the last place.
    limits: [[i32; 2]; 2],
}

impl<'a> Patch<'a> {
    /// The side that `place` lies on.
    #[inline(always)]
    pub fn new(points: &'a Points, partition: Option<Partition>, place: (i32, i32)) -> Self {
        const LAST: i32 = CELL as i32 - 1;
        const MIDDLE: i32 = (SIDE as i32 / 2) << PLACE_BITS;
        let side = |at: i32, is_parted: bool| match (is_parted, 2 * at < CELL as i32) {
            (false, _) => [0, LAST],
            (true, true) => [0, MIDDLE - (1 << PLACE_BITS)],
            (true, false) => [MIDDLE, LAST],
        };
        let (across, down) = (partition == Some(Partition::RunsSouth), partition == Some(Partition::RunsEast));
        Self { points, limits: [side(place.0, across), side(place.1, down)] }
    }

    #[inline(always)]
    pub fn at<V: Vector>(&self, mixer: &Mixer<V>, (x, y): (i32, i32)) -> Spread<V> {
        let within = |at: i32, [first, last]: [i32; 2]| at.max(first).min(last) as u32 >> (PLACE_BITS - 8);
        let (x, y) = (within(x, self.limits[0]), within(y, self.limits[1]));
        let corner = (((y >> 8) as usize * SIDE) + (x >> 8) as usize).min(SIDE * SIDE - SIDE - 2);
        let two_from = |point: usize| self.points.levels[2 * point..].first_chunk().unwrap_or(&[0; 4]);
        mixer.between(two_from(corner), two_from(corner + SIDE), x as u8, y as u8)
    }
}
