//! Which cells have been seen. Nothing is kept until a game asks.

use super::Raycaster;
use super::grid::{Cell, Grid};
use super::legend::Form;
use crate::data::{Corner, Result, limits, memory, require};
use crate::view::{Bounds, Point};

pub(crate) const DEFAULT_EXPLORING_DISTANCE: f64 = 32.0;
/// Rays to a cell's width at the far end, so that few walls slip between them even at a glancing angle.
const RAYS_A_CELL: f64 = 8.0;
const MOST_RAYS: f64 = 2048.0;

/// A bit for each cell, or none at all.
#[derive(Default)]
pub(super) struct Seen(Vec<u8>);

impl Seen {
    #[inline]
    pub fn has(&self, grid: &Grid, cell: Cell) -> bool {
        grid.contains(cell)
            && self.0.get(grid.index(cell) / 8).is_some_and(|bits| bits >> (grid.index(cell) % 8) & 1 != 0)
    }

    /// For a cell of the level. Only the first call can fail.
    #[inline(never)]
    pub fn set(&mut self, grid: &Grid, cell: Cell, is_seen: bool) -> Result<()> {
        if self.0.is_empty() {
            self.0 = memory::filled(grid.sight.len().div_ceil(8), 0)?;
        }
        let (bits, shift) = (&mut self.0[grid.index(cell) / 8], grid.index(cell) % 8);
        *bits = *bits & !(1 << shift) | u8::from(is_seen) << shift;
        Ok(())
    }

    /// Notes the cells whose floor, wall, step or lintel shows along a direction, however far up or down the eye looks.
    fn look(&mut self, grid: &Grid, origin: [f64; 2], eye: f64, direction: [f64; 2], distance: f64) -> Result<()> {
        let (mut cell, mut near) = (Cell::at(origin[0], origin[1]), 0.0);
        // The slopes between which nothing has come in the way.
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        let slope = |z: f64, depth: f64| (z - eye) / depth.max(1e-9);
        while near <= distance && low < high {
            let exit = |at: i32, axis: usize| {
                (f64::from(at + i32::from(direction[axis] > 0.0)) - origin[axis]).abs() / direction[axis].abs()
            };
            let (across, down) = (exit(cell.x, 0), exit(cell.y, 1));
            let (far, heights, form) = (across.min(down), grid.heights(cell), grid.kind(cell).form);
            let (step, lintel) = (slope(heights.floor, near), slope(grid.roof(cell), near));
            let ground = slope(heights.floor, far);
            let mut shows = step.max(ground) > low || lintel < high;
            (low, high) = (low.max(step), high.min(lintel));
            if grid.block(cell).is_some_and(|block| entry(block.bounds, block.corner, origin, direction).is_some()) {
                (shows, high) = (true, low);
            }
            for leaf in grid.leaves(cell).iter().flatten() {
                let Some(depth) = entry(leaf.bounds, None, origin, direction) else { continue };
                shows = true;
                if form == Form::Door {
                    high = grid.gap_under(cell, leaf).map_or(low, |bottom| high.min(slope(bottom, depth)));
                }
            }
            if shows && form != Form::Blank {
                self.set(grid, cell, true)?;
            }
            let ceiling = grid.roof(cell);
            if far == down {
                cell.y += direction[1].signum() as i32;
            } else {
                cell.x += direction[0].signum() as i32;
            }
            // From under the sky, walls and roofs end at this cell's ceiling height.
            let is_built = grid.roof(cell).is_finite() || grid.is_filled(cell);
            let top = if is_built { heights.ceiling } else { ceiling };
            (near, low, high) = (far, low.max(ground), high.min(slope(top, far)));
        }
        Ok(())
    }
}

/// How far along a ray a box begins, or the half of it at `corner`. A ray that starts in it does not meet it.
#[inline(never)]
fn entry(bounds: Bounds, corner: Option<Corner>, origin: [f64; 2], direction: [f64; 2]) -> Option<f64> {
    let (mut enters, mut leaves) = (f64::NEG_INFINITY, f64::INFINITY);
    // Keeps the part of the ray where `start + rate × depth` is not negative.
    let mut keep = |start: f64, rate: f64| match -start / rate {
        depth if rate.is_sign_positive() => enters = enters.max(depth),
        depth => leaves = leaves.min(depth),
    };
    for axis in 0..2 {
        keep(origin[axis] - bounds[axis][0], direction[axis]);
        keep(bounds[axis][1] - origin[axis], -direction[axis]);
    }
    if let Some([x, y]) = corner.map(Corner::direction) {
        let start = (origin[0] - bounds[0][0] - 0.5) * x + (origin[1] - bounds[1][0] - 0.5) * y;
        keep(start, direction[0] * x + direction[1] * y);
    }
    (0.0 <= enters && enters <= leaves).then_some(enters)
}

impl Raycaster {
    /// Notes the cells that this camera now sees, up to `distance` away, which is at most 256. Without one it is 32,
    /// or where the fog hides all if that is nearer. Walls, shut doors, steps and lintels hide cells, and panes do not.
    pub fn explore(&mut self, distance: Option<f64>) -> Result<()> {
        let fog = self.fog().map_or(f64::INFINITY, |fog| fog.far());
        let distance = distance.unwrap_or(fog.clamp(0.0, DEFAULT_EXPLORING_DISTANCE));
        require((0.0..=limits::EXPLORING_DISTANCE).contains(&distance), &("distance", "from 0 to 256"))?;
        let (lens, fov, world) = (self.view.lens()?, self.camera.fov, &mut *self.world.borrow_mut());
        let rays = (fov * distance * RAYS_A_CELL).ceil().clamp(1.0, MOST_RAYS);
        for ray in 0..=rays as u32 {
            let turn = Point::toward(fov * (f64::from(ray) / rays - 0.5));
            let (x, y) = turn.along_and_across(lens.forward.x, lens.forward.y);
            world.seen.look(&world.grid, [lens.origin.x, lens.origin.y], lens.eye, [x, y], distance)?;
        }
        Ok(())
    }

    /// Whether a cell has been seen.
    pub fn seen_at(&self, cell: Cell) -> bool {
        let world = self.world.borrow();
        world.seen.has(&world.grid, cell)
    }

    /// Puts a cell on the automap, or takes it off.
    pub fn set_seen(&mut self, cell: Cell, is_seen: bool) -> Result<()> {
        let world = &mut *self.world.borrow_mut();
        world.grid.require_inside(cell)?;
        world.seen.set(&world.grid, cell, is_seen)
    }
}
