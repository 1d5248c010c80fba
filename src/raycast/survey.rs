//! Finds the wall and the panes that each column of a flat level shows.
//!
//! No wall fits between two rays that end on the same face, so the columns between them need no rays of their own.

use std::ops::Range;

use super::facet::Facet;
use super::legend::Form;
use super::render::Visible;
use super::scene::Scene;
use super::slicer::Slicer;
use super::trace::Panel;
use crate::data::{Result, memory};
use crate::pixel::{Brightness, Floats, STRIP, Slice, Vector, vectorized};
use crate::view::{Lens, Point};

/// A column whose ray has been traced.
#[derive(Clone, Copy)]
struct Traced {
    x: usize,
    panel: Option<Panel>,
    /// Whether it passed no door or pane, which are thin enough to fit between two rays.
    is_plain: bool,
}

pub(super) struct Survey {
    /// Traced columns that the survey has yet to reach, the nearest last. Halving the widest frame takes 13 places.
    pending: Vec<Traced>,
}

impl Survey {
    pub fn new() -> Result<Self> {
        Ok(Self { pending: memory::filled(32, Traced { x: 0, panel: None, is_plain: false })? })
    }

    #[inline(never)]
    pub fn run(&mut self, scene: &Scene, visible: &mut Visible) {
        visible.openings.start_flat();
        let last = scene.lens.width - 1;
        let mut left = trace(scene, visible, 0);
        let mut count = usize::from(last > 0);
        if last > 0 {
            self.pending[0] = trace(scene, visible, last);
        }
        let mut start = 0;
        while let Some(&right) = self.pending[..count].last() {
            let same_face = |a: Panel| right.panel.is_some_and(|b| (a.cell, a.face) == (b.cell, b.face));
            if left.is_plain && right.is_plain && left.panel.is_some_and(same_face) {
                (left, count) = (right, count - 1);
            } else if right.x == left.x + 1 {
                end_columns(scene, visible, left.panel.as_ref(), start..right.x);
                (start, left, count) = (right.x, right, count - 1);
            } else {
                let edge = if count < 16 { likely_edge(scene.lens, &left, &right) } else { None };
                self.pending[count] = trace(scene, visible, edge.unwrap_or(left.x.midpoint(right.x)));
                count += 1;
            }
        }
        end_columns(scene, visible, left.panel.as_ref(), start..last + 1);
        end_columns(scene, visible, None, last + 1..(last + 1).next_multiple_of(STRIP));
    }
}

/// Makes `panel`, or nothing, the wall that `columns` end on. It sets up to three more, so go from left to right.
#[inline(never)]
fn end_columns(scene: &Scene, visible: &mut Visible, panel: Option<&Panel>, columns: Range<usize>) {
    let facet = panel.map(|panel| scene.grid.facet_of(panel));
    vectorized!(slice_columns(scene, visible, facet.as_ref(), columns.clone()));
    let Some(facet) = &facet else { return };
    if let Some(lighting) = scene.lighting {
        scene.light_on(facet, lighting, columns.start, visible.walls.lights_mut(columns.clone()));
    }
    if !scene.decals.is_empty() {
        visible.panes.add_decals(scene, facet, columns, &|x| visible.walls.rows(x));
    }
}

#[inline(always)]
fn slice_columns<V: Vector>(scene: &Scene, visible: &mut Visible, facet: Option<&Facet>, columns: Range<usize>) {
    let Some(facet) = facet else {
        let (top, none) = (V::splat(scene.lens.first_floor_row() as u32), V::splat(0));
        let light = V::splat(Brightness::FULL.bits());
        for x in columns.step_by(4) {
            let slices =
                Slice { top, bottom: top, texture: none, column: none, row: none, step: none, tint: none, light };
            visible.walls.set_four(x, slices);
            visible.openings.end_four(x, V::floats(f64::INFINITY).to_array());
        }
        return;
    };
    let mut slicer = Slicer::<V>::new(scene, facet, scene.size_of(facet), columns.start, scene.tint_light_on(facet));
    let mut x = columns.start;
    while x < columns.end {
        let four = slicer.next();
        visible.walls.set_four(x, slicer.whole(&four));
        visible.openings.end_four(x, four.depths.to_array());
        x += 4;
    }
}

/// Also lists the panes that the ray passes.
#[inline(never)]
fn trace(scene: &Scene, visible: &mut Visible, x: usize) -> Traced {
    let (origin, direction, mut is_plain) = (scene.lens.origin, scene.ray(x), true);
    let panel = scene.grid.trace(origin, direction, &mut |panel| {
        is_plain = false;
        let Some(panel) = panel else { return false };
        if panel.form == Form::Thin {
            visible.panes.add_leaf(scene, &scene.grid.facet_of(panel), x..x + 1, &|_| 0..u32::MAX);
        }
        panel.form == Form::Door
    });
    Traced { x, panel, is_plain }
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
