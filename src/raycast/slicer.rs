//! From a facet to the slices that show it, four columns at a time.

use super::facet::{Facet, Part};
use super::scene::Scene;
use crate::pixel::{Brightness, Floats, ROW_BITS, Slice, Vector};
use crate::view::Tints;

/// A row that rounding has put this share of a picture above a seam still belongs below it.
const SEAM_LEAD: f64 = 1e-5;

/// Goes along a facet, from the frame's column that it was made for.
#[derive(Clone, Copy)]
pub(super) struct Slicer<V: Vector> {
    /// In the first column, and what each column adds.
    nearness: [V::Floats; 2],
    column_over_depth: [V::Floats; 2],
    /// The frame's horizon and height, in rows.
    horizon: V::Floats,
    rows: V::Floats,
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
            nearness: [V::floats(start.0), V::floats(step.0)],
            column_over_depth: [V::floats(start.1 * across), V::floats(step.1 * across)],
            horizon: V::floats(lens.horizon_row - 0.5),
            rows: V::floats(lens.height as f64),
            rise: V::Floats::splat(lens.drop_of(facet.top)),
            drop: V::Floats::splat(lens.drop_of(facet.top - facet.height)),
            rows_a_depth: V::floats(down / lens.focal),
            eye_row: V::floats((facet.top - lens.eye) * down),
            period: (facet.part != Part::Leaf).then_some(V::floats(height)),
            last_column: V::floats(width - 1.0),
            last_row: V::floats(height - 128.0),
            texture: V::splat(facet.surface.into()),
            tints: Tints::new(scene.fog, light),
        }
    }

    /// The slices that show the picture once, and their depths. `offsets` count columns from the first.
    #[inline(always)]
    pub fn whole(&self, offsets: V::Floats) -> (Slice<V>, V::Floats) {
        let nearness = self.nearness_at(offsets);
        let (depths, top) = (V::floats(1.0) / nearness, self.row_at(self.rise, nearness));
        let rows = (top.truncate(), self.row_at(self.drop, nearness).truncate());
        (self.slices(offsets, depths, rows, self.eye_row + (top - self.horizon) * (depths * self.rows_a_depth)), depths)
    }

    /// The slices that start in the rows `top`, and end at `bottom` or where the picture repeats.
    #[inline(always)]
    pub fn part(&self, offsets: V::Floats, top: V, bottom: V) -> Slice<V> {
        // From this magnitude on, the last bit of an f32 is worth exactly 1.
        let (whole_numbers, one) = (V::floats(f64::from(1 << 23)), V::floats(1.0));
        let first = V::Floats::from_bits(top | whole_numbers.to_bits()) - whole_numbers;
        let depths = one / self.nearness_at(offsets);
        let step = depths * self.rows_a_depth;
        let (mut row, mut end) = (self.eye_row + (first - self.horizon) * step, bottom);
        if let Some(period) = self.period {
            row = row + (V::floats(-SEAM_LEAD) - row / period).ceil() * period;
            end = end.min(top + ((period - row) / step).ceil().within(one, self.rows).truncate());
        }
        let slices = self.slices(offsets, depths, (top, end), row);
        // An empty slice must not decide how its strip is painted.
        Slice { step: slices.step & bottom.exceeds(top), ..slices }
    }

    /// The frame's rows that show the picture once.
    #[inline(always)]
    pub fn rows_at(&self, offsets: V::Floats) -> (V, V) {
        let nearness = self.nearness_at(offsets);
        (self.row_at(self.rise, nearness).truncate(), self.row_at(self.drop, nearness).truncate())
    }

    #[inline(always)]
    fn nearness_at(&self, offsets: V::Floats) -> V::Floats {
        nearness_at::<V>(self.nearness, offsets)
    }

    #[inline(always)]
    fn row_at(&self, drop: V::Floats, nearness: V::Floats) -> V::Floats {
        (self.horizon + drop * nearness).ceil().within(V::floats(0.0), self.rows)
    }

    #[inline(always)]
    fn slices(&self, offsets: V::Floats, depths: V::Floats, (top, bottom): (V, V), row: V::Floats) -> Slice<V> {
        let (column, zero) =
            ((self.column_over_depth[0] + self.column_over_depth[1] * offsets) * depths, V::floats(0.0));
        Slice {
            top,
            bottom,
            texture: self.texture,
            column: column.within(zero, self.last_column).truncate(),
            row: row.within(zero, self.last_row).truncate(),
            step: (depths * self.rows_a_depth + V::floats(0.5)).within(zero, self.last_row).truncate(),
            tint: self.tints.at(depths),
            light: V::splat(Brightness::FULL.bits()),
        }
    }
}

/// From that of a first column and what each adds. It is never 0 and never infinite.
#[inline(always)]
pub(super) fn nearness_at<V: Vector>([start, step]: [V::Floats; 2], offsets: V::Floats) -> V::Floats {
    (start + step * offsets).within(V::floats(1e-12), V::floats(1e12))
}

/// The offsets of the first four columns.
#[inline(always)]
pub(super) fn first_offsets<V: Vector>() -> V::Floats {
    V::Floats::new([0.0, 1.0, 2.0, 3.0])
}
