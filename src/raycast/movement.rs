//! Moves a square body through the level. Each step is swept along one axis, so nothing is ever skipped.

use super::grid::{Cell, Grid};
use super::legend::Form;
use crate::data::{Result, require};
use crate::view::{Bounds, Point};

/// Short steps keep the path close to a straight line.
const STEP: f64 = 0.125;
const MOST_STEPS: f64 = 1024.0;
/// A body keeps at least this far from a wall, so that its centre never lies in the wall's cell.
const LEAST_RADIUS: f64 = 1e-6;
/// Overlaps as small as this are rounding, and do not catch a body that slides along a wall.
const SLACK: f64 = 1e-9;

impl Grid {
    pub fn slide(&self, body: Point, by: Point, radius: f64) -> Result<Point> {
        require(body.x.abs() <= 1e9 && body.y.abs() <= 1e9, &("body.x and body.y", "from -1e9 to 1e9"))?;
        require(by.x.is_finite() && by.y.is_finite(), &("dx and dy", "finite numbers"))?;
        require((0.0..=16.0).contains(&radius), &("radius", "from 0 to 16"))?;
        let steps = (by.x.abs().max(by.y.abs()) / STEP).ceil().clamp(1.0, MOST_STEPS);
        let (start, by, radius) = ([body.x, body.y], [by.x, by.y], radius.max(LEAST_RADIUS));
        let (mut place, mut is_unhindered) = (start, [true; 2]);
        for _ in 0..steps as u32 {
            let before = place;
            for axis in 0..2 {
                let goal = place[axis] + by[axis] / steps;
                place[axis] = self.sweep(place, axis, goal, radius);
                is_unhindered[axis] &= place[axis] == goal;
            }
            if place == before {
                break;
            }
        }
        // Where nothing was in the way, one addition is more exact than the sum of the steps.
        let [x, y] = [0, 1].map(|axis| if is_unhindered[axis] { start[axis] + by[axis] } else { place[axis] });
        Ok(Point { x, y })
    }

    /// How far toward `goal` the body gets along `axis`. It may always move away from what it already overlaps.
    fn sweep(&self, place: [f64; 2], axis: usize, goal: f64, radius: f64) -> f64 {
        let (from, across) = (place[axis], place[1 - axis]);
        let (step, near_end) = if goal < from { (-1, 1) } else { (1, 0) };
        let sign = f64::from(step);
        let (low, high) = (across - radius + SLACK, across + radius - SLACK);
        let (mut free, mut lane) = ((goal - from).abs(), from.floor() as i32);
        let mut stop = goal;
        // Every cell off the map is solid, so this ends soon after the level does.
        while (f64::from(lane + near_end as i32) - from) * sign - radius < free {
            for beside in low.floor() as i32..=high.floor() as i32 {
                let cell = if axis == 0 { Cell { x: lane, y: beside } } else { Cell { x: beside, y: lane } };
                let Some(bounds) = self.obstacle(cell) else { continue };
                let (edge, [start, end]) = (bounds[axis][near_end], bounds[1 - axis]);
                let gap = (edge - from) * sign - radius;
                // A door that shuts exactly on the body's centre is ahead neither way.
                let is_ahead = gap >= -radius && bounds[axis] != [from, from];
                if start < high && end > low && is_ahead && gap < free {
                    (free, stop) = if gap > 0.0 { (gap, edge - sign * radius) } else { (0.0, from) };
                }
            }
            lane += step;
        }
        stop
    }

    /// What stops a body in a cell.
    pub fn obstacle(&self, cell: Cell) -> Option<Bounds> {
        let (x, y) = (f64::from(cell.x), f64::from(cell.y));
        match self.kind(cell).form {
            Form::Open | Form::Sprite => None,
            Form::Blank | Form::Wall => Some([[x, x + 1.0], [y, y + 1.0]]),
            Form::Door | Form::Thin => {
                let open = Some(self.opening(cell)).filter(|&open| open < 1.0)?;
                Some(if self.pane_runs_east(cell) {
                    [[x + open, x + 1.0], [y + 0.5; 2]]
                } else {
                    [[x + 0.5; 2], [y + open, y + 1.0]]
                })
            }
        }
    }
}
