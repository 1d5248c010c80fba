//! Moves a square body through the level. Each step is swept along one axis, so nothing is ever skipped.

use super::body::{Body, Footing};
use super::grid::{Cell, Grid};
use super::solids::bounds_of;
use crate::data::{CellHeights, Result, require};
use crate::view::{Bounds, Point};

/// Short steps keep the path close to a straight line.
const STEP: f64 = 0.125;
const MOST_STEPS: f64 = 1024.0;
/// A body keeps at least this far from a wall, so that its centre never lies in the wall's cell.
const LEAST_RADIUS: f64 = 1e-6;
/// Overlaps as small as this are rounding, and do not catch a body that slides along a wall.
const SLACK: f64 = 1e-9;

impl Grid {
    pub fn move_body(&self, from: Point, by: Point, body: &Body) -> Result<Footing> {
        require(from.x.abs() <= 1e9 && from.y.abs() <= 1e9, &("body.x and body.y", "from -1e9 to 1e9"))?;
        require(by.x.is_finite() && by.y.is_finite(), &("dx and dy", "finite numbers"))?;
        body.check()?;
        require(body.feet.is_none_or(|feet| feet.abs() <= 1e6), &("feet", "from -1e6 to 1e6"))?;
        let (feet, radius) = (body.feet.unwrap_or(f64::NEG_INFINITY), body.radius.max(LEAST_RADIUS));
        let mover = Mover {
            grid: self,
            body,
            feet,
            radius,
            fits_all: !self.has_heights() && feet.max(0.0) + body.height <= 1.0,
        };
        let steps = (by.x.abs().max(by.y.abs()) / STEP).ceil().clamp(1.0, MOST_STEPS);
        let (start, by) = ([from.x, from.y], [by.x, by.y]);
        let (mut place, mut is_unhindered) = (start, [true; 2]);
        for _ in 0..steps as u32 {
            let before = place;
            for axis in 0..2 {
                let goal = place[axis] + by[axis] / steps;
                let slant = mover.sweep(&mut place, axis, goal);
                is_unhindered[axis] &= place[axis] == goal;
                if slant != 0.0 {
                    let (half, at) = ((goal - place[axis]) / 2.0, place);
                    mover.sweep(&mut place, 1 - axis, at[1 - axis] + slant * half.abs());
                    mover.sweep(&mut place, axis, at[axis] + half);
                    is_unhindered = [false; 2];
                }
            }
            if place == before {
                break;
            }
        }
        // Where nothing was in the way, one addition is more exact than the sum of the steps.
        let end @ [x, y] = [0, 1].map(|axis| if is_unhindered[axis] { start[axis] + by[axis] } else { place[axis] });
        let CellHeights { floor, ceiling } = self.room_in(mover.square_at(end));
        let floor = if floor.is_finite() { floor } else { self.heights(Cell::at(x, y)).floor };
        Ok(Footing { point: Point { x, y }, floor, ceiling })
    }
}

struct Mover<'a> {
    grid: &'a Grid,
    body: &'a Body,
    /// It stands at this height, or on the floor where that is higher.
    feet: f64,
    radius: f64,
    /// Whether no floor and no ceiling of the level can stop it.
    fits_all: bool,
}

impl Mover<'_> {
    /// Moves it along `axis`, as far toward `goal` as it gets. It may always move away from what it already overlaps.
    /// If a diagonal stops it, this gives the way on the other axis in which that leads, and otherwise 0.
    #[inline(never)]
    fn sweep(&self, place: &mut [f64; 2], axis: usize, goal: f64) -> f64 {
        let (start, from, radius) = (*place, place[axis], self.radius);
        let (step, near_end) = if goal < from { (-1, 1) } else { (1, 0) };
        let (sign, [low, high]) = (f64::from(step), self.square_at(start)[1 - axis]);
        let (mut free, mut lane) = ((goal - from).abs(), from.floor() as i32);
        let (mut stop, mut slant) = (goal, 0.0);
        // The body's square when it touches an edge.
        let touching = |edge: f64| {
            let mut at = start;
            at[axis] = edge - sign * radius;
            self.square_at(at)
        };
        // Every cell off the map is solid, so this ends soon after the level does.
        while (f64::from(lane + near_end as i32) - from) * sign - radius < free {
            let entry = f64::from(lane + near_end as i32);
            let is_new = (entry - from) * sign - radius >= -SLACK;
            let is_barred = is_new && !self.fits_all && !self.can_enter(touching(entry), axis, near_end);
            for beside in low.floor() as i32..=high.floor() as i32 {
                let cell = if axis == 0 { Cell { x: lane, y: beside } } else { Cell { x: beside, y: lane } };
                let mut meet = |bounds: Bounds, leads: f64| {
                    let (edge, [start, end]) = (bounds[axis][near_end], bounds[1 - axis]);
                    let gap = (edge - from) * sign - radius;
                    // A door that shuts exactly on the body's centre is ahead neither way.
                    let is_ahead = gap >= -radius && bounds[axis] != [from, from];
                    if start < high && end > low && is_ahead && gap < free {
                        (free, stop) = if gap > 0.0 { (gap, edge - sign * radius) } else { (0.0, from) };
                        slant = leads;
                    }
                };
                if is_barred || self.grid.is_filled(cell) {
                    meet(bounds_of(cell), 0.0);
                } else if self.grid.may_hold_solids(cell) {
                    if let Some(block) = self.grid.block(cell) {
                        let (bounds, leads) = block.within_lane(axis, sign, [low, high]);
                        meet(bounds, leads);
                    }
                    for leaf in self.grid.leaves(cell).iter().flatten() {
                        let head = || {
                            self.feet_in(&self.grid.room_in(touching(leaf.bounds[axis][near_end]))) + self.body.height
                        };
                        if self.grid.gap_under(cell, leaf).is_none_or(|bottom| bottom < head()) {
                            meet(leaf.bounds, 0.0);
                        }
                    }
                }
            }
            lane += step;
        }
        place[axis] = stop;
        slant
    }

    /// Whether a square that touches the next cells can climb onto them and fit. One that is squeezed already may go
    /// wherever it is squeezed no more.
    fn can_enter(&self, mut square: Bounds, axis: usize, near_end: usize) -> bool {
        let before = self.grid.room_in(square);
        square[axis][1 - near_end] += if near_end == 0 { 4.0 } else { -4.0 } * SLACK;
        let (after, feet) = (self.grid.room_in(square), self.feet_in(&before));
        let is_no_worse = after.floor <= feet && after.ceiling >= before.ceiling;
        let fits = after.floor <= feet + self.body.step + SLACK
            && feet.max(after.floor) + self.body.height <= after.ceiling + SLACK;
        fits || is_no_worse || !feet.is_finite()
    }

    fn feet_in(&self, room: &CellHeights) -> f64 {
        self.feet.max(room.floor)
    }

    fn square_at(&self, [x, y]: [f64; 2]) -> Bounds {
        [[x - self.radius + SLACK, x + self.radius - SLACK], [y - self.radius + SLACK, y + self.radius - SLACK]]
    }
}
