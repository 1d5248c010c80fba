//! Lists the slices of walls, steps, lintels and doors.

use super::windows::Windows;
use crate::data::Result;
use crate::pixel::{Brightness, Canvas, STRIP, Slice, Slices, Vector, WallPainter, vectorized};
use crate::raycast::facet::Facet;
use crate::raycast::scene::Scene;
use crate::raycast::slicer::{Slicer, first_offsets};

/// A longer list would save next to nothing.
pub(super) const LISTED_STRIPS: usize = 64;
const FOURS: usize = STRIP / 4;

/// One frame's strips. A full list is painted to make room, so there may be any number.
pub(super) struct Faces<'a> {
    pub strips: &'a mut Slices,
    pub painter: &'a mut WallPainter,
}

impl Faces<'_> {
    /// Adds the piece that was last cut, as a part of `facet`.
    #[inline(never)]
    pub fn add(&mut self, scene: &Scene, facet: &Facet, windows: &Windows, canvas: &mut Canvas) -> Result<()> {
        vectorized!(Self::add_with(self, scene, facet, windows, canvas))
    }

    /// A slice cannot repeat its texture, so each strip is listed again for what lies below the seam.
    #[inline(always)]
    fn add_with<V: Vector>(
        &mut self,
        scene: &Scene,
        facet: &Facet,
        windows: &Windows,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let ((first, mut fours), none) = (windows.fours(), V::splat(0));
        let slicer = Slicer::<V>::new(scene, facet, scene.size_of(facet), 4 * first, scene.tint_light_on(facet));
        let (mut next, mut offsets, full) = (first, first_offsets::<V>(), V::splat(Brightness::FULL.bits()).to_array());
        let empty = Slice {
            texture: V::splat(facet.surface.into()),
            light: V::load(&full),
            ..Slice::<()>::default().map(|_, ()| none)
        };
        while !fours.is_empty() {
            let (skipped, left) = (next % FOURS, next / FOURS * STRIP);
            let count = fours.len().min(FOURS - skipped);
            let (mut pieces, mut lights, mut rest) = ([[0; 4]; FOURS], [full, full, full, full], none);
            for (piece, four) in pieces.iter_mut().zip(&fours[..count]) {
                (*piece, rest) = (four.piece, rest | V::load(&four.piece));
            }
            if let Some(lighting) = scene.lighting.filter(|_| !rest.is_zero()) {
                scene.light_on(facet, lighting, 4 * next, &mut lights[..count]);
            }
            while !rest.is_zero() {
                let Some(place) = self.strips.add_strip(left) else {
                    self.painter.draw(canvas, self.strips, scene.paints())?;
                    self.strips.clear();
                    continue;
                };
                let mut offsets = offsets;
                rest = none;
                for four in 0..FOURS {
                    let mut slices = empty;
                    if let Some(piece) = pieces[..count].get_mut(four.wrapping_sub(skipped)) {
                        let (top, bottom) = (V::load(piece) & V::splat(0xffff), V::load(piece) >> 16);
                        slices = Slice { light: V::load(&lights[four - skipped]), ..slicer.part(offsets, top, bottom) };
                        (slices.bottom | (bottom << 16)).store(piece);
                        (rest, offsets) = (rest | (bottom ^ slices.bottom), offsets + V::floats(4.0));
                    }
                    self.strips.set_four(place + 4 * four, slices);
                }
            }
            (fours, next, offsets) = (&fours[count..], next + count, offsets + V::floats(4.0 * count as f64));
        }
        Ok(())
    }
}
