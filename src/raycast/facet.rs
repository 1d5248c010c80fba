//! The upright surfaces of a level. Drawing and `cast` both meet these, so they agree.

use std::ops::Range;

use super::grid::{Cell, Grid};
use super::legend::{Form, SurfaceId};
use super::trace::{LEAST_DEPTH, Panel};
use crate::data::{CellHeights, Corner};
use crate::view::{Bounds, Face, Lens, MapLine, Point};

/// Light is taken this far in front of a facet, which for a door decides the side.
const BEFORE: f64 = 0.01;

/// What of a cell a facet belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Wall,
    /// What lies below the floor.
    Step,
    /// What lies above the ceiling.
    Lintel,
    /// A door or a pane. Its picture is stretched over the cell's height, and the others' repeat.
    Leaf,
}

/// An upright picture in the level, as it is seen from one side.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub cell: Cell,
    pub face: Face,
    pub part: Part,
    pub surface: SurfaceId,
    /// The foot of the picture's left edge, the direction to its right edge, and how far that is.
    pub left: Point,
    pub rightward: Point,
    pub width: f64,
    /// The height of the picture's top edge, and how far below that it ends or repeats.
    pub top: f64,
    pub height: f64,
    /// The cell whose light falls on it.
    pub lit_from: Cell,
}

impl Facet {
    /// How far a point lies past its left edge, and how far in front of it.
    #[inline(always)]
    pub fn place_of(&self, point: Point) -> (f64, f64) {
        self.rightward.along_and_across(point.x - self.left.x, point.y - self.left.y)
    }

    /// How many times `direction` it takes to reach its plane, and how far from its left edge that is.
    #[inline]
    pub fn meet(&self, origin: Point, direction: Point) -> (f64, f64) {
        let (past_left, gap) = self.place_of(origin);
        let (drift, approach) = self.rightward.along_and_across(direction.x, direction.y);
        let depth = -gap / approach;
        let depth = if depth > LEAST_DEPTH { depth } else { LEAST_DEPTH };
        (depth, past_left + drift * depth)
    }

    /// Along a line of rays, one over its depth (its *nearness*) changes evenly, and so does this: how far past its left
    /// edge a ray meets it, over the depth. It gives both, for a ray or for what each column adds to one.
    #[inline(always)]
    pub fn over_depth(&self, origin: Point, ray: Point) -> (f64, f64) {
        let (past_left, gap) = self.place_of(origin);
        let (drift, approach) = self.rightward.along_and_across(ray.x, ray.y);
        let nearness = -approach / if gap > LEAST_DEPTH { gap } else { LEAST_DEPTH };
        (nearness, past_left * nearness + drift)
    }

    /// Its foot, from its left edge on.
    #[inline(always)]
    pub fn foot(&self) -> MapLine {
        MapLine { start: self.left, step: self.rightward }
    }

    /// The same, where its light is taken.
    #[inline(always)]
    pub fn lit_line(&self) -> MapLine {
        in_front(self.foot())
    }

    /// The place on its picture, from 0 to 1 across and down.
    pub fn place_at(&self, past_left: f64, z: f64) -> Point {
        let down = (self.top - z) / self.height;
        let repeats = self.part != Part::Leaf && !(0.0..=1.0).contains(&down);
        Point { x: (past_left / self.width).clamp(0.0, 1.0), y: if repeats { down - down.floor() } else { down } }
    }
}

impl Grid {
    /// A side of a cell, or the whole of a door or a pane.
    #[inline(always)]
    pub fn facet(&self, panel: &Panel, part: Part) -> Facet {
        self.facet_at(panel.cell, panel.face, part, panel.left, panel.lit_from())
    }

    #[inline(never)]
    fn facet_at(&self, cell: Cell, face: Face, part: Part, left: Point, lit_from: Cell) -> Facet {
        let kind = self.kind(cell);
        let (surface, top, height) = if part == Part::Wall {
            let is_at_end = |_: &SurfaceId| self.pane_runs_east(lit_from) != face.runs_east();
            let jamb = if self.legend.has_shapes { self.kind(lit_from).jamb.filter(is_at_end) } else { None };
            (jamb.unwrap_or(kind.faces[face as usize]), 1.0, 1.0)
        } else {
            let CellHeights { floor, ceiling } = self.heights(cell);
            match part {
                Part::Step => (kind.sides[face as usize], floor, 1.0),
                Part::Lintel => (kind.sides[face as usize], ceiling, 1.0),
                _ => (kind.faces[0], ceiling + (ceiling - floor) * self.rise_of(cell), ceiling - floor),
            }
        };
        Facet { cell, face, part, surface, left, rightward: face.rightward(), width: 1.0, top, height, lit_from }
    }

    /// What a ray through a flat level has met.
    #[inline(always)]
    pub fn facet_of(&self, panel: &Panel) -> Facet {
        self.facet(panel, if panel.form == Form::Wall { Part::Wall } else { Part::Leaf })
    }

    /// Visits what stands within a cell and faces `viewer`, with the left and the right end of what is there of it.
    /// No two of them overlap, seen from there.
    #[inline(never)]
    pub fn facets_in(&self, cell: Cell, viewer: Point, visit: &mut dyn FnMut(&Facet, [Point; 2])) {
        let mut visit_sides = |owner: Cell, part, bounds: Bounds, corner: Option<Corner>, slide: Point| {
            let center = Point { x: f64::from(owner.x) + 0.5 + slide.x, y: f64::from(owner.y) + 0.5 + slide.y };
            let points = outline(bounds, corner);
            for place in 0..4 {
                let ends @ [first, last] = [points[place], points[(place + 1) % 4]];
                let (x, y) = (last.x - first.x, last.y - first.y);
                let length = (x * x + y * y).sqrt();
                let rightward = Point { x: x / length, y: y / length };
                // A side of no length has no direction, and fails this.
                if rightward.along_and_across(viewer.x - first.x, viewer.y - first.y).1 > 0.0 {
                    let face = if x == 0.0 {
                        if y > 0.0 { Face::East } else { Face::West }
                    } else if x > 0.0 {
                        Face::North
                    } else {
                        Face::South
                    };
                    let width = length.max(1.0);
                    let to_middle = rightward.along_and_across(center.x - first.x, center.y - first.y).0;
                    let left = MapLine { start: first, step: rightward }.at(to_middle - width / 2.0);
                    let Point { x, y } = in_front(MapLine { start: first, step: rightward }).at(length / 2.0);
                    visit(&Facet { rightward, width, ..self.facet_at(owner, face, part, left, Cell::at(x, y)) }, ends);
                }
            }
        };
        if let Some(block) = self.block(cell) {
            visit_sides(block.owner, Part::Wall, block.bounds, block.corner, block.slide);
        }
        for leaf in self.leaves(cell).iter().flatten() {
            let slide = if self.pane_runs_east(cell) {
                Point { x: leaf.slide, y: 0.0 }
            } else {
                Point { x: 0.0, y: leaf.slide }
            };
            visit_sides(cell, Part::Leaf, leaf.bounds, None, slide);
        }
    }
}

#[inline(always)]
fn in_front(MapLine { start, step }: MapLine) -> MapLine {
    MapLine { start: Point { x: start.x - step.y * BEFORE, y: start.y + step.x * BEFORE }, step }
}

/// The corners of a box, each to the left of the next for one who looks from outside. Of a triangle, one stands twice.
fn outline([[west, east], [north, south]]: Bounds, corner: Option<Corner>) -> [Point; 4] {
    let point = |x, y| Point { x, y };
    let mut points = [point(west, south), point(east, south), point(east, north), point(west, north)];
    if let Some(corner) = corner {
        let opposite = match corner {
            Corner::Northeast => 0,
            Corner::Northwest => 1,
            Corner::Southwest => 2,
            Corner::Southeast => 3,
        };
        points[opposite] = points[(opposite + 1) % 4];
    }
    points
}

impl Lens {
    /// Parts `columns` into those whose rays point to the left of a direction, and those that point to its right.
    #[inline]
    pub(super) fn either_side_of(&self, x: f64, y: f64, columns: Range<usize>) -> [Range<usize>; 2] {
        let (depth, side) = self.forward.along_and_across(x, y);
        let edge = self.column_from(self.center_column + side * self.focal / depth).min(columns.end).max(columns.start);
        let (first, second) = (columns.start..edge, edge..columns.end);
        if depth.is_sign_negative() { [second, first] } else { [first, second] }
    }

    /// Those of `columns` whose rays pass between a left and a right end.
    #[inline(never)]
    pub(super) fn between(&self, [left, right]: [Point; 2], columns: Range<usize>) -> Range<usize> {
        let [_, columns] = self.either_side_of(left.x - self.origin.x, left.y - self.origin.y, columns);
        let [columns, _] = self.either_side_of(right.x - self.origin.x, right.y - self.origin.y, columns);
        columns
    }
}
