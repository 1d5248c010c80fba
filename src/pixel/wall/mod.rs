//! Wall slices, drawn a strip of columns at a time so that the frame is written along its rows.

mod banded;
mod bands;
mod gather;
mod group;
mod slices;
mod sweep;
#[cfg(test)]
mod tests;

use bands::Extremes;
use gather::Gather;
use group::Binder;
pub(crate) use slices::{Slice, Slices};
use sweep::Sweep;

use super::{Bands, Brightness, Canvas, Lines, OPAQUE, Shader, Texels, Texture, Tint, Vector, is_solid, vectorized};
use crate::data::{Color, Result};

/// Columns in a strip: one cache line of a row.
pub(crate) const STRIP: usize = 16;
/// The fraction bits of a texture row.
pub(crate) const ROW_BITS: u32 = 18;

/// The packed tint that leaves a colour alone.
const UNTINTED: u32 = 256;

/// What slices are painted with.
#[derive(Clone, Copy)]
pub(crate) struct Paints<'a> {
    /// A slice names one of these by its place.
    pub textures: &'a [Texture],
    pub fog: Color,
    pub bands: Bands,
}

/// Paints opaque slices on frames of one height.
pub(crate) struct WallPainter {
    sweep: Sweep,
    gather: Gather,
}

impl WallPainter {
    pub fn new(frame_height: usize) -> Result<Self> {
        Ok(Self { sweep: Sweep::new(frame_height)?, gather: Gather::new(frame_height)? })
    }

    /// Whatever the slices hold, it stays on the frame and on the textures.
    #[inline(never)]
    pub fn draw(&mut self, canvas: &mut Canvas, walls: &Slices, paints: Paints) -> Result<()> {
        vectorized!(draw(self, canvas, walls, paints))
    }
}

/// Sweeps where texels are tall, and gathers each pixel where they are not.
#[inline(always)]
fn draw<V: Vector>(painter: &mut WallPainter, canvas: &mut Canvas, walls: &Slices, paints: Paints) -> Result<()> {
    // Banded light is a pass of its own, and the tints come after it.
    let (height, is_tinted) = (canvas.height() as u32, paints.bands == Bands(0));
    let binder = &mut Binder::new(walls, paints.textures, height);
    for (&x, first) in walls.lefts().iter().zip((0..).step_by(STRIP)) {
        let strip = walls.strip(first);
        let extremes = Extremes::of_strip(&strip, V::splat(height));
        let rows = extremes.of_all::<V>();
        if rows.is_empty() {
            continue;
        }
        let (pixels, pitch) = canvas.area(x..x + STRIP, rows.first as usize..rows.end as usize);
        if sweep::suits::<V>(strip.step) {
            painter.sweep.note_changes(binder, first, is_tinted.then_some(paints.fog))?;
            painter.sweep.write_rows(Lines::new(pixels, pitch, 0), rows);
        } else {
            let area = &mut gather::Area { pixels: &mut *pixels, pitch, first_row: rows.first, rows };
            for place in 0..STRIP / 4 {
                area.rows = extremes.of_four(place);
                if area.rows.is_empty() {
                    continue;
                }
                binder.bind::<V>(first + 4 * place)?;
                if is_tinted {
                    painter.gather.draw::<V>(area, binder, paints.fog);
                } else {
                    painter.gather.draw_plain(area, binder);
                }
            }
        }
        if !is_tinted {
            banded::draw((pixels, pitch), rows, &walls.strip(first), paints.bands, paints.fog);
        }
    }
    Ok(())
}

impl Slice<u32> {
    pub fn tint(&self, fog: Color) -> Tint {
        Tint::unpack(self.tint, fog)
    }

    /// Draws it into column `x` as a pane that can be seen through. `texels` stand in for its texture, and `shader` for
    /// its tint and its light. Each texel gets the bits of `alpha` too.
    pub fn draw_pane(&self, canvas: &mut Canvas, x: usize, (texels, alpha): (Texels, u32), shader: &Shader) {
        const ROWS_AT_ONCE: usize = 64;
        let rows = self.top as usize..(self.bottom as usize).min(canvas.height());
        if rows.is_empty() {
            return;
        }
        let (pixels, pitch) = canvas.area(x..x + 1, rows.clone());
        let column = (self.column as usize).min(texels.width() - 1);
        let texel_at = |down: usize| {
            let row = self.row.wrapping_add(self.step.wrapping_mul(down as u32)) >> ROW_BITS;
            texels.at(column, (row as usize).min(texels.height() - 1)) | alpha
        };
        if let Some((Brightness::FULL, tint)) = shader.as_cutout() {
            for (down, texel) in (0..rows.len()).map(|down| (down, texel_at(down))) {
                if is_solid(texel) {
                    pixels[down * pitch] = tint.apply(texel) | OPAQUE;
                }
            }
            return;
        }
        // The shader works along rows, so part of the column is copied out and back.
        let (mut colors, mut under) = ([0; ROWS_AT_ONCE], [0; ROWS_AT_ONCE]);
        for first in (0..rows.len()).step_by(ROWS_AT_ONCE) {
            let count = ROWS_AT_ONCE.min(rows.len() - first);
            (0..count).for_each(|it| (colors[it], under[it]) = (texel_at(first + it), pixels[(first + it) * pitch]));
            shader.draw(&mut under[..count], &colors[..count]);
            (0..count).for_each(|it| pixels[(first + it) * pitch] = under[it]);
        }
    }
}
