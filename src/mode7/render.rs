//! One frame: the sky and the floor, and then planes and sprites by turns, from far to near.

use super::filter::Smoother;
use super::ground::Ground;
use super::hills::{HillScratch, Hills};
use super::slab::{Hiding, OpenAir, Slab};
use super::world::World;
use super::{Affine, Filter, Plane};
use crate::data::{Result, require};
use crate::pixel::{Background, Canvas, Span, Tint, blend, keep_between};
use crate::view::{
    FLAT_SPRITE_DEPTH, FloorRow, Fog, Lens, Lighting, MapLine, Pass, PerPicture, Setting, View, draw_sprites,
};

/// Working memory for one picture size.
pub(super) struct Scratch {
    smoother: Smoother,
    slab: Slab,
    /// From the first frame with hills on.
    hills: Option<HillScratch>,
}

impl Scratch {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Ok(Self {
            smoother: Smoother::new(width as usize)?,
            slab: Slab::new(width as usize, height as usize)?,
            hills: None,
        })
    }
}

/// What takes the camera's place in the floor's rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Matrices<'a> {
    pub whole: Option<&'a Affine>,
    pub rows: Option<&'a [Affine]>,
}

pub(super) fn render(
    view: &mut View,
    world: &World,
    matrices: Matrices,
    scratch: &mut PerPicture<Scratch>,
) -> Result<()> {
    let (is_affine, has_rows) = (matrices.whole.is_some(), matrices.rows.is_some());
    if !is_affine {
        require(!has_rows || view.attitude.roll == 0.0, &("camera.roll", "0 with a scanline"))?;
        require(!has_rows || !world.has_hills(), &("heights", "absent or of scale 0 with a scanline"))?;
        require(world.filter == Filter::Nearest || !world.has_hills(), &("filter", "'nearest' over heights"))?;
    }
    let setting = Setting { follows_camera: !is_affine && !has_rows, is_level: is_affine, casters: None };
    view.draw(setting, &mut |mut background, pass| {
        let Scratch { smoother, slab, hills } = scratch.of(pass.lens, Scratch::new)?;
        world.with_relief(|relief| {
            let relief = relief.filter(|_| !is_affine);
            if relief.is_some() && hills.is_none() {
                *hills = Some(HillScratch::new(pass.lens)?);
            }
            let hills =
                relief.zip(hills.as_mut()).map(|(relief, scratch)| Hills::survey(relief, pass, scratch)).transpose()?;
            let rows = Rows { lens: pass.lens, lighting: pass.lighting, filter: world.filter, matrices, smoother };
            let mut painter = Painter { world, rows, hills, slab };
            let has_floor = is_affine || world.has_floor_last(pass.lens.eye);
            Ground::borrow(&world.floor, &mut |floor| {
                painter.background(&mut background, pass, has_floor.then_some(floor))
            })?;
            let canvas = &mut background.finish(&|_| 0..0);
            if is_affine { Ok(()) } else { painter.foreground(canvas, pass, has_floor) }
        })
    })
}

/// Paints rows of level planes.
struct Rows<'a> {
    lens: &'a Lens,
    lighting: Option<&'a Lighting<'a>>,
    filter: Filter,
    matrices: Matrices<'a>,
    smoother: &'a mut Smoother,
}

impl Rows<'_> {
    /// What row `y` shows of the floor.
    #[inline(always)]
    fn of_floor(&self, y: usize) -> Option<FloorRow> {
        let Matrices { whole, rows } = self.matrices;
        let seen = if whole.is_some() { Some(FloorRow::default()) } else { self.lens.floor_row(0.0, y as f64 + 0.5) }?;
        Some(
            rows.and_then(|rows| rows.get(y))
                .or(whole)
                .map_or(seen, |matrix| FloorRow { line: matrix.line(y), ..seen }),
        )
    }

    /// Paints `span`, which starts at the picture's pixel (x, y), and whose whole row shows `seen`.
    #[inline(always)]
    fn paint(
        &mut self,
        mut span: Span,
        (x, y): (usize, usize),
        (plane, ground): (&Plane, &Ground),
        seen: &FloorRow,
        fog: &Tint,
    ) {
        // Fog follows light.
        let (line, early) = (seen.line.skip(x as f64), if self.lighting.is_some() { &Tint::NONE } else { fog });
        if self.filter == Filter::Nearest {
            ground.draw(span.reborrow(), &plane.on_map(line), early);
        } else {
            self.paint_smooth(span.reborrow(), (x, y), (plane, ground), seen, early);
        }
        if let Some(lighting) = self.lighting {
            lighting.apply(span, (x, y), &line, fog);
        }
    }

    #[inline(never)]
    fn paint_smooth(
        &mut self,
        span: Span,
        (x, y): (usize, usize),
        (plane, ground): (&Plane, &Ground),
        seen: &FloorRow,
        tint: &Tint,
    ) {
        let Matrices { whole, rows } = self.matrices;
        let matrix = whole.map(|whole| rows.and_then(|rows| rows.get(y)).unwrap_or(whole));
        let down = matrix.map_or_else(|| down_from(self.lens, plane.placing.z, y, seen.depth), Affine::down);
        let down = down.skip(x as f64).scaled([1.0 / plane.placing.texel_size; 2]);
        self.smoother.draw(span, ground, (plane.on_map(seen.line.skip(x as f64)), down), tint);
    }
}

/// How the line of the plane at height `z` changes from row `y`, which sees it at `depth`, to the next.
#[inline(never)]
pub(super) fn down_from(lens: &Lens, z: f64, y: usize, depth: f64) -> MapLine {
    if lens.is_plain() {
        return MapLine::default().plus(lens.unit_line, -depth * depth / ((lens.eye - z) * lens.focal));
    }
    const NUDGE: f64 = 1.0 / 64.0;
    let (here, below) = (seen_at(lens, z, y, 0.0), seen_at(lens, z, y, NUDGE));
    here.zip(below)
        .map_or(MapLine::default(), |(here, below)| below.line.plus(here.line, -1.0).scaled([1.0 / NUDGE; 2]))
}

/// What row `y` sees of the plane at height `z`, `nudge` below its middle. It is for the rows that are not in a hurry.
#[inline(never)]
fn seen_at(lens: &Lens, z: f64, y: usize, nudge: f64) -> Option<FloorRow> {
    lens.floor_row(z, y as f64 + 0.5 + nudge)
}

struct Painter<'a> {
    world: &'a World,
    rows: Rows<'a>,
    hills: Option<Hills<'a>>,
    slab: &'a mut Slab,
}

impl Painter<'_> {
    /// The sky, and the floor if it is given.
    #[inline(never)]
    fn background(&mut self, background: &mut Background, pass: &mut Pass, floor: Option<&Ground>) -> Result<()> {
        let (lens, fog) = (pass.lens, pass.fog.filter(|_| self.rows.matrices.whole.is_none()));
        for y in 0..lens.height {
            let seen = floor.filter(|_| self.hills.is_none()).and_then(|floor| Some((floor, self.rows.of_floor(y)?)));
            if let Some((floor, seen)) = seen {
                let tint = Fog::tint(fog, 1.0, seen.depth);
                if let Some(color) = floor.plain_color(tint) {
                    background.fill_rows(y..y + 1, color);
                } else {
                    let (mut row, columns) = (background.row(y), lens.shown_columns(y));
                    let at = (columns.start, y);
                    self.rows.paint(row.part(columns.start, columns.end), at, (&self.world.floor, floor), &seen, &tint);
                }
                continue;
            }
            let (air, hills) = ((lens, pass.lighting, fog), floor.zip(self.hills.as_mut()));
            match (hills.filter(|(_, hills)| y >= hills.depths.first_row), pass.sky.plain_color(y, lens)) {
                (Some((floor, hills)), _) if floor.is_opaque && y >= hills.depths.first_full_row => {
                    hills.paint(background.row(y), y, floor, air);
                }
                (None, Some(color)) => background.fill_rows(y..y + 1, color),
                (hills, _) => {
                    let (row, columns) = (background.row(y).pixels(), lens.shown_columns(y));
                    pass.sky.draw(&mut row[columns.clone()], (columns.start, y), lens, pass.line)?;
                    if let Some((floor, hills)) = hills {
                        let columns = hills.paint(Span::new(pass.line, lens.width), y, floor, air);
                        blend(&mut row[columns.clone()], &pass.line[columns]);
                    }
                }
            }
        }
        Ok(())
    }

    /// The sprites and the planes, and the floor unless it `is_painted`.
    #[inline(never)]
    fn foreground(&mut self, canvas: &mut Canvas, pass: &mut Pass, is_painted: bool) -> Result<()> {
        let (world, lens) = (self.world, pass.lens);
        // Hills hide all that comes before them, and what lies on them comes right after.
        let (mut is_hidden, mut follows_hills) = (self.hills.is_some(), false);
        self.slab.open();
        for plane in world.layers(lens.eye) {
            if world.is_floor(plane) && self.hills.is_some() {
                (is_hidden, follows_hills) = (false, true);
            } else if !(world.is_floor(plane) && is_painted && lens.terrain.bend == 0.0) {
                self.slab.advance(lens, Some(plane.placing.z));
            }
            if world.is_floor(plane) && is_painted {
                continue;
            }
            if world.is_floor(plane) && self.hills.is_some() {
                Ground::borrow(plane, &mut |floor| self.blend_hills(canvas, pass, floor))?;
                continue;
            }
            if !is_hidden {
                self.sprites(canvas, pass, std::mem::take(&mut follows_hills))?;
            }
            Ground::borrow(plane, &mut |ground| self.plane(canvas, pass, (plane, ground), !is_hidden))?;
        }
        self.slab.advance(lens, None);
        self.sprites(canvas, pass, follows_hills)
    }

    fn sprites(&mut self, canvas: &mut Canvas, pass: &mut Pass, follows_hills: bool) -> Result<()> {
        let hiding = &mut Hiding(self.slab, self.hills.as_ref().map(|hills| (hills.depths, hills.reach)));
        let relief = self.hills.as_ref().map(|hills| hills.relief);
        draw_sprites(
            canvas,
            pass,
            hiding,
            &mut OpenAir { relief, hills: self.hills.as_mut().filter(|_| follows_hills) },
        )
    }

    fn blend_hills(&mut self, canvas: &mut Canvas, pass: &mut Pass, floor: &Ground) -> Result<()> {
        let (lens, shader) = (pass.lens, self.world.floor.shader());
        for y in 0..lens.height {
            let Some(hills) = &mut self.hills else { break };
            let columns = hills.paint(Span::new(pass.line, lens.width), y, floor, (lens, pass.lighting, pass.fog));
            canvas.shade(columns.start, y, &pass.line[columns], &shader);
        }
        Ok(())
    }

    #[inline(never)]
    fn plane(
        &mut self,
        canvas: &mut Canvas,
        pass: &mut Pass,
        layer @ (plane, _): (&Plane, &Ground),
        is_among_hills: bool,
    ) -> Result<()> {
        let (lens, shader) = (pass.lens, plane.shader());
        for y in (0..lens.height).filter(|&y| self.slab.shows_end(y)) {
            let seen =
                if self.world.is_floor(plane) { self.rows.of_floor(y) } else { seen_at(lens, plane.placing.z, y, 0.0) };
            let (Some(seen), columns, mut row) = (seen, lens.shown_columns(y), Span::new(pass.line, lens.width)) else {
                continue;
            };
            self.rows.paint(row.part(columns.start, columns.end), (columns.start, y), layer, &seen, &Tint::NONE);
            if let Some(hills) = self.hills.as_ref().filter(|_| is_among_hills) {
                let (columns, depths) = hills.depths.row(y, columns.clone());
                keep_between(
                    row.part(columns.start, columns.end),
                    depths,
                    (seen.depth * FLAT_SPRITE_DEPTH) as f32,
                    f32::INFINITY,
                );
            }
            canvas.shade(columns.start, y, &pass.line[columns], &shader.fogged(Fog::tint(pass.fog, 1.0, seen.depth)));
        }
        Ok(())
    }
}
