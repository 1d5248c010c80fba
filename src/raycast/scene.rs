//! What a frame is drawn from, and the light on its facets.

use super::decals::Decals;
use super::facet::Facet;
use super::grid::Grid;
use super::legend::Form;
use crate::pixel::{Bands, Paints, Tint};
use crate::view::{Fog, Lens, Lighting, Point, Track};

pub(super) struct Scene<'a> {
    pub grid: &'a Grid,
    pub decals: &'a Decals,
    pub lens: &'a Lens,
    pub fog: Option<&'a Fog>,
    pub lighting: Option<&'a Lighting<'a>>,
    pub shade: f64,
}

impl Scene<'_> {
    #[inline(always)]
    pub fn ray(&self, x: usize) -> Point {
        self.lens.ray(x as f64 + 0.5)
    }

    pub fn paints(&self) -> Paints<'_> {
        let bands = self.lighting.map_or(Bands(0), |lighting| lighting.bands);
        Paints { textures: &self.grid.legend.surfaces, fog: Fog::color_of(self.fog), bands }
    }

    /// The texels of a facet's surface, across and down.
    #[inline(always)]
    pub fn size_of(&self, facet: &Facet) -> (u32, u32) {
        self.grid.legend.surface(facet.surface).size()
    }

    /// The light of the cell before a facet, with the facet's shade.
    #[inline(always)]
    pub fn cell_light_on(&self, facet: &Facet) -> f64 {
        self.grid.light(facet.lit_from) * self.shade_of(facet)
    }

    /// The part of an opaque facet's light that goes into its tints. `light_on` has the rest.
    #[inline(always)]
    pub fn tint_light_on(&self, facet: &Facet) -> f64 {
        if self.lighting.is_some() { 1.0 } else { self.cell_light_on(facet) }
    }

    /// Writes all the light on a facet where the columns from `first` on meet it.
    #[inline(never)]
    pub fn light_on(&self, facet: &Facet, lighting: &Lighting, first: usize, fours: &mut [[u32; 4]]) {
        let (cell, origin) = (facet.lit_from, self.lens.origin);
        let (start, step) =
            (facet.over_depth(origin, self.ray(first)), facet.over_depth(origin, self.lens.unit_line.step));
        let track =
            Track::in_cell(cell, &Track::drawn_back(facet.lit_line(), origin), [start.0, step.0], [start.1, step.1]);
        let light = (self.grid.light(cell), self.grid.kind(cell).form == Form::Door);
        lighting.on_wall(&track, light, &Tint::dimming(self.shade_of(facet)).rounded(), fours);
    }

    /// A diagonal lies halfway.
    #[inline(always)]
    fn shade_of(&self, Facet { rightward: Point { x, y }, .. }: &Facet) -> f64 {
        self.shade * (x * x) + y * y
    }
}
