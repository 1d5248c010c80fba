//! From a panel to the slices that show it, four columns at a time.

use std::ops::Range;

use super::grid::Grid;
use super::trace::{LEAST_DEPTH, Panel};
use super::visible::Visible;
use crate::pixel::{Floats, ROW_BITS, Slice, Vector, vectorized};
use crate::view::{Fog, Lens, Point, Tints};

/// All that it takes to turn a panel into slices.
pub(super) struct Scene<'a> {
    pub grid: &'a Grid,
    pub lens: &'a Lens,
    pub fog: Option<&'a Fog>,
    pub shade: f64,
}

impl Scene<'_> {
    #[inline(always)]
    pub fn ray(&self, x: usize) -> Point {
        self.lens.ray(x as f64 + 0.5)
    }

    /// Makes `panel`, or nothing, the wall that `columns` end on. It sets up to three more, so go from left to right.
    #[inline(never)]
    pub fn end_columns(&self, visible: &mut Visible, panel: Option<&Panel>, columns: Range<usize>) {
        vectorized!(end_columns(self, visible, panel, columns));
    }

    /// What column `x` shows of `panel`.
    #[inline(never)]
    pub fn slice(&self, panel: &Panel, x: usize) -> Slice<u32> {
        vectorized!(one_slice(self, panel, x))
    }
}

#[inline(always)]
fn end_columns<V: Vector>(scene: &Scene, visible: &mut Visible, panel: Option<&Panel>, columns: Range<usize>) {
    let Some(panel) = panel else {
        let (top, none) = (V::splat(scene.lens.first_floor_row() as u32), V::splat(0));
        for x in columns.step_by(4) {
            let slices = Slice { top, bottom: top, texture: none, column: none, row: none, step: none, tint: none };
            visible.walls.set_four(x, slices);
            visible.openings.end_four(x, V::floats(f64::INFINITY).to_array());
        }
        return;
    };
    let (mut slicer, mut x) = (Slicer::<V>::new(scene, panel, columns.start), columns.start);
    while x < columns.end {
        let (slices, depths) = slicer.next();
        visible.walls.set_four(x, slices);
        visible.openings.end_four(x, depths.to_array());
        x += 4;
    }
}

#[inline(always)]
fn one_slice<V: Vector>(scene: &Scene, panel: &Panel, x: usize) -> Slice<u32> {
    Slicer::<V>::new(scene, panel, x).next().0.map(|_, lanes| lanes.to_array()[0])
}

/// Goes along a panel. Across the frame, one over the depth (its *nearness*) changes evenly, and so does the texture's
/// column over the depth.
#[derive(Clone, Copy)]
struct Slicer<V: Vector> {
    /// How far the next four columns lie past the first.
    offsets: V::Floats,
    /// In the first column, and what each column adds.
    nearness: [V::Floats; 2],
    column_over_depth: [V::Floats; 2],
    /// The frame's horizon and height, in rows.
    horizon: V::Floats,
    rows: V::Floats,
    /// Rows from the horizon to the panel's top and bottom, at a depth of one.
    rise: V::Floats,
    drop: V::Floats,
    /// Texture rows for each frame row at a depth of one, and the texture row that is level with the eye.
    rows_a_depth: V::Floats,
    eye_row: V::Floats,
    last_column: V::Floats,
    last_row: V::Floats,
    texture: V,
    tints: Tints<V>,
}

impl<V: Vector> Slicer<V> {
    /// Starts in the frame's column `first`.
    #[inline(always)]
    fn new(scene @ Scene { grid, lens, .. }: &Scene, panel: &Panel, first: usize) -> Self {
        let surface = grid.kind(panel.cell).faces[panel.face as usize];
        let texture = grid.legend.surface(surface);
        let (width, height) = (f64::from(texture.width()), f64::from(texture.height()) * f64::from(1 << ROW_BITS));
        let light = grid.light(panel.lit_from()) * if panel.face.runs_east() { scene.shade } else { 1.0 };
        let (past_left, gap) = panel.place_of(lens.origin);
        let over_depth = |ray: Point| {
            let (drift, approach) = panel.face.rightward().along_and_across(ray.x, ray.y);
            let nearness = -approach / if gap > LEAST_DEPTH { gap } else { LEAST_DEPTH };
            (nearness, (past_left * nearness + drift) * width)
        };
        let (start, step) = (over_depth(scene.ray(first)), over_depth(lens.unit_line.step));
        Self {
            offsets: V::Floats::new([0.0, 1.0, 2.0, 3.0]),
            nearness: [V::floats(start.0), V::floats(step.0)],
            column_over_depth: [V::floats(start.1), V::floats(step.1)],
            horizon: V::floats(lens.horizon_row - 0.5),
            rows: V::floats(lens.height as f64),
            rise: V::floats((lens.eye - 1.0) * lens.focal),
            drop: V::floats(lens.eye * lens.focal),
            rows_a_depth: V::floats(height / lens.focal),
            eye_row: V::floats((1.0 - lens.eye) * height),
            last_column: V::floats(width - 1.0),
            last_row: V::floats(height - 128.0),
            texture: V::splat(surface.into()),
            tints: Tints::new(scene.fog, light),
        }
    }

    /// The next four columns' slices and depths.
    #[inline(always)]
    fn next(&mut self) -> (Slice<V>, V::Floats) {
        let (Self { offsets, horizon, rows, last_row, .. }, zero) = (*self, V::floats(0.0));
        let nearness = (self.nearness[0] + self.nearness[1] * offsets).within(V::floats(1e-12), V::floats(1e12));
        let depths = V::floats(1.0) / nearness;
        let (top, row_step) = ((horizon + self.rise * nearness).ceil().within(zero, rows), depths * self.rows_a_depth);
        let column = (self.column_over_depth[0] + self.column_over_depth[1] * offsets) * depths;
        self.offsets = offsets + V::floats(4.0);
        let slices = Slice {
            top: top.truncate(),
            bottom: (horizon + self.drop * nearness).ceil().within(zero, rows).truncate(),
            texture: self.texture,
            column: column.within(zero, self.last_column).truncate(),
            row: (self.eye_row + (top - horizon) * row_step).within(zero, last_row).truncate(),
            step: (row_step + V::floats(0.5)).within(zero, last_row).truncate(),
            tint: self.tints.at(depths),
        };
        (slices, depths)
    }
}
