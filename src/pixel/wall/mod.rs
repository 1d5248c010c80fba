//! Wall slices, drawn a strip of columns at a time so that the frame is written along its rows.

mod banded;
mod gather;
mod slices;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;

use gather::Gather;
pub(crate) use slices::{Slice, Slices};
use strip::{RowBands, Strip};
use sweep::Sweep;

use super::{Bands, Brightness, Canvas, OPAQUE, Shader, Texels, Texture, Tint, Vector, is_solid, vectorized};
use crate::data::{Color, Result};

/// Columns in a strip: one cache line of a row.
pub(crate) const STRIP: usize = 16;
/// The fraction bits of a texture row.
pub(crate) const ROW_BITS: u32 = 18;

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
    let mut strip = Strip::new(paints.textures, canvas.height(), paints.bands == Bands(0));
    for (&x, first) in walls.lefts().iter().zip((0..).step_by(STRIP)) {
        let groups = strip.load::<V>(walls, first)?;
        let rows = RowBands::of(groups);
        if rows.first >= rows.end {
            continue;
        }
        let (pixels, pitch) = canvas.area(x..x + STRIP, rows.first as usize..rows.end as usize);
        if let Some(tall) = sweep::Tall::new::<V>(groups) {
            painter.sweep.draw(pixels, pitch, &tall, rows, paints.fog);
        } else {
            for (place, group) in groups.iter().enumerate() {
                if group.bands().first < group.bands().end {
                    let corner = (group.bands().first - rows.first) as usize * pitch + 4 * place;
                    painter.gather.draw((&mut pixels[corner..], pitch), group, paints.fog);
                }
            }
        }
        if paints.bands != Bands(0) {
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
