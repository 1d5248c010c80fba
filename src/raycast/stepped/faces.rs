//! Lists the slices of walls, steps, lintels and doors.

use super::windows::Windows;
use crate::data::Result;
use crate::pixel::{Canvas, STRIP, Slice, Slices, Vector, WallPainter, vectorized};
use crate::raycast::facet::Facet;
use crate::raycast::scene::Scene;
use crate::raycast::slicer::{Columns, Slicer};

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
        let ((mut next, mut fours), none, low_half) = (windows.fours(), V::splat(0), V::constant(0xffff));
        let mut slicer = Slicer::<V>::new(scene, facet, scene.size_of(facet), 4 * next, scene.tint_light_on(facet));
        let empty = Slice { texture: V::splat(facet.surface.into()), ..Slice::<()>::default().map(|_, ()| none) };
        // Each four of a strip, and the rows that are still to list.
        let mut strip: [Option<(Columns<V>, V, V)>; FOURS] = [None, None, None, None];
        while !fours.is_empty() {
            let (skipped, left) = (next % FOURS, next / FOURS * STRIP);
            let (count, mut rest) = (fours.len().min(FOURS - skipped), none);
            for (place, slot) in strip.iter_mut().enumerate() {
                *slot = None;
                if let Some(four) = fours[..count].get(place.wrapping_sub(skipped)) {
                    let piece = V::load(&four.piece);
                    (*slot, rest) = (Some((slicer.next(), piece & low_half, piece >> 16)), rest | piece);
                }
            }
            if let Some(lighting) = scene.lighting.filter(|_| !rest.is_zero()) {
                let mut lights = [[0; 4]; FOURS];
                scene.light_on(facet, lighting, 4 * next, &mut lights[..count]);
                for ((columns, ..), light) in strip.iter_mut().flatten().zip(&lights) {
                    columns.slices.light = V::load(light);
                }
            }
            while !rest.is_zero() {
                let Some(first) = self.strips.add_strip(left) else {
                    self.painter.draw(canvas, self.strips, scene.paints())?;
                    self.strips.clear();
                    continue;
                };
                rest = none;
                for (slot, place) in strip.iter_mut().zip(0..FOURS) {
                    let Some((columns, top, bottom)) = slot else {
                        self.strips.set_four(first + 4 * place, empty);
                        continue;
                    };
                    let slices = slicer.part(columns, *top, *bottom);
                    (*top, rest) = (slices.bottom, rest | (*bottom ^ slices.bottom));
                    self.strips.set_four(first + 4 * place, slices);
                }
            }
            (fours, next) = (&fours[count..], next + count);
        }
        Ok(())
    }
}
