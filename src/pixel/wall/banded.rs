//! Lights in dithered bands, and then fogs, a strip of slices that was painted with neither.

use super::bands::RowBands;
use super::{STRIP, Slice};
use crate::data::Color;
use crate::pixel::Lines;
use crate::pixel::light::{Brightness4, dither};
use crate::pixel::tint::Tint4;
use crate::pixel::{Bands, Vector, vectorized};

type Fours<'a> = Slice<&'a [[u32; 4]; STRIP / 4]>;

/// `pixels` starts in the strip's first column and the first of `rows`, and has `pitch` pixels a row.
#[inline(never)]
pub fn draw((pixels, pitch): (&mut [u32], usize), rows: RowBands, slices: &Fours, bands: Bands, fog: Color) {
    vectorized!(kernel((pixels, pitch), rows, slices, bands, fog));
}

#[inline(always)]
fn kernel<V: Vector>((pixels, pitch): (&mut [u32], usize), rows: RowBands, slices: &Fours, bands: Bands, fog: Color) {
    let Some(steps) = bands.steps::<V>() else { return };
    for place in 0..STRIP / 4 {
        let light = Brightness4::new(V::load(&slices.light[place]), V::constant(0));
        let (top, bottom) = (V::load(&slices.top[place]), V::load(&slices.bottom[place]));
        let (fog, mut y) = (Tint4::unpack(V::load(&slices.tint[place]), fog), rows.first);
        Lines::new(&mut pixels[4 * place..], pitch, 0).draw(
            rows.end - rows.first,
            #[inline(always)]
            |[four]| {
                let (pixels, row) = (V::load(four), V::splat(y));
                let lit = fog.apply(light.banded(steps, dither(0, y as usize)).apply(pixels));
                bottom.exceeds(row).without(top.exceeds(row)).choose(lit, pixels).store(four);
                y += 1;
            },
        );
    }
}
