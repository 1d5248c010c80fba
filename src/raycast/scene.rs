//! From a panel to the slices that show it, four columns at a time.

use std::ops::Range;

use super::grid::Grid;
use super::trace::{LEAST_DEPTH, Panel};
use super::visible::Visible;
use crate::pixel::{Baseline, Brightness, Floats, Mixer, ROW_BITS, Slice, Tint, Vector, vectorized};
use crate::view::{Fog, Lens, Lighting, MapLine, Point, Tints};

/// All that it takes to turn a panel into slices.
pub(super) struct Scene<'a> {
    pub grid: &'a Grid,
    pub lens: &'a Lens,
    pub fog: Option<&'a Fog>,
    pub lighting: Option<&'a Lighting<'a>>,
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
        vectorized!(end_columns(self, visible, panel, columns.clone()));
        if let (Some(panel), Some(lighting)) = (panel, self.lighting) {
            self.light_on(panel, lighting, columns.start, visible.walls.lights_mut(columns));
        }
    }

    /// What column `x` shows of a pane. Unless both it and the world are plain, its light and its fog come apart.
    #[inline(never)]
    pub fn slice(&self, panel: &Panel, x: usize) -> Slice<u32> {
        let look = &self.grid.legend.figure(self.grid.kind(panel.cell)).look;
        let (early, late) = match self.lighting {
            None if look.is_plain() => (self.cell_light_on(panel), Brightness::FULL),
            _ if !look.lit => (1.0, Brightness::FULL),
            None => (1.0, Brightness::FULL.dimmed(self.cell_light_on(panel))),
            Some(lighting) => {
                let mut four = [[0; 4]];
                self.light_on(panel, lighting, x, &mut four);
                (1.0, lighting.bands.nearest(Brightness::from_bits(four[0][0])))
            }
        };
        Slice { light: late.bits(), ..vectorized!(one_slice(self, panel, x, early)) }
    }

    /// The light of the cell before a panel, with the panel's shade.
    #[inline(always)]
    fn cell_light_on(&self, panel: &Panel) -> f64 {
        self.grid.light(panel.lit_from()) * self.shade_of(panel)
    }

    /// Writes all the light on a panel where the columns from `first` on meet it. It is taken at every fourth.
    #[inline(never)]
    fn light_on(&self, panel: &Panel, lighting: &Lighting, first: usize, fours: &mut [[u32; 4]]) {
        /// The light is taken this far in front of it, which for a door decides the side.
        const BEFORE: f64 = 0.01;
        let (cell, right, shade) = (panel.lit_from(), panel.face.rightward(), Tint::dimming(self.shade_of(panel)));
        let start = Point { x: panel.left.x - right.y * BEFORE, y: panel.left.y + right.x * BEFORE };
        let point_of = |x| MapLine { start, step: right }.at(panel.meet(self.lens.origin, self.ray(x)).1);
        lighting.in_cell(cell, self.grid.light(cell), |light| {
            let (mut last, mixer) = (None, Mixer::<Baseline>::new());
            for place in 0..=fours.len() {
                let next = mixer.spread(light.at(point_of(first + 4 * place)).dimmed_by(shade).bits());
                if let Some(last) = last.replace(next) {
                    mixer.ramp(last, next, 4, &mut fours[place - 1..place]);
                }
            }
        });
    }

    #[inline(always)]
    fn shade_of(&self, panel: &Panel) -> f64 {
        if panel.face.runs_east() { self.shade } else { 1.0 }
    }
}

#[inline(always)]
fn end_columns<V: Vector>(scene: &Scene, visible: &mut Visible, panel: Option<&Panel>, columns: Range<usize>) {
    let Some(panel) = panel else {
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
    let light = if scene.lighting.is_some() { 1.0 } else { scene.cell_light_on(panel) };
    let (mut slicer, mut x) = (Slicer::<V>::new(scene, panel, columns.start, light), columns.start);
    while x < columns.end {
        let (slices, depths) = slicer.next();
        visible.walls.set_four(x, slices);
        visible.openings.end_four(x, depths.to_array());
        x += 4;
    }
}

#[inline(always)]
fn one_slice<V: Vector>(scene: &Scene, panel: &Panel, x: usize, light: f64) -> Slice<u32> {
    Slicer::<V>::new(scene, panel, x, light).next().0.map(|_, lanes| lanes.to_array()[0])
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
    /// Starts in the frame's column `first`. `light` goes into the tints.
    #[inline(always)]
    fn new(scene @ Scene { grid, lens, .. }: &Scene, panel: &Panel, first: usize, light: f64) -> Self {
        let surface = grid.kind(panel.cell).faces[panel.face as usize];
        let texture = grid.legend.surface(surface);
        let (width, height) = (f64::from(texture.width()), f64::from(texture.height()) * f64::from(1 << ROW_BITS));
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
            light: V::splat(Brightness::FULL.bits()),
        };
        (slices, depths)
    }
}
