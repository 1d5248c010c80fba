//! Slices that can be seen through or past. They take their turn among the sprites, from far to near.

use std::ops::Range;

use super::facet::Facet;
use super::legend::Form;
use super::scene::Scene;
use super::slicer::Slicer;
use crate::data::{Look, Rect, Result, memory};
use crate::pixel::{Brightness, Canvas, OPAQUE, Slice, Texture, Vector, vectorized};
use crate::view::Fog;

/// A column shows this many, the nearest ones.
const MOST: usize = 32;

/// What a slice is cut from.
#[derive(Clone, Copy)]
enum Picture {
    /// A surface and a figure of the legend.
    Pane(u16, u16),
    /// A surface of the legend.
    Door(u16),
    /// A place among the decals.
    Decal(u16),
}

#[derive(Clone, Copy)]
struct Pane {
    slice: Slice<u32>,
    depth: f32,
    picture: Picture,
}

/// The rows of each column in which a facet shows.
pub(super) type Rows<'a> = &'a dyn Fn(usize) -> Range<u32>;

/// For each column, the panes still to draw, the nearest first.
pub(super) struct Panes {
    /// Every column's first, then every column's second, and so on.
    list: Vec<Pane>,
    counts: Vec<u8>,
    is_used: bool,
}

impl Panes {
    pub fn new(width: usize) -> Result<Self> {
        let unused = Pane { slice: Slice::default(), depth: 0.0, picture: Picture::Door(0) };
        Ok(Self { list: memory::filled(width * MOST, unused)?, counts: memory::filled(width, 0)?, is_used: false })
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.counts.fill(0);
        }
    }

    /// Adds a door or a pane with its decals. It is deeper than what its columns already have.
    #[inline(never)]
    pub fn add_leaf(&mut self, scene: &Scene, facet: &Facet, columns: Range<usize>, rows: Rows) {
        let kind = scene.grid.kind(facet.cell);
        let picture = if kind.form == Form::Thin {
            Picture::Pane(facet.surface, kind.figure)
        } else {
            Picture::Door(facet.surface)
        };
        self.add_decals(scene, facet, columns.clone(), rows);
        self.add(scene, facet, picture, columns, rows);
    }

    /// Adds the decals of a facet that is deeper than what its columns already have.
    #[inline(never)]
    pub fn add_decals(&mut self, scene: &Scene, facet: &Facet, columns: Range<usize>, rows: Rows) {
        for place in scene.decals.places_on(facet.cell, facet.face).rev() {
            let Some(decal) = scene.decals.at(place).on(facet) else { continue };
            let columns = scene.lens.between([decal.left, decal.foot().at(decal.width)], columns.clone());
            self.add(scene, &decal, Picture::Decal(place as u16), columns, rows);
        }
    }

    /// Draws those in `columns` that lie deeper than `depth`, and takes them off the lists.
    pub fn draw_behind(&mut self, canvas: &mut Canvas, columns: Range<usize>, depth: f32, scene: &Scene) -> Result<()> {
        for x in if self.is_used { columns } else { 0..0 } {
            while let Some(farthest) = self.counts[x].checked_sub(1)
                && let pane = &self.list[usize::from(farthest) * self.counts.len() + x]
                && pane.depth > depth
            {
                self.counts[x] = farthest;
                let (texture, look, Some(Rect { x: left, y: top, width, height })) = pane.picture.parts(scene) else {
                    continue;
                };
                let texture = texture.read()?;
                let texels = texture.texels().part(left as usize, top as usize, width as usize, height as usize);
                let shader = look.shader().lit(Brightness::from_bits(pane.slice.light));
                let alpha = if matches!(pane.picture, Picture::Door(_)) { OPAQUE } else { 0 };
                pane.slice.draw_pane(
                    canvas,
                    x,
                    (texels, alpha),
                    &shader.fogged(pane.slice.tint(Fog::color_of(scene.fog))),
                );
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn add(&mut self, scene: &Scene, facet: &Facet, picture: Picture, columns: Range<usize>, rows: Rows) {
        let (_, look, Some(Rect { width, height, .. })) = picture.parts(scene) else { return };
        for x in columns {
            let (count, rows) = (usize::from(self.counts[x]), rows(x));
            if count == MOST || rows.is_empty() {
                continue;
            }
            let (early, late) = light_of(scene, facet, look, x);
            let slice = Slice {
                light: late.bits(),
                ..vectorized!(slice(scene, facet, (width, height), x, rows.clone(), early))
            };
            if slice.top < slice.bottom {
                let depth = facet.meet(scene.lens.origin, scene.ray(x)).0 as f32;
                self.list[count * self.counts.len() + x] = Pane { slice, depth, picture };
                (self.counts[x], self.is_used) = (count as u8 + 1, true);
            }
        }
    }
}

impl Picture {
    /// A live image may shrink below its region, and then there are no texels to show.
    #[inline(never)]
    fn parts<'a>(self, Scene { grid, decals, .. }: &Scene<'a>) -> (&'a Texture, &'a Look, Option<Rect>) {
        let (texture, look) = match self {
            Self::Pane(surface, figure) => {
                (grid.legend.surface(surface), &grid.legend.figures[usize::from(figure)].look)
            }
            Self::Door(surface) => (grid.legend.surface(surface), &Look::DEFAULT),
            Self::Decal(place) => (&decals.at(place.into()).image, &decals.at(place.into()).look),
        };
        // A pane shows all of its surface.
        let whole = if matches!(self, Self::Decal(_)) { look } else { &Look::DEFAULT };
        (
            texture,
            look,
            whole.crop_of(texture.width(), texture.height()).filter(|crop| crop.width > 0 && crop.height > 0),
        )
    }
}

/// The light that goes into a slice's tint, and the rest. Unless both it and the world are plain, its light and its
/// fog come apart.
fn light_of(scene: &Scene, facet: &Facet, look: &Look, x: usize) -> (f64, Brightness) {
    match scene.lighting {
        None if look.is_plain() => (scene.cell_light_on(facet), Brightness::FULL),
        _ if !look.lit => (1.0, Brightness::FULL),
        None => (1.0, Brightness::FULL.dimmed(scene.cell_light_on(facet))),
        Some(lighting) => {
            let mut four = [[0; 4]];
            scene.light_on(facet, lighting, x, &mut four);
            (1.0, lighting.bands.nearest(Brightness::from_bits(four[0][0])))
        }
    }
}

#[inline(always)]
fn slice<V: Vector>(
    scene: &Scene,
    facet: &Facet,
    size: (u32, u32),
    x: usize,
    rows: Range<u32>,
    light: f64,
) -> Slice<u32> {
    let mut slicer = Slicer::<V>::new(scene, facet, size, x, light);
    let four = slicer.next();
    let (top, bottom) = (four.slices.top.max(V::splat(rows.start)), four.slices.bottom.min(V::splat(rows.end)));
    slicer.part(&four, top, bottom).map(|_, lanes| lanes.to_array()[0])
}
