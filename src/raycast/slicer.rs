//! From a facet to the slices that show it, four columns at a time.

use super::facet::{Facet, Part};
use super::scene::Scene;
use crate::pixel::{Brightness, Floats, ROW_BITS, Slice, Vector};
use crate::view::{RowFinder, Tints};

/// A row that rounding has put this share of a picture above a seam still belongs below it.
const SEAM_LEAD: f32 = 1e-5;

/// One over a facet's depth, from some first column on. It is never 0 and never infinite.
#[derive(Clone, Copy)]
pub(super) struct Nearness<V: Vector> {
    /// How far the next four columns lie past the first.
    offsets: V::Floats,
    /// In the first column, and what each adds.
    line: [V::Floats; 2],
    limits: [V::Floats; 2],
    four: V::Floats,
}

impl<V: Vector> Nearness<V> {
    #[inline(always)]
    pub fn new(start: f64, step: f64) -> Self {
        Self {
            offsets: V::Floats::new([0.0, 1.0, 2.0, 3.0]),
            line: [V::floats(start), V::floats(step)],
            limits: [V::constant_floats(1e-12), V::constant_floats(1e12)],
            four: V::constant_floats(4.0),
        }
    }

    /// That of the next four columns.
    #[inline(always)]
    pub fn next(&mut self) -> V::Floats {
        let nearness = (self.line[0] + self.line[1] * self.offsets).within(self.limits[0], self.limits[1]);
        self.offsets = self.offsets + self.four;
        nearness
    }
}

/// What all the slices of four columns have in common.
#[derive(Clone, Copy)]
pub(super) struct Columns<V: Vector> {
    pub depths: V::Floats,
    /// Texture rows for each frame row.
    row_step: V::Floats,
    /// Their `top` and `bottom` are those of the picture shown once.
    pub slices: Slice<V>,
}

/// Goes along a facet, from the frame's column that it was made for.
#[derive(Clone, Copy)]
pub(super) struct Slicer<V: Vector> {
    nearness: Nearness<V>,
    /// In the first column, and what each column adds.
    column_over_depth: [V::Floats; 2],
    rows: RowFinder<V>,
    /// Rows from the horizon to the picture's top and bottom, at a depth of one.
    rise: V::Floats,
    drop: V::Floats,
    /// Texture rows for each frame row at a depth of one, and the texture row that is level with the eye.
    rows_a_depth: V::Floats,
    eye_row: V::Floats,
    /// The texture's rows, if it repeats.
    period: Option<V::Floats>,
    last_column: V::Floats,
    last_row: V::Floats,
    texture: V,
    tints: Tints<V>,
    zero: V::Floats,
    one: V::Floats,
    half: V::Floats,
    full_light: V,
}

impl<V: Vector> Slicer<V> {
    /// The picture is `size` texels. `light` goes into the tints.
    #[inline(always)]
    pub fn new(scene @ Scene { lens, .. }: &Scene, facet: &Facet, size: (u32, u32), first: usize, light: f64) -> Self {
        let (width, height) = (f64::from(size.0), f64::from(size.1) * f64::from(1 << ROW_BITS));
        let (across, down) = (width / facet.width, height / facet.height);
        let (start, step) =
            (facet.over_depth(lens.origin, scene.ray(first)), facet.over_depth(lens.origin, lens.unit_line.step));
        Self {
            nearness: Nearness::new(start.0, step.0),
            column_over_depth: [V::floats(start.1 * across), V::floats(step.1 * across)],
            rows: RowFinder::new(lens),
            rise: V::Floats::splat(lens.drop_of(facet.top)),
            drop: V::Floats::splat(lens.drop_of(facet.top - facet.height)),
            rows_a_depth: V::floats(down / lens.focal),
            eye_row: V::floats((facet.top - lens.eye) * down),
            period: (facet.part != Part::Leaf).then_some(V::floats(height)),
            last_column: V::floats(width - 1.0),
            last_row: V::floats(height - 128.0),
            texture: V::splat(facet.surface.into()),
            tints: Tints::new(scene.fog, light),
            zero: V::constant_floats(0.0),
            one: V::constant_floats(1.0),
            half: V::constant_floats(0.5),
            full_light: V::constant(Brightness::FULL.bits()),
        }
    }

    /// The next four columns. Their slices have yet to get their first texture rows.
    #[inline(always)]
    pub fn next(&mut self) -> Columns<V> {
        let column_over_depth = self.column_over_depth[0] + self.column_over_depth[1] * self.nearness.offsets;
        let (nearness, zero) = (self.nearness.next(), self.zero);
        let depths = self.one / nearness;
        let row_step = depths * self.rows_a_depth;
        let slices = Slice {
            top: self.rows.below(self.rise, nearness),
            bottom: self.rows.below(self.drop, nearness),
            texture: self.texture,
            column: (column_over_depth * depths).within(zero, self.last_column).truncate(),
            row: V::splat(0),
            step: (row_step + self.half).within(zero, self.last_row).truncate(),
            tint: self.tints.at(depths),
            light: self.full_light,
        };
        Columns { depths, row_step, slices }
    }

    /// The slices that show the picture once.
    #[inline(always)]
    pub fn whole(&self, columns: &Columns<V>) -> Slice<V> {
        Slice { row: self.confined(self.row_at(columns, columns.slices.top)), ..columns.slices }
    }

    /// The slices that start in the rows `top`, and end at `bottom` or where the picture repeats.
    #[inline(always)]
    pub fn part(&self, columns: &Columns<V>, top: V, bottom: V) -> Slice<V> {
        let (mut row, mut end) = (self.row_at(columns, top), bottom);
        if let Some(period) = self.period {
            row = row + (V::Floats::splat(-SEAM_LEAD) - row / period).ceil() * period;
            let to_seam = ((period - row) / columns.row_step).ceil().within(self.one, self.rows.count);
            end = end.min(top + self.rows.whole.integers(to_seam));
        }
        // An empty slice must not decide how its strip is painted.
        let step = columns.slices.step & bottom.exceeds(top);
        Slice { top, bottom: end, row: self.confined(row), step, ..columns.slices }
    }

    /// The texture's rows in the frame's, if the texture went on without end.
    #[inline(always)]
    fn row_at(&self, columns: &Columns<V>, rows: V) -> V::Floats {
        self.eye_row + (self.rows.whole.floats(rows) - self.rows.horizon) * columns.row_step
    }

    #[inline(always)]
    fn confined(&self, row: V::Floats) -> V {
        row.within(self.zero, self.last_row).truncate()
    }
}
