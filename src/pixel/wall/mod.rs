//! Wall slices, drawn a strip of columns at a time so that the frame is written along its rows.

mod gather;
mod lines;
mod slices;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use slices::{Slice, Slices};
use strip::{Bands, Strip};
use sweep::Sweep;

use super::{Canvas, OPAQUE, Texture, Tint, Vector, is_solid, vectorized};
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
}

/// Paints opaque slices on frames of one height.
pub(crate) struct WallPainter(Sweep);

impl WallPainter {
    pub fn new(frame_height: usize) -> Result<Self> {
        Ok(Self(Sweep::new(frame_height)?))
    }

    /// Whatever the slices hold, it stays on the frame and on the textures.
    #[inline(never)]
    pub fn draw(&mut self, canvas: &mut Canvas, walls: &Slices, paints: Paints) -> Result<()> {
        vectorized!(draw(&mut self.0, canvas, walls, paints))
    }
}

/// Sweeps where texels are tall, and gathers each pixel where they are not.
#[inline(always)]
fn draw<V: Vector>(sweep: &mut Sweep, canvas: &mut Canvas, walls: &Slices, paints: Paints) -> Result<()> {
    let mut strip = Strip::new(paints.textures, canvas.height());
    for layer in 0..walls.layers() {
        for x in (0..walls.width()).step_by(STRIP) {
            let groups = strip.load::<V>(walls, layer, x)?;
            let bands = Bands::of::<V>(groups);
            if bands.first >= bands.end {
                continue;
            }
            let (pixels, pitch) = canvas.area(x..x + STRIP, bands.first as usize..bands.end as usize);
            if let Some(tall) = sweep::Tall::new::<V>(groups) {
                sweep.draw(pixels, pitch, &tall, bands, paints.fog);
            } else {
                for (place, group) in groups.iter().enumerate() {
                    gather::draw(&mut pixels[4 * place..], (pitch, bands.first), group, paints.fog);
                }
            }
        }
    }
    Ok(())
}

impl Slice<u32> {
    /// Draws only the solid texels, into column `x`: a pane that can be seen through.
    pub fn draw_solid(&self, canvas: &mut Canvas, x: usize, paints: Paints) -> Result<()> {
        let rows = self.top as usize..(self.bottom as usize).min(canvas.height());
        if rows.is_empty() {
            return Ok(());
        }
        let texture = paints.textures[self.texture as usize].read()?;
        let (texels, tint) = (texture.texels(), Tint::unpack(self.tint, paints.fog));
        let (column, mut row) = ((self.column as usize).min(texels.width() - 1), self.row);
        let (pixels, pitch) = canvas.area(x..x + 1, rows.clone());
        for down in 0..rows.len() {
            let texel = texels.at(column, ((row >> ROW_BITS) as usize).min(texels.height() - 1));
            if is_solid(texel) {
                pixels[down * pitch] = tint.apply(texel) | OPAQUE;
            }
            row = row.wrapping_add(self.step);
        }
        Ok(())
    }
}
