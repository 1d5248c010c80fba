//! Lights and fogs a strip of slices that was painted with neither. A column has one brightness from top to bottom.

use super::lines::Lines;
use super::strip::RowBands;
use super::{STRIP, Slice};
use crate::data::Color;
use crate::pixel::light::{Brightness4, Steps, dither};
use crate::pixel::tint::Tint4;
use crate::pixel::{Bands, RED_BLUE, Vector, vectorized};

type Fours<'a> = Slice<&'a [[u32; 4]; STRIP / 4]>;

/// `lines` starts at the first of `rows`.
#[inline(never)]
pub fn draw(lines: Lines<4>, rows: RowBands, slices: &Fours, bands: Bands, fog: Color) {
    vectorized!(kernel(lines, rows, slices, bands, fog));
}

/// Four of the columns.
struct Group<V> {
    light: Brightness4<V>,
    fog: Tint4<V>,
    top: V,
    bottom: V,
}

impl<V: Vector> Group<V> {
    #[inline(always)]
    fn new(slices: &Fours, place: usize, fog: Color, low_bytes: V) -> Self {
        Self {
            light: Brightness4::new(V::load(&slices.light[place]), low_bytes),
            fog: Tint4::unpack(V::load(&slices.tint[place]), fog),
            top: V::load(&slices.top[place]),
            bottom: V::load(&slices.bottom[place]),
        }
    }

    /// For any row.
    #[inline(always)]
    fn draw(&self, four: &mut [u32; 4], y: u32, steps: Option<Steps<V>>) {
        let (pixels, row) = (V::load(four), V::splat(y));
        let light = if let Some(steps) = steps { self.light.banded(steps, dither(0, y as usize)) } else { self.light };
        let covers = self.bottom.exceeds(row).without(self.top.exceeds(row));
        covers.choose(self.fog.apply(light.apply(pixels)), pixels).store(four);
    }

    /// For a row that all four cover, in smooth light.
    #[inline(always)]
    fn draw_solid(&self, four: &mut [u32; 4], is_fogged: bool) {
        let lit = self.light.apply(V::load(four));
        if is_fogged { self.fog.apply(lit) } else { lit }.store(four);
    }
}

#[inline(always)]
fn kernel<V: Vector>(mut lines: Lines<4>, rows: RowBands, slices: &Fours, bands: Bands, fog: Color) {
    let (low_bytes, steps) = (V::constant(RED_BLUE), bands.steps::<V>());
    let (a, b) = (Group::new(slices, 0, fog, low_bytes), Group::new(slices, 1, fog, low_bytes));
    let (c, d) = (Group::new(slices, 2, fog, low_bytes), Group::new(slices, 3, fog, low_bytes));
    let [first, second, third, fourth] = slices.tint;
    let is_fogged = !((V::load(first) | V::load(second) | V::load(third) | V::load(fourth)) >> 16).is_zero();
    let solid = if steps.is_some() { rows.end..rows.end } else { rows.solid_top..rows.solid_bottom };
    for (ragged, solid_rows) in [(rows.first..solid.start, solid.len() as u32), (solid.end..rows.end, 0)] {
        let mut y = ragged.start;
        lines.draw(
            ragged.len() as u32,
            #[inline(always)]
            |[first, second, third, fourth]| {
                a.draw(first, y, steps);
                b.draw(second, y, steps);
                c.draw(third, y, steps);
                d.draw(fourth, y, steps);
                y += 1;
            },
        );
        lines.draw(
            solid_rows,
            #[inline(always)]
            |[first, second, third, fourth]| {
                a.draw_solid(first, is_fogged);
                b.draw_solid(second, is_fogged);
                c.draw_solid(third, is_fogged);
                d.draw_solid(fourth, is_fogged);
            },
        );
    }
}
