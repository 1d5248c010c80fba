//! One ray through a flat level. Drawing and `cast` both use it, so they agree.

use std::num::NonZeroU32;

use super::grid::{BEYOND, Cell, Grid, PANE, WALL};
use super::legend::Form;
use super::walk::{LEAP_CLEARANCE, Outset, Walk};
use crate::data::limits::LEVEL_SIDE;
use crate::view::{Face, MapLine, Point};

/// Keeps the size of a wall that touches the camera finite.
pub(super) const LEAST_DEPTH: f64 = 1e-6;

impl Face {
    /// Whether the face itself runs from west to east.
    #[inline]
    pub(super) fn runs_east(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    #[inline]
    pub(super) fn met_by(direction: Point, runs_east: bool) -> Self {
        match (runs_east, if runs_east { direction.y < 0.0 } else { direction.x < 0.0 }) {
            (true, true) => Self::North,
            (true, false) => Self::South,
            (false, true) => Self::West,
            (false, false) => Self::East,
        }
    }

    /// The direction from the face's left end to its right end, for one who looks at it.
    #[inline]
    pub(super) fn rightward(self) -> Point {
        const RIGHTWARD: &[(f64, f64); 4] = &[(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
        let (x, y) = RIGHTWARD[self as usize];
        Point { x, y }
    }
}

/// The upright unit square that a ray meets: a wall's face, a door or a pane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Panel {
    pub cell: Cell,
    pub face: Face,
    pub form: Form,
    /// The foot of its left edge. A door's has slid along with the door.
    pub left: Point,
}

impl Panel {
    /// The side of a cell.
    #[inline]
    pub fn side(cell: Cell, face: Face) -> Self {
        const LEFT: &[(i32, i32); 4] = &[(0, 1), (1, 0), (0, 0), (1, 1)];
        let (x, y) = LEFT[face as usize];
        Self { cell, face, form: Form::Wall, left: Point { x: f64::from(cell.x + x), y: f64::from(cell.y + y) } }
    }

    #[inline]
    fn new(cell: Cell, face: Face, form: Form, inset: f64, slide: f64) -> Self {
        let (x, y) = match face {
            Face::North => (slide, 1.0 - inset),
            Face::South => (1.0 + slide, inset),
            Face::East => (inset, slide),
            Face::West => (1.0 - inset, 1.0 + slide),
        };
        Self { cell, face, form, left: Point { x: f64::from(cell.x) + x, y: f64::from(cell.y) + y } }
    }

    #[inline(always)]
    pub fn right(&self) -> Point {
        let along = self.face.rightward();
        Point { x: self.left.x + along.x, y: self.left.y + along.y }
    }

    /// The cell whose light falls on it.
    #[inline]
    pub fn lit_from(&self) -> Cell {
        const BEFORE: &[(i32, i32); 4] = &[(0, 1), (0, -1), (-1, 0), (1, 0)];
        let (x, y) = if self.form == Form::Wall { BEFORE[self.face as usize] } else { (0, 0) };
        Cell { x: self.cell.x + x, y: self.cell.y + y }
    }
}

/// Where a ray ends, as little as it takes to find the [`Panel`]. It is one number, so that it stays in a register.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stop(pub NonZeroU32);

impl Stop {
    /// `cell` lies in the level.
    #[inline(always)]
    fn new(Cell { x, y }: Cell, face: Face) -> Self {
        Self(NonZeroU32::MIN | (face as u32) << 1 | (x as u32 + y as u32 * LEVEL_SIDE) << 3)
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        let place = self.0.get() >> 3;
        Cell { x: (place % LEVEL_SIDE) as i32, y: (place / LEVEL_SIDE) as i32 }
    }

    #[inline(always)]
    pub fn face(self) -> Face {
        match self.0.get() >> 1 & 3 {
            0 => Face::North,
            1 => Face::South,
            2 => Face::East,
            _ => Face::West,
        }
    }
}

/// Traces rays from one origin.
pub(super) struct Tracer<'a> {
    grid: &'a Grid,
    origin: Point,
    /// Across and down, if the origin is in the level.
    outsets: Option<[Outset; 2]>,
}

impl<'a> Tracer<'a> {
    pub fn new(grid: &'a Grid, origin: Point) -> Self {
        Self { grid, origin, outsets: grid.is_near_level(origin).then(|| grid.outsets(origin, origin)) }
    }

    /// The first wall along a ray, if nothing but a few empty cells comes before it. That is so for most rays, and with
    /// nothing else to keep, their walk stays in registers.
    #[inline(always)]
    pub fn nearby_wall(&self, direction: Point) -> Option<Stop> {
        let mut walk = Walk::new(self.grid, self.outsets.as_ref()?, direction);
        let (_, crosses_row) = Walk::is_stepped(walk.sight).then(|| walk.go())?;
        (walk.sight == WALL).then(|| Stop::new(walk.cell(), Face::met_by(direction, crosses_row)))
    }

    /// The first wall along a ray, or the first door or pane for which `stops_at` says so. That hears of
    /// every door's or pane's cell that the ray enters, with the panel if the ray meets it.
    #[inline(never)]
    pub fn trace(&self, direction: Point, stops_at: &mut dyn FnMut(Option<&Panel>) -> bool) -> Option<Stop> {
        let (grid, origin) = (self.grid, self.origin);
        let (mut depth, mut later) = (0.0, None);
        let mut outsets = match &self.outsets {
            Some(outsets) => outsets,
            None => {
                depth = grid.entry_depth(origin, direction)?;
                later.insert(grid.outsets(origin, MapLine { start: origin, step: direction }.at(depth)))
            }
        };
        loop {
            // The cell that a ray starts in is never a wall to it.
            let mut walk = Walk::new(grid, outsets, direction);
            while walk.sight < PANE + LEAP_CLEARANCE {
                if walk.sight == PANE {
                    let panel = grid.pane_across(walk.cell(), origin, direction);
                    if stops_at(panel.as_ref()) {
                        return panel.map(|Panel { cell, face, .. }| Stop::new(cell, face));
                    }
                }
                let (edge, crosses_row) = walk.go();
                if walk.sight <= BEYOND {
                    let face = Face::met_by(direction, crosses_row);
                    return (walk.sight == WALL).then(|| Stop::new(walk.cell(), face));
                }
                // A ray that runs along a grid line may cross it at any depth, and must not go back there to leap.
                depth = if edge > depth { edge } else { depth };
            }
            depth += (f64::from(walk.sight - PANE) - 1.5) / direction.x.abs().max(direction.y.abs());
            outsets = later.insert(grid.outsets(origin, MapLine { start: origin, step: direction }.at(depth)));
        }
    }
}

impl Grid {
    #[inline(never)]
    fn outsets(&self, origin: Point, place: Point) -> [Outset; 2] {
        [Outset::new(origin.x, place.x, self.width), Outset::new(origin.y, place.y, self.height)]
    }

    /// Whether a point lies in the level, or in the nearer half of the blank ring round it.
    #[inline]
    fn is_near_level(&self, Point { x, y }: Point) -> bool {
        (-0.5..=f64::from(self.width) + 0.5).contains(&x) && (-0.5..=f64::from(self.height) + 0.5).contains(&y)
    }

    #[inline(always)]
    pub fn panel(&self, stop: Stop) -> Panel {
        let (cell, face) = (stop.cell(), stop.face());
        if self.sight[self.index(cell)] == PANE { self.pane_facing(cell, face) } else { Panel::side(cell, face) }
    }

    #[inline(never)]
    fn pane_facing(&self, cell: Cell, face: Face) -> Panel {
        Panel::new(cell, face, self.kind(cell).form, 0.5, self.opening(cell))
    }

    /// The door or pane in `cell`, as a ray in `direction` sees it.
    pub fn pane(&self, cell: Cell, direction: Point) -> Panel {
        self.pane_facing(cell, Face::met_by(direction, self.pane_runs_east(cell)))
    }

    /// The same, if the ray meets the part of it that is shut.
    #[inline(never)]
    fn pane_across(&self, cell: Cell, origin: Point, direction: Point) -> Option<Panel> {
        let panel = self.pane(cell, direction);
        let flip = |point: Point| if panel.face.runs_east() { point } else { Point { x: point.y, y: point.x } };
        let (origin, direction) = (flip(origin), flip(direction));
        let corner = flip(Point { x: f64::from(cell.x), y: f64::from(cell.y) });
        let depth = (corner.y + 0.5 - origin.y) / direction.y;
        let along = origin.x + direction.x * depth - corner.x;
        (depth > 0.0 && along >= self.opening(cell) && along < 1.0).then_some(panel)
    }

    /// 0 for a ray that starts in the level. Otherwise the depth at which it reaches the blank ring, if it does.
    #[inline]
    pub fn entry_depth(&self, origin: Point, direction: Point) -> Option<f64> {
        let (width, height) = (f64::from(self.width), f64::from(self.height));
        if self.is_near_level(origin) {
            return Some(0.0);
        }
        let (mut enters, mut leaves) = (0.0, f64::INFINITY);
        for (origin, direction, side) in [(origin.x, direction.x, width), (origin.y, direction.y, height)] {
            let (low, high) = ((-0.5 - origin) / direction, (side + 0.5 - origin) / direction);
            (enters, leaves) = (low.min(high).max(enters), low.max(high).min(leaves));
        }
        (enters < leaves).then_some(enters)
    }
}
