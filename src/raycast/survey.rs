//! Finds the wall and the panes that each column of a flat level shows.
//!
//! No wall fits between two rays that end on the same face, so the columns between them need no rays of their own.

use std::num::NonZeroU32;
use std::ops::Range;

use super::facet::Facet;
use super::legend::Form;
use super::render::Visible;
use super::scene::Scene;
use super::slicer::Slicer;
use super::trace::{Panel, Stop, Tracer};
use crate::data::{Result, memory};
use crate::pixel::{Baseline, Brightness, Floats, STRIP, Slice, Vector, vectorized};
use crate::view::{Lens, Point};

/// A column, and what its ray met. It is one number, because copying what was stored field by field stalls a processor.
#[derive(Clone, Copy)]
struct Traced(u64);

impl Traced {
    /// `is_plain` says that it passed no door or pane, which are thin enough to fit between two rays.
    #[inline(always)]
    fn new(x: usize, stop: Option<Stop>, is_plain: bool) -> Self {
        Self(u64::from(stop.map_or(0, |stop| stop.0.get())) | u64::from(is_plain) << 32 | (x as u64) << 33)
    }

    #[inline(always)]
    fn x(self) -> usize {
        (self.0 >> 33) as usize
    }

    #[inline(always)]
    fn stop(self) -> Option<Stop> {
        NonZeroU32::new(self.0 as u32).map(Stop)
    }

    /// Whether every ray between the two must end where they do.
    #[inline(always)]
    fn spans_to(self, other: Self) -> bool {
        self.stop().is_some() && self.stop() == other.stop() && (self.0 & other.0) >> 32 & 1 != 0
    }
}

/// With more columns than this pending, the survey stops guessing, and halves.
const MOST_GUESSED: usize = 16;

pub(super) struct Survey {
    /// Traced columns that the survey has yet to reach, the nearest last. Halving the widest frame takes 13 places.
    pending: Vec<Traced>,
}

impl Survey {
    pub fn new() -> Result<Self> {
        Ok(Self { pending: memory::filled(2 * MOST_GUESSED, Traced(0))? })
    }

    #[inline(never)]
    pub fn run(&mut self, scene: &Scene, visible: &mut Visible) {
        visible.openings.start_flat();
        let (tracer, last) = (&Tracer::new(scene.grid, scene.lens.origin), scene.lens.width - 1);
        let (mut left, mut count) = (trace(scene, tracer, visible, 0), usize::from(last > 0));
        if last > 0 {
            self.pending[0] = trace(scene, tracer, visible, last);
        }
        let mut start = 0;
        while let Some(&right) = self.pending[..count].last() {
            if left.spans_to(right) {
                (left, count) = (right, count - 1);
            } else if right.x() == left.x() + 1 {
                end_columns(scene, visible, left.stop(), start..right.x());
                (start, left, count) = (right.x(), right, count - 1);
            } else {
                // An edge takes a ray on each side of it.
                let edge = if count < MOST_GUESSED { likely_edge(scene.lens, left, right) } else { None };
                let x = edge.unwrap_or(left.x().midpoint(right.x()));
                if x < right.x() {
                    self.pending[count] = trace(scene, tracer, visible, x);
                    count += 1;
                }
                if edge.is_some() && x - 1 > left.x() {
                    self.pending[count] = trace(scene, tracer, visible, x - 1);
                    count += 1;
                }
            }
        }
        end_columns(scene, visible, left.stop(), start..last + 1);
        if !(last + 1).is_multiple_of(STRIP) {
            end_columns(scene, visible, None, last + 1..(last + 1).next_multiple_of(STRIP));
        }
    }
}

/// Makes `stop`, or nothing, the wall that `columns` end on. It sets up to three more, so go from left to right.
#[inline(never)]
fn end_columns(scene: &Scene, visible: &mut Visible, stop: Option<Stop>, columns: Range<usize>) {
    let Some(stop) = stop else { return end_in_nothing(scene.lens, visible, columns) };
    let facet = &scene.grid.facet_of(&scene.grid.panel(stop));
    vectorized!(slice_columns(scene, visible, facet, columns.clone()));
    if let Some(lighting) = scene.lighting {
        scene.light_on(facet, lighting, columns.start, visible.walls.lights_mut(columns.clone()));
    }
    if !scene.decals.is_empty() {
        visible.panes.add_decals(scene, facet, columns, &|x| visible.walls.rows(x));
    }
}

#[inline(never)]
fn end_in_nothing(lens: &Lens, visible: &mut Visible, columns: Range<usize>) {
    let (top, none) = (Baseline::splat(lens.first_floor_row() as u32), Baseline::splat(0));
    let light = Baseline::splat(Brightness::FULL.bits());
    for x in columns.step_by(4) {
        let slices = Slice { top, bottom: top, texture: none, column: none, row: none, step: none, tint: none, light };
        visible.walls.set_four(x, slices);
        visible.openings.end_four(x, [f32::INFINITY; 4]);
    }
}

#[inline(always)]
fn slice_columns<V: Vector>(scene: &Scene, visible: &mut Visible, facet: &Facet, columns: Range<usize>) {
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
fn trace(scene: &Scene, tracer: &Tracer, visible: &mut Visible, x: usize) -> Traced {
    match tracer.nearby_wall(scene.ray(x)) {
        stop @ Some(_) => Traced::new(x, stop, true),
        None => trace_further(scene, tracer, visible, x),
    }
}

#[inline(never)]
fn trace_further(scene: &Scene, tracer: &Tracer, visible: &mut Visible, x: usize) -> Traced {
    let mut is_plain = true;
    let stop = tracer.trace(scene.ray(x), &mut |panel| {
        is_plain = false;
        let Some(panel) = panel else { return false };
        if panel.form == Form::Thin {
            visible.panes.add_leaf(scene, &scene.grid.facet_of(panel), x..x + 1, &|_| 0..u32::MAX);
        }
        panel.form == Form::Door
    });
    Traced::new(x, stop, is_plain)
}

/// The first column past the left one's face, or else the first of the right one's, if that lies between the two.
#[inline(always)]
fn likely_edge(lens: &Lens, left: Traced, right: Traced) -> Option<usize> {
    let edge_at = |Point { x, y }| {
        let (ahead, side) = lens.ahead_and_side(x, y);
        let edge = lens.column_from(lens.center_column + side * lens.focal / ahead);
        (left.x() < edge && edge <= right.x()).then_some(edge)
    };
    let side_of = |stop: Stop| Panel::side(stop.cell(), stop.face());
    left.stop().and_then(|stop| edge_at(side_of(stop).right())).or_else(|| edge_at(side_of(right.stop()?).left))
}
