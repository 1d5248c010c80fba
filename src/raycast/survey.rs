//! Finds the wall and the panes that each column of a flat level shows.
//!
//! No wall fits between two rays that end on the same face, so the columns between them need no rays of their own.

use std::ops::Range;

use super::facet::Facet;
use super::legend::Form;
use super::render::Visible;
use super::scene::Scene;
use super::slicer::Slicer;
use super::trace::{Panel, Stop, Tracer};
use crate::data::{Result, memory};
use crate::pixel::{Brightness, Floats, STRIP, Slice, Vector, vectorized};
use crate::view::{Lens, Point};

/// A column, and what its ray met.
#[derive(Clone, Copy)]
struct Traced {
    x: usize,
    stop: Option<Stop>,
    /// Whether it passed no door or pane, which are thin enough to fit between two rays.
    is_plain: bool,
}

/// With more columns than this pending, the survey stops guessing, and halves.
const MOST_GUESSED: usize = 16;

pub(super) struct Survey {
    /// Traced columns that the survey has yet to reach, the nearest last. Halving the widest frame takes 13 places.
    pending: Vec<Traced>,
}

impl Survey {
    pub fn new() -> Result<Self> {
        Ok(Self { pending: memory::filled(2 * MOST_GUESSED, Traced { x: 0, stop: None, is_plain: false })? })
    }

    #[inline(never)]
    pub fn run(&mut self, scene: &Scene, visible: &mut Visible) {
        visible.openings.start_flat();
        let (tracer, last) = (&Tracer::new(scene.grid, scene.lens.origin), scene.lens.width - 1);
        let (mut left, mut count) = (Traced { x: 0, stop: None, is_plain: false }, usize::from(last > 0));
        trace(scene, tracer, visible, 0, &mut left);
        if last > 0 {
            trace(scene, tracer, visible, last, &mut self.pending[0]);
        }
        let mut start = 0;
        while let Some(&right) = self.pending[..count].last() {
            if left.is_plain && right.is_plain && left.stop.is_some() && left.stop == right.stop {
                (left, count) = (right, count - 1);
            } else if right.x == left.x + 1 {
                end_columns(scene, visible, left.stop, start..right.x);
                (start, left, count) = (right.x, right, count - 1);
            } else {
                // An edge takes a ray on each side of it.
                let edge = if count < MOST_GUESSED { likely_edge(scene.lens, &left, &right) } else { None };
                let mut x = edge.unwrap_or(left.x.midpoint(right.x));
                if x < right.x {
                    trace(scene, tracer, visible, x, &mut self.pending[count]);
                    count += 1;
                }
                x -= 1;
                if edge.is_some() && x > left.x {
                    trace(scene, tracer, visible, x, &mut self.pending[count]);
                    count += 1;
                }
            }
        }
        end_columns(scene, visible, left.stop, start..last + 1);
        if !(last + 1).is_multiple_of(STRIP) {
            end_columns(scene, visible, None, last + 1..(last + 1).next_multiple_of(STRIP));
        }
    }
}

/// Makes `stop`, or nothing, the wall that `columns` end on. It sets up to three more, so go from left to right.
#[inline(never)]
fn end_columns(scene: &Scene, visible: &mut Visible, stop: Option<Stop>, columns: Range<usize>) {
    let facet = stop.map(|stop| scene.grid.facet_of(&scene.grid.panel(stop)));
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
fn trace(scene: &Scene, tracer: &Tracer, visible: &mut Visible, x: usize, traced: &mut Traced) {
    (traced.x, traced.is_plain) = (x, true);
    traced.stop = tracer.trace(scene.ray(x), &mut |panel| {
        traced.is_plain = false;
        let Some(panel) = panel else { return false };
        if panel.form == Form::Thin {
            visible.panes.add_leaf(scene, &scene.grid.facet_of(panel), x..x + 1, &|_| 0..u32::MAX);
        }
        panel.form == Form::Door
    });
}

/// The first column past the left one's face, or else the first of the right one's, if that lies between the two.
#[inline(always)]
fn likely_edge(lens: &Lens, left: &Traced, right: &Traced) -> Option<usize> {
    let edge_at = |Point { x, y }| {
        let (ahead, side) = lens.ahead_and_side(x, y);
        let edge = lens.column_from(lens.center_column + side * lens.focal / ahead);
        (left.x < edge && edge <= right.x).then_some(edge)
    };
    let side_of = |stop: Stop| Panel::side(stop.cell, stop.face);
    left.stop.and_then(|stop| edge_at(side_of(stop).right())).or_else(|| edge_at(side_of(right.stop?).left))
}
