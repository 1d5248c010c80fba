//! What each column of the frame sees.
//!
//! No wall fits between two rays that end on the same face, so the columns between them need no rays of their own.

use std::ops::Range;

use super::grid::{Cell, Grid};
use super::legend::{Form, SurfaceId};
use super::trace::Panel;
use crate::data::{Result, memory};
use crate::pixel::{ROW_BITS, Texels, Tint, WallColumn, round_bits};
use crate::view::{Fog, Lens, Point};

/// A column shows this many see-through panes, the nearest ones.
const PANES: usize = 32;

/// One column of a panel on screen.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub top: u32,
    pub bottom: u32,
    pub surface: SurfaceId,
    texture_column: u16,
    row: u32,
    step: u32,
    tint: Tint,
}

impl Slice {
    const NOTHING: Self = Self { top: 0, bottom: 0, surface: 0, texture_column: 0, row: 0, step: 0, tint: Tint::NONE };

    #[inline(always)]
    pub fn on<'a>(&self, texels: Texels<'a>) -> WallColumn<'a> {
        let column = texels.part(usize::from(self.texture_column), 0, 1, texels.height());
        WallColumn::new(column, (self.top, self.bottom), (self.row, self.step), self.tint)
    }
}

/// All that it takes to turn a panel into slices.
pub(super) struct Scene<'a> {
    pub grid: &'a Grid,
    pub lens: &'a Lens,
    pub fog: Option<&'a Fog>,
    pub shade: f64,
}

impl Scene<'_> {
    /// Works out the slices and depths of `panel` from column `first` on.
    #[inline(never)]
    pub fn slice(&self, panel: &Panel, first: usize, slices: &mut [Slice], depths: &mut [f32]) {
        let (lens, surface) = (self.lens, self.grid.kind(panel.cell).faces[panel.face as usize]);
        let texture = self.grid.legend.surface(surface);
        let (width, height) = (f64::from(texture.width()), f64::from(texture.height()) * f64::from(1 << ROW_BITS));
        let light = self.grid.light(panel.lit_from()) * if panel.face.runs_east() { self.shade } else { 1.0 };
        let (rays, rows_a_depth, rise) = (lens.unit_line(), height / lens.focal, (lens.eye - 1.0) * lens.focal);
        let within = |value: f64, end: f64| if value > 0.0 { if value < end { value } else { end } } else { 0.0 };
        for (x, (slice, column_depth)) in (first..).zip(slices.iter_mut().zip(depths)) {
            let (depth, from_left) = panel.meet(lens.origin, rays.at(x as f64));
            let nearness = 1.0 / depth;
            let edge = lens.horizon_row + rise * nearness;
            let (top, step) = (lens.row_from(edge), depth * rows_a_depth);
            *column_depth = depth as f32;
            *slice = Slice {
                top: top as u32,
                bottom: lens.row_from(edge + lens.focal * nearness) as u32,
                surface,
                texture_column: round_bits(within((from_left * width).floor(), width - 1.0)) as u16,
                row: round_bits(within((top as f64 + 0.5 - edge) * step, height - 1.0)),
                step: round_bits(within(step, height - 1.0)),
                tint: Fog::tint(self.fog, light, depth),
            };
        }
    }

    pub fn ray(&self, x: usize) -> Point {
        self.lens.ray(x as f64 + 0.5)
    }
}

/// A column whose ray has been traced.
#[derive(Clone, Copy)]
struct Traced {
    x: usize,
    panel: Option<Panel>,
    /// Whether it passed no door or pane, which are thin enough to fit between two rays.
    is_plain: bool,
}

pub(super) struct Columns {
    pub slices: Vec<Slice>,
    pub depths: Vec<f32>,
    /// For each column, the panes still to draw, nearest first, with their depths.
    panes: Vec<[(Cell, f32); PANES]>,
    pane_counts: Vec<u8>,
    pub has_panes: bool,
}

impl Columns {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self {
            slices: memory::filled(width, Slice::NOTHING)?,
            depths: memory::filled(width, 0.0)?,
            panes: memory::filled(width, [(Cell::default(), 0.0); PANES])?,
            pane_counts: memory::filled(width, 0)?,
            has_panes: false,
        })
    }

    pub fn survey(&mut self, scene: &Scene) {
        if std::mem::take(&mut self.has_panes) {
            self.pane_counts.fill(0);
        }
        let last = self.slices.len() - 1;
        let mut left = self.trace(scene, 0);
        // Traced columns to the right of `left`, the nearest last. Halving needs 13 places for the widest frame.
        let (mut pending, mut count) = ([left; 32], usize::from(last > 0));
        if last > 0 {
            pending[0] = self.trace(scene, last);
        }
        let mut start = 0;
        while let Some(&right) = pending[..count].last() {
            let same_face = |a: Panel| right.panel.is_some_and(|b| (a.cell, a.face) == (b.cell, b.face));
            if left.is_plain && right.is_plain && left.panel.is_some_and(same_face) {
                (left, count) = (right, count - 1);
            } else if right.x == left.x + 1 {
                self.fill(scene, left.panel, start..right.x);
                (start, left, count) = (right.x, right, count - 1);
            } else {
                let edge = if count < 16 { likely_edge(scene.lens, &left, &right) } else { None };
                pending[count] = self.trace(scene, edge.unwrap_or(left.x.midpoint(right.x)));
                count += 1;
            }
        }
        self.fill(scene, left.panel, start..last + 1);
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

    fn fill(&mut self, scene: &Scene, panel: Option<Panel>, columns: Range<usize>) {
        let (slices, depths) = (&mut self.slices[columns.clone()], &mut self.depths[columns.clone()]);
        if let Some(panel) = panel {
            return scene.slice(&panel, columns.start, slices, depths);
        }
        let horizon = scene.lens.first_floor_row() as u32;
        slices.fill(Slice { top: horizon, bottom: horizon, ..Slice::NOTHING });
        depths.fill(f32::INFINITY);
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
