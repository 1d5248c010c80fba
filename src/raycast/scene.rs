//! From a panel to the slices that show it, four columns at a time.

use std::ops::Range;

use super::grid::Grid;
use super::trace::{LEAST_DEPTH, Panel};
use crate::data::{Result, memory};
use crate::pixel::{F32x4, FourSlices, ROW_BITS, U32x4, Walls};
use crate::view::{Fog, Lens, Point};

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
}

/// What each column of the frame shows, and how deep that is.
pub(super) struct Slices {
    pub walls: Walls,
    pub depths: Vec<f32>,
}

impl Slices {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let walls = Walls::new(width, height)?;
        Ok(Self { depths: memory::filled(walls.spare() + 4, 0.0)?, walls })
    }

    /// Sets `columns` and up to three after them, so work from left to right.
    #[inline(never)]
    pub fn fill(&mut self, scene: &Scene, panel: Option<&Panel>, columns: Range<usize>) {
        if let Some(panel) = panel {
            return self.slice(scene, panel, columns.start, columns);
        }
        let (top, none) = (U32x4::splat(scene.lens.first_floor_row() as u32), U32x4::splat(0));
        for x in columns.step_by(4) {
            let slices =
                FourSlices { top, bottom: top, texture: none, column: none, row: none, step: none, tint: none };
            self.set(x, slices, F32x4::splat(f64::INFINITY));
        }
    }

    /// Puts into `columns` what the frame's columns from `first` on show of `panel`.
    #[inline(never)]
    pub fn slice(&mut self, scene: &Scene, panel: &Panel, first: usize, columns: Range<usize>) {
        let (Scene { grid, lens, .. }, splat) = (scene, F32x4::splat);
        let surface = grid.kind(panel.cell).faces[panel.face as usize];
        let texture = grid.legend.surface(surface);
        let (width, height) = (f64::from(texture.width()), f64::from(texture.height()) * f64::from(1 << ROW_BITS));
        let light = grid.light(panel.lit_from()) * if panel.face.runs_east() { scene.shade } else { 1.0 };
        let tints = Fog::tints(scene.fog, light);

        // Across the frame, one over the depth changes evenly, and so does the texture's column over the depth.
        let (past_left, gap) = panel.place_of(lens.origin);
        let over_depth = |ray: Point| {
            let (drift, approach) = panel.face.rightward().along_and_across(ray.x, ray.y);
            let nearness = -approach / if gap > LEAST_DEPTH { gap } else { LEAST_DEPTH };
            (splat(nearness), splat((past_left * nearness + drift) * width))
        };
        let (start, step) = (over_depth(scene.ray(first)), over_depth(lens.unit_line.step));

        let (zero, half, rows, horizon) =
            (splat(0.0), splat(0.5), splat(lens.height as f64), splat(lens.horizon_row - 0.5));
        let (rise, drop) = (splat((lens.eye - 1.0) * lens.focal), splat(lens.eye * lens.focal));
        let (rows_a_depth, eye_row) = (splat(height / lens.focal), splat((1.0 - lens.eye) * height));
        let (last_column, last_row) = (splat(width - 1.0), splat(height - 128.0));
        let (mut x, mut offsets) = (columns.start, F32x4::new([0.0, 1.0, 2.0, 3.0]));
        while x < columns.end {
            let nearness = (start.0 + step.0 * offsets).within(splat(1e-12), splat(1e12));
            let depths = splat(1.0) / nearness;
            let (top, row_step) = ((horizon + rise * nearness).ceil().within(zero, rows), depths * rows_a_depth);
            let slices = FourSlices {
                top: top.truncate(),
                bottom: (horizon + drop * nearness).ceil().within(zero, rows).truncate(),
                texture: U32x4::splat(surface.into()),
                column: ((start.1 + step.1 * offsets) * depths).within(zero, last_column).truncate(),
                row: (eye_row + (top - horizon) * row_step).within(zero, last_row).truncate(),
                step: (row_step + half).within(zero, last_row).truncate(),
                tint: tints(depths),
            };
            self.set(x, slices, depths);
            (x, offsets) = (x + 4, offsets + splat(4.0));
        }
    }

    #[inline(always)]
    fn set(&mut self, x: usize, slices: FourSlices, depths: F32x4) {
        self.walls.set(x, slices);
        if let Some(four) = self.depths[x..].first_chunk_mut() {
            *four = depths.to_array();
        }
    }
}
