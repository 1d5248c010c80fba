//! The ground's pixels, and the flat sprites that lie on it, once their depths are known.

use std::ops::Range;

use super::survey::SKY;
use super::{Depths, Relief};
use crate::data::{Figure, Result};
use crate::mode7::ground::{Ground, UnevenScratch};
use crate::pixel::{Bands, Canvas, Shader, Shades, Span, Sunlight, Texels, Tint, illuminate, keep_between};
use crate::view::{Billboard, Fog, Lens, Lighting, MapLine, Pass, Point};

/// Working memory for one picture size.
pub(in crate::mode7) struct HillScratch {
    depths: Depths,
    row: UnevenScratch,
    /// From the first frame with a sun on.
    shades: Option<Shades>,
}

impl HillScratch {
    pub fn new(lens: &Lens) -> Result<Self> {
        Ok(Self { depths: Depths::new(lens.width, lens.height)?, row: UnevenScratch::new(lens.width)?, shades: None })
    }
}

/// The hills of one frame.
pub(in crate::mode7) struct Hills<'a> {
    pub relief: &'a Relief<'a>,
    pub depths: &'a Depths,
    /// The depth to which they are drawn.
    pub reach: f64,
    row: &'a mut UnevenScratch,
    sunlight: Option<Sunlight<'a>>,
}

impl<'a> Hills<'a> {
    pub fn survey(
        relief: &'a Relief,
        pass: &Pass,
        HillScratch { depths, row, shades }: &'a mut HillScratch,
    ) -> Result<Self> {
        if relief.shading.is_some() && shades.is_none() {
            *shades = Some(Shades::new(pass.lens.width)?);
        }
        let sunlight = relief.shading.as_ref().zip(shades.as_mut());
        let sunlight = sunlight.map(|(shading, shades)| shades.under(shading, &relief.levels, relief.revision));
        let reach = super::reach(pass.fog);
        depths.survey(pass.lens, relief, reach);
        Ok(Self { relief, depths, reach, row, sunlight })
    }

    /// Paints part of row `y` into the same columns of `row`, and gives them. Sky among them is transparent.
    #[inline(never)]
    pub fn paint(
        &mut self,
        mut row: Span,
        y: usize,
        ground: &Ground,
        air: (&Lens, Option<&Lighting>, Option<&Fog>),
    ) -> Range<usize> {
        let ((lens, lighting, fog), scratch) = (air, &mut *self.row);
        let (columns, depths) = self.depths.row(y, lens.shown_columns(y));
        let (mut span, at) = (row.part(columns.start, columns.end), (columns.start, y));
        if columns.is_empty() {
            return columns;
        }
        ground.draw_uneven(span.reborrow(), (lens.origin, &lens.unit_line.skip(at.0 as f64)), depths, scratch);
        if let Some(sunlight) = &mut self.sunlight {
            sunlight.shade(&scratch.places, scratch.pixels.as_chunks_mut().0);
            illuminate(span.reborrow(), at, &scratch.pixels, Bands(0), &Tint::NONE);
        }
        lighting.inspect(|lighting| lighting.apply_over(span.reborrow(), at, depths));
        fog.inspect(|fog| fog.cover(span.reborrow(), depths));
        if y < self.depths.first_full_row {
            keep_between(span, depths, 0.0, SKY);
        }
        columns
    }

    #[inline(never)]
    pub fn drape(
        &mut self,
        canvas: &mut Canvas,
        pass: &mut Pass,
        (sprite, billboard, texels): (&Figure, &Billboard, Texels),
        shader: &Shader,
    ) {
        let (lens, reach, places) = (pass.lens, billboard.reach(sprite), &mut self.row.places);
        let (ahead, side) = lens.ahead_and_side(sprite.x, sprite.y);
        let (near, far) = ((ahead - reach).max(1e-9), (ahead + reach).min(SKY.into()));
        let column = |side: f64, depth: f64| lens.column_from(lens.center_column + side * lens.focal / depth);
        let [left, right] = [side - reach, side + reach].map(|side| (column(side, near), column(side, far)));
        let (columns, all) = (left.0.min(left.1)..right.0.max(right.1), 0..lens.height);
        let first_rows = |depth: f64| columns.clone().map(move |x| (x, depth as f32));
        let first_row = |(x, depth)| self.depths.first_row_before(x, &all, depth);
        let rows =
            first_rows(far).map(first_row).min().unwrap_or(0)..first_rows(near).map(first_row).max().unwrap_or(0);

        let (heading, shader) = (Point::toward(sprite.angle), shader.fogged(Fog::tint(pass.fog, 1.0, ahead)));
        let on_picture = |start: Point, step: Point| billboard.places_under(sprite, heading, MapLine { start, step });
        let sides = [texels.width(), texels.height()];
        for y in rows.filter(|_| far > near) {
            let (columns, depths) = self.depths.row(y, columns.clone());
            let rays = lens.unit_line.skip(columns.start as f64);
            let MapLine { start: origin, step: first } = on_picture(lens.origin, rays.start);
            let rays = MapLine { start: first, step: on_picture(lens.origin, rays.step).step };
            places.locate(&rays.fans(origin, sides.map(|side| side as f64)), depths, sides, false);
            places.fetch(Span::new(pass.line, columns.len()), texels);
            places.replace_beyond(Span::new(pass.line, columns.len()), None);
            canvas.shade(columns.start, y, &pass.line[..columns.len()], &shader);
        }
    }
}
