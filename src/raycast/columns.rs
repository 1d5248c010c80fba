//! What each column of the frame sees.
//!
//! No wall fits between two rays that end on the same face, so the columns between them need no rays of their own.

use super::grid::Cell;
use super::legend::Form;
use super::scene::{Scene, Slices};
use super::trace::Panel;
use crate::data::{Result, memory};
use crate::view::{Lens, Point};

/// A column shows this many see-through panes, the nearest ones.
const PANES: usize = 32;

/// A column whose ray has been traced.
#[derive(Clone, Copy)]
struct Traced {
    x: usize,
    panel: Option<Panel>,
    /// Whether it passed no door or pane, which are thin enough to fit between two rays.
    is_plain: bool,
}

pub(super) struct Columns {
    pub slices: Slices,
    /// For each column, the panes still to draw, nearest first, with their depths.
    panes: Vec<[(Cell, f32); PANES]>,
    pane_counts: Vec<u8>,
    pub has_panes: bool,
    /// Traced columns that the survey has yet to reach, the nearest last. Halving the widest frame takes 13 places.
    pending: Vec<Traced>,
}

impl Columns {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Ok(Self {
            slices: Slices::new(width, height)?,
            panes: memory::filled(width, [(Cell::default(), 0.0); PANES])?,
            pane_counts: memory::filled(width, 0)?,
            has_panes: false,
            pending: memory::filled(32, Traced { x: 0, panel: None, is_plain: false })?,
        })
    }

    #[inline(never)]
    pub fn survey(&mut self, scene: &Scene) {
        if std::mem::take(&mut self.has_panes) {
            self.pane_counts.fill(0);
        }
        let last = self.pane_counts.len() - 1;
        let mut left = self.trace(scene, 0);
        let mut count = usize::from(last > 0);
        if last > 0 {
            self.pending[0] = self.trace(scene, last);
        }
        let mut start = 0;
        while let Some(&right) = self.pending[..count].last() {
            let same_face = |a: Panel| right.panel.is_some_and(|b| (a.cell, a.face) == (b.cell, b.face));
            if left.is_plain && right.is_plain && left.panel.is_some_and(same_face) {
                (left, count) = (right, count - 1);
            } else if right.x == left.x + 1 {
                self.slices.fill(scene, left.panel.as_ref(), start..right.x);
                (start, left, count) = (right.x, right, count - 1);
            } else {
                let edge = if count < 16 { likely_edge(scene.lens, &left, &right) } else { None };
                self.pending[count] = self.trace(scene, edge.unwrap_or(left.x.midpoint(right.x)));
                count += 1;
            }
        }
        self.slices.fill(scene, left.panel.as_ref(), start..last + 1);
        self.slices.fill(scene, None, self.slices.walls.padding());
    }

    /// Takes the farthest pane of column `x` that is still to draw, if it lies deeper than `depth`.
    pub fn take_pane_behind(&mut self, x: usize, depth: f32) -> Option<Cell> {
        let farthest = self.pane_counts[x].checked_sub(1)?;
        let (cell, pane_depth) = self.panes[x][usize::from(farthest)];
        (pane_depth > depth).then(|| {
            self.pane_counts[x] = farthest;
            cell
        })
    }

    #[inline(never)]
    fn trace(&mut self, scene: &Scene, x: usize) -> Traced {
        let (origin, direction, mut is_plain) = (scene.lens.origin, scene.ray(x), true);
        let panel = scene.grid.trace(origin, direction, &mut |panel| {
            is_plain = false;
            let Some(panel) = panel else { return false };
            if panel.form == Form::Thin
                && let Some(place) = self.panes[x].get_mut(usize::from(self.pane_counts[x]))
            {
                *place = (panel.cell, panel.meet(origin, direction).0 as f32);
                self.pane_counts[x] += 1;
                self.has_panes = true;
            }
            panel.form == Form::Door
        });
        Traced { x, panel, is_plain }
    }
}

/// A column strictly between two others that is worth a ray: where the left one's face ends, or the right one's begins.
fn likely_edge(lens: &Lens, left: &Traced, right: &Traced) -> Option<usize> {
    let column = |corner: Point| lens.project(corner.x, corner.y, 0.0).map(|corner| lens.column_from(corner.x));
    let lies_between = |edge: &usize| (left.x + 1..=right.x).contains(edge);
    if let Some(after) = left.panel.and_then(|panel| column(panel.right())).filter(lies_between) {
        return Some((after - 1).max(left.x + 1));
    }
    right.panel.and_then(|panel| column(panel.left)).filter(lies_between).map(|first| first.min(right.x - 1))
}
