//! A straight line through a level, and the first solid thing in its way.

use super::facet::{Facet, Part};
use super::grid::{Cell, Grid};
use super::legend::Form;
use super::trace::{Panel, Tracer};
use super::walk::Axis;
use crate::view::{Face, Hit, MapLine, Point, Target};

/// Each step along it adds `direction` on the map and `slope` in height.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub origin: Point,
    pub direction: Point,
    pub height: f64,
    pub slope: f64,
}

/// What a path has met, and after how many steps.
#[derive(Clone, Copy)]
pub(super) enum Meeting {
    Facet(f64, Facet),
    /// A floor or a ceiling, with its height.
    Plane(f64, Target, f64),
}

impl Meeting {
    pub fn steps(&self) -> f64 {
        let (Self::Facet(steps, _) | Self::Plane(steps, ..)) = self;
        *steps
    }
}

impl Path {
    pub fn point_at(&self, steps: f64) -> Point {
        MapLine { start: self.origin, step: self.direction }.at(steps)
    }

    pub fn height_at(&self, steps: f64) -> f64 {
        self.height + self.slope * steps
    }

    /// Refines what `hit` gives for a number of steps and a kind.
    #[inline(never)]
    pub fn hit(&self, meeting: &Meeting, hit: &dyn Fn(f64, Target) -> Hit) -> Hit {
        match *meeting {
            Meeting::Plane(steps, target, z) => Hit { z, ..hit(steps, target) },
            Meeting::Facet(steps, ref facet) => {
                let Point { x: u, y: v } = self.place_on(facet);
                Hit { cell: facet.cell, face: Some(facet.face), u, v, ..hit(steps, Target::Wall) }
            }
        }
    }

    /// In a flat level, the first wall or door in its way on the map, or a nearer pane whose texel covers.
    #[inline(never)]
    pub fn first_panel(&self, grid: &Grid) -> Option<Meeting> {
        let stops_at = |panel: &Panel| self.is_stopped_by(grid, &grid.facet_of(panel));
        let stop = Tracer::new(grid, self.origin).trace(self.direction, &mut |panel| panel.is_some_and(stops_at))?;
        let panel = grid.panel(stop);
        let facet = grid.facet_of(&panel);
        Some(Meeting::Facet(facet.meet(self.origin, self.direction).0, facet))
    }

    /// In any level, the first solid thing. Cells beyond `reach` are taken to be as the last one before them. With
    /// `is_ground_only`, it passes all but floors and steps.
    #[inline(never)]
    pub fn first_solid(&self, grid: &Grid, reach: f64, is_ground_only: bool) -> Option<Meeting> {
        let Self { origin, direction, .. } = *self;
        let Some(entry) = grid.entry_depth(origin, direction) else {
            return self.plane_in(grid, Cell { x: -1, y: -1 }, is_ground_only);
        };
        let mut across = Axis::new(origin.x, direction.x, entry, grid.width);
        let mut down = Axis::new(origin.y, direction.y, entry, grid.height);
        let mut cell = Cell { x: across.cell, y: down.cell };
        if self.height < grid.heights(cell).floor {
            return Some(Meeting::Plane(0.0, Target::Floor, self.height));
        } else if self.height > grid.roof(cell) && !is_ground_only {
            return Some(Meeting::Plane(0.0, Target::Ceiling, self.height));
        }
        loop {
            let mut nearest = self.plane_in(grid, cell, is_ground_only);
            let (ceiling, mut has_left) = (grid.heights(cell).ceiling, false);
            if grid.may_hold_solids(cell) && !is_ground_only {
                grid.facets_in(cell, origin, &mut |facet, [left, right]| {
                    let is_right_of =
                        |end: Point| direction.along_and_across(end.x - origin.x, end.y - origin.y).1 <= 0.0;
                    let steps = facet.meet(origin, direction).0;
                    if is_right_of(left) && !is_right_of(right) && nearest.is_none_or(|it| steps <= it.steps()) {
                        let z = self.height_at(steps);
                        if facet.part == Part::Wall
                            || (z >= facet.top - facet.height && z <= ceiling && self.is_stopped_by(grid, facet))
                        {
                            (nearest, has_left) = (Some(Meeting::Facet(steps, *facet)), z > ceiling);
                        }
                    }
                });
            }
            let crosses_row = down.next <= across.next;
            let steps = if crosses_row { down.cross() } else { across.cross() };
            let next = Cell { x: across.cell, y: down.cell };
            let is_last = (!grid.contains(cell) && grid.is_behind(cell, Cell { x: across.step, y: down.step }))
                || next.is_beyond(origin, reach);
            if is_last || nearest.is_some_and(|it| matches!(it, Meeting::Facet(..)) || it.steps() < steps) {
                return nearest.filter(|_| !has_left);
            }
            let (z, is_wall) = (self.height_at(steps), grid.is_whole_wall(next) && !is_ground_only);
            let roof = if is_ground_only { f64::INFINITY } else { grid.roof(next) };
            let part = match () {
                // From under the sky, walls and roofs end at this cell's ceiling height.
                () if (is_wall || roof.is_finite()) && z > ceiling && !grid.roof(cell).is_finite() => return None,
                () if is_wall => Part::Wall,
                () if z < grid.heights(next).floor => Part::Step,
                () if z > roof => Part::Lintel,
                () => {
                    cell = next;
                    continue;
                }
            };
            return Some(Meeting::Facet(
                steps.max(0.0),
                grid.facet(&Panel::side(next, Face::met_by(direction, crosses_row)), part),
            ));
        }
    }

    /// Where it meets a cell's floor or ceiling, if that went on without end.
    #[inline(never)]
    pub fn plane_in(&self, grid: &Grid, cell: Cell, is_ground_only: bool) -> Option<Meeting> {
        let goes_down = self.slope < 0.0 || is_ground_only;
        let (target, z) =
            if goes_down { (Target::Floor, grid.heights(cell).floor) } else { (Target::Ceiling, grid.roof(cell)) };
        let steps = (z - self.height) / self.slope;
        steps.is_finite().then_some(Meeting::Plane(steps.max(0.0), target, z))
    }

    /// Where it meets a facet's picture, from 0 to 1 across and down.
    #[inline(never)]
    pub fn place_on(&self, facet: &Facet) -> Point {
        let (steps, past_left) = facet.meet(self.origin, self.direction);
        facet.place_at(past_left, self.height_at(steps))
    }

    /// Whether a leaf is a door, or a pane whose texel covers.
    fn is_stopped_by(&self, grid: &Grid, leaf: &Facet) -> bool {
        let (kind, texture) = (grid.kind(leaf.cell), grid.legend.surface(leaf.surface).read());
        kind.form == Form::Door
            || texture.is_ok_and(|it| grid.legend.figure(kind).look.covers(&it.texels(), self.place_on(leaf)))
    }
}
